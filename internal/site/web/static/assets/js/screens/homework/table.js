// A leader's view of one piece of homework: how every member is doing, in one table.

import { homework } from "../../api/api.js";
import { keepReading } from "../../api/reading.js";
import { kindOf } from "../../games/catalog.js";
import { isOver } from "../../games/results.js";
import { card, note, row } from "../../ui/card.js";
import { choice } from "../../ui/controls.js";
import { h, paint, spoken } from "../../ui/dom.js";
import { clockTime, difficultyName, number } from "../../ui/format.js";
import { toastError } from "../../ui/notices.js";
import { recall, remember } from "../../ui/revisit.js";
import { aboutCard } from "../challenge/about.js";
import { markSeenWhileInView } from "../challenge/results.js";
import { closingOf, titleOf } from "../challenge/words.js";
import { addressOf } from "../group/read.js";
import { lookUp } from "../lookup.js";
import { spreadsheetButton } from "./card.js";

/** @import { Kind } from "../../games/catalog.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { WatchedChallenge } from "../challenge/watch.js" */

/** @typedef {Attempt & { firstWeakGuess: number | null, game: { id: string } }} Marked */
/** @typedef {{ name: string, player: Player, attempt?: Marked }} Row */

const NAMES = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {WatchedChallenge} watched
 * @param {{ id: string, name: string }} group
 * @param {AbortSignal} signal
 * @returns {Promise<import("../../router.js").View>}
 */
export async function homeworkTableView(watched, group, signal) {
  const { id, difficulty, rules, solution } = watched.challenge;
  const kind = kindOf(watched.challenge);
  const heading = h("div", { class: "page-heading" });
  const totals = h("dl", { class: "figures" });
  const body = h("tbody");
  const nobody = note("The group has no pupils yet.");
  const columns = columnsOf(kind);
  let order = recall("order") ?? "name";
  let { version, rows } = await readRows(id);
  let isReading = false;

  function draw() {
    const states = kind.isScored ? ["Not started", "In play", "Finished"] : ["Not started", "In play", "Solved", "Not solved"];
    const counts = states.map((state) => rows.filter((each) => stateOf(kind, each) === state).length);
    paint(totals, counts, () => states.map((state, i) => h("div", {}, h("dt", {}, state), h("dd", {}, number(counts[i])))));

    const place = (/** @type {Row} */ { attempt }) => (order === "name" ? 0 : (attempt?.rank ?? rows.length + (attempt ? 1 : 2)));
    const sorted = rows.toSorted((a, b) => place(a) - place(b) || NAMES.compare(a.name, b.name));
    const focused = body.contains(document.activeElement) && document.activeElement?.getAttribute("href");
    paint(body, sorted, () => sorted.map((each) => drawRow(each, rows, kind, columns)));
    if (focused) [...body.querySelectorAll("a")].find(({ pathname }) => pathname === focused)?.focus({ preventScroll: true });
    nobody.hidden = rows.length > 0;
  }

  async function catchUp() {
    if (isReading) return;
    isReading = true;
    try {
      while (version < watched.challenge.version && !signal.aborted) {
        const wanted = watched.challenge.version;
        const fresh = await keepReading(() => readRows(id), signal);
        [version, rows] = [Math.max(wanted, fresh.version), fresh.rows];
        draw();
      }
    } catch (error) {
      if (!signal.aborted) toastError(error);
    }
    isReading = false;
  }

  draw();
  markSeenWhileInView(watched, signal);
  watched.watch((challenge) => {
    paint(heading, [challenge.title, closingOf(challenge)], () => [
      h("h1", {}, h("bdi", {}, titleOf(challenge))),
      note("Homework for ", h("a", { href: addressOf(group) }, h("bdi", {}, group.name)), `. ${closingOf(challenge)}.`),
    ]);
    catchUp();
  });

  /** @type {[string, string][]} */
  const orders = [
    ["name", "By name"],
    ["result", "By result"],
  ];
  const sorter = choice("Order", orders, order, (chosen) => {
    remember("order", (order = chosen));
    draw();
  });
  const headings = ["Name", "State", ...columns.map(([name]) => name)].map((name) => h("th", { scope: "col" }, name));
  const code = solution && kind.drawCode?.(solution);
  const results = card(
    "Results",
    h("div", { class: "row spread" }, sorter, spreadsheetButton(group)),
    h("table", { class: "marks" }, h("thead", {}, h("tr", {}, headings)), body),
    nobody,
    note("A name leads to that pupil's replay.", kind.kind === "MASTERMIND" && " A weak guess tells much less than the best one would have."),
  );
  const puzzle = card(
    "The puzzle",
    h("p", {}, `${kind.name}, ${difficultyName(difficulty).toLowerCase()}: ${kind.describe(rules)}`),
    // The screen may be on a projector.
    code && h("details", {}, h("summary", {}, "Show the code"), row(code)),
    note("Pupils see the solution once it closes."),
  );
  const content = h("div", { class: "page group homework" }, heading, totals, results, h("div", { class: "columns" }, puzzle, aboutCard(watched)));
  return { title: titleOf(watched.challenge), kind: kind.kind, content };
}

