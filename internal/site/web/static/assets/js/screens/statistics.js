// A player's figures for each game, and for oneself the games behind them. The address holds the filter.

import { call, isMe, profiles, session } from "../api/api.js";
import { KINDS, difficultyOptions, kindOf, kindOptions, offeredKinds } from "../games/catalog.js";
import { missing } from "../router.js";
import { playerActions } from "../social/player-actions.js";
import { guessChart } from "../ui/charts.js";
import { choice } from "../ui/controls.js";
import { fill, h, paint } from "../ui/dom.js";
import { DIFFICULTIES, number } from "../ui/format.js";
import { empty } from "../ui/notices.js";
import { panel } from "../ui/panel.js";
import { playerChip } from "../ui/player.js";
import { METRIC_NAMES, metricValue } from "../ui/ranking.js";
import { nameInGroup } from "./group/groupmates.js";
import { gameHistory } from "./history.js";
import { linkParameter, lookUp } from "./lookup.js";
import { page } from "./page.js";
import { racingCards } from "./profile.js";
import { progressCard } from "./progress.js";
import { ownBestButton } from "./race/ghost.js";

/** @import { Kind } from "../games/catalog.js" */

/** @typedef {Record<Difficulty, Pick<Statistics, "fastestWinMs" | "bestAverageMs" | "bestScore">>} BestResults */

const BEST_FIELDS = /** @type {const} */ ({ BEST_AVERAGE: "bestAverageMs", FASTEST_WIN: "fastestWinMs", BEST_SCORE: "bestScore" });

/** @type {import("../router.js").Screen} */
export async function statisticsScreen(argument) {
  const playerId = argument || (session.player?.id ?? "");
  if (!playerId) {
    const nothing = empty(
      h("p", {}, "Finish a game and it shows here."),
      h("a", { class: "button primary", href: "/" }, "Play"),
    );
    return page(
      { title: "Statistics", subtitle: "Your wins, streaks and best results." },
      h("div", { class: "card" }, nothing),
    );
  }

  let filter = filterFor(KINDS.find(({ kind }) => kind === linkParameter("kind")) ?? offeredKinds()[0], linkParameter("difficulty"));
  const player = await lookUp(profiles.statistics, { playerId, ...filter });
  if (!player) return missing("player");

  const results = h("div", { class: "stack" }, figures(kindOf(filter), player, filter.difficulty));
  const racing = h("div");
  paint(racing, filter.kind, () => racingCards(player, filter.kind));
  const past = h("div", {}, isMe(player) && gameHistory(filter));

  const levels = h("div");
  const showLevels = () => {
    const options = difficultyOptions(kindOf(filter));
    const onChoose = (/** @type {string} */ level) => refine(filterFor(kindOf(filter), level));
    paint(levels, options, () => options.length > 0 && choice("Difficulty", [["ALL", "All"], ...options], filter.difficulty ?? "ALL", onChoose));
  };
  showLevels();

  /** @param {typeof filter} asked */
  const refine = (asked) => {
    filter = asked;
    showLevels();
    history.replaceState(null, "", `?kind=${asked.kind}${asked.difficulty ? `&difficulty=${asked.difficulty}` : ""}`);
    document.body.dataset.kind = asked.kind;
    const read = () => call(profiles.statistics, { playerId, ...asked });
    fill(results, panel(read, (answer) => answer && figures(kindOf(asked), answer, asked.difficulty)));
    paint(racing, asked.kind, () => racingCards(player, asked.kind));
    fill(past, isMe(player) && gameHistory(asked));
  };

  const filters = [choice("Game", kindOptions(), filter.kind, (kind) => refine(filterFor(kindOf({ kind }), filter.difficulty))), levels];
  const heading = { title: "Statistics", subtitle: playerChip(player) };
  const actions = !isMe(player) && !player.isBot && playerActions(player);
  const body = [nameInGroup(player), actions, h("div", { class: "filters" }, filters), results, racing, past];
  return { ...page(heading, ...body), kind: filter.kind };
}

