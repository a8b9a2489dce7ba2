// The games, and what a screen needs to know of each. Screens use only this, and never test for one game.

import { site, siteEvents } from "../site.js";
import { DIFFICULTIES } from "../ui/format.js";
import { addedKind } from "./added.js";
import { boggle } from "./boggle/boggle.js";
import { mastermind } from "./mastermind/mastermind.js";
import { minesweeper } from "./minesweeper/minesweeper.js";
import { simon } from "./simon/simon.js";

/** @import { Operation } from "../api/api.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { LiveGame } from "./live-game.js" */

/**
 * A field of a game's rules: a number within a range, or a switch if it has none.
 * @typedef {{ name: string, label: string, range?: [number, number] }} Setting
 */

/**
 * @template {Game} G
 * @typedef {Extract<Progress, Pick<G, "__typename">>} ProgressOf
 */

/**
 * @template {Game} [G=any]
 * @typedef {object} Kind
 * @property {GameKind} kind
 * @property {string} slug Its part of an address, and its field in RaceInput.
 * @property {string} name
 * @property {string} tagline
 * @property {boolean} [isAdded] Set for a kind that was added to the server, which this client cannot draw.
 * @property {string | null} [page] Where an added kind is played. It is null if the site has no page for it.
 * @property {boolean} [hasGuesses] Whether an added kind is ranked by guesses.
 * @property {() => Element} emblem
 * @property {string[]} howToPlay
 * @property {(rules: G["rules"]) => string} [ruleNote] The part of how to play that depends on the rules.
 * @property {string[]} controls
 * @property {Setting[]} settings
 * @property {Difficulty[]} [difficulties] Left out if it has all three.
 * @property {Difficulty} defaultDifficulty
 * @property {Operation<Record<string, G>>} start
 * @property {(rules: G["rules"]) => Omit<G, Exclude<keyof GameHeader, "__typename"> | "rules">} [blank] Returns the
 *   fields of a blank: a game that is shown before the server starts it. Games that begin with a Start button have none.
 * @property {boolean} isScored Scored games run on the clock from their start, and have no practice.
 * @property {string} [rankedWins] Says which wins the leaderboard of fastest wins takes.
 * @property {boolean} [hasBots]
 * @property {(rules: G["rules"]) => [string, string][]} [botStrategies] What a bot can play by in place of a level.
 * @property {boolean} [setsOwnLength] Whether its rules, and no time limit, decide how long a race lasts.
 * @property {{ href: string, label: string }} [otherMode]
 * @property {string} giveUp The label of the button that resigns a solo game.
 * @property {(rules: G["rules"]) => string} describe
 * @property {(game: G, msUntil: (instant: string) => number) => [string, string][]} gauges Labels and values. It is called
 *   several times a second.
 * @property {(game: G, move: any) => string} [describeStep] Says what made a step of a replay. `move` is as `playMove`
 *   takes it, and null for a hint or a timed step.
 * @property {(game: G) => { title: string, detail: string }} outcome
 * @property {(game: ProgressOf<G>, rules: G["rules"]) => { text: string, lead: number, picture?: Child }} progress
 *   How far a racer has got. Live standings put a higher `lead` first.
 * @property {(game: G) => number} [roundOf] Given if rounds begin by the clock, and not by a move.
 * @property {(live: LiveGame<G>) => HTMLElement} createBoard
 * @property {(game: G, signal: AbortSignal) => Child} [createReview] Drawn once the solution shows.
 * @property {typeof import("./mastermind/code-picker.js").codePicker} [createCodePicker] Given if a player can set its code.
 * @property {(solution: G) => Element | null} [drawCode] Given with `createCodePicker`.
 * @property {(solution: G, best?: any) => Element | null} drawSolution For a projector. `best` is the game of the best attempt.
 * @property {(rules: G["rules"]) => number} [secondsOf] Given if its rules decide how long a game lasts.
 */

/** @type {Kind[]} */
const BUILT_IN = [mastermind, minesweeper, boggle, simon];

/** @type {Kind[]} The built-in kinds, and then the added ones. It changes with the site's settings. */
export const KINDS = [...BUILT_IN, ...site.addedKinds.map(addedKind)];
siteEvents.addEventListener("change", () => KINDS.splice(BUILT_IN.length, Infinity, ...site.addedKinds.map(addedKind)));

/**
 * Whether the site lets players start games of this kind. Games of other kinds can still be finished and read.
 * @param {{ kind: GameKind }} thing A kind, a game or a race.
 */
export function isOffered({ kind }) {
  return site.games.includes(kind);
}

/**
 * Whether a player can start a game of this kind here, and then play it.
 * @param {{ kind: GameKind }} thing
 */
export function canStart(thing) {
  return isOffered(thing) && kindOf(thing).page !== null;
}

export function offeredKinds() {
  return KINDS.filter(isOffered);
}

/** @returns {[GameKind, string][]} */
export function kindOptions() {
  return offeredKinds().map(({ kind, name }) => [kind, name]);
}

/**
 * The difficulties to choose from. A kind with only one offers no choice.
 * @param {Kind} kind
 */
export function difficultyOptions({ difficulties }) {
  return difficulties?.length === 1 ? [] : DIFFICULTIES.filter(([level]) => difficulties?.includes(level) ?? true);
}

/**
 * @param {{ kind: GameKind }} thing A game or a race.
 * @returns {Kind}
 */
export function kindOf(thing) {
  // A node that was just restarted with a new game may show it before the page has read the settings again.
  return KINDS.find(({ kind }) => kind === thing.kind) ?? addedKind({ kind: thing.kind });
}

/**
 * The metric that ranks single games of a kind.
 * @param {Kind} kind
 * @returns {Metric}
 */
export function singleGameMetric(kind) {
  return kind.isScored ? "BEST_SCORE" : "FASTEST_WIN";
}
