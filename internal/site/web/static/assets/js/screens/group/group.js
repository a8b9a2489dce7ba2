// One group: its homework and its members, with what a leader can do about them.

import { keepReading } from "../../api/reading.js";
import { redraw } from "../../router.js";
import { onAccount } from "../../social/live-account.js";
import { note } from "../../ui/card.js";
import { h, paint } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { every } from "../../ui/life.js";
import { toastError } from "../../ui/notices.js";
import { homeworkCard } from "../homework/card.js";
import { groupTournaments } from "../tournament/list.js";
import { membersCard } from "./members.js";
import { noSuchGroup, readRoster } from "./read.js";
import { joinCodeCard, settingsCard } from "./settings.js";
import { slipsNotice } from "./slips.js";

/** @import { Roster } from "./read.js" */
/** @typedef {ReturnType<typeof watchRoster>} WatchedGroup */

/** The API has no subscription for a group's members. */
const POLL_MS = 8000;

/** @type {import("../../router.js").Screen} */
export async function groupScreen(id, signal) {
  const group = await readRoster(id);
  if (!group) return noSuchGroup();
  const watched = watchRoster(group, signal);

  const heading = h("div", { class: "page-heading" });
  watched.watch(({ name, members, me }) =>
    paint(heading, [name, members.length, me.name], () => [
      h("h1", {}, h("bdi", {}, name)),
      note(`${count(members.length, "member")}. You are `, h("bdi", {}, me.name), " here. ", h("a", { href: "/groups" }, "All your groups")),
    ]),
  );
  // Adding members is the first thing to do.
  const isNew = group.members.length === 1;
  const cards = [
    slipsNotice(signal),
    isNew && membersCard(watched),
    homeworkCard(group, signal),
    groupTournaments(group, signal),
    !isNew && membersCard(watched),
    group.isLeader && joinCodeCard(watched),
    settingsCard(watched),
  ];
  return { title: group.name, content: h("div", { class: "page group" }, heading, cards) };
}

/**
 * @param {Roster} group
 * @param {AbortSignal} signal
 */
function watchRoster(group, signal) {
  /** @type {((group: Roster) => void)[]} */
  const listeners = [];
  let [readsBegun, lastReadShown] = [0, 0];
  let [isBusy, hasBegun] = [false, false];

  async function refresh() {
    const reading = ++readsBegun;
    const fresh = await readRoster(group.id);
    if (signal.aborted || reading < lastReadShown) return;
    if (fresh?.isLeader !== group.isLeader) return redraw();
    [group, lastReadShown] = [fresh, reading];
    for (const listener of listeners) listener(group);
  }

  async function catchUp() {
    if (!hasBegun || isBusy || document.hidden) return;
    isBusy = true;
    await keepReading(refresh, signal).catch((error) => signal.aborted || toastError(error));
    isBusy = false;
  }
  onAccount(catchUp, signal);
  every(POLL_MS, signal, () => group.joinCode && catchUp());
  document.addEventListener("visibilitychange", catchUp, { signal });
  hasBegun = true;

  return {
    get group() {
      return group;
    },
    refresh,

    /**
     * Calls a listener now, and after each reading.
     * @param {(group: Roster) => void} listener
     */
    watch(listener) {
      listeners.push(listener);
      listener(group);
    },
  };
}