/**
 * @param {Kind} kind
 * @param {string | null} wished Anything but one of the kind's difficulties stands for all of them.
 */
function filterFor(kind, wished) {
  return { kind: kind.kind, difficulty: difficultyOptions(kind).find(([level]) => level === wished)?.[0] ?? null };
}

/**
 * @param {Kind} kind
 * @param {BestResults & { id: string, statistics: Statistics, dailyStatistics: DailyStatistics }} player
 * @param {Difficulty | null} difficulty
 */
function figures(kind, player, difficulty) {
  const totals = player.statistics;
  const { played, wins } = totals;
  /** @type {Figure[]} */
  const ownFigures = kind.isScored
    ? [bestResultOf("BEST_SCORE", player, difficulty)]
    : [
        ["Won", wins],
        ["Win rate", played > 0 ? `${Math.round((100 * wins) / played)}%` : null],
        bestResultOf("BEST_AVERAGE", player, difficulty),
        bestResultOf("FASTEST_WIN", player, difficulty),
        ["Streak", totals.currentStreak],
        ["Best streak", totals.bestStreak],
      ];
  const races = `${number(totals.racesWon)} of ${number(totals.racesPlayed)}`;
  const best = isMe(player) && bestOf(kind.isScored ? "BEST_SCORE" : "FASTEST_WIN", player, difficulty);
  const raceBest = best && ownBestButton({ kind: kind.kind, difficulty: best.level });
  const counted = [
    tiles("Solo games and races", [["Played", played], ...ownFigures, ["Races won", races], ["Rating", totals.rating]]),
    raceBest && h("div", { class: "row" }, raceBest),
    played > 0 && progressCard(player.id, { kind: kind.kind, difficulty }),
    totals.guessDistribution.length > 0 &&
      h("section", { class: "card" }, h("h2", {}, "Wins by guesses taken"), guessChart(totals.guessDistribution)),
  ];
  // Every daily is played on Normal.
  if (difficulty !== null && difficulty !== "NORMAL") return counted;
  const daily = player.dailyStatistics;
  const dailies = tiles("Dailies", [
    ["Days played", daily.played],
    ["Days solved", daily.solved],
    ["Daily streak", daily.currentStreak],
    ["Best daily streak", daily.bestStreak],
  ]);
  return played === 0 && daily.played > 0 ? [dailies, counted] : [counted, dailies];
}

/** @typedef {[name: string, value: string | number | null]} Figure */

/**
 * @param {string} title
 * @param {Figure[]} all
 */
function tiles(title, all) {
  const tile = (/** @type {Figure} */ [name, value]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, typeof value === "number" ? number(value) : (value ?? "–")));
  return h("section", { class: "stack", "aria-label": title }, h("h2", {}, title), h("dl", { class: "figures" }, all.map(tile)));
}

/**
 * The best result on a preset, if there is one. Custom rules can make any result easy, so they do not count.
 * @param {keyof typeof BEST_FIELDS} metric
 * @param {BestResults} results
 * @param {Difficulty | null} difficulty
 */
function bestOf(metric, results, difficulty) {
  return DIFFICULTIES.flatMap(([level, name]) => {
    const value = results[level][BEST_FIELDS[metric]];
    return value !== null && level === (difficulty ?? level) ? [{ level, name, value }] : [];
  }).sort((a, b) => (metric === "BEST_SCORE" ? b.value - a.value : a.value - b.value)).at(0);
}

/**
 * @param {keyof typeof BEST_FIELDS} metric
 * @param {BestResults} results
 * @param {Difficulty | null} difficulty
 * @returns {Figure}
 */
function bestResultOf(metric, results, difficulty) {
  const best = bestOf(metric, results, difficulty);
  if (!best) return [METRIC_NAMES[metric], null];
  return [METRIC_NAMES[metric] + (difficulty ? "" : `, on ${best.name}`), metricValue(metric, best.value)];
}
