// Lists of tournaments: the player's own, and a group's.

import { call, session, tournaments } from "../../api/api.js";
import { onAccount } from "../../social/live-account.js";
import { isManaged } from "../../social/managed.js";
import { h, paint } from "../../ui/dom.js";
import { count, dateAndTime, when } from "../../ui/format.js";
import { empty } from "../../ui/notices.js";
import { pagedPanel } from "../../ui/paging.js";
import { page } from "../page.js";
import { newTournamentButton } from "./create.js";
import { joinForm } from "./join.js";
import { addressOf, hasEnded } from "./rounds.js";

/** @type {Record<TournamentStatus, string>} */
const STATUS_NAMES = { LOBBY: "Not started", ROUND: "Under way", BREAK: "Under way", FINISHED: "Finished", CANCELLED: "Called off" };

/** @type {import("../../router.js").Screen} */
export function tournamentsScreen(_, signal) {
  /** @param {string | null} after */
  const readPage = async (after) => session.player && (await call(tournaments.myTournaments, { after }))?.tournaments;
  return page(
    { title: "Tournaments", subtitle: "Rounds of any games, for two players or a thousand. The host need not play." },
    !isManaged() && h("div", { class: "row" }, newTournamentButton()),
    h("section", { class: "card" }, h("h2", {}, "Have a code?"), joinForm("", "")),
    listCard("Your tournaments", readPage, signal),
  );
}

/**
 * @param {{ id: string, isLeader: boolean }} group
 * @param {AbortSignal} signal
 */
export function groupTournaments(group, signal) {
  /** @param {string | null} after */
  const readPage = async (after) => (await call(tournaments.groupTournaments, { groupId: group.id, after }))?.tournaments;
  return listCard("Tournaments", readPage, signal, group.isLeader && newTournamentButton(group));
}

/**
 * It is read again when a tournament of the player's groups is created or ends.
 * @param {string} title
 * @param {(after: string | null) => Promise<TournamentPage | null | undefined>} readPage
 * @param {AbortSignal} signal
 * @param {HTMLElement | false} [action]
 */
function listCard(title, readPage, signal, action) {
  const place = h("div");
  const list = () => pagedPanel(h("ul", { class: "lines" }), "Older tournaments", readPage, lineOf, empty(h("p", {}, "None yet.")));
  onAccount((account) => paint(place, account?.openTournaments.map(({ id }) => id) ?? [], list), signal);
  return h("section", { class: "card", "aria-label": title }, h("div", { class: "row spread" }, h("h2", {}, title), action), place);
}

/** @param {TournamentPage["nodes"][number]} tournament */
function lineOf(tournament) {
  const { name, status, playerCount, startsAt, createdAt } = tournament;
  const time = status === "LOBBY" && startsAt ? `Starts ${dateAndTime(startsAt)}` : when(startsAt ?? createdAt);
  return h(
    "li",
    { class: "challenge-line" },
    h("div", { class: "grow" }, h("a", { href: addressOf(tournament) }, h("bdi", {}, name)), h("p", { class: "muted" }, `${time} · ${count(playerCount, "player")}`)),
    h("span", { class: hasEnded(tournament) ? "muted" : "tag" }, STATUS_NAMES[status]),
  );
}
