// Solo play: the game in progress or the offer of a new one, beside its settings and best players.

import { call, games, isMe } from "../api/api.js";
import { KINDS, isOffered } from "../games/catalog.js";
import { gameHeading } from "../games/heading.js";
import { openCustomSetup } from "../games/setup.js";
import { blankGame, gameInProgress, gameInTheWay, isUntouched, saveSetup, savedSetup, setupOf } from "../games/solo.js";
import { firstSteps } from "../games/stage.js";
import { createTable } from "../games/table.js";
import { missing, turnedOff } from "../router.js";
import { button, choice, field, markChoice } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { DIFFICULTIES, difficultyName } from "../ui/format.js";
import { successive } from "../ui/life.js";
import { toastError } from "../ui/notices.js";
import { METRIC_NAMES, firstMetric, showRanking } from "../ui/ranking.js";
import { addedGameScreen } from "./added-game.js";
import { challengeButton } from "./challenge/create.js";
import { dailyBanner } from "./daily/banner.js";
import { gameScreen } from "./game.js";
import { lookUp } from "./lookup.js";
import { rivalsCard } from "./rivals.js";

/** @import { Kind } from "../games/catalog.js" */
/** @import { LiveGame } from "../games/live-game.js" */
/** @import { Settings, Setup } from "../games/setup.js" */

/** @type {import("../router.js").Screen} */
export async function playScreen(slug, signal) {
  const kind = KINDS.find((each) => each.slug === slug);
  if (!kind) return missing("game");
  if (!isOffered(kind)) {
    const unfinished = await gameInProgress(kind);
    return unfinished ? gameScreen(unfinished.id, signal) : turnedOff(kind.name);
  }
  if (kind.isAdded) return addedGameScreen(kind, signal);
  const screen = new SoloPlay(kind, signal);
  const banner = dailyBanner(kind, signal);
  await screen.open();
  return { title: kind.name, kind: kind.kind, content: [banner, screen.element] };
}

class SoloPlay {
  /** @type {LiveGame<Game> | null} */
  #live = null;
  /** @type {Settings | undefined} The rules of what is on the table. */
  #rules;
  /** The game that the player last chose to leave. The server may not have heard yet. */
  #leftId = "";
  #lastAdjustment = Promise.resolve();
  #stage = h("div", { class: "stage" });
  #description = h("p", { class: "muted" });
  #rankingTitle = h("h2");
  #ranking = h("div");

  /**
   * @param {Kind} kind
   * @param {AbortSignal} signal
   */
  constructor(kind, signal) {
    this.kind = kind;
    this.signal = signal;
    this.nextSignal = successive(signal);
    this.setup = savedSetup(kind);

    this.levels = choice("Difficulty", DIFFICULTIES, null, (difficulty) => this.#adjust({ difficulty, rules: null }));
    this.practice = field("Practice: undo on, statistics off", {
      type: "checkbox",
      onchange: (event) => this.#adjust({ isPractice: event.target.checked }),
    });
    const heading = gameHeading(kind, kind.tagline, kind.name, () => this.#rules);
    this.element = h("div", { class: "play" }, heading, this.#stage, this.#side());
  }

  async open() {
    const [game, rules] = await Promise.all([gameToReopen(this.kind), this.#rulesOf(this.setup)]);
    if (game) this.#show(game);
    else this.#offer(this.setup, rules);
  }

  #side() {
    const { kind } = this;
    const custom = () => openCustomSetup(kind, this.setup, (setup) => this.#replace(() => this.#start(setup)));
    return h(
      "aside",
      { class: "side", "aria-label": "Settings and rivals" },
      rivalsCard(kind, () => this.setup),
      h(
        "section",
        { class: "card" },
        h("h2", {}, "Difficulty"),
        h("div", { class: "row" }, this.levels, button("Custom", custom, { icon: "sliders", isIconOnly: true })),
        this.#description,
        !kind.isScored && this.practice,
        kind.otherMode && h("a", { href: kind.otherMode.href }, kind.otherMode.label),
      ),
      h("section", { class: "card" }, this.#rankingTitle, this.#ranking),
    );
  }

  /** @param {Partial<Setup>} change */
  #adjust(change) {
    // Arrow keys can run through the difficulties faster than games are dealt.
    this.#lastAdjustment = this.#lastAdjustment
      .then(() => {
        const setup = { ...this.setup, ...change };
        return this.#replace(async () => this.#offer(setup, await this.#rulesOf(setup)));
      })
      .catch(toastError);
  }

  /**
   * Leaves the game on the table for another, if the player agrees.
   * @param {() => Promise<void>} begin
   */
  async #replace(begin) {
    const live = this.#live;
    try {
      if (live?.isAtStake && !(await confirmed("Leave this game?", "It will count as given up.", "Leave it"))) return;
      if (live?.hasBegun) this.#leftId = live.game.id;
      await begin();
      saveSetup(this.kind, this.setup);
      if (live?.canPlay && (live.hasBegun || live.isAtStake)) live.move("resign").catch(toastError);
    } finally {
      this.#markSetup();
    }
  }

  /** @param {Setup} setup */
  async #rulesOf({ rules, difficulty }) {
    return rules ?? call(games.preset, { kind: this.kind.kind, difficulty });
  }

  /**
   * Shows a blank board that starts at the first touch. A game that runs on the clock gets a Start button instead.
   * @param {Setup} setup
   * @param {Settings} rules
   */
  #offer(setup, rules) {
    const { kind } = this;
    const signal = this.#settle(setup, rules);
    this.#remember(null);
    if (kind.blank) {
      return this.#lay(blankGame(kind, setup, rules), signal, async () => {
        const game = await this.#deal(setup, signal);
        if (!signal.aborted) this.#remember(game);
        return game;
      });
    }
    const start = button("Start", () => this.#start(setup), { icon: "play", look: "primary large" });
    this.#live = null;
    this.#present(h("div", { class: "felt start-card" }, kind.emblem(), start, firstSteps(kind)));
  }

  /**
   * Asks the server to start a game. If one is in progress, perhaps in another tab, this shows that one and returns null.
   * @param {Setup} setup
   * @param {AbortSignal} signal
   */
  async #deal(setup, signal) {
    const { difficulty, rules } = setup;
    const other = await gameInTheWay(this.kind, this.#leftId);
    if (!other) return call(this.kind.start, this.kind.isScored ? { difficulty, rules } : setup);
    if (!signal.aborted) this.#show(other);
    return null;
  }

  /** @param {Setup} setup */
  async #start(setup) {
    const game = await this.#deal(setup, this.signal);
    if (game) this.#show(game);
  }

