// What the projector shows at each stage of a tournament, in type that fills the wall.

import { call, tournamentPages } from "../../api/api.js";
import { kindOf } from "../../games/catalog.js";
import { describeResult } from "../../games/results.js";
import { linkTo, onlyHereWarning } from "../../site.js";
import { h, paint, set } from "../../ui/dom.js";
import { count, number } from "../../ui/format.js";
import { panel } from "../../ui/panel.js";
import { joinPath } from "./join.js";
import { podium, topFive } from "./leaders.js";
import { currentRound, finishedText, roundClock, roundTitle, secondsToGo, timer } from "./rounds.js";

/** @import { ShownTournament, WatchedTournament } from "./watch.js" */

/** How many of the latest arrivals the lobby names. */
export const NAMES = 40;
/** Some scripts' fonts reach a little beyond their line. */
const OVERHANG_PX = 3;

/**
 * Each is drawn once, and then kept current by its `update`.
 * @typedef {(watched: WatchedTournament, life: AbortSignal) => { element: HTMLElement, update?: (tournament: ShownTournament) => void }} Scene
 * @type {Record<TournamentStatus | "LAST_ROUND", Scene>}
 */
export const SCENES = {
  LOBBY: lobby,
  ROUND: inPlay,
  BREAK: results,
  // It has no standings, which would give the podium away.
  LAST_ROUND: ({ tournament }) => ({ element: closedRound(tournament) }),
  FINISHED: winners,
  CANCELLED: () => ({ element: h("div", { class: "scene-centre" }, h("h2", {}, "This tournament was called off")) }),
};

export function typedAddress() {
  return linkTo("/t").replace(/^https?:\/\//, "");
}

/**
 * Gives an element the largest type that fits.
 * @param {HTMLElement} element
 * @param {number} largest In em.
 * @param {() => boolean} fits
 */
function shrink(element, largest, fits) {
  for (let size = largest; size > 0.6; size -= 0.05) {
    set(element, { "--size": `${size}em` });
    if (fits()) return;
  }
}

/**
 * Calls a listener once an element shows, and whenever its size or the font changes.
 * @param {HTMLElement} element
 * @param {AbortSignal} life
 * @param {() => void} listener
 */
function onLayout(element, life, listener) {
  const resizing = new ResizeObserver(listener);
  resizing.observe(element);
  life.addEventListener("abort", () => resizing.disconnect());
  document.fonts.ready.then(listener);
}

/** @type {Scene} */
function lobby({ tournament }, life) {
  const { joinCode } = tournament;
  const [heading, names] = [h("h2"), h("ul", { class: "arrivals", "aria-label": "Players" })];
  const code = h("p", { class: "join-code" }, joinCode);
  const invitation =
    joinCode &&
    h(
      "div",
      { class: "scene-panel how-to-join" },
      h("p", {}, "Join at ", h("b", {}, typedAddress())),
      code,
      h("img", { src: joinPath(tournament, "/qr.png"), alt: "A QR code of the link to join" }),
      onlyHereWarning("problem unreachable"),
    );

  function fit() {
    shrink(code, 4.4, () => code.scrollWidth <= code.clientWidth);
    shrink(names, 1.9, () => names.scrollHeight <= names.clientHeight);
  }
  onLayout(names, life, fit);

  return {
    element: h("div", { class: "scene-halves" }, invitation, h("div", { class: "scene-list" }, heading, names)),
    update({ playerCount, latestPlayers = [] }) {
      heading.textContent = playerCount === 0 ? "Waiting for players" : count(playerCount, "player");
      const earlier = latestPlayers.length === NAMES ? playerCount - NAMES : 0;
      paint(names, [latestPlayers, earlier], () => [
        latestPlayers.toReversed().map(({ name }) => h("li", {}, h("bdi", { class: "entrant" }, name))),
        earlier > 0 && h("li", { class: "muted" }, `and ${number(earlier)} more`),
      ]);
      fit();
    },
  };
}

/** @type {Scene} */
function inPlay(watched, life) {
  const round = /** @type {TournamentRound} */ (currentRound(watched.tournament));
  const [heading, finished, meter] = [h("span"), h("p", { class: "finished" }), h("div", { class: "finished-meter" })];
  return {
    element: h(
      "div",
      { class: "scene-panel scene-centre" },
      h("h2", {}, kindOf(round).emblem(), heading),
      h("p", {}, kindOf(round).describe(watched.rulesOf(round))),
      timer("wall-clock", life, () => secondsToGo(watched.tournament) || roundClock(watched.tournament)),
      meter,
      finished,
    ),
    update(tournament) {
      heading.textContent = roundTitle(tournament, round);
      finished.textContent = finishedText(tournament);
      set(meter, { "--share": Math.min(1, (currentRound(tournament)?.finished ?? 0) / (tournament.playerCount || 1)) });
    },
  };
}

/** @type {Scene} */
function results({ tournament }, life) {
  const leaders = h("div", { class: "stack" });
  function fit() {
    for (const name of leaders.querySelectorAll("bdi")) shrink(name, 1, () => name.scrollHeight <= name.clientHeight + OVERHANG_PX);
  }
  onLayout(leaders, life, fit);
  return {
    element: h("div", { class: "scene-halves even" }, closedRound(tournament), h("div", { class: "scene-list" }, h("h2", {}, "In the lead"), leaders)),
    update(now) {
      paint(leaders, [now.standings, now.playerCount], () => topFive(now));
      fit();
    },
  };
}

/** @type {Scene} */
function winners(_, life) {
  const steps = h("div", { class: "winners" });
  const room = h("div", { class: "podium-room" }, steps);
  const fit = () => shrink(steps, 2.3, () => steps.offsetHeight <= room.clientHeight);
  onLayout(room, life, fit);
  return {
    element: h("div", { class: "scene-centre" }, h("h2", {}, "The tournament is over"), room),
    update(tournament) {
      paint(steps, [tournament.standings, tournament.playerCount], () => podium(tournament));
      fit();
    },
  };
}

/** @param {ShownTournament} tournament */
function closedRound(tournament) {
  const round = /** @type {TournamentRound} */ (currentRound(tournament));
  const about = round.isSpoiled
    ? [h("h2", {}, `Round ${round.number} was interrupted`), h("p", {}, "The server was down, so it gives no points.")]
    : [h("h2", {}, `Round ${round.number}: the solution`), solutionOf(tournament.id, round)];
  return h("div", { class: "scene-panel scene-centre" }, about);
}

/**
 * @param {string} id
 * @param {TournamentRound} round It has closed.
 */
function solutionOf(id, round) {
  const kind = kindOf(round);
  return panel(
    async () => (await call(tournamentPages.roundSolution, { id }))?.currentRound,
    (now) => {
      // The next round may have opened meanwhile.
      if (now?.number !== round.number || !now.isClosed || !now.challenge?.solution) return null;
      const [best, second] = [0, 1].map((place) => now.challenge?.attempts.nodes.at(place));
      const isFeat = best && (best.status === "WON" || Boolean(best.score));
      return [
        h("div", { class: "solution" }, kind.drawSolution(now.challenge.solution, best?.game)),
        isFeat && h("p", { class: "round-best" }, second?.rank === best.rank ? "Joint best: " : "Best: ", h("bdi", { class: "entrant" }, best.name), " ", h("span", {}, describeResult(kind, best))),
      ];
    },
  );
}
