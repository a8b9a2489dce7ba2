// A tournament's page, for its players, its host and those who watch. A player's board follows the rounds by itself.

import { call, hasCode, tournaments } from "../../api/api.js";
import { keepReading } from "../../api/reading.js";
import { kindOf, offeredKinds } from "../../games/catalog.js";
import { gameHeading } from "../../games/heading.js";
import { createTable } from "../../games/table.js";
import { redraw } from "../../router.js";
import { closeDialogs } from "../../ui/dialog.js";
import { fill, h, paint } from "../../ui/dom.js";
import { difficultyName } from "../../ui/format.js";
import { successive } from "../../ui/life.js";
import { announce, failure, loading, toastError } from "../../ui/notices.js";
import { missingOrForGroup } from "../group/read.js";
import { linkParameter } from "../lookup.js";
import { forgetRoundAway, noteRoundAway } from "./added-page.js";
import { betweenRounds } from "./between.js";
import { followPlace } from "./place.js";
import { currentRound, finishedText, roundClock, roundTitle, secondsToGo, shownRound, timer } from "./rounds.js";
import { sideCards } from "./side.js";
import { watchTournament } from "./watch.js";

/** @type {import("../../router.js").Screen} */
export async function tournamentScreen(id, signal) {
  if (linkParameter("join") !== null) await joinFromNotice(id);
  const found = await watchTournament(id, signal);
  if (!found) return missingOrForGroup("tournament");
  const watched = found;

  const nextTable = successive(signal);
  const wasPlayer = Boolean(watched.tournament.me);
  const place = followPlace(watched, signal, () => (place.standing && !wasPlayer ? redraw() : draw()));
  const between = betweenRounds(watched, place, signal);
  const side = sideCards(watched, place);
  const [heading, table, finished] = [h("div", { class: "tournament-heading" }), h("div"), h("span")];
  const bar = h("div", { class: "round-bar" }, timer("round-clock", signal, () => roundClock(watched.tournament)), finished);
  const countdown = timer("countdown", signal, () => place.standing ? secondsToGo(watched.tournament) : 0);
  let shownStage = "";

  /**
   * @param {TournamentRound} round
   * @param {AbortSignal} life
   */
  function tableOf(round, life) {
    const spot = h("div", {}, h("div", { class: "felt table-to-come" }, loading()));
    /** @param {unknown} error */
    function failed(error) {
      if (life.aborted) return;
      if (hasCode(error, "FORBIDDEN")) place.reread();
      paint(spot, String(error), () => !hasCode(error, "GAME_OVER") && failure(error));
    }
    keepReading(() => call(tournaments.playRound, { tournamentId: watched.tournament.id, round: round.number }), life, failed).then((game) => {
      if (life.aborted) return;
      if (kindOf(game).isAdded) noteRoundAway(game, watched.tournament.id, round);
      const { element } = createTable(game, life, { isRound: true });
      fill(spot, element);
      element.focus({ preventScroll: true });
    }, failed);
    return spot;
  }

  function draw() {
    const { tournament } = watched;
    const round = shownRound(tournament);
    const isRunning = tournament.status === "ROUND";
    const isPlayer = Boolean(place.standing);
    // A host who is not playing may be in the middle of something.
    const stage = JSON.stringify([tournament.status, isRunning && round?.opensAt]);
    if (isPlayer && shownStage && stage !== shownStage) {
      closeDialogs();
      scrollTo(0, 0);
      if (isRunning && round) announce(roundTitle(tournament, round));
    }
    if (!isRunning && stage !== shownStage) forgetRoundAway();
    shownStage = stage;

    const kind = round ? kindOf(round) : offeredKinds()[0];
    const rules = round && watched.rulesOf(round);
    document.body.dataset.kind = kind.kind;
    const subtitle = round && `${roundTitle(tournament, round)}, ${difficultyName(round.difficulty).toLowerCase()}. ${kind.describe(rules)}.`;
    paint(heading, [tournament.name, subtitle], () => gameHeading(kind, subtitle, h("bdi", {}, tournament.name), () => rules));
    bar.hidden = !isRunning;
    finished.textContent = `Round ${round?.number} of ${tournament.rounds.length} · ${finishedText(tournament)}`;

    // The board of a round that has closed stays, below the player's place, until the next one opens.
    const open = isRunning && isPlayer && currentRound(tournament);
    if (open || !isPlayer) {
      paint(table, open && [open.number, open.opensAt], () => {
        const life = nextTable();
        return open && tableOf(open, life);
      });
    }
    between.update();
    side.update();
  }
  watched.watch(draw);

  const content = h("div", { class: "play tournament" }, heading, h("div", { class: "stage" }, bar, between.element, table, countdown), side.element);
  return { title: watched.tournament.name, kind: shownRound(watched.tournament)?.kind, content };
}

/**
 * The notice of a group's tournament has one button, which both opens it and joins it.
 * @param {string} tournamentId
 */
async function joinFromNotice(tournamentId) {
  history.replaceState(history.state, "", location.pathname);
  await call(tournaments.joinTournament, { tournamentId }).catch(toastError);
}