  /** @param {Game} [restarted] */
  async #playAgain(restarted) {
    if (!restarted && !this.kind.blank) return this.#start(this.setup);
    const game = restarted ?? (await gameInTheWay(this.kind, this.#leftId));
    if (game) this.#show(game);
    else this.#offer(this.setup, this.#rules ?? {});
  }

  /** @param {Game} game */
  #show(game) {
    if (isUntouched(game)) return this.#offer(setupOf(game), game.rules);
    this.#remember(game);
    this.#lay(game, this.#settle(setupOf(game), game.rules));
  }

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   * @param {() => Promise<Game | null>} [start]
   */
  #lay(game, signal, start) {
    const { live, element } = createTable(game, signal, { onAgain: (next) => this.#playAgain(next), share: challengeButton, start });
    this.#live = live;
    this.#present(element);
  }

  /** @param {HTMLElement} element */
  #present(element) {
    const hadFocus = this.#stage.contains(document.activeElement);
    fill(this.#stage, element);
    if (hadFocus) element.focus({ preventScroll: true });
    // On a phone, the settings that led here are below the board.
    if (this.#stage.getBoundingClientRect().top < 0) scrollTo(0, 0);
  }

  /**
   * Notes the game in the browser's history, so that Back and a reload return to it even once it is over.
   * @param {Game | null} game
   */
  #remember(game) {
    if (!this.signal.aborted) history.replaceState(game && { gameId: game.id }, "");
  }

  /**
   * Updates the settings and the ranking for a new game. Returns a signal that aborts when that game is replaced.
   * @param {Setup} setup
   * @param {Settings} rules
   */
  #settle(setup, rules) {
    const signal = this.nextSignal();
    const metric = firstMetric(this.kind);
    this.setup = setup;
    this.#rules = rules;
    this.#markSetup();
    fill(this.#description, setup.rules && "Custom: ", this.kind.describe(rules), ".");
    fill(this.#rankingTitle, METRIC_NAMES[metric], " ", h("span", { class: "tag" }, difficultyName(setup.difficulty)));
    showRanking(this.#ranking, { kind: this.kind.kind, metric, difficulty: setup.difficulty, first: 5 }, signal);
    return signal;
  }

  #markSetup() {
    markChoice(this.levels, this.setup.rules ? null : this.setup.difficulty);
    for (const box of this.practice.querySelectorAll("input")) box.checked = this.setup.isPractice;
  }
}

/**
 * The game that this entry of the browser's history showed, or else the one in progress.
 * @param {Kind} kind
 */
async function gameToReopen(kind) {
  const shown = history.state?.gameId && (await lookUp(games.game, { gameId: history.state.gameId }));
  return shown && isMe(shown.player) ? shown : gameInProgress(kind);
}
