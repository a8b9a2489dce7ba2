// The player's session, shared by every tab through storage.
//
// Tabs need no lock to refresh it: the server gives the same successor to all
// who present a refresh token at about the same time. They only have to read the
// token just before using it, and never write an older session over a newer one.

import { load, save } from "../storage.js";
import { msUntil } from "./connection.js";
import { hasCode } from "./http.js";
import { refreshSession, signInAsGuest } from "./operations/accounts.js";
import { postWithRetry } from "./retry.js";

const EXPIRY_MARGIN_MS = 500;

/**
 * Fires "profile" when the player or their name changes, in any tab; "identity"
 * when it is another player, or none; and "revoked" when the server ended the session.
 */
export const sessionEvents = new EventTarget();

let announced = currentPlayer();
/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();

/** @returns {Session | null} */
function stored() {
  return load("session");
}

/** @returns {Player | null} */
export function currentPlayer() {
  return stored()?.account?.player ?? null;
}

/** @param {{ id: string } | null | undefined} player */
export function isMe(player) {
  return Boolean(player) && player?.id === announced?.id;
}

/** @param {Session | null} session */
function store(session) {
  save("session", session);
  announce();
}

function announce() {
  const [before, player] = [announced, currentPlayer()];
  announced = player;
  if (JSON.stringify(player) !== JSON.stringify(before)) sessionEvents.dispatchEvent(new Event("profile"));
  if (player?.id !== before?.id) sessionEvents.dispatchEvent(new CustomEvent("identity", { detail: before }));
}

/**
 * Runs this tab's changes one at a time. Otherwise a socket, closed by a change
 * of password, would refresh the old session before the new one had arrived.
 * @param {() => Promise<void>} change
 */
function inTurn(change) {
  const done = lastChange.then(change);
  lastChange = done.catch(() => {});
  return done;
}

/** Returns an access token that has not expired, or undefined without a session. */
export async function accessToken() {
  const session = stored();
  if (session && msUntil(session.accessTokenExpiresAt) < EXPIRY_MARGIN_MS) await renew(session.accessToken);
  return stored()?.accessToken;
}

/**
 * Replaces an access token that is spent, unless that has been done already.
 * @param {string} spent
 */
export function renew(spent) {
  return inTurn(async () => {
    const session = stored();
    if (session?.accessToken !== spent) return;
    const { refreshToken } = session;
    const next = await postWithRetry(refreshSession, { refreshToken }).catch((error) => {
      if (hasCode(error, "INVALID_CREDENTIALS", "FORBIDDEN")) return null;
      throw error;
    });
    if (stored()?.refreshToken !== refreshToken) return;
    store(next);
    if (!next) sessionEvents.dispatchEvent(new Event("revoked"));
  });
}

/** Makes a guest, unless there is a session already. */
export async function ensureSession() {
  if (stored()) return;
  await inTurn(async () => {
    if (stored()) return;
    const guest = await postWithRetry(signInAsGuest);
    // Another tab may have been quicker, and be playing as its guest.
    store(stored() ?? guest);
  });
}

/**
 * Stores the session that a request gives, or forgets the session if it gives null.
 * @param {() => Promise<Session | null>} request It must not refresh the session: it would wait for itself.
 */
export function replaceSession(request) {
  return inTurn(async () => store(await request()));
}

/** @param {Player} player The current player, as the server last described them. */
export function updatePlayer(player) {
  const session = stored();
  if (session?.account.player.id === player.id) store({ ...session, account: { player } });
}

addEventListener("storage", announce);
