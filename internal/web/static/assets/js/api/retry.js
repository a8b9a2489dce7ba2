// Sends a request again for as long as that is safe and likely to help.

import { reportStall, suspectOutage } from "./connection.js";
import { hasCode, post } from "./http.js";

/** @import { Operation } from "./operation.js" */
/** @import { Variables } from "./http.js" */

/** With the pauses below, about a minute: long enough for a server to restart. */
const MAX_ATTEMPTS = 35;
/** A longer wait is better explained than sat through. */
const MAX_THROTTLE_MS = 2000;

/**
 * Returns a pause that grows, spread out so that clients do not return together.
 * @param {number} attempt From 0.
 */
export function backOff(attempt) {
  return Math.min(250 * 2 ** attempt, 2000) * (0.75 + Math.random() / 2);
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * @template T
 * @param {Operation<T>} operation
 * @param {Variables} [variables]
 * @param {string} [token]
 * @returns {Promise<T>}
 */
export async function postWithRetry(operation, variables, token) {
  /** @type {(() => void) | undefined} */
  let endStall;
  try {
    for (let attempt = 0; ; attempt++) {
      try {
        return await post(operation, variables, token);
      } catch (error) {
        const isOutage = hasCode(error, "UNAVAILABLE");
        if (isOutage) suspectOutage();
        const isBrief = hasCode(error, "RATE_LIMITED") && error.retryAfterMs <= MAX_THROTTLE_MS;
        if (attempt === MAX_ATTEMPTS || !(isBrief || (isOutage && operation.repeatable))) throw error;
        if (isOutage && attempt > 0) endStall ??= reportStall();
        await pause(Math.max(error.retryAfterMs, backOff(isOutage ? attempt : 0)));
      }
    }
  } finally {
    endStall?.();
  }
}
