// The Challenges screen: what waits for the player, and what they have set or played.

import { canStart, offeredKinds } from "../../games/catalog.js";
import { onAccount } from "../../social/live-account.js";
import { rereadWaiting, waitingFor } from "../../social/waiting.js";
import { button } from "../../ui/controls.js";
import { h, paint } from "../../ui/dom.js";
import { duelButton } from "../duel/dialogs.js";
import { duelsCard } from "../duel/list.js";
import { line } from "../line.js";
import { page } from "../page.js";
import { openNewChallenge } from "./create.js";
import { ownChallenges } from "./own-list.js";

/** @type {import("../../router.js").Screen} */
export function challengesScreen(_, signal) {
  const kind = offeredKinds().find(canStart);
  rereadWaiting();
  return page(
    { title: "Challenges", subtitle: "Set a puzzle and send its link. Friends play it when they like." },
    h("div", { class: "row" }, kind && button("New challenge", () => openNewChallenge(kind), { icon: "send", look: "primary" }), duelButton("Start a duel")),
    waitingCard(signal),
    ownChallenges(signal),
    duelsCard(signal),
  );
}

/** @param {AbortSignal} signal */
function waitingCard(signal) {
  const list = h("ul", { class: "lines" });
  const card = h("section", { class: "card waiting-card", "aria-label": "Waiting for you" }, h("h2", {}, "Waiting for you"), list);
  onAccount((account) => {
    const all = waitingFor(account);
    card.hidden = all.length === 0;
    paint(list, all, () =>
      all.map((one) => line({ ...one, detail: one.text, end: h("a", { class: "button small primary", href: one.href }, one.action) })),
    );
  }, signal);
  return card;
}
