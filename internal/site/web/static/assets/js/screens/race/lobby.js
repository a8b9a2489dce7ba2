// A race before its start: the invitation, the seats, and what the host can do.

import { call, isMe, msUntil, races, session } from "../../api/api.js";
import { keepReading } from "../../api/reading.js";
import { kindOf } from "../../games/catalog.js";
import { navigate } from "../../router.js";
import { linkTo, onlyHereWarning } from "../../site.js";
import { isManaged } from "../../social/managed.js";
import { button } from "../../ui/controls.js";
import { linkBox } from "../../ui/copy.js";
import { h, paint } from "../../ui/dom.js";
import { timeLeft } from "../../ui/format.js";
import { every } from "../../ui/life.js";
import { empty, loading, toast, toastError } from "../../ui/notices.js";
import { nameOf, playerChip } from "../../ui/player.js";
import { openNameDialog } from "../account.js";
import { unlessStranger } from "../group/groupmates.js";
import { openBotDialog } from "./add-bot.js";
import { createInviter } from "./invite.js";
import { createQueue, offersGhosts } from "./queue.js";
import { keepInviteCode, keptInviteCode } from "./invite-code.js";

/** @import { Operation } from "../../api/api.js" */
/** @typedef {(operation: Operation<Record<string, Race>>, variables?: Record<string, unknown>) => Promise<void>} Change */

const TICK_MS = 250;
/** Once the host has been away for this long, the server lets anyone with a seat start. */
const HOST_AWAY_MS = 30_000;
const REMOVED = "The host removed you from this race.";

/**
 * @param {Race & { inviteCode: string | null, wasRemoved: boolean }} initial
 * @param {AbortSignal} signal
 * @param {(race: Race) => void} onChange
 */
export function createLobby(initial, signal, onChange) {
  /** @type {Race} */
  let race = initial;
  // Only players with a seat may know the code, so it is read separately from the subscription that everyone shares.
  let { inviteCode, wasRemoved } = initial;
  if (inviteCode) keepInviteCode(race.id, inviteCode);
  let wasSeated = isSeated(initial);
  const [top, seats, actions] = [h("div", { class: "stack" }), h("div"), h("div", { class: "stack" })];
  const timer = h("p", { class: "muted" });
  const [inviter, queue] = [createInviter(initial, signal), createQueue(initial, signal)];
  const element = h("div", { class: "felt lobby" }, top, seats, inviter.element, actions, queue.element, timer);

  /** @type {Change} */
  const change = async (operation, variables) => onChange(await call(operation, { raceId: race.id, ...variables }));

  every(TICK_MS, signal, () => {
    const text = race.status === "LOBBY" && timerText(race);
    paint(timer, text, () => text);
    if (hostsPlaceIn(race) !== null) draw();
  });

  async function loadSeat() {
    const own = await keepReading(() => call(races.inviteCode, { raceId: race.id }), signal);
    if (!own) return;
    ({ inviteCode, wasRemoved } = own);
    if (inviteCode) keepInviteCode(race.id, inviteCode);
    // The lobby shows this notice itself, but it is hidden once the race has started.
    if (wasRemoved && race.status !== "LOBBY") toast(REMOVED);
    draw();
  }

  function draw() {
    const isOpen = race.status === "LOBBY";
    const code = isSeated(race) ? inviteCode : null;
    element.hidden = !isOpen && race.status !== "CANCELLED";
    paint(top, [isOpen, code], () => (isOpen ? welcome(race, code) : calledOff(race)));
    paint(seats, [isOpen, race.entries, race.host, session.player], () => isOpen && seatsOf(race, change));
    const offer = wasRemoved ? removedNotice : () => actionsOf(race, change, inviter.open);
    paint(actions, [isOpen, mayStart(race), race.entries, race.host, wasRemoved], () => isOpen && offer());
  }

  return {
    element,
    /** @param {Race} update */
    update(update) {
      race = update;
      if (isSeated(race) !== wasSeated) loadSeat().catch((error) => signal.aborted || toastError(error));
      wasSeated = isSeated(race);
      inviter.update(race);
      queue.update(race);
      draw();
    },
  };
}

/** @param {Race} race */
function isSeated({ entries }) {
  return entries.some(({ player }) => isMe(player));
}

/**
 * The milliseconds until others may start in the host's place, or null while the host is here.
 * @param {Race} race
 */
function hostsPlaceIn({ status, host, entries }) {
  const since = status === "LOBBY" && entries.find(({ player }) => player.id === host?.id)?.awaySince;
  return since ? msUntil(since) + HOST_AWAY_MS : null;
}

/** @param {Race} race */
function mayStart(race) {
  return isMe(race.host) || (hostsPlaceIn(race) ?? Infinity) <= 0;
}

