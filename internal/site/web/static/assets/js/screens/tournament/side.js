// The cards beside a tournament's stage: its code, its rounds, and the ways out.

import { call, isMe, tournaments } from "../../api/api.js";
import { kindOf } from "../../games/catalog.js";
import { openReportDialog } from "../../moderation/report.js";
import { navigate } from "../../router.js";
import { linkTo, onlyHereWarning } from "../../site.js";
import { button } from "../../ui/controls.js";
import { linkBox } from "../../ui/copy.js";
import { confirmed } from "../../ui/dialog.js";
import { h, paint } from "../../ui/dom.js";
import { clockTime, difficultyName } from "../../ui/format.js";
import { joinPath } from "./join.js";
import { openPlayers } from "./players.js";
import { currentRound, hasEnded } from "./rounds.js";

/**
 * @param {import("./watch.js").WatchedTournament} watched
 * @param {ReturnType<typeof import("./place.js").followPlace>} place
 */
export function sideCards(watched, place) {
  const { id, isHost, joinCode, group, host } = watched.tournament;
  const invitation =
    joinCode &&
    h(
      "section",
      { class: "card link-card" },
      h("h2", {}, "Code ", h("span", { class: "join-code" }, joinCode)),
      h("p", { class: "muted" }, group ? ["For the members of ", h("bdi", {}, group.name), "."] : "Anyone with the code or this link can join."),
      linkBox("Link to join", linkTo(joinPath(watched.tournament))),
      isHost && onlyHereWarning("problem"),
    );
  const [rounds, ways] = [h("ol", { class: "lines" }), h("div", { class: "row" })];
  const projector = h("a", { class: isHost ? "button primary" : "button small", href: `/projector/${id}` }, "Open the projector");

  /** @param {Standing} standing */
  async function leave({ player }) {
    if (!(await confirmed("Leave the tournament?", "You leave the standings. If you join again, you get your results back.", "Leave"))) return;
    await call(tournaments.removeFromTournament, { tournamentId: id, playerId: player.id });
    await navigate(isHost ? location.pathname : "/tournaments");
  }

  function update() {
    const { tournament } = watched;
    if (invitation) invitation.hidden = hasEnded(tournament);
    const open = tournament.status === "ROUND" && currentRound(tournament);
    const lines = tournament.rounds.map((round) => ({
      kind: round.kind,
      text: `${round.number}. ${kindOf(round).name}`,
      detail: `${difficultyName(round.difficulty)}, ${clockTime(round.seconds * 1000)}`,
      tag: round === open ? "now" : round.isSpoiled ? "interrupted" : round.isClosed && "played",
    }));
    paint(rounds, lines, () =>
      lines.map(({ kind, text, detail, tag }) =>
        h("li", { class: "challenge-line" }, kindOf({ kind }).emblem(), h("div", { class: "grow" }, text, h("p", { class: "muted" }, detail)), tag && h("span", { class: "tag" }, tag)),
      ),
    );
    const own = !hasEnded(tournament) && place.standing;
    paint(ways, Boolean(own), () => [
      !isHost && projector,
      own && button("Leave", () => leave(own), { look: "small" }),
      !isMe(host) && !isHost && button("Report", () => openReportDialog(host, { title: { of: id, text: watched.tournament.name } }), { look: "quiet small" }),
    ]);
  }

  const hosting = isHost && h("div", { class: "row" }, projector, button("Players", () => openPlayers(watched), { icon: "user" }));
  const schedule = h("section", { class: "card" }, h("h2", {}, "Rounds"), rounds);
  return { element: h("aside", { class: "side", "aria-label": "About this tournament" }, hosting, invitation, schedule, ways), update };
}
