// A tournament, kept current. The subscription selects only what is the same for everyone, so a crowd shares its results.

import { hasCode, subscribe, tournaments } from "../../api/api.js";
import { redraw } from "../../router.js";
import { toastError } from "../../ui/notices.js";
import { stayAwake } from "../../ui/wake-lock.js";
import { lookUp } from "../lookup.js";
import { hasEnded, scoredRounds } from "./rounds.js";

/** More than are listed, so that a tie for the last listed place can be seen. */
const TOP = 10;

/**
 * @typedef {Tournament & { wasRemoved: boolean, standings?: { nodes: Standing[] }, latestPlayers?: { id: string, name: string }[] }} ShownTournament
 *   Its `me` and `wasRemoved` are as the page found them. The lists come with the first update.
 * @typedef {NonNullable<Awaited<ReturnType<typeof watchTournament>>>} WatchedTournament
 */

/**
 * Returns null if the caller may see no such tournament.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {number} [latest] How many of the latest arrivals to name.
 */
export async function watchTournament(id, signal, latest = 0) {
  const found = await lookUp(tournaments.tournament, { id });
  if (!found) return null;
  const changes = new EventTarget();
  // Nobody touches a projector, or a phone between rounds. A phone that sleeps would miss the next one.
  const running = new AbortController();
  signal.addEventListener("abort", () => running.abort());
  if (!signal.aborted) stayAwake(running.signal);

  const watched = {
    /** @type {ShownTournament} */
    tournament: found,

    /** @param {TournamentRound} round */
    rulesOf: ({ number }) => /** @type {import("../../games/setup.js").Settings} */ (found.rounds[number - 1].rules),

    /** @param {LiveTournament} update */
    accept(update) {
      if (update.version < watched.tournament.version) return;
      // The reply to a host's button has no standings, and the old ones must not pass for those after the round.
      const isOutdated = scoredRounds(update) !== scoredRounds(watched.tournament);
      watched.tournament = { ...watched.tournament, ...(isOutdated && { standings: undefined }), ...update };
      if (hasEnded(update)) running.abort();
      changes.dispatchEvent(new Event("change"));
    },

    /**
     * Calls a listener now, and after each change.
     * @param {(tournament: ShownTournament) => void} listener
     */
    watch(listener) {
      changes.addEventListener("change", () => listener(watched.tournament), { signal });
      listener(watched.tournament);
    },
  };

  // It is not found once the caller has left its group, or the group is deleted.
  const failed = (/** @type {unknown} */ error) => (hasCode(error, "NOT_FOUND") ? redraw() : toastError(error));
  subscribe(tournaments.tournamentUpdated, { tournamentId: found.id, top: TOP, latest }, { next: watched.accept, failed, signal });
  return watched;
}
