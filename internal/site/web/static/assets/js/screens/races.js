// The ways into a race: a quick match, a lobby of one's own, an invite code, or an open lobby.

import { call, isMe, races } from "../api/api.js";
import { canStart, kindOf, offeredKinds } from "../games/catalog.js";
import { navigate } from "../router.js";
import { invitationList } from "../social/invitations.js";
import { isManaged } from "../social/managed.js";
import { whoIsHere } from "../social/who-is-here.js";
import { button, choice, field, form } from "../ui/controls.js";
import { h, paint } from "../ui/dom.js";
import { DIFFICULTIES, difficultyName } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { every } from "../ui/life.js";
import { empty, failure, loading } from "../ui/notices.js";
import { nameOf } from "../ui/player.js";
import { recall, remember } from "../ui/revisit.js";
import { page } from "./page.js";
import { joinQuickRace, openHostDialog } from "./race/enter.js";
import { inviteCodeIn } from "./race/invite-code.js";

/** @import { Kind } from "../games/catalog.js" */

/** The API has no subscription for the list of lobbies. */
const POLL_MS = 4000;

/** @type {import("../router.js").Screen} */
export function racesScreen(_, signal) {
  /** @type {Difficulty} */
  let difficulty = recall("difficulty") ?? "NORMAL";

  /** @param {Kind} kind */
  const gameCard = (kind) =>
    h(
      "section",
      { class: "card game-card", "data-kind": kind.kind, "aria-label": kind.name },
      kind.emblem(),
      h("h2", {}, kind.name),
      !isManaged() && button("Quick race", () => joinQuickRace(kind, difficulty), { icon: "bolt", look: "primary" }),
      button("Host", () => openHostDialog(kind, difficulty), { icon: "plus" }),
    );

  const codeField = field("Invite code", {
    name: "code",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
  });
  const find = (/** @type {Record<string, string>} */ { code }) =>
    navigate(`/join/${encodeURIComponent(inviteCodeIn(code) || "-")}`);
  const codeForm = form(codeField, "Find the race", find, "");

  return page(
    {
      title: "Races",
      subtitle: `The same puzzle for everyone, from the same instant. ${isManaged() ? "Race bots, or people from your groups." : "Quick races are rated. Host one for friends or bots."}`,
      isWide: true,
    },
    h(
      "div",
      { class: "filters" },
      choice("Difficulty", DIFFICULTIES, difficulty, (chosen) => remember("difficulty", (difficulty = chosen))),
      h("a", { class: "button to-tournaments", href: "/tournaments" }, icon("trophy"), "Tournaments"),
    ),
    h("div", { class: "game-cards" }, offeredKinds().filter(canStart).map(gameCard)),
    !isManaged() && whoIsHere(signal),
    h(
      "div",
      { class: "columns uneven" },
      h("section", { class: "card" }, h("h2", {}, isManaged() ? "Your races" : "Open lobbies"), lobbies(signal)),
      h("section", { class: "card" }, h("h2", {}, "Invited?"), invitationList(signal), codeForm),
    ),
  );
}

/** @param {AbortSignal} signal */
function lobbies(signal) {
  const place = h("div", {}, loading());
  let isLoading = false;
  /** @type {number} */
  let pages = recall("pages of lobbies") ?? 1;

  async function refresh() {
    const asked = pages;
    const [account, open] = await Promise.all([call(races.myRaces), openLobbies(asked)]);
    if (asked !== pages) return;
    const all = [...(account?.races.nodes ?? []), ...open.races.filter((race) => !isMine(race))];
    const none = h("p", {}, isManaged() ? "You are in no race. Host one." : "No lobby is open. Host one, and list it here.");
    paint(place, [all, open.hasMore], () => [
      all.length > 0 ? h("ul", { class: "lines" }, all.map(line)) : empty(none),
      open.hasMore && h("div", { class: "row centre" }, button("Newer lobbies", showMore, { look: "small" })),
    ]);
  }

  function showMore() {
    remember("pages of lobbies", ++pages);
    return refresh();
  }

  every(POLL_MS, signal, async () => {
    if (isLoading || (document.hidden && place.querySelector("ul, .empty"))) return;
    isLoading = true;
    await refresh().catch((error) => paint(place, String(error), () => failure(error)));
    isLoading = false;
  });
  return place;
}

/** @param {number} pages */
async function openLobbies(pages) {
  let { nodes, pageInfo } = await call(races.openRaces);
  for (let page = 1; page < pages && pageInfo.hasNextPage; page++) {
    const next = await call(races.openRaces, { after: pageInfo.endCursor });
    [nodes, pageInfo] = [[...nodes, ...next.nodes], next.pageInfo];
  }
  return { races: nodes, hasMore: pageInfo.hasNextPage };
}

/** @param {RaceSummary} race */
function isMine({ entries }) {
  return entries.some(({ player }) => isMe(player));
}

/** @param {RaceSummary} race */
function line(race) {
  const kind = kindOf(race);
  const address = `/race/${race.id}`;
  const join = async () => {
    await call(races.joinRace, { raceId: race.id });
    await navigate(address);
  };
  return h(
    "li",
    { "data-kind": race.kind },
    kind.emblem(),
    h(
      "div",
      { class: "grow" },
      h("a", { href: address }, `${kind.name}, ${difficultyName(race.difficulty).toLowerCase()}`),
      h(
        "p",
        { class: "muted" },
        race.isGhostRace ? "Ghost race" : race.host ? nameOf(race.host) : "Quick race",
        ` · ${race.entries.length} of ${race.maxPlayers}`,
      ),
    ),
    isMine(race)
      ? h("a", { class: "button small primary", href: address }, "Return")
      : kind.page !== null && button("Join", join, { look: "small" }),
  );
}
