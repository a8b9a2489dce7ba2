// Signing in with the site's OpenID Connect provider, by redirects. It needs a browser.
//
// The server sends the browser back with a code in the fragment. That code works only with a random
// value that this tab keeps, so a link that someone else made signs nobody in here.

import { textOf } from "./document.js";
import { ApiError, hasCode } from "./errors.js";
import { errorOf, valueOf } from "./http.js";
import * as identities from "./operations/identities.js";

/** @import { Player } from "./generated/shapes.js" */
/** @import { Http } from "./http.js" */
/** @import { SessionKeeper } from "./session.js" */

/**
 * What a tab keeps while the browser is away.
 * @typedef {object} Trip
 * @property {string} tab
 * @property {Player | null} [linkTo] The player who is adding the provider to their account.
 * @property {string} [hash] The page's own fragment, which the code replaces.
 * @property {boolean} [isResumed] Whether the tab is taking over a sign-in that it did not begin.
 */

/** @typedef {"signedIn" | "linked" | null} Outcome */
/** @typedef {{ signUpCode?: string, password?: string }} Answers */

const CODE_MARK = "#mastermind-sign-in=";
const TRIP_KEY = "mastermind.sign-in";

export class ProviderSignIn {
  /** Whether this page was opened by a return from the provider. */
  isReturn;

  #http;
  #session;
  /** @type {Promise<Outcome>} */
  #attempt;
  /** @type {((answers: Answers) => Promise<Outcome>) | undefined} Set once there is an ID token. */
  #tryAgain;

  /**
   * Finishes a sign-in, if the page's address has the code of one.
   * @param {Http} http
   * @param {SessionKeeper} session
   */
  constructor(http, session) {
    this.#http = http;
    this.#session = session;
    this.isReturn = globalThis.location?.hash?.startsWith(CODE_MARK) ?? false;
    this.#attempt = this.isReturn ? this.#redeem(globalThis.location.hash.slice(CODE_MARK.length)) : Promise.resolve(null);
    // `finish` reports a failure.
    this.#attempt.catch(() => {});
  }

  /**
   * Sends the browser to the provider, which sends it back to this page.
   * @param {{ link?: boolean }} [options] With `link`, the current player keeps their account and gains this way of
   * signing in. That is the default for a guest, who is signed in instead if the provider's user has an account here.
   */
  async begin({ link } = {}) {
    const [address] = await Promise.all([this.#startAddress(), this.#session.restore()]);
    const { player } = this.#session;
    address.searchParams.set("return", pageAddress());
    globalThis.location.assign(leave(address, { linkTo: (link ?? player?.isGuest) ? player : null, hash: globalThis.location.hash }));
  }

  /**
   * Resolves to how the return from the provider ended, or to null if this page is not one. It throws an ApiError.
   * @param {Answers} [answers] Tries again, after a refusal whose `field` asked for one of these.
   */
  finish(answers) {
    const tryAgain = this.#tryAgain;
    if (answers && tryAgain) this.#attempt = this.#attempt.catch(() => tryAgain(answers));
    return this.#attempt;
  }

  async #startAddress() {
    const { signInProvider } = valueOf(await this.#http.send({ query: textOf(identities.signInProvider) }));
    if (!signInProvider) throw refusal("INVALID_CREDENTIALS", "NO_PROVIDER", "This site has no sign-in provider.");
    return new globalThis.URL(signInProvider.url);
  }

  /**
   * @param {string} code
   * @returns {Promise<Outcome>}
   */
  async #redeem(code) {
    /** @type {Trip | null} */
    const trip = JSON.parse(globalThis.sessionStorage.getItem(TRIP_KEY) ?? "null");
    globalThis.sessionStorage.removeItem(TRIP_KEY);
    globalThis.history.replaceState(globalThis.history.state, "", pageAddress() + (trip?.hash ?? ""));

    const result = await this.#http.sendToRoute("oidc/token", { code, tab: trip?.tab });
    if (errorOf(result)?.reason === "SIGN_IN_OF_ANOTHER_TAB" && !trip?.isResumed) {
      // A plain link or another tab began it. The server's cookie can show that it was this browser.
      const address = new globalThis.URL(`resume?code=${encodeURIComponent(code)}`, await this.#startAddress());
      globalThis.location.replace(leave(address, { isResumed: true }));
      return new Promise(() => {});
    }
    const idToken = valueOf(result);
    this.#tryAgain = (answers) => this.#use(idToken, trip?.linkTo, answers);
    return this.#tryAgain({});
  }

  /**
   * @param {string} idToken
   * @param {Player | null | undefined} linkTo
   * @param {Answers} answers
   * @returns {Promise<Outcome>}
   */
  async #use(idToken, linkTo, { signUpCode, password }) {
    if (linkTo) {
      try {
        await this.#link(linkTo, { idToken, password });
        return "linked";
      } catch (error) {
        const cannotLink = hasCode(error, "CONFLICT", "UNAUTHENTICATED") || (hasCode(error, "FORBIDDEN") && error.reason === "MEMBERS_ONLY");
        if (!(cannotLink && linkTo.isGuest)) throw error;
      }
    }
    await this.#session.change(identities.signInWithIdToken, { idToken, signUpCode });
    return "signedIn";
  }

  /**
   * @param {Player} player
   * @param {{ idToken: string, password?: string }} variables
   */
  async #link(player, variables) {
    const session = this.#session;
    const request = { query: textOf(identities.linkIdToken), variables };
    const result = await session.authorized(async (token) => {
      // Another tab may have signed someone else in meanwhile.
      if (session.player?.id !== player.id) throw refusal("UNAUTHENTICATED", "SESSION_ENDED", "The session has ended. Sign in again.");
      return this.#http.send(request, token);
    });
    session.updatePlayer(valueOf(result));
  }
}

/**
 * Keeps what the tab must remember, and returns the address to leave for.
 * @param {URL} address
 * @param {Omit<Trip, "tab">} trip
 */
function leave(address, trip) {
  const tab = globalThis.crypto.getRandomValues(new Uint32Array(8)).join("-");
  globalThis.sessionStorage.setItem(TRIP_KEY, JSON.stringify({ ...trip, tab }));
  address.searchParams.set("tab", tab);
  return address;
}

const pageAddress = () => globalThis.location.href.split("#")[0];

/** @type {(code: string, reason: string, message: string) => ApiError} */
const refusal = (code, reason, message) => new ApiError({ message, extensions: { code, reason } });
