// The player's session, shared by every tab through storage.
//
// Tabs need no lock to refresh it: the server gives the same successor to all
// who present a refresh token at about the same time. They only have to read the
// token just before using it, and never write an older session over a newer one.

import { CredentialSender } from "./credentials.js";
import { textOf } from "./document.js";
import { hasCode, isBan } from "./errors.js";
import { Emitter } from "./events.js";
import { GuestMerger } from "./guests.js";
import { errorOf, valueOf } from "./http.js";
import * as accounts from "./operations/accounts.js";
import { classify } from "./request.js";

/** @import { SessionCookie } from "./cookie.js" */
/** @import { Operation } from "./document.js" */
/** @import { ApiError } from "./errors.js" */
/** @import { Player, Session } from "./generated/shapes.js" */
/** @import { Merging } from "./guests.js" */
/** @import { Http } from "./http.js" */
/** @import { Result } from "./request.js" */
/** @import { Stored } from "./storage.js" */

/**
 * @typedef {object} Events
 * @property {[player: Player | null]} profile
 * @property {[player: Player | null, before: Player | null]} identity
 * @property {[guest: Player, error?: ApiError]} merge
 * @property {[error: ApiError]} revoked
 * @property {[suspension: ApiError | null]} suspension
 */

const EXPIRY_MARGIN_MS = 500;
const MAX_RENEWALS = 2;
/** These are sent with no token, so that they work even if the current session has expired or is banned. */
const IGNORE_TOKEN = ["recoverAccount", "refreshSession", "signIn", "signInWithIdToken"];

/**
 * Fires "profile" when the player or their name changes, in any tab; "identity"
 * when it is another player, or none; "revoked" when the server ended the session;
 * "suspension" when a ban begins or is over; and "merge" when this tab has merged a guest, or failed to.
 * @extends {Emitter<Events>}
 */
export class SessionKeeper extends Emitter {
  /**
   * Who is signed in.
   * @type {Player | null}
   */
  player;
  /**
   * The refusal that calls end in during a ban. The session is kept, and works again afterwards.
   * @type {ApiError | null}
   */
  suspension = null;

  #http;
  #stored;
  /** @type {Promise<unknown>} */
  #lastChange = Promise.resolve();
  /** The access token that was in storage at the start. */
  #foundToken;
  /** @type {string | undefined} The suspension lasts until any tab replaces this access token. */
  #suspendedToken;
  #credentials;
  #cookie;
  #guests;

