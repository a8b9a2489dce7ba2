// One game on the page: its gauges, board, outcome and review. The same table
// serves its player and its spectators, alone and in a race.

import { call, games, stats } from "../api/api.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h, paint } from "../ui/dom.js";
import { ordinal } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { every, successive } from "../ui/life.js";
import { toastError } from "../ui/notices.js";
import { METRIC_NAMES, TOP_TEN, metricValue } from "../ui/ranking.js";
import { kindOf, recordMetric } from "./catalog.js";
import { LiveGame } from "./live-game.js";

const GAUGE_TICK_MS = 200;

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 * @param {(next: Game) => void} [onRestart] Given for a solo game only.
 */
export function createTable(game, signal, onRestart) {
  const kind = kindOf(game);
  const live = new LiveGame(game, signal);
  const gauges = h("dl", { class: "gauges" });
  const actions = h("div", { class: "table-actions" });
  const outcome = h("div", { class: "outcome-place", role: "status", tabindex: -1 });
  const review = h("div", { class: "review-place" });
  const nextReview = successive(signal);

  /** @type {LeaderboardEntry | null} */
  let record = null;
  const metric = recordMetric(kind);
  const keepsRecord = live.isMine && game.difficulty !== null && !game.isPractice;

  async function loadRecord() {
    if (!keepsRecord) return;
    record = (await call(stats.myEntry, { kind: game.kind, metric, difficulty: game.difficulty })).me;
    if (record?.game?.id === game.id) outcome.querySelector(".outcome-text")?.append(recordBadge(game, metric, record));
  }

  function drawGauges() {
    const readings = kind.gauges(live.game);
    if (keepsRecord && onRestart) readings.push(["Best", record ? metricValue(metric, record.value) : "–"]);
    paint(gauges, readings, () => readings.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))));
  }

  async function restart() {
    const isAtStake = live.canPlay && live.game.moveCount > 0 && !game.isPractice;
    if (isAtStake && !(await confirmed("Start again?", "This game will count as abandoned.", "Start again"))) return;
    onRestart?.(await call(games.restartGame, { gameId: game.id }));
  }

  live.watch((now, before) => {
    const again = live.isMine && onRestart && restart;
    paint(actions, [now.status, now.endReason, now.moveCount > 0], () => live.isMine && actionsOf(live, again));
    paint(outcome, [now.status, live.isOver && kind.outcome(now)], () => live.isOver && outcomeOf(now, again));
    paint(review, now.isDisclosed, () => now.isDisclosed && kind.createReview?.(now, nextReview()));

    const hasJustEnded = live.isOver && before?.status === "ACTIVE";
    if (!before || hasJustEnded) loadRecord().catch(toastError);
    // The focus leaves a board that is spent, but not a chat line in mid-sentence.
    if (hasJustEnded && live.isMine && !document.activeElement?.closest(".chat")) outcome.focus();
    drawGauges();
  });
  every(GAUGE_TICK_MS, signal, drawGauges);

  const felt = h(
    "div",
    { class: "felt" },
    gauges,
    actions,
    outcome,
    h("div", { class: "board" }, kind.createBoard(live)),
  );
  return { live, element: h("div", { class: "table", tabindex: -1 }, felt, review) };
}

/**
 * @param {LiveGame<Game>} live
 * @param {(() => Promise<void>) | false | undefined} restart
 */
function actionsOf(live, restart) {
  const { game } = live;
  const giveUp = restart ? kindOf(game).giveUp : "Give up";
  const lostByMove = game.endReason === "OUT_OF_GUESSES" || game.endReason === "HIT_MINE";
  const canUndo = game.isPractice && game.moveCount > 0 && (live.canPlay || lostByMove);

  async function resign() {
    const isAtStake = !restart || (live.game.moveCount > 0 && !game.isPractice);
    if (isAtStake && !(await confirmed("Give up?", "The game ends here, and it counts.", giveUp))) return;
    await live.send(games.resign);
  }

  const look = "quiet small";
  return [
    canUndo && button("Undo", () => live.move(games.undo), { icon: "undo", look }),
    live.canPlay && restart && button("Restart", restart, { icon: "restart", look }),
    live.canPlay && button(giveUp, resign, { icon: restart && !kindOf(game).isScored ? "eye" : "close", look }),
  ];
}

/**
 * @param {Game} game
 * @param {(() => Promise<void>) | false | undefined} restart
 */
function outcomeOf(game, restart) {
  const { title, detail } =
    game.status === "ABANDONED"
      ? { title: "Abandoned", detail: "This game was left unfinished." }
      : kindOf(game).outcome(game);
  return h(
    "div",
    { class: "outcome", "data-status": game.status },
    game.status === "WON" && confetti(),
    h("div", { class: "outcome-text" }, h("h2", {}, title), h("p", {}, detail)),
    restart && button("Play again", restart, { icon: "restart", look: "primary" }),
  );
}

/**
 * @param {Game} game
 * @param {Metric} metric
 * @param {LeaderboardEntry} record
 */
function recordBadge({ kind, difficulty }, metric, { rank }) {
  const place = `${ordinal(rank)} for ${METRIC_NAMES[metric].toLowerCase()}`;
  const text = rank <= TOP_TEN ? `You made the top ten: ${place}` : `A personal best: ${place}`;
  const href = `/leaderboards?kind=${kind}&metric=${metric}&difficulty=${difficulty}`;
  return h("a", { class: "badge", href }, icon("trophy"), text);
}

function confetti() {
  const pieces = Array.from({ length: 24 }, (_, i) =>
    h("i", { "data-color": i % 8, "--turn": `${i * 15}deg`, "--reach": `${6 + ((i * 7) % 9)}rem` }),
  );
  return h("div", { class: "confetti" }, pieces);
}
