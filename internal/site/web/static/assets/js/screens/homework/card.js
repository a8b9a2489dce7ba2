// The homework on a group's page.

import { call, client, homework, msUntil } from "../../api/api.js";
import { keepReading } from "../../api/reading.js";
import { canStart, kindOf, offeredKinds } from "../../games/catalog.js";
import { describeResult, isOver } from "../../games/results.js";
import { onAccount } from "../../social/live-account.js";
import { card, note, row } from "../../ui/card.js";
import { button } from "../../ui/controls.js";
import { fill, h, paint } from "../../ui/dom.js";
import { download } from "../../ui/download.js";
import { count } from "../../ui/format.js";
import { successive } from "../../ui/life.js";
import { failure, loading } from "../../ui/notices.js";
import { paged } from "../../ui/paging.js";
import { openNewHomework } from "../challenge/create.js";
import { addressOf, closingOf, titleOf } from "../challenge/words.js";
import { line } from "../line.js";

/**
 * @param {Group} group
 * @param {AbortSignal} signal
 */
export function homeworkCard(group, signal) {
  const kind = offeredKinds().find(canStart);
  const place = h("div", { class: "stack" }, loading());
  const nextReading = successive(signal);
  /** @param {string | null} after */
  const readPage = async (after) => (await call(homework.groupChallenges, { groupId: group.id, after }))?.challenges;

  async function read() {
    const life = nextReading();
    const failed = (/** @type {unknown} */ error) => void (life.aborted || fill(place, failure(error)));
    try {
      const pages = await keepReading(() => paged(h("ul", { class: "lines" }), "Older homework", readPage, lineOf), life, failed);
      if (life.aborted) return;
      if (place.querySelector(".problem")) paint(place, null, () => null);
      const none = note(group.isLeader ? "None yet. Everyone gets the same puzzle, and one attempt." : "None yet.");
      paint(place, pages?.[0].textContent ?? "", () => (pages?.[0].hasChildNodes() ? pages : none));
    } catch (error) {
      failed(error);
    }
  }
  // New homework raises the account's version.
  onAccount(read, signal);

  const actions = group.isLeader && row(kind && button("Set homework", () => openNewHomework(kind, group), { look: "primary" }), spreadsheetButton(group));
  return card("Homework", actions, place);
}

/** @param {{ id: string, name: string }} group */
export function spreadsheetButton({ id, name }) {
  return button("Download the spreadsheet", async () => download(`${name} results.csv`, await client.exportResults(id)));
}

/** @param {ChallengeSummary} challenge */
function lineOf(challenge) {
  const { kind, group, myAttempt, resultCount, isClosed, closesAt } = challenge;
  const href = addressOf(challenge);
  const isPlaying = myAttempt && !isOver(myAttempt);
  const isDue = !isClosed && msUntil(closesAt) > 0 && (challenge.canStart || isPlaying);
  let state = myAttempt ? describeResult(kindOf(challenge), myAttempt) : "Not done";
  if (group?.isLeader) state = count(resultCount, "result");
  const end = isDue ? h("a", { class: "button small primary", href }, isPlaying ? "Go on" : "Play") : h("span", { class: "tag" }, state);
  return line({ kind, href, title: titleOf(challenge), detail: closingOf(challenge), end });
}