  /**
   * @param {Http} http
   * @param {Stored<Session>} stored
   * @param {AbortSignal} closed
   * @param {{ cookie?: SessionCookie, merging?: Merging }} options
   */
  constructor(http, stored, closed, { cookie, merging }) {
    super();
    this.#http = http;
    this.#stored = stored;
    this.player = this.#load()?.account.player ?? null;
    this.#foundToken = this.#load()?.accessToken;
    this.#credentials = new CredentialSender(http);
    globalThis.addEventListener?.("storage", () => this.#sync(), { signal: closed });
    this.#guests = merging && new GuestMerger(this, http, merging, (guest, error) => this.emit("merge", guest, error), closed);
    this.#cookie = cookie;
    this.#updateCookie();
    // Whatever needs the session tries again, and reports a failure.
    this.restore().catch(() => {});
  }

  /**
   * Gets the session back from the cookie, if the browser has erased the storage. That starts by itself, and
   * mutations wait for it. Queries do not, so until this resolves they are a visitor's.
   */
  async restore() {
    const cookie = this.#cookie;
    if (!cookie || !this.#stored.isBlank()) return;
    await this.#inTurn(async () => {
      const refreshToken = this.#stored.isBlank() && (await cookie.redeem());
      if (!refreshToken) return;
      const result = await this.#refresh(refreshToken);
      if (this.#stored.isBlank()) this.#acceptRefresh(result);
      else this.#sync();
    });
  }

  /**
   * Makes a guest, unless there is a session already.
   * @param {{ displayName?: string }} [variables]
   */
  async ensure(variables) {
    if (this.#sync()) return;
    await this.restore();
    await this.#inTurn(async () => {
      if (this.#sync()) return;
      const guest = valueOf(await this.#http.send({ query: textOf(accounts.signInAsGuest), variables }));
      // Another tab may have made a guest meanwhile. If so, use that one.
      this.set(this.#load() ?? guest);
    });
  }

  /**
   * Makes an account. A guest keeps their games.
   * @param {{ username: string, password: string, displayName?: string, signUpCode?: string }} variables
   */
  signUp(variables) {
    return this.change(accounts.signUp, variables);
  }

  /** @param {{ username: string, password: string }} variables */
  signIn(variables) {
    return this.change(accounts.signIn, variables);
  }

  /**
   * Signs in with a code from `accounts.createRecoveryCode`. An account that has a password needs a new one.
   * @param {{ code: string, newPassword?: string }} variables
   */
  recover(variables) {
    return this.change(accounts.recoverAccount, variables);
  }

  signOut({ everywhere = false } = {}) {
    return this.change(accounts.signOut, { everywhere });
  }

  /** @param {string} displayName */
  async rename(displayName) {
    const request = { query: textOf(accounts.updateProfile), variables: { displayName } };
    await this.ensure();
    this.updatePlayer(valueOf(await this.authorized((token) => this.#http.send(request, token))));
  }

  /**
   * Runs a mutation that returns `...${accounts.Session}`, and keeps that. One that returns a boolean ends the session.
   * @template Variables
   * @param {Operation<Record<string, Session | boolean>, Variables>} operation
   * @param {NoInfer<Variables>} variables
   */
  async change(operation, variables) {
    const request = { query: textOf(operation), variables: variables ?? undefined };
    const send = (/** @type {string | undefined} */ token) =>
      this.#inTurn(async () => {
        const result = await this.#credentials.send(request, token, this.player);
        if (!errorOf(result)) this.set(typeof valueOf(result) === "boolean" ? null : valueOf(result));
        return result;
      });
    const ignoresToken = classify(request).mutations.every((name) => IGNORE_TOKEN.includes(name));
    // A guest who signs up must be signed in first, or their games would stay behind.
    if (!ignoresToken) await this.restore();
    valueOf(await (ignoresToken ? send(undefined) : this.authorized(send)));
    await this.#guests?.finished();
  }

  /** @param {Session | null} session One that was got some other way, or null to forget the current one. */
  set(session) {
    if (session && !isWhole(session)) throw new TypeError("A session needs every field of `accounts.Session`.");
    this.#guests?.remember(this.#load(), session);
    this.#stored.save(session);
    this.#updateCookie();
    this.#sync();
  }

  /**
   * Keeps a description of the current player, unless a later one has overtaken it.
   * @param {Session["account"]} account
   */
  updatePlayer({ player, version }) {
    const session = this.#load();
    if (session?.account.player.id !== player.id || version < session.account.version) return;
    // A needless write could land on a session that another tab has just stored.
    if (JSON.stringify(player) === JSON.stringify(session.account.player)) this.#sync();
    else this.set({ ...session, account: { version, player } });
  }

  /** Returns an access token that is not known to have expired, or undefined without a session. */
  async accessToken() {
    const session = this.#sync();
    const { clock } = this.#http;
    // Until the server's time is known, use the device's clock, but only for the token that was found at the start.
    // That clock may be hours out, and would then make every fresh token look expired.
    const isSpent = clock.isSynced
      ? session && clock.msUntil(session.accessTokenExpiresAt) < EXPIRY_MARGIN_MS
      : session && session.accessToken === this.#foundToken && Date.parse(session.accessTokenExpiresAt) < Date.now();
    if (session && (isSpent || session.accessToken === this.#suspendedToken)) await this.renew(session.accessToken);
    return this.#sync()?.accessToken;
  }

  /**
   * Sends a request with the access token, and again with a fresh one if that is refused.
   * @param {(token: string | undefined) => Promise<Result>} send
   */
  async authorized(send) {
    const playerId = this.#sync()?.account.player.id;
    let token = await this.accessToken();
    for (let renewals = 0; ; renewals++) {
      const result = await send(token);
      if (!token || renewals === MAX_RENEWALS || !hasCode(errorOf(result), "UNAUTHENTICATED")) return result;
      await this.renew(token);
      token = await this.accessToken();
      // If the player has changed, do not send the request again as the new one.
      if (token && this.player?.id !== playerId) return result;
    }
  }

  /**
   * Replaces an access token that has expired or been refused, unless another call or tab has done so.
   * @param {string} spent
   */
  renew(spent) {
    return this.#inTurn(async () => {
      const session = this.#load();
      if (session?.accessToken !== spent) return;
      const { refreshToken } = session;
      const result = await this.#refresh(refreshToken);
      if (this.#load()?.refreshToken === refreshToken) this.#acceptRefresh(result);
    });
  }

  /** @param {string} refreshToken */
  #refresh(refreshToken) {
    return this.#http.send({ query: textOf(accounts.refreshSession), variables: { refreshToken } });
  }

  /**
   * Stores a refreshed session, or forgets one that has ended. It throws any other refusal, and keeps the session.
   * @param {Result} result
   */
  #acceptRefresh(result) {
    const error = errorOf(result);
    if (isBan(error)) {
      this.#suspendedToken = this.#load()?.accessToken;
      this.#setSuspension(error);
      throw error;
    }
    const hasEnded = hasCode(error, "INVALID_CREDENTIALS");
    this.set(hasEnded ? null : valueOf(result));
    if (hasEnded) this.emit("revoked", error);
  }

  /** After a sign-out the storage holds null, which is not blank. So only an erasure leaves the cookie in place. */
  #updateCookie() {
    this.#cookie?.update(() => (this.#stored.isBlank() ? undefined : (this.#load()?.refreshToken ?? null)));
  }

  /** @param {ApiError | null} suspension */
  #setSuspension(suspension) {
    if (suspension?.message === this.suspension?.message) return;
    this.suspension = suspension;
    this.emit("suspension", suspension);
  }

  #load() {
    const session = this.#stored.load();
    return session && isWhole(session) ? session : null;
  }

  /** Returns the stored session. If any tab has changed it, this first updates `player` and fires the events. */
  #sync() {
    const session = this.#load();
    const [before, player] = [this.player, session?.account.player ?? null];
    const hasChanged = JSON.stringify(player) !== JSON.stringify(before);
    if (hasChanged) this.player = player;
    // A banned player's cookie is refused, so their storage stays blank.
    const mayBeBanned = session ? session.accessToken === this.#suspendedToken : this.#stored.isBlank();
    if (!mayBeBanned) this.#setSuspension(null);
    if (hasChanged) this.emit("profile", player);
    if (player?.id !== before?.id) this.emit("identity", player, before);
    return session;
  }

  /**
   * Runs this tab's changes one at a time. Otherwise a socket, closed by a change
   * of password, would refresh the old session before the new one had arrived.
   * @template T
   * @param {() => Promise<T>} change Must not call `renew`, which would wait for this change and so never finish.
   */
  #inTurn(change) {
    const done = this.#lastChange.then(change);
    this.#lastChange = done.catch(() => {});
    return done;
  }
}

/** @param {Session} session */
function isWhole({ accessToken, accessTokenExpiresAt, refreshToken, account }) {
  return Boolean(accessToken && accessTokenExpiresAt && refreshToken && account?.player?.id);
}
