// The host's buttons, on the tournament's page and on the projector.

import { call, tournaments } from "../../api/api.js";
import { button } from "../../ui/controls.js";
import { closeDialogs, confirmed } from "../../ui/dialog.js";
import { h, paint } from "../../ui/dom.js";
import { currentRound, hasEnded } from "./rounds.js";

/** @param {import("./watch.js").WatchedTournament} watched */
export function hostControls(watched) {
  const element = h("div", { class: "row host-controls", role: "group", "aria-label": "The host's controls", tabindex: -1 });
  const tournamentId = watched.tournament.id;

  /** @type {TournamentStatus | null} The status about which a question is open. */
  let askedIn = null;

  /** @type {typeof confirmed} */
  async function ask(...question) {
    askedIn = watched.tournament.status;
    const isMeant = await confirmed(...question);
    askedIn = null;
    return isMeant;
  }

  /** @param {number} round */
  async function open(round) {
    const isEmpty = watched.tournament.playerCount === 0;
    if (isEmpty && !(await ask("Start with no players?", "Nobody has joined yet, and a round cannot be played again.", "Start"))) return;
    watched.accept(await call(tournaments.openRound, { tournamentId, round }));
  }

  /** @param {number} round */
  async function close(round) {
    const consequence = "Time runs out now for everyone who is still playing, and the results count.";
    if (await ask(`End round ${round}?`, consequence, "End the round")) watched.accept(await call(tournaments.closeRound, { tournamentId, round }));
  }

  /** @param {boolean} hasBegun */
  async function end(hasBegun) {
    const consequence = hasBegun ? "Any open round closes now, and the rest are dropped. The points so far decide." : "No round will be played.";
    if (await ask("End the tournament?", consequence, "End the tournament")) watched.accept(await call(tournaments.endTournament, { tournamentId }));
  }

  watched.watch((tournament) => {
    const { status, rounds } = tournament;
    // The question no longer fits, and would cover the projector.
    if (askedIn && askedIn !== status) closeDialogs();
    const isBetween = status === "LOBBY" || status === "BREAK";
    const spoiled = isBetween ? rounds.filter(({ isSpoiled }) => isSpoiled).map(({ number }) => number) : [];
    const next = isBetween && rounds.find(({ isClosed }) => !isClosed)?.number;
    const running = status === "ROUND" && currentRound(tournament)?.number;
    const hadFocus = element.contains(document.activeElement);
    paint(element, [status, spoiled, next, running], () => [
      spoiled.map((round) => button(`Open round ${round} again`, () => open(round), { icon: "restart", look: "primary" })),
      next && button(`Start round ${next}`, () => open(next), { icon: "play", look: spoiled.length > 0 ? "" : "primary" }),
      running && button("End the round", () => close(running)),
      !hasEnded(tournament) && button("End the tournament", () => end(status !== "LOBBY"), { look: "quiet" }),
    ]);
    // The Tab key goes on from here. No other button takes the focus, since a second press was not meant for it.
    if (hadFocus && !element.contains(document.activeElement)) element.focus({ preventScroll: true });
  });
  return element;
}
