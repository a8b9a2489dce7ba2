// Whether the server answers, and what its clock says. One query tells both.

import { hasCode, post } from "./http.js";
import { now } from "./operations/core.js";

const PROBE_EVERY_MS = 1500;
/** A reading is good to half its round trip. Past this, another is worth taking. */
const GOOD_TRIP_MS = 150;
const MAX_READINGS = 4;

/** Fires "change" when isOnline does. */
export const connection = Object.assign(new EventTarget(), { isOnline: true });

let offsetMs = 0;
let isProbing = false;
let isAnswering = true;
let stalledRequests = 0;

/** The server's time, in milliseconds since 1970. */
export function serverNow() {
  return Date.now() + offsetMs;
}

/**
 * The milliseconds left until an instant of the server's: negative once it has passed.
 * @param {string} instant
 */
export function msUntil(instant) {
  return Date.parse(instant) - serverNow();
}

/** Asks the server's time until it answers. The page is offline for as long as it does not. */
export async function suspectOutage() {
  if (isProbing) return;
  isProbing = true;
  while (!(await readClock())) {
    isAnswering = false;
    report();
    await new Promise((resolve) => setTimeout(resolve, PROBE_EVERY_MS));
  }
  isProbing = false;
  isAnswering = true;
  report();
}

/**
 * Counts the page as offline until the returned function is called. A server
 * that has lost its database still tells the time, but takes no move.
 */
export function reportStall() {
  stalledRequests++;
  report();
  return () => {
    stalledRequests--;
    report();
  };
}

/** Lines serverNow up with the server's clock, and reports whether it answered. */
export async function readClock() {
  let bestTrip = Infinity;
  try {
    for (let reading = 0; reading < MAX_READINGS && bestTrip > GOOD_TRIP_MS; reading++) {
      const sentAt = Date.now();
      const time = Date.parse(await post(now));
      const trip = Date.now() - sentAt;
      if (trip < bestTrip) [bestTrip, offsetMs] = [trip, time - sentAt - trip / 2];
    }
    return true;
  } catch (error) {
    return !hasCode(error, "UNAVAILABLE");
  }
}

function report() {
  const isOnline = isAnswering && stalledRequests === 0;
  if (connection.isOnline === isOnline) return;
  connection.isOnline = isOnline;
  connection.dispatchEvent(new Event("change"));
}

addEventListener("offline", suspectOutage);
