// The one module through which screens and games reach the server.

import { hasCode } from "./http.js";
import { postWithRetry } from "./retry.js";
import { accessToken, ensureSession, renew, replaceSession } from "./session.js";

export { connection, msUntil, readClock, serverNow } from "./connection.js";
export { ApiError, hasCode } from "./http.js";
export { pause } from "./retry.js";
export { currentPlayer, ensureSession, isMe, sessionEvents, updatePlayer } from "./session.js";
export { subscribe } from "./socket.js";

export * as accounts from "./operations/accounts.js";
export * as chat from "./operations/chat.js";
export * as games from "./operations/games.js";
export * as races from "./operations/races.js";
export * as solver from "./operations/solver.js";
export * as stats from "./operations/stats.js";

/** @import { Operation } from "./operation.js" */
/** @import { Variables } from "./http.js" */

/**
 * Runs a query or a mutation as the current player. A visitor's first mutation
 * makes them a guest.
 * @template T
 * @param {Operation<T>} operation
 * @param {Variables} [variables]
 * @returns {Promise<T>}
 */
export async function call(operation, variables) {
  if (operation.source.trimStart().startsWith("mutation")) await ensureSession();
  return withToken((token) => postWithRetry(operation, variables, token));
}

/**
 * Runs a mutation that begins, replaces or ends the session.
 * @param {Operation<Session> | Operation<boolean>} operation
 * @param {Variables} variables
 */
export function changeSession(operation, variables) {
  return withToken((token) =>
    replaceSession(async () => {
      const result = await postWithRetry(/** @type {Operation<Session | boolean>} */ (operation), variables, token);
      return typeof result === "boolean" ? null : result;
    }),
  );
}

/**
 * @template T
 * @param {(token: string | undefined) => Promise<T>} request
 * @returns {Promise<T>}
 */
async function withToken(request) {
  for (let renewals = 0; ; renewals++) {
    const token = await accessToken();
    try {
      return await request(token);
    } catch (error) {
      if (!token || renewals === 2 || !hasCode(error, "UNAUTHENTICATED")) throw error;
      await renew(token);
    }
  }
}
