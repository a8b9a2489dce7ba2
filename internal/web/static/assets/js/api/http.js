// One GraphQL request over HTTP, and the one shape of error that it can end in.

import { documentOf } from "./operation.js";

/** @import { Operation } from "./operation.js" */
/** @typedef {Record<string, unknown>} Variables */
/** @typedef {{ message: string, extensions?: { code?: string, field?: string, retryAfterMs?: number } }} WireError */

// Hashing a password can queue for half a minute on a busy server.
const PATIENT_MS = 40_000;
const REPEATABLE_MS = 10_000;

/** A refusal from the server, or UNAVAILABLE when it is out of reach. */
export class ApiError extends Error {
  /** @param {WireError} error */
  constructor({ message, extensions = {} }) {
    super(message);
    this.code = extensions.code ?? "INTERNAL_SERVER_ERROR";
    this.field = extensions.field;
    this.retryAfterMs = extensions.retryAfterMs ?? 0;
  }
}

/**
 * @param {unknown} error
 * @param {...string} codes
 * @returns {error is ApiError}
 */
export function hasCode(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

/**
 * Sends an operation once, and returns the value of its root field.
 * @template T
 * @param {Operation<T>} operation
 * @param {Variables} [variables]
 * @param {string} [token]
 * @returns {Promise<T>}
 */
export async function post(operation, variables, token) {
  const body = await fetch("/graphql", {
    method: "POST",
    headers: {
      Accept: "application/json",
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify({ query: documentOf(operation), variables }),
    signal: AbortSignal.timeout(operation.repeatable ? REPEATABLE_MS : PATIENT_MS),
  })
    .then((response) => response.json())
    .catch(() => null);

  if (body?.errors?.length) throw new ApiError(body.errors[0]);
  // A proxy's error page counts as no answer.
  if (!body?.data) throw new ApiError({ message: "The server is out of reach.", extensions: { code: "UNAVAILABLE" } });
  return Object.values(body.data)[0];
}
