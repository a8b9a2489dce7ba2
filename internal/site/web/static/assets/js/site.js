// The operator's settings. A screen starts with those of the last visit, or else the defaults, so
// that it need not wait a round trip for them. It is redrawn if the real ones differ.

import { client, connection, session, sites } from "./api/api.js";
import { load, save } from "./storage.js";
import { h } from "./ui/dom.js";

export const DEFAULT_NAME = "Mastermind";

/** @type {GameKind[]} */
const BUILT_IN = ["MASTERMIND", "MINESWEEPER", "BOGGLE", "SIMON"];

/** @type {SiteSettings | null} */
const remembered = load("site");

/** @type {SiteSettings & { addedKinds: GameKindInfo[] }} */
export const site = {
  name: DEFAULT_NAME,
  url: null,
  games: BUILT_IN,
  addedKinds: [],
  chat: "EVERYWHERE",
  isMembersOnly: false,
  needsSignUpCode: false,
  signInProvider: null,
  ...remembered,
};

/** Fires "change" when `site` has changed. */
export const siteEvents = new EventTarget();

const firstReading = read();
// Settings change with a restart.
connection.on("change", () => connection.isOnline && read());

/** Resolves once `site` has come from the server, on this visit or an earlier one. */
export const siteKnown = remembered ? Promise.resolve() : firstReading;

/**
 * A link for other people. It has the site's public address, even if this page was opened by another.
 * @param {string} path
 */
export function linkTo(path) {
  return (site.url ?? location.origin) + path;
}

/**
 * A warning, if links for other people lead to this computer alone.
 * @param {string} look Its classes.
 */
export function onlyHereWarning(look) {
  const isOnlyHere = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(linkTo("/")).hostname);
  const advice = "For other devices, serve with --addr :8080, and open this page by the Network address that the server prints.";
  return isOnlyHere && h("div", { class: look }, `This address works on this computer only. ${advice}`);
}

/** Whether the site is members-only and the visitor is not a member. */
export function isShutOut() {
  return site.isMembersOnly && (session.player?.isGuest ?? true);
}

async function read() {
  // The server enforces them, so settings that are out of date do no harm.
  const answer = await client.request(sites.settingsAndKinds).catch(() => null);
  if (!answer) return;
  const addedKinds = answer.gameKinds.filter(({ kind }) => !BUILT_IN.includes(kind));
  const before = JSON.stringify(site);
  save("site", Object.assign(site, answer.site, { addedKinds }));
  if (JSON.stringify(site) !== before) siteEvents.dispatchEvent(new Event("change"));
}
