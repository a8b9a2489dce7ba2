// The live leaderboards. The address holds the chosen board, so it can be linked to.

import { KINDS, difficultyOptions, kindOf, kindOptions, offeredKinds } from "../games/catalog.js";
import { unlistedNotice } from "../moderation/notices.js";
import { isManaged } from "../social/managed.js";
import { button, choice } from "../ui/controls.js";
import { fill, h, paint } from "../ui/dom.js";
import { count, ordinal } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { successive } from "../ui/life.js";
import { AVERAGE_RULE, METRIC_NAMES, TOP_TEN, firstMetric, isAchievement, showRanking } from "../ui/ranking.js";
import { recall, remember } from "../ui/revisit.js";
import { page } from "./page.js";

/** The most that the server gives in one page. */
const LONG_LIST = 100;
/** How many ended periods the server keeps. */
const PAST_PERIODS = 12;

/** @type {[Period, string][]} */
const PERIODS = [
  ["DAY", "Today"],
  ["WEEK", "This week"],
  ["MONTH", "This month"],
  ["ALL_TIME", "All time"],
];
/** @type {[string, string][]} */
const CROWDS = [
  ["top", "Top"],
  ["around", "Around me"],
  ["followed", "People I follow"],
];

/** @type {import("../router.js").Screen} */
export function leaderboardsScreen(_, signal) {
  const wish = new URLSearchParams(location.search);
  const nextSignal = successive(signal);
  const [kinds, metrics, levels, periods] = [h("div"), h("div"), h("div"), h("div")];
  const caption = h("div", { class: "board-caption" });
  const rule = h("small", { class: "muted" });
  const [badge, list, more] = [h("div", { role: "status" }), h("div"), h("div", { class: "row centre" })];

  /** @param {string} name */
  const choose = (name) => (/** @type {string} */ value) => {
    wish.set(name, value);
    if (name === "period") wish.delete("ago");
    history.replaceState(null, "", `?${wish}`);
    show(TOP_TEN);
  };

  function showLongList() {
    remember("rows", LONG_LIST);
    show(LONG_LIST);
  }

  /** @param {number} first */
  function show(first) {
    const { board, metricOptions, levelOptions } = boardFor(wish);
    document.body.dataset.kind = board.kind;
    paint(kinds, null, () => choice("Game", kindOptions(), board.kind, choose("kind")));
    paint(metrics, board.kind, () => choice("Ranked by", metricOptions, board.metric, choose("metric")));
    paint(levels, [board.kind, board.metric], () => {
      return (
        levelOptions.length > 0 && choice("Difficulty", levelOptions, board.difficulty ?? "ALL", choose("difficulty"))
      );
    });
    const isRating = board.metric === "RATING";
    paint(periods, isRating, () => !isRating && choice("Period", PERIODS, board.period, choose("period")));
    labelPeriods(periods, board);
    fill(rule, board.metric === "BEST_AVERAGE" && AVERAGE_RULE, board.metric === "FASTEST_WIN" && kindOf(board).rankedWins);
    rule.hidden = !rule.hasChildNodes();
    // Until this board arrives, nothing may describe the one before it.
    paint(caption, [board], () => captionOf(board, null, choose("ago")));
    for (const part of [badge, more]) paint(part, false, () => null);
    const crowd = crowdFor(wish);
    const asked = { ...board, first, isAroundMe: crowd === "around", isFollowed: crowd === "followed" };
    showRanking(list, asked, nextSignal(), (leaderboard, timeZone) => {
      const { me, entries } = leaderboard;
      const summary = summaryOf(leaderboard, timeZone);
      paint(caption, [board, summary], () => captionOf(board, summary, choose("ago")));
      const rank = me && me.rank <= TOP_TEN && isAchievement(board.metric, me) && me.rank;
      paint(
        badge,
        rank,
        () => rank && h("p", { class: "badge" }, icon("trophy"), `You made the top ten: ${ordinal(rank)}`),
      );
      const hasMore = crowd === "top" && entries.pageInfo.hasNextPage && first < LONG_LIST;
      paint(
        more,
        hasMore,
        () => hasMore && button(`Show the top ${LONG_LIST}`, showLongList, { look: "small" }),
      );
    });
    return board.kind;
  }

  const view = page(
    { title: "Leaderboards", subtitle: "On the presets, and live." },
    unlistedNotice(),
    h("div", { class: "filters" }, kinds, metrics, levels, periods, !isManaged() && choice("Players", CROWDS, crowdFor(wish), choose("show"))),
    h("div", { class: "card" }, caption, badge, list, more, rule),
  );
  return { ...view, kind: show(recall("rows") ?? TOP_TEN) };
}

