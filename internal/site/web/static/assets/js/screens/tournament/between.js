// What a tournament's page shows while the viewer has no round to play: the lobby, their place, and the podium.

import { call, tournaments } from "../../api/api.js";
import { kindOf } from "../../games/catalog.js";
import { firstSteps } from "../../games/stage.js";
import { redraw } from "../../router.js";
import { button } from "../../ui/controls.js";
import { h, paint } from "../../ui/dom.js";
import { count, number, ordinal } from "../../ui/format.js";
import { loading } from "../../ui/notices.js";
import { hostControls } from "./controls.js";
import { podium, topFive } from "./leaders.js";
import { currentRound, hasEnded, nextRound, nextText, timer } from "./rounds.js";

/** @import { ShownTournament, WatchedTournament } from "./watch.js" */

/**
 * @param {WatchedTournament} watched
 * @param {ReturnType<typeof import("./place.js").followPlace>} place
 * @param {AbortSignal} signal
 */
export function betweenRounds(watched, place, signal) {
  const news = h("div", { class: "stack", role: "status" });
  const [players, entry, leaders, rules] = [h("p"), h("div"), h("div", { class: "stack" }), h("div")];
  const controls = watched.tournament.isHost && hostControls(watched);
  const comingUp = timer("", signal, () => nextText(watched.tournament, controls ? "is next" : "starts when the host is ready"));
  const card = h("div", { class: "felt start-card brief between-rounds" }, news, players, comingUp, entry, leaders, rules);
  const hosting = controls && h("div", { class: "hosting" }, controls);
  const wasPlayer = Boolean(place.standing);

  async function join() {
    await call(tournaments.joinTournament, { tournamentId: watched.tournament.id });
    await redraw();
  }

  function update() {
    const { tournament } = watched;
    const { status, isHost, group, standings, playerCount } = tournament;
    const { standing, isCurrent } = place;
    const round = currentRound(tournament);
    card.hidden = status === "ROUND" && Boolean(standing);

    const isOut = tournament.wasRemoved || (wasPlayer && !standing);
    paint(news, [status, round?.number, round?.isSpoiled, standing, isCurrent, status !== "LOBBY" && playerCount], () => [
      h("h2", {}, headline(tournament, standing)),
      round?.isSpoiled && h("p", {}, "The server was down, so that round gives no points."),
      isOut && h("p", {}, "You are no longer in this tournament."),
      standing && round?.isClosed && (isCurrent ? ownPlace(tournament, round, standing) : loading()),
    ]);
    paint(players, status === "LOBBY" && playerCount, () => status === "LOBBY" && `${count(playerCount, "player has", "players have")} joined.`);

    const mayJoin = !standing && !isOut && !hasEnded(tournament);
    paint(entry, mayJoin, () => {
      if (!mayJoin) return null;
      if (isHost) return button("Play too", join, { look: "small" });
      return group ? button("Join", join, { look: "primary large" }) : h("a", { class: "button", href: "/t" }, "Join with its code");
    });

    const hasPoints = tournament.rounds.some(({ isClosed }) => isClosed);
    paint(leaders, [status, standings, playerCount], () => hasPoints && (status === "FINISHED" ? podium(tournament) : topFive(tournament)));
    const next = standing && nextRound(tournament);
    paint(rules, next?.kind, () => next && !kindOf(next).isAdded && h("details", { open: status === "LOBBY" }, h("summary", {}, `How to play ${kindOf(next).name}`), firstSteps(kindOf(next))));
  }
  return { element: h("div", {}, hosting, card), update };
}

/**
 * @param {ShownTournament} tournament
 * @param {Standing | null} standing
 */
function headline(tournament, standing) {
  const round = currentRound(tournament);
  switch (tournament.status) {
    case "LOBBY":
      return standing ? ["You are in, ", h("bdi", {}, standing.name)] : "Players are joining";
    case "ROUND":
      return `Round ${round?.number} is under way`;
    case "BREAK":
      return `Round ${round?.number} ${round?.isSpoiled ? "was interrupted" : "is over"}`;
    case "FINISHED":
      return "The tournament is over";
    case "CANCELLED":
      return "This tournament was called off";
  }
}

/**
 * @param {ShownTournament} tournament
 * @param {TournamentRound} round The one that closed last.
 * @param {Standing} standing
 */
function ownPlace({ status, rounds, playerCount }, round, { rank, points, roundPoints }) {
  const gained = roundPoints[rounds.filter(({ isClosed }) => isClosed).indexOf(round)] ?? 0;
  if (points === 0) return h("p", {}, status === "FINISHED" ? "You scored no points this time." : "You have no points yet.");
  return h(
    "div",
    { class: "own-place" },
    h("p", {}, "You are ", h("b", {}, ordinal(rank)), ` of ${number(playerCount)}`),
    h("p", {}, count(points, "point"), !round.isSpoiled && `, ${number(gained)} from round ${round.number}`),
  );
}
