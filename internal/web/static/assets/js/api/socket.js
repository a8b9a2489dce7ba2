// Subscriptions over one graphql-transport-ws socket, which is opened on demand
// and opened again whenever it is lost.

import { suspectOutage } from "./connection.js";
import { ApiError, hasCode } from "./http.js";
import { documentOf } from "./operation.js";
import { backOff } from "./retry.js";
import { accessToken, renew, sessionEvents } from "./session.js";

/** @import { Operation } from "./operation.js" */
/** @import { Variables, WireError } from "./http.js" */

/**
 * @template T
 * @typedef {object} Watcher
 * @property {AbortSignal} signal Ends the subscription.
 * @property {() => Variables} variables Asked at each reconnection, so that a stream can resume.
 * @property {(result: T) => void} next
 * @property {(error: ApiError) => void} [failed] Called if the server refuses for good.
 */

const TOKEN_REFUSED = 4403;
const HEARTBEAT_MS = 10_000;
const RESUBSCRIBE_MS = 2000;

/** @type {Map<string, Watcher<any> & { operation: Operation<unknown> }>} */
const watchers = new Map();
let lastId = 0;
let failures = 0;

/**
 * One attempt to be connected, from asking for a token until the close.
 * @typedef {{ socket?: WebSocket, isReady: boolean, heartbeat?: number }} Link
 */

/** @type {Link | null} */
let link = null;

/**
 * @template T
 * @param {Operation<T>} operation
 * @param {Watcher<T>} watcher
 */
export function subscribe(operation, watcher) {
  if (watcher.signal.aborted) return;
  const id = String(++lastId);
  watchers.set(id, { ...watcher, operation });
  watcher.signal.addEventListener("abort", () => {
    if (watchers.delete(id)) send({ id, type: "complete" });
  });
  start(id);
  connect();
}

/** @param {object} message */
function send(message) {
  if (link?.isReady && link.socket?.readyState === WebSocket.OPEN) link.socket.send(JSON.stringify(message));
}

/** @param {string} id */
function start(id) {
  const watcher = watchers.get(id);
  if (!watcher) return;
  send({ id, type: "subscribe", payload: { query: documentOf(watcher.operation), variables: watcher.variables() } });
}

async function connect() {
  if (link || watchers.size === 0) return;
  /** @type {Link} */
  const attempt = (link = { isReady: false });
  const token = await accessToken().catch(() => null);
  if (link !== attempt) return;
  if (token === null) return reconnect();

  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/graphql`, "graphql-transport-ws");
  attempt.socket = socket;

  // A sleeping laptop or a changed network loses a socket without closing it.
  let wasHeard = true;
  attempt.heartbeat = setInterval(() => {
    if (!wasHeard) return reconnect();
    wasHeard = false;
    send({ type: "ping" });
  }, HEARTBEAT_MS);

  socket.onopen = () => {
    const payload = token ? { Authorization: `Bearer ${token}` } : {};
    socket.send(JSON.stringify({ type: "connection_init", payload }));
  };
  socket.onmessage = ({ data }) => {
    wasHeard = true;
    receive(JSON.parse(data));
  };
  socket.onclose = async ({ code }) => {
    if (code === TOKEN_REFUSED && token) await renew(token).catch(() => {});
    else suspectOutage();
    if (link === attempt) reconnect();
  };
}

function reconnect() {
  disconnect();
  setTimeout(connect, backOff(failures++));
}

function disconnect() {
  const socket = link?.socket;
  clearInterval(link?.heartbeat);
  link = null;
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  // Browsers log an error for a socket that is closed before it has opened.
  if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
  else socket.close();
}

/** @param {{ type: string, id: string, payload: any }} message */
function receive({ type, id, payload }) {
  switch (type) {
    case "connection_ack":
      if (link) link.isReady = true;
      for (const waiting of watchers.keys()) start(waiting);
      break;
    case "ping":
      send({ type: "pong" });
      break;
    case "next":
      failures = 0;
      if (payload.errors?.length) fail(id, payload.errors[0]);
      else watchers.get(id)?.next(Object.values(payload.data)[0]);
      break;
    case "error":
      fail(id, payload[0]);
      break;
  }
}

/**
 * Ends a subscription, and begins it again later if the cause will pass.
 * @param {string} id
 * @param {WireError} cause
 */
function fail(id, cause) {
  const watcher = watchers.get(id);
  if (!watcher) return;
  watchers.delete(id);
  send({ id, type: "complete" });
  const error = new ApiError(cause);
  const wait = Math.max(error.retryAfterMs, RESUBSCRIBE_MS);
  const willPass = hasCode(error, "UNAVAILABLE", "RATE_LIMITED", "UNAUTHENTICATED", "INTERNAL_SERVER_ERROR");
  if (willPass) setTimeout(() => subscribe(watcher.operation, watcher), wait);
  else watcher.failed?.(error);
}

// A socket keeps the identity that it opened with.
sessionEvents.addEventListener("identity", () => {
  disconnect();
  connect();
});
