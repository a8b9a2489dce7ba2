// The newest known state of one game, and the way to make moves in it.

import { call, games, hasCode, isMe, subscribe } from "../api/api.js";
import { toastError } from "../ui/notices.js";

/** @import { Operation } from "../api/operation.js" */
/** @import { Variables } from "../api/http.js" */

/** @template {Game} G */
export class LiveGame {
  /** @type {((game: G, before: G | null) => void)[]} */
  #listeners = [];
  /** @type {Promise<unknown>} */
  #lastMove = Promise.resolve();

  /**
   * @param {G} game
   * @param {AbortSignal} signal Ends the updates.
   */
  constructor(game, signal) {
    this.game = game;
    this.signal = signal;
    this.isMine = isMe(game.player);
    subscribe(games.gameUpdated, {
      signal,
      variables: () => ({ gameId: game.id }),
      next: (update) => this.#accept(update),
      failed: toastError,
    });
  }

  get canPlay() {
    return this.isMine && this.game.status === "ACTIVE";
  }

  get isOver() {
    return this.game.status !== "WAITING" && this.game.status !== "ACTIVE";
  }

  /**
   * Calls a listener now, with no `before`, and again after each change.
   * @param {(game: G, before: G | null) => void} listener
   */
  watch(listener) {
    this.#listeners.push(listener);
    listener(this.game, null);
  }

  /**
   * Sends a mutation of this game at once. If the game had moved on, it catches up and returns false.
   * @param {Operation<Game>} operation
   * @param {Variables} [variables]
   */
  async send(operation, variables) {
    const gameId = this.game.id;
    try {
      this.#accept(await call(operation, { gameId, ...variables }));
      return true;
    } catch (error) {
      if (!hasCode(error, "CONFLICT", "GAME_OVER")) throw error;
      this.#accept(await call(games.game, { gameId }));
      return false;
    }
  }

  /**
   * Sends a numbered move, which a retry cannot play twice. It waits for the
   * moves before it, since only their answers tell its number.
   * @param {Operation<Game>} operation
   * @param {Variables} [variables]
   */
  move(operation, variables) {
    const sent = this.#lastMove.then(() => this.send(operation, { ...variables, moveNumber: this.game.moveCount + 1 }));
    this.#lastMove = sent.catch(() => {});
    return sent;
  }

  /**
   * Answers and subscription results overtake each other, so the version decides.
   * @param {Game | null} game
   */
  #accept(game) {
    const before = this.game;
    if (!game || game.version <= before.version || this.signal.aborted) return;
    this.game = /** @type {G} */ (game);
    for (const listener of this.#listeners) listener(this.game, before);
  }
}
