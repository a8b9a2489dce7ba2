// What a player's page offers to everyone else: Challenge, Duel, Follow, Block and Report.

import { call, races, session, social } from "../api/api.js";
import { keepReading } from "../api/reading.js";
import { gameFields } from "../games/game-fields.js";
import { openReportDialog } from "../moderation/report.js";
import { navigate } from "../router.js";
import { duelButton } from "../screens/duel/dialogs.js";
import { unlessStranger } from "../screens/group/groupmates.js";
import { button, form } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { screenSignal } from "../ui/life.js";
import { toastError } from "../ui/notices.js";
import { nameOf } from "../ui/player.js";
import { blockButton, followButton, onlineTag } from "./people.js";

/** @param {Player} player Another person. */
export function playerActions({ id }) {
  const row = h("div", { class: "row player-actions" });
  const signal = screenSignal();
  keepReading(() => call(social.acquaintance, { playerId: id }), signal).then((player) => {
    if (!player || player.isDeleted) return row.remove();
    const challenge = button("Challenge", () => openChallengeDialog(player), { icon: "flag", look: "primary" });
    const report = button("Report", () => openReportDialog(player));
    const record = session.player?.isModerator && h("a", { class: "button", href: `/moderation/${id}` }, "Record");
    fill(row, unlessStranger(player, [challenge, duelButton("Duel", player), followButton(player)]), blockButton(player), report, record, onlineTag(player));
  }, (error) => signal.aborted || toastError(error));
  return row;
}

/** @param {Acquaintance} player */
function openChallengeDialog(player) {
  /** @param {Record<string, any>} values */
  async function challenge({ kind, difficulty }) {
    const { id: raceId } = await call(races.createRace, { input: { kind, difficulty, maxPlayers: 2 } });
    try {
      await call(social.invite, { raceId, playerId: player.id });
    } catch (error) {
      await call(races.leaveRace, { raceId });
      throw error;
    }
    await navigate(`/race/${raceId}`);
  }

  const fields = gameFields(document.body.dataset.kind, "NORMAL").element;
  openDialog("Challenge", () => [
    h("p", { class: "muted sentence" }, "This opens a race for two, and invites ", nameOf(player), " to it."),
    form(fields, "Send the challenge", challenge),
  ]);
}
