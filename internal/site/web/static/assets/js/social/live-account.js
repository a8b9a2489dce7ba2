// The player's account, kept current on every screen. Its subscription is also
// how the server knows that the player is here.

import { accounts, call, session, subscribe } from "../api/api.js";
import { siteEvents } from "../site.js";
import { successive } from "../ui/life.js";

const changes = new EventTarget();
const nextSubscription = successive(new AbortController().signal);

/** @type {LiveAccount | null} */
let account = null;
let isRefused = false;

export function watchAccount() {
  session.on("identity", () => {
    show(null);
    listen();
  });
  // A members-only site refuses a guest's subscription. Try again when the guest signs up, or the site opens to all.
  session.on("profile", (player) => player && isRefused && listen());
  siteEvents.addEventListener("change", () => isRefused && listen());
  listen();
}

/**
 * Calls a listener now, and after each change.
 * @param {(account: LiveAccount | null) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onAccount(listener, signal) {
  changes.addEventListener("change", () => listener(account), { signal });
  listener(account);
}

/** Reads the account again, for changes that do not raise its version, such as the end of the player's game in a race. */
export async function rereadAccount() {
  accept(await call(accounts.myAccount));
}

function listen() {
  const signal = nextSubscription();
  isRefused = false;
  const failed = () => (isRefused = true);
  if (session.player) subscribe(accounts.accountUpdated, {}, { next: accept, failed, signal });
}

/** @param {LiveAccount | null} update */
function accept(update) {
  if (!update || update.id !== session.player?.id || update.version < (account?.version ?? 0)) return;
  // The name may have been changed on another device.
  session.updatePlayer(update);
  show(update);
}

/** @param {LiveAccount | null} update */
function show(update) {
  account = update;
  changes.dispatchEvent(new Event("change"));
}
