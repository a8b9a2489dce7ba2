// A tournament on the wall. It never asks for a game in play, so it cannot show a live secret, even if its host plays.

import { button } from "../../ui/controls.js";
import { h, paint, set } from "../../ui/dom.js";
import { successive } from "../../ui/life.js";
import { missingOrForGroup } from "../group/read.js";
import { hostControls } from "./controls.js";
import { addressOf, currentRound, hasEnded, nextText, shownRound, timer } from "./rounds.js";
import { NAMES, SCENES, typedAddress } from "./scenes.js";
import { watchTournament } from "./watch.js";

/** @import { ShownTournament } from "./watch.js" */

/** How long the last round's solution shows before the podium does. */
const LAST_SOLUTION_MS = 12_000;

/** @type {import("../../router.js").Screen} */
export async function projectorScreen(id, signal) {
  const found = await watchTournament(id, signal, NAMES);
  if (!found || signal.aborted) return missingOrForGroup("tournament");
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

    const name = status === "FINISHED" && !isPodium ? "LAST_ROUND" : status;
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

/* eslint-disable browsers/supported-js -- Where these are missing, so is the button. */
function fullScreenButton() {
  const toggle = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  return document.fullscreenEnabled && button("Full screen", toggle, { look: "quiet" });
}
/* eslint-enable browsers/supported-js */
