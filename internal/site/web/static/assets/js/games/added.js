// A kind of game that was added to this server. The client can list, rank and name it, but cannot
// draw it. In place of a board it shows a link to the game's own page.

import { games } from "../api/api.js";
import { load, save } from "../storage.js";
import { h, paint } from "../ui/dom.js";
import { count, resultTime } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { stopwatch } from "./stopwatch.js";

/** @import { Kind } from "./catalog.js" */
/** @import { LiveGame } from "./live-game.js" */

/** A heading has room for this many of a game's settings. */
const DESCRIBED_SETTINGS = 4;

/** @type {Record<string, string | undefined>} */
const ENDINGS = { RESIGNED: "Given up", TIMED_OUT: "Out of time" };

/**
 * @param {Pick<GameKindInfo, "kind"> & Partial<GameKindInfo>} info Only the kind is known if the settings are out of date.
 * @returns {Kind<CustomGame>}
 */
export function addedKind({ kind, name = inWords(kind), rankedBy, difficulties, hasBots, url = null }) {
  const isScored = rankedBy === "SCORE";
  const hasGuesses = rankedBy === "GUESSES";
  /** @param {Pick<CustomGame, "score" | "guessCount" | "moveCount">} game */
  function tally({ score, guessCount, moveCount }) {
    if (isScored) return count(score, "point");
    return hasGuesses ? count(guessCount, "guess", "guesses") : count(moveCount, "move");
  }

  return {
    kind,
    slug: kind.toLowerCase(),
    name,
    tagline: isScored ? "Play for the highest score." : "Solve it as fast as you can.",
    isAdded: true,
    page: url,
    emblem: () => h("span", { class: "emblem emblem-initial", "aria-hidden": true }, [...name][0]),
    howToPlay: [],
    controls: [],
    settings: [],
    difficulties,
    defaultDifficulty: "NORMAL",
    start: /** @type {Kind["start"]} */ (games.startGame),
    isScored,
    hasGuesses,
    hasBots,
    giveUp: "Give up",
    describe: ({ value }) => describeRules(value),
    gauges: (game, msUntil) => [
      isScored ? ["Score", String(game.score)] : hasGuesses ? ["Guesses", String(game.guessCount)] : ["Moves", String(game.moveCount)],
      ["Time", stopwatch(game, msUntil)],
    ],
    outcome(game) {
      if (game.status === "WON") return { title: "Solved!", detail: `${tally(game)} in ${resultTime(game.elapsedMs)}.` };
      return { title: ENDINGS[game.endReason ?? ""] ?? (game.status === "LOST" ? "Not solved" : "Game over"), detail: `${tally(game)}.` };
    },
    progress: (game) => ({ text: tally(game), lead: game.score }),
    createBoard: (live) => signpost({ name, page: url }, live),
    drawSolution,
  };
}

/** @param {Pick<Kind, "name">} kind */
export function noPage({ name }) {
  return h("p", {}, `This site has no page for ${name}. It is played in another app.`);
}

/**
 * A link to a game's own page, or the reason why there is none.
 * @param {Pick<Kind, "name" | "page">} kind
 * @param {string} label
 * @param {string} [gameId]
 */
export function pageLink({ name, page }, label, gameId) {
  if (!page) return noPage({ name });
  // With a target, the router leaves the link to the browser.
  return h("a", { class: "button primary large", href: addressOf(page, gameId), target: "_self" }, icon("play"), label);
}

/**
 * @param {string} page
 * @param {string} [gameId]
 */
function addressOf(page, gameId) {
  const address = new URL(page, location.origin);
  if (gameId) address.searchParams.set("game", gameId);
  return address.href;
}

/**
 * @param {Pick<Kind, "name" | "page">} kind
 * @param {LiveGame<CustomGame>} live
 */
function signpost(kind, live) {
  const { id, moveCount } = live.game;
  // The clock of a race or a daily is running, so its player goes to the page at once. That happens
  // only once for each game, or Back could never return here.
  if (kind.page && live.isMine && !live.isOver && moveCount === 0 && !live.signal.aborted && load("sentToPage") !== id) {
    save("sentToPage", id);
    location.assign(addressOf(kind.page, id));
  }
  const place = h("div", { class: "signpost" });
  live.watch(() => {
    const label = live.isOver ? "See the board" : live.isMine ? "Play" : "Watch";
    paint(place, label, () => pageLink(kind, label, id));
  });
  return place;
}

/**
 * A game says which part of its view is the solution by that part's name. Any other text may be a clue or a label.
 * @param {CustomGame} game A disclosed game with no moves.
 */
function drawSolution({ publicView }) {
  const { solution, answer } = /** @type {Record<string, unknown>} */ (publicView ?? {});
  const parts = [solution ?? answer].flat();
  const text = parts.every((part) => typeof part === "string" || typeof part === "number") && parts.join(", ");
  return text ? h("p", { class: "added-solution" }, text) : h("p", {}, "It shows on each player's own board.");
}

/**
 * Turns a name such as WORD_GUESS or maxGuesses into words that begin with a capital.
 * @param {string} name
 */
function inWords(name) {
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2").replaceAll("_", " ").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * Lists the settings that are numbers, as in "rounds 3, round seconds 20".
 * @param {unknown} rules
 */
function describeRules(rules) {
  const numbers = Object.entries(rules ?? {}).filter(([, value]) => typeof value === "number");
  const described = numbers.slice(0, DESCRIBED_SETTINGS).map(([name, value]) => `${inWords(name).toLowerCase()} ${value}`);
  return described.join(", ") || "the game's own rules";
}