/** @param {Race} race */
function timerText(race) {
  if (!race.host && race.lobbyDeadline) {
    const left = timeLeft(msUntil(race.lobbyDeadline));
    return race.entries.length > 1 ? `The race starts in ${left}.` : `The search goes on for ${left}.`;
  }
  const wait = hostsPlaceIn(race);
  if (wait === null || isMe(race.host) || !isSeated(race)) return null;
  return wait > 0 ? `The host has gone. You can start in ${timeLeft(wait)}.` : "The host has gone, so you can start.";
}

function removedNotice() {
  return [
    h("p", { role: "alert" }, `${REMOVED} You can still watch it.`),
    h("div", { class: "row centre" }, h("a", { class: "button primary", href: "/races" }, "Find another")),
  ];
}

/** @param {Race} race */
function calledOff(race) {
  const reason = race.isRated
    ? `Nobody else came this time. Invite a friend, or ${offersGhosts(race) ? "race a ghost" : "search again"}.`
    : "Its lobby closed before the start.";
  return empty(
    h("h2", {}, "This race was called off"),
    h("p", {}, reason),
    h("a", { class: "button primary", href: "/races" }, "Find another"),
  );
}

/**
 * @param {Race} race
 * @param {string | null} inviteCode
 */
function welcome({ host }, inviteCode) {
  if (!host) return [h("h2", {}, "Looking for rivals"), loading()];
  if (!inviteCode) return h("h2", {}, "The lobby");

  const link = linkTo(`/join/${inviteCode}`);
  return [
    h("h2", {}, "Send this link to a friend"),
    linkBox("Invite link", link),
    h(
      "p",
      { class: "muted" },
      "Or read out the code ",
      h("strong", { class: "invite-code" }, inviteCode.replace(/.{5}(?!$)/g, "$& ")),
    ),
    onlyHereWarning("muted footnote"),
  ];
}

/**
 * @param {Race} race
 * @param {Change} change
 */
function seatsOf({ kind, entries, host, maxPlayers }, change) {
  /** @param {Player} player */
  function control(player) {
    const look = "quiet small";
    const remove = () => change(races.removePlayer, { playerId: player.id });
    if (isMe(player)) return button("Rename", () => openNameDialog(player), { look });
    return isMe(host) && button(`Remove ${player.displayName}`, remove, { icon: "close", look, isIconOnly: true });
  }

  const taken = entries.map(({ player: seated, awaySince }) => {
    // Take the player's own name from the session, so that a rename shows before the race next updates.
    const player = (isMe(seated) && session.player) || seated;
    return h(
      "li",
      {},
      playerChip(player, { isLink: true, kind }),
      player.id === host?.id && h("span", { class: "tag" }, "host"),
      awaySince && h("span", { class: "tag away" }, "away"),
      control(player),
    );
  });
  const free = maxPlayers - entries.length;
  const vacancy = free > 0 && h("li", { class: "vacant" }, free === 1 ? "1 seat free" : `${free} seats free`);
  return h("ul", { class: "seats", "aria-label": "Players" }, taken, vacancy);
}

/**
 * @param {Race} race
 * @param {Change} change
 * @param {() => void} openInviter
 */
function actionsOf(race, change, openInviter) {
  const { entries, host } = race;
  const hasRoom = entries.length < race.maxPlayers;
  if (!isSeated(race)) {
    const inviteCode = keptInviteCode(race.id);
    const take = () => change(races.joinRace, inviteCode ? { inviteCode, raceId: null } : {});
    const join = button("Join the race", take, { icon: "flag", look: "primary large" });
    const watching = h("p", { class: "muted" }, "You have no seat, and will watch when the race starts.");
    const isOpen = race.isPublic ? !isManaged() : inviteCode;
    return isOpen && hasRoom ? h("div", { class: "row centre" }, unlessStranger(host, join)) : watching;
  }

  const leave = button("Leave", async () => {
    await call(races.leaveRace, { raceId: race.id });
    await navigate("/races");
  });
  const invite = host && hasRoom && button("Invite", openInviter, { icon: "plus" });
  if (!mayStart(race)) {
    const waiting = host && h("p", { class: "sentence" }, "Waiting for ", nameOf(host), " to start.");
    return [waiting, h("div", { class: "row centre" }, invite, leave)];
  }

  const start = button("Start the race", () => change(races.startRace), { icon: "flag", look: "primary" });
  start.disabled = entries.length < 2;
  const chooseBot = () => openBotDialog(race, (bot) => change(races.addBot, bot));
  const addBot = isMe(host) && kindOf(race).hasBots && hasRoom && button("Add a bot", chooseBot, { icon: "bot" });
  return [
    h("div", { class: "row centre" }, start, invite, addBot, leave),
    start.disabled && h("p", { class: "muted" }, "A race takes two or more."),
  ];
}