/** @param {URLSearchParams} wish */
function crowdFor(wish) {
  return CROWDS.find(([value]) => value === wish.get("show"))?.[0] ?? "top";
}

/**
 * Makes the chosen period's label say how long ago it was. The radios stay, so that one keeps the focus.
 * @param {HTMLElement} periods
 * @param {{ period: Period, periodsAgo: number }} board
 */
function labelPeriods(periods, { period, periodsAgo }) {
  const past = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  for (const [i, label] of periods.querySelectorAll("label span").entries()) {
    const [value, current] = PERIODS[i];
    const unit = /** @type {Intl.RelativeTimeFormatUnit} */ (value.toLowerCase());
    const text = value === period && periodsAgo > 0 ? past.format(-periodsAgo, unit) : current;
    label.textContent = text[0].toUpperCase() + text.slice(1);
  }
}

/**
 * How many players a board has, and when its period ends. For a past board, it gives the dates instead.
 * @param {Leaderboard} leaderboard
 * @param {string} [timeZone] The site's, for a past board. Its days need not be the browser's.
 */
function summaryOf({ startsAt, endsAt, totalCount }, timeZone) {
  const players = count(totalCount, "player");
  if (!startsAt || !endsAt) return players;
  if (timeZone) {
    const days = new Intl.DateTimeFormat([], { dateStyle: "medium", timeZone });
    return `${players}, ${days.formatRange(new Date(startsAt), new Date(Date.parse(endsAt) - 1))}`;
  }
  const end = new Date(endsAt).toLocaleString([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  return `${players}, until ${end}`;
}

/**
 * A board's summary, between the buttons for the periods before and after it.
 * @param {{ period: Period, periodsAgo: number }} board
 * @param {string | null} summary Null until the board has loaded.
 * @param {(periodsAgo: string) => void} go
 */
function captionOf({ period, periodsAgo }, summary, go) {
  const text = h("p", { class: "muted" }, summary);
  if (period === "ALL_TIME") return text;
  const step = (/** @type {string} */ label, /** @type {number} */ to) =>
    to >= 0 && to <= PAST_PERIODS ? button(label, () => go(String(to)), { look: "quiet small" }) : h("span");
  return [step("Earlier", periodsAgo + 1), text, step("Later", periodsAgo - 1)];
}

/**
 * Returns the board that an address asks for, with a default for each part that is missing or invalid, and its options.
 * @param {URLSearchParams} wish
 */
function boardFor(wish) {
  const kind = KINDS.find((each) => each.kind === wish.get("kind")) ?? offeredKinds()[0];
  const first = firstMetric(kind);
  /** @type {Metric[]} */
  const available = kind.isScored ? [first, "RACES_WON", "RATING"] : [first, "FASTEST_WIN", "WINS", "RACES_WON", "RATING"];
  const metric = available.find((each) => each === wish.get("metric")) ?? first;
  const needsDifficulty = metric === first || metric === "FASTEST_WIN";

  const levels = difficultyOptions(kind);
  const wished = levels.find(([value]) => value === wish.get("difficulty"))?.[0] ?? null;
  const difficulty = metric === "RATING" ? null : (wished ?? (needsDifficulty ? kind.defaultDifficulty : null));
  /** @type {[string, string][]} */
  const levelOptions = metric === "RATING" || levels.length === 0 ? [] : needsDifficulty ? levels : [["ALL", "All"], ...levels];
  /** @type {[string, string][]} */
  const metricOptions = available.map((each) => [each, METRIC_NAMES[each]]);

  /** @type {Period} */
  const period = metric === "RATING" ? "ALL_TIME" : (PERIODS.find(([value]) => value === wish.get("period"))?.[0] ?? "WEEK");
  const ago = period === "ALL_TIME" ? 0 : parseInt(wish.get("ago") ?? "") || 0;
  const periodsAgo = Math.min(Math.max(ago, 0), PAST_PERIODS);
  return { board: { kind: kind.kind, metric, difficulty, period, periodsAgo }, metricOptions, levelOptions };
}