/** @param {string} id */
async function readRows(id) {
  /** @type {Map<string, Row>} By player. Someone who starts between two pages is in both lists. */
  const rows = new Map();
  let page = await lookUp(homework.table, { id });
  const version = page?.version ?? 0;
  for (const { name, player } of page?.notStarted ?? []) rows.set(player.id, { name, player });
  while (page) {
    const { nodes, pageInfo } = page.attempts;
    for (const attempt of nodes) rows.set(attempt.player.id, { name: attempt.name, player: attempt.player, attempt });
    page = pageInfo.hasNextPage ? await lookUp(homework.table, { id, after: pageInfo.endCursor }) : null;
  }
  return { version, rows: [...rows.values()] };
}

/**
 * @param {Kind} kind
 * @param {Row} row
 */
function stateOf({ isScored }, { attempt }) {
  if (!attempt) return "Not started";
  if (!isOver(attempt)) return "In play";
  if (isScored) return "Finished";
  return attempt.status === "WON" ? "Solved" : "Not solved";
}

/** @param {Kind} kind */
function columnsOf({ kind, isScored, hasGuesses }) {
  /** @type {[name: string, isShown: unknown, value: (attempt: Marked) => Child][]} */
  const all = [
    ["Guesses", kind === "MASTERMIND" || hasGuesses, ({ guesses }) => guesses],
    ["Score", isScored, ({ score }) => score],
    ["Time", true, ({ elapsedMs }) => (elapsedMs === null ? null : clockTime(elapsedMs))],
    ["First weak guess", kind === "MASTERMIND", ({ firstWeakGuess }) => firstWeakGuess],
  ];
  return all.filter(([, isShown]) => isShown);
}

/**
 * @param {Row} row
 * @param {Row[]} all
 * @param {Kind} kind
 * @param {ReturnType<typeof columnsOf>} columns
 */
function drawRow(row, all, kind, columns) {
  const { name, player, attempt } = row;
  const state = stateOf(kind, row);
  const hasNamesake = all.some((other) => other !== row && other.name === name);
  const [path, what] = attempt && isOver(attempt) ? ["replay", ": replay"] : ["game", ": watch"];
  const who = attempt ? h("a", { href: `/${path}/${attempt.game.id}` }, h("bdi", {}, name), spoken(what)) : h("bdi", {}, name);
  return h(
    "tr",
    { "data-state": state },
    h("th", { scope: "row" }, who, hasNamesake && h("small", {}, player.username ?? player.displayName)),
    h("td", {}, state, attempt?.isRetake && h("small", {}, "after an outage")),
    // A game in play tells nobody of its moves, so its figures would soon be wrong.
    columns.map(([, , value]) => h("td", {}, attempt && isOver(attempt) ? (value(attempt) ?? "–") : null)),
  );
}
