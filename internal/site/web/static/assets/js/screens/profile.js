// The racing part of a player's page: the rating over time, the head-to-head and recent races.

import { call, isMe, profiles, session, stats } from "../api/api.js";
import { card } from "../ui/card.js";
import { ratingChart } from "../ui/charts.js";
import { h } from "../ui/dom.js";
import { number, ordinal, signed, when } from "../ui/format.js";
import { paged } from "../ui/paging.js";
import { panel } from "../ui/panel.js";
import { nameOf } from "../ui/player.js";

/** A race's line has room for this many rivals' names. */
const NAMED_RIVALS = 2;

/**
 * @param {Player} player
 * @param {GameKind} kind
 */
export function racingCards(player, kind) {
  const playerId = player.id;
  const viewerId = session.player?.id ?? playerId;

  async function readCards() {
    const found = await call(profiles.profile, { playerId, kind, viewerId, isRival: !isMe(player) && viewerId !== playerId });
    if (!found) return null;
    /** @param {string | null} after */
    const readRaces = async (after) => (after ? await call(stats.pastRaces, { playerId, kind, after }) : found)?.races;
    const races = await paged(h("ul", { class: "lines history" }), "Older races", readRaces, (race) => line(race, playerId, kind));
    return [
      found.ratingHistory.length > 0 && card("Rating", ratingChart(found.ratingHistory)),
      found.headToHead && headToHead(player, kind, found.headToHead),
      found.races.nodes.length > 0 && card("Recent races", races),
    ];
  }
  return panel(readCards, (cards) => cards);
}

/**
 * @param {Player} player
 * @param {GameKind} kind
 * @param {{ ahead: number, behind: number, level: number }} tally The player's, against the viewer.
 */
function headToHead(player, kind, { ahead, behind, level }) {
  if (ahead + behind + level === 0) return card("Head to head", h("p", { class: "muted" }, "You have not raced each other at this game."));
  const tile = (/** @type {import("../ui/dom.js").Child} */ name, /** @type {number} */ races) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, number(races)));
  const tiles = [tile("You ahead", behind), tile("Level", level), tile([nameOf(player, kind), " ahead"], ahead)];
  return card("Head to head", h("dl", { class: "figures thirds" }, tiles));
}

/**
 * @param {PastRace} race
 * @param {string} playerId
 * @param {GameKind} kind
 */
function line({ id, finishedAt, entries }, playerId, kind) {
  const own = entries.find(({ player }) => player.id === playerId);
  const rivals = entries.filter((entry) => entry !== own);
  const names = rivals.slice(0, NAMED_RIVALS).flatMap(({ player }, i) => [i > 0 && ", ", nameOf(player, kind)]);
  const change = own?.ratingChange ?? null;
  const hasWinner = entries.some(({ isWinner }) => isWinner);
  return h(
    "li",
    {},
    h("a", { href: `/race/${id}` }, hasWinner ? `${ordinal(own?.rank ?? entries.length)} of ${entries.length}` : "No winner"),
    h("span", { class: "grow muted" }, "with ", names, rivals.length > NAMED_RIVALS && " and others"),
    change !== null && h("span", { class: "tag" }, signed(change), own?.ratingRefund ? `, ${own.ratingRefund} given back` : null),
    finishedAt && h("time", { class: "muted", datetime: finishedAt }, when(finishedAt)),
  );
}
