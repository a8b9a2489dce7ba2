// One challenge: the offer to play it, the player's attempt, and everyone's results.

import { call, challenges, games, hasCode, isMe, shareText } from "../../api/api.js";
import { keepReading } from "../../api/reading.js";
import { canStart, kindOf } from "../../games/catalog.js";
import { gameHeading } from "../../games/heading.js";
import { isOver, wasInterrupted } from "../../games/results.js";
import { layTable } from "../../games/stage.js";
import { createTable } from "../../games/table.js";
import { setScreenTitle } from "../../router.js";
import { linkTo } from "../../site.js";
import { rereadWaiting } from "../../social/waiting.js";
import { button } from "../../ui/controls.js";
import { copy } from "../../ui/copy.js";
import { fill, h, paint } from "../../ui/dom.js";
import { difficultyName } from "../../ui/format.js";
import { successive } from "../../ui/life.js";
import { toast, toastError } from "../../ui/notices.js";
import { missingOrForGroup } from "../group/read.js";
import { homeworkTableView } from "../homework/table.js";
import { linkParameter } from "../lookup.js";
import { aboutCard, linkCard } from "./about.js";
import { gameLinkScreen } from "./game-link.js";
import { offer, practiceSource } from "./offer.js";
import { resultsCard } from "./results.js";
import { watchChallenge } from "./watch.js";
import { addressOf, titleOf } from "./words.js";

/** @import { ShownChallenge, WatchedChallenge } from "./watch.js" */

/** @type {import("../../router.js").Screen} */
export async function challengeScreen(id, signal) {
  const gameId = linkParameter("game");
  if (gameId !== null) return gameLinkScreen(gameId, signal);
  const watched = await watchChallenge(id, signal);
  if (!watched) return missingOrForGroup("challenge");
  const { group } = watched.challenge;
  if (group?.isLeader) return homeworkTableView(watched, group, signal);

  const { myGame, rules, difficulty } = watched.challenge;
  const kind = kindOf(watched.challenge);
  const view = new ChallengeView(watched, myGame && (await call(games.game, { gameId: myGame.id })), signal);
  const title = h("bdi");
  watched.watch((challenge) => {
    paint(title, challenge.title, () => titleOf(challenge));
    if (title.isConnected) setScreenTitle(titleOf(challenge));
  });
  const heading = gameHeading(kind, `${kind.name}, ${difficultyName(difficulty).toLowerCase()}: ${kind.describe(rules)}`, title, () => rules);
  return { title: titleOf(watched.challenge), kind: kind.kind, content: h("div", { class: "play challenge" }, heading, view.stage, view.side) };
}

class ChallengeView {
  stage = h("div", { class: "stage" });
  side = h("aside", { class: "side", "aria-label": "About this challenge" });
  #offer = h("div");
  /** @type {Set<string>} The ids of the games that have been on the table. */
  #laid = new Set();

  /**
   * @param {WatchedChallenge} watched
   * @param {Game | null} game The player's attempt.
   * @param {AbortSignal} signal
   */
  constructor(watched, game, signal) {
    this.watched = watched;
    this.signal = signal;
    this.nextTable = successive(signal);
    this.results = resultsCard(watched, signal);
    this.link = isMe(watched.challenge.creator) && !watched.challenge.group && linkCard(watched);
    this.about = aboutCard(watched);

    if (game) this.#lay(game);
    else if (watched.challenge.isClosed) this.#arrange([this.#offer, this.results]);
    else this.#arrange(this.link ? [this.link, this.results, this.#offer] : [this.#offer]);
    watched.watch((challenge) => this.#update(challenge));
  }

  /**
   * Puts some parts on the stage, and the cards that are not among them at its side.
   * @param {(HTMLElement | false)[]} parts
   */
  #arrange(parts) {
    layTable(this.stage, h("div", { class: "table", tabindex: -1 }, parts));
    fill(this.side, [this.results, this.link].filter((card) => !parts.includes(card)), this.about);
  }

  /** @param {ShownChallenge} challenge */
  #update(challenge) {
    const { myGame, isClosed, creator } = challenge;
    if (!myGame) {
      paint(this.#offer, [isClosed, challenge.canStart, creator, practiceSource(challenge)], () => offer(challenge, () => this.#start()));
    } else if (!this.#laid.has(myGame.id)) {
      // The attempt began in another tab, or on another device.
      this.#retry(async () => this.#lay(await call(games.game, { gameId: myGame.id })));
    }
  }

  async #start() {
    try {
      this.#lay(await call(challenges.startChallenge, { challengeId: this.watched.challenge.id }));
    } catch (error) {
      if (!hasCode(error, "GAME_OVER")) throw error;
      toast(error.message);
      await this.watched.refresh();
    }
  }

  /** @param {Game | null} game */
  #lay(game) {
    if (!game || this.#laid.has(game.id) || this.signal.aborted) return;
    this.#laid.add(game.id);
    const life = this.nextTable();
    const below = h("div", { class: "stack" });
    const { live, element } = createTable(game, life, { below, action: (ended) => this.#actionAfter(ended) });
    const hasResult = isOver(game) && !wasInterrupted(game);
    this.#arrange(hasResult ? [this.link, this.results, element] : [element]);
    if (isOver(game)) return;

    life.addEventListener("abort", () => live.isOver || rereadWaiting());
    live.watch(() => {
      if (!live.isOver || below.hasChildNodes()) return;
      below.append(this.results);
      this.#retry(this.watched.refresh);
      rereadWaiting();
    });
  }

  /** @param {Game} ended */
  #actionAfter(ended) {
    const { challenge } = this.watched;
    if (wasInterrupted(ended)) {
      return !challenge.isClosed && canStart(challenge) && button("Try again", () => this.#start(), { icon: "restart", look: "primary" });
    }
    if (challenge.group) return h("a", { class: "button primary", href: `/group/${challenge.group.id}` }, "Back to your group");
    const text = shareText(ended, { name: kindOf(ended).name, url: linkTo(addressOf(challenge)) });
    return button("Share", () => copy(text, "Your result is copied. It spoils nothing."), { icon: "copy", look: "primary" });
  }

  /** @param {() => Promise<unknown>} read */
  #retry(read) {
    keepReading(read, this.signal).catch((error) => this.signal.aborted || toastError(error));
  }
}
