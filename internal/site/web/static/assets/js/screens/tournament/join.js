// Joining a tournament: where its link and its QR code lead, and where its code is typed.

import { call, hasCode, session, tournaments } from "../../api/api.js";
import { navigate, routerEvents } from "../../router.js";
import { site } from "../../site.js";
import { button, field, form, formProblem } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { screenSignal } from "../../ui/life.js";
import { toastError } from "../../ui/notices.js";
import { readOwnGroups } from "../group/read.js";
import { slipSignInScreen } from "../group/sign-in.js";
import { nameField, takeName } from "../invitation.js";
import { linkParameter } from "../lookup.js";
import { addressOf } from "./rounds.js";

/**
 * The address that joins a tournament. A group's asks a visitor to sign in first, since only members can join.
 * @param {Pick<Tournament, "joinCode" | "group">} tournament
 * @param {string} [below] The rest of the path.
 */
export function joinPath({ joinCode, group }, below = "") {
  return `/t/${joinCode}${below}${group ? "?group" : ""}`;
}

/**
 * Finds the code in what was typed or pasted: the code itself, or a link, perhaps within a sentence.
 * @param {string} text
 */
function codeIn(text) {
  return (text.match(/\/t\/([^\s/?#]+)/i)?.[1] ?? text).replace(/[^\p{L}\p{N}]/gu, "");
}

/** The code that the visitor is signing in for. The new session draws this screen again, which then joins with it. */
let awaitedCode = "";
routerEvents.addEventListener("navigate", () => /^\/t(\/|$)/.test(location.pathname) || (awaitedCode = ""));

/** @type {import("../../router.js").Screen} */
export async function joinScreen(argument, signal) {
  const title = "Join a tournament";
  const content = h("div");
  const isMember = session.player?.isGuest === false;
  const code = (isMember && awaitedCode) || codeIn(argument);

  /** @param {string} typed */
  async function signIn(typed) {
    awaitedCode = codeIn(typed);
    const note = h("p", { class: "card narrow sign-in-first" }, "Sign in to join the tournament.");
    fill(content, note, (await slipSignInScreen("", signal)).content).querySelector("input")?.focus();
  }

  if (isMember && awaitedCode) {
    const joined = await call(tournaments.joinTournament, { joinCode: code }).catch(toastError);
    if (joined && !signal.aborted) navigate(addressOf(joined), { replace: true });
  }
  if (signal.aborted) return { title, content };
  awaitedCode = "";
  // A guest can be in a club, but usually is a pupil who played here before they had a slip.
  if (!isMember && linkParameter("group") !== null && (await readOwnGroups()).length === 0) {
    await signIn(code);
    return { title, content };
  }

  const entry = joinForm(code, "primary large");
  const card = h(
    "div",
    { class: "felt start-card narrow" },
    h("h1", {}, title),
    entry,
    !isMember && !site.isMembersOnly && h("p", { class: "muted" }, "You need no account, unless it is for a class or a club."),
    !isMember && button("Sign in first", () => signIn(entry.querySelector("input")?.value ?? ""), { look: "small" }),
  );
  return { title, content: fill(content, card) };
}

/**
 * @param {string} code It is asked for if it is empty.
 * @param {string} look The button's classes.
 */
export function joinForm(code, look) {
  const screen = screenSignal();
  const props = { name: "joinCode", value: code, required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };

  /** @param {Record<string, string>} values */
  async function join({ joinCode, displayName }) {
    await takeName(displayName);
    try {
      const tournament = await call(tournaments.joinTournament, { joinCode: codeIn(joinCode) });
      // Back must not return to a link that has been used.
      if (!screen.aborted) await navigate(addressOf(tournament), { replace: code !== "" });
    } catch (error) {
      if (!hasCode(error, "NOT_FOUND") || !session.player?.isGuest) throw error;
      throw formProblem(`${error.message} If it is for your class or club, sign in first.`, "joinCode");
    }
  }
  return form([field("Tournament code", props), nameField()], "Join", join, look);
}
