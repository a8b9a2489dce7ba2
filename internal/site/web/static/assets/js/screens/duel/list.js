// The player's duels, on the Challenges screen.

import { call, duels, session } from "../../api/api.js";
import { keepReading } from "../../api/reading.js";
import { onAccount } from "../../social/live-account.js";
import { card } from "../../ui/card.js";
import { h } from "../../ui/dom.js";
import { when } from "../../ui/format.js";
import { empty } from "../../ui/notices.js";
import { pagedPanel } from "../../ui/paging.js";
import { line } from "../line.js";
import { addressOf, headlineOf, titleOf } from "./words.js";

/** @param {AbortSignal} signal */
export function duelsCard(signal) {
  /** @param {string | null} after */
  const readPage = async (after) => (session.player ? (await call(duels.myDuels, { after }))?.duels : null);
  const none = empty(h("p", {}, "No duels yet. In a duel, you and a friend each set the code that the other must break."));
  const list = pagedPanel(h("ul", { class: "lines" }), "Older duels", readPage, (duel) => lineOf(duel, signal), none);
  return card("Your duels", list);
}

/**
 * A line keeps up with its duel while that waits for the player, and reads it once more when it stops waiting.
 * @param {DuelSummary} duel
 * @param {AbortSignal} signal
 */
function lineOf(duel, signal) {
  const detail = h("span");
  const show = (/** @type {DuelSummary | null} */ copy) => {
    if (copy && copy.version > duel.version) duel = copy;
    detail.textContent = `${headlineOf(duel)}.`;
  };
  let wasWaiting = false;
  onAccount((account) => {
    const waiting = account?.duels.nodes.find(({ id }) => id === duel.id) ?? null;
    if (wasWaiting && !waiting) keepReading(() => call(duels.duel, { duelId: duel.id }), signal).then(show, () => {});
    wasWaiting = Boolean(waiting);
    show(waiting);
  }, signal);
  const end = h("time", { class: "muted", datetime: duel.createdAt }, when(duel.createdAt));
  return line({ kind: "MASTERMIND", href: addressOf(duel), title: titleOf(duel), detail, end });
}
