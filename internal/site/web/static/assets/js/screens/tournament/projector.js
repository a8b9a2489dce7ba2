// A tournament on the wall. It never asks for a game in play, so it cannot show a live secret, even if its host plays.

import { call, tournamentPages } from "../../api/api.js";
import { kindOf } from "../../games/catalog.js";
import { describeResult } from "../../games/results.js";
import { missing } from "../../router.js";
import { linkTo, onlyHereWarning } from "../../site.js";
import { button } from "../../ui/controls.js";
import { h, paint, set } from "../../ui/dom.js";
import { count, number } from "../../ui/format.js";
import { successive } from "../../ui/life.js";
import { panel } from "../../ui/panel.js";
import { hostControls } from "./controls.js";
import { joinPath } from "./join.js";
import { podium, topFive } from "./leaders.js";
import { addressOf, currentRound, finishedText, hasEnded, nextText, roundClock, roundTitle, secondsToGo, shownRound, timer } from "./rounds.js";
import { watchTournament } from "./watch.js";

/** @import { ShownTournament, WatchedTournament } from "./watch.js" */

/** How many of the latest arrivals the lobby names. */
const NAMES = 40;
/** How long the last round's solution shows before the podium does. */
const LAST_SOLUTION_MS = 12_000;
/** Some scripts' fonts reach a little beyond their line. */
const OVERHANG_PX = 3;

/** @type {import("../../router.js").Screen} */
export async function projectorScreen(id, signal) {
  const found = await watchTournament(id, signal, NAMES);
  if (!found || signal.aborted) return missing("tournament");
  const watched = found;
  set(document.body, { "data-projector": true });
  signal.addEventListener("abort", () => set(document.body, { "data-projector": false }));

  const { joinCode, isHost } = watched.tournament;
  const [title, scene, turn] = [h("bdi"), h("div", { class: "scene" }), h("div")];
  const latecomers = h("p", { class: "latecomers" }, joinCode && ["Join at ", h("b", {}, typedAddress()), " with ", h("b", { class: "join-code" }, joinCode)]);
  const nextScene = successive(signal);
  let isPodium = true;
  let { status } = watched.tournament;
  let podiumTimer = 0;
  /** @type {(tournament: ShownTournament) => void} */
  let updateScene = () => {};

  /** @param {boolean} wanted */
  function showPodium(wanted) {
    clearTimeout(podiumTimer);
    isPodium = wanted;
    draw(watched.tournament);
  }
  const turner = button("", () => showPodium(!isPodium));
  turn.append(turner);

  /** @param {ShownTournament} tournament */
  function draw(tournament) {
    if (status === "ROUND" && tournament.status === "FINISHED") {
      isPodium = false;
      podiumTimer = setTimeout(() => signal.aborted || showPodium(true), LAST_SOLUTION_MS);
    }
    status = tournament.status;
    const round = currentRound(tournament);
    title.textContent = tournament.name;
    document.body.dataset.kind = shownRound(tournament)?.kind ?? "";
    latecomers.hidden = status === "LOBBY" || hasEnded(tournament);
    turn.hidden = status !== "FINISHED";
    turner.textContent = isPodium ? "Show the last round" : "Show the podium";

    const name = status === "BREAK" || (status === "FINISHED" && !isPodium) ? "RESULTS" : status;
    paint(scene, [name, round?.number, round?.isSpoiled || round?.opensAt], () => {
      const { element, update = () => {} } = SCENES[name](watched, nextScene());
      updateScene = update;
      return element;
    });
    updateScene(tournament);
  }
  watched.watch(draw);

  const content = h(
    "div",
    { class: "projector" },
    h("div", { class: "projector-top" }, h("h1", {}, title), latecomers),
    scene,
    h(
      "div",
      { class: "projector-bottom" },
      timer("grow", signal, () => nextText(watched.tournament, "is next")),
      isHost && hostControls(watched),
      turn,
      fullScreenButton(),
      h("a", { class: "button quiet", href: addressOf(watched.tournament) }, "Exit"),
    ),
  );
  return { title: `${watched.tournament.name}, on the projector`, kind: shownRound(watched.tournament)?.kind, content };
}

/**
 * Each is drawn once, and then kept current by its `update`.
 * @typedef {(watched: WatchedTournament, life: AbortSignal) => { element: HTMLElement, update?: (tournament: ShownTournament) => void }} Scene
 * @type {Record<Exclude<TournamentStatus, "BREAK"> | "RESULTS", Scene>}
 */
const SCENES = {
  LOBBY: lobby,
  ROUND: inPlay,
  RESULTS: results,
  FINISHED: winners,
  CANCELLED: () => ({ element: h("div", { class: "scene-centre" }, h("h2", {}, "This tournament was called off")) }),
};

/* eslint-disable browsers/supported-js -- Where these are missing, so is the button. */
function fullScreenButton() {
  const toggle = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  return document.fullscreenEnabled && button("Full screen", toggle, { look: "quiet" });
}
/* eslint-enable browsers/supported-js */

function typedAddress() {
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
  const round = /** @type {TournamentRound} */ (currentRound(tournament));
  const leaders = h("div", { class: "stack" });
  function fit() {
    for (const name of leaders.querySelectorAll("bdi")) shrink(name, 1, () => name.scrollHeight <= name.clientHeight + OVERHANG_PX);
  }
  onLayout(leaders, life, fit);
  const about = round.isSpoiled
    ? [h("h2", {}, `Round ${round.number} was interrupted`), h("p", {}, "The server was down, so it gives no points.")]
    : [h("h2", {}, `Round ${round.number}: the solution`), solutionOf(tournament.id, round)];
  return {
    element: h("div", { class: "scene-halves even" }, h("div", { class: "scene-panel scene-centre" }, about), h("div", { class: "scene-list" }, h("h2", {}, "In the lead"), leaders)),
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
