// The challenges that the player has set or played, newest first.

import { call, challenges, isMe, session } from "../../api/api.js";
import { kindOf } from "../../games/catalog.js";
import { describeResult } from "../../games/results.js";
import { onAccount } from "../../social/live-account.js";
import { card } from "../../ui/card.js";
import { h } from "../../ui/dom.js";
import { count, number, ordinal } from "../../ui/format.js";
import { empty } from "../../ui/notices.js";
import { pagedPanel } from "../../ui/paging.js";
import { nameOf } from "../../ui/player.js";
import { line } from "../line.js";
import { addressOf, closingOf, titleOf } from "./words.js";

/** @param {AbortSignal} signal */
export function ownChallenges(signal) {
  /** @param {string | null} after */
  const readPage = async (after) => session.player && (await call(challenges.myChallenges, { after }))?.challenges;
  const none = empty(h("p", {}, "None yet. Set one here, or finish any game and choose “Challenge a friend”."));
  const list = pagedPanel(h("ul", { class: "lines" }), "Older challenges", readPage, (challenge) => lineOf(challenge, signal), none);
  return card("Your challenges", list);
}

/**
 * @param {ChallengeSummary} challenge
 * @param {AbortSignal} signal
 */
function lineOf(challenge, signal) {
  const { kind, creator, myAttempt, resultCount } = challenge;
  const isPlaced = myAttempt?.rank && resultCount > 1;
  const own = myAttempt && (isPlaced ? `${ordinal(myAttempt.rank ?? 0)} of ${number(resultCount)}` : describeResult(kindOf(challenge), myAttempt));
  return line({
    kind,
    href: addressOf(challenge),
    title: titleOf(challenge),
    detail: [...(isMe(creator) ? [liveResultCount(challenge, signal)] : ["From ", nameOf(creator, kind)]), ` · ${closingOf(challenge)}`],
    end: own && h("span", { class: "tag" }, own),
  });
}

/**
 * It keeps up with the new results that the same screen announces.
 * @param {ChallengeSummary} challenge
 * @param {AbortSignal} signal
 */
function liveResultCount({ id, resultCount }, signal) {
  const element = h("span");
  onAccount((account) => {
    resultCount = Math.max(resultCount, account?.challenges.nodes.find((waiting) => waiting.id === id)?.resultCount ?? 0);
    element.textContent = count(resultCount, "result");
  }, signal);
  return element;
}
