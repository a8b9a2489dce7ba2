// Where an invite link leads. It takes no seat until the visitor says so.

import { call, isMe, races } from "../api/api.js";
import { kindOf } from "../games/catalog.js";
import { missing, navigate } from "../router.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { difficultyName } from "../ui/format.js";
import { nameOf } from "../ui/player.js";
import { lookUp } from "./lookup.js";

/** @type {import("../router.js").Screen} */
export async function invitationScreen(inviteCode) {
  const race = await lookUp(races.invitation, { inviteCode });
  if (!race) return missing("invitation");
  const kind = kindOf(race);
  const address = `/race/${race.id}`;
  const isSeated = race.entries.some(({ player }) => isMe(player));
  const obstacle = !isSeated && obstacleTo(race);

  async function join() {
    if (!isSeated) await call(races.joinRace, { inviteCode });
    await navigate(address, { replace: true });
  }

  const content = h(
    "div",
    { class: "felt start-card narrow" },
    kind.emblem(),
    h("h1", {}, race.host ? nameOf(race.host) : "Someone", ` challenges you to ${kind.name}`),
    h("p", {}, `${difficultyName(race.difficulty)}: ${kind.describe(race.rules)}.`),
    h(
      "p",
      { class: "muted" },
      obstacle || `${race.entries.length} of ${race.maxPlayers} seats are taken. You need no account.`,
    ),
    !obstacle && button(isSeated ? "Go to your seat" : "Join the race", join, { icon: "flag", look: "primary large" }),
    !isSeated &&
      h("a", { href: address, class: obstacle ? "button primary" : null }, obstacle ? "Watch" : "Just watch"),
  );
  return { title: `An invitation to ${kind.name}`, kind: kind.kind, content };
}

/** @param {RaceSummary} race */
function obstacleTo({ status, entries, maxPlayers }) {
  if (status === "CANCELLED") return "This race was called off.";
  if (status === "FINISHED") return "This race is over.";
  if (status !== "LOBBY") return "This race has started.";
  return entries.length >= maxPlayers && "Every seat is taken.";
}
