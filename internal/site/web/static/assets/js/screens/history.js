// The player's own past games, newest first.

import { call, games } from "../api/api.js";
import { kindOf } from "../games/catalog.js";
import { wasInterrupted } from "../games/results.js";
import { card } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { count, difficultyName, resultTime, when } from "../ui/format.js";
import { empty } from "../ui/notices.js";
import { pagedPanel } from "../ui/paging.js";

const STATUS_NAMES = {
  WAITING: "About to start",
  ACTIVE: "In play",
  WON: "Won",
  LOST: "Lost",
  FINISHED: "Finished",
  ABANDONED: "Abandoned",
};

/** @param {{ kind: GameKind, difficulty: Difficulty | null }} filter */
export function gameHistory({ kind, difficulty }) {
  /** @param {string | null} after */
  const readPage = async (after) => (await call(games.myGames, { kind, difficulty, hasMoves: true, withReplays: true, after }))?.games;
  const list = pagedPanel(h("ul", { class: "lines history" }), "Older games", readPage, line, empty(h("p", {}, "No games yet.")));
  return card("Your games", list);
}

/** @param {GameSummary & { replay?: object | null }} game */
function line(game) {
  const { id, status, difficulty, isPractice, race, elapsedMs, createdAt } = game;
  let result = STATUS_NAMES[status];
  if (status === "WON") result = `Won in ${resultTime(elapsedMs)}`;
  if (status === "LOST" && game.endReason === "RESIGNED") result = "Given up";
  if (wasInterrupted(game)) result = "Interrupted";
  if (status === "FINISHED" && "score" in game) result = count(game.score, "point");
  const tags = [difficultyName(difficulty), race && (race.isGhostRace ? "ghost race" : "race"), game.daily && `daily #${game.daily.number}`, game.challenge && "challenge", game.duel && "duel", game.tournament && "tournament", isPractice && "practice"];
  return h(
    "li",
    {},
    h("a", { href: race ? `/race/${race.id}` : `/game/${id}` }, result),
    h(
      "span",
      { class: "row grow" },
      tags.map((tag) => tag && h("span", { class: "tag" }, tag)),
    ),
    game.replay &&
      !kindOf(game).isAdded &&
      h("a", { href: race ? `/race-replay/${race.id}` : `/replay/${id}`, "aria-label": `Replay: ${result}, ${when(createdAt)}` }, "Replay"),
    h("time", { class: "muted", datetime: createdAt }, when(createdAt)),
  );
}
