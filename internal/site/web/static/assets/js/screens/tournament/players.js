// The whole standings, for the host, who can remove a player from them.

import { call, isMe, tournaments } from "../../api/api.js";
import { note } from "../../ui/card.js";
import { button } from "../../ui/controls.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { pagedPanel } from "../../ui/paging.js";
import { standingLine } from "./leaders.js";

const PAGE = 50;

/** @param {import("./watch.js").WatchedTournament} watched */
export function openPlayers(watched) {
  const { id } = watched.tournament;
  const place = h("div", { tabindex: -1 });
  /** @param {string | null} after */
  const readPage = async (after) => (await call(tournaments.standings, { id, first: PAGE, after }))?.standings;

  /** @param {Standing} standing */
  async function remove({ name, player }) {
    if (!(await confirmed("Remove this player?", `\u2068${name}\u2069 leaves the standings, and cannot join again.`, "Remove"))) return;
    watched.accept(await call(tournaments.removeFromTournament, { tournamentId: id, playerId: player.id }));
    // The others' points and ranks change too.
    load().focus();
  }

  /** @param {Standing} standing */
  function lineOf(standing) {
    const line = standingLine(standing);
    if (!isMe(standing.player)) line.append(button(`Remove ${standing.name}`, () => remove(standing), { icon: "close", look: "quiet small", isIconOnly: true }));
    return line;
  }

  function load() {
    return fill(place, pagedPanel(h("ol", { class: "leaders" }), "More players", readPage, lineOf, note("Nobody has joined.")));
  }
  openDialog("Players", load);
}
