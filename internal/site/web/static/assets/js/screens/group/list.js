// The Groups screen: the player's groups, and the ways to make or join one.

import { call, groups, session } from "../../api/api.js";
import { retryKeys } from "../../api/retry-key.js";
import { navigate } from "../../router.js";
import { isManaged } from "../../social/managed.js";
import { card, note, row } from "../../ui/card.js";
import { form } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { page } from "../page.js";
import { nameField } from "./fields.js";
import { joinForm } from "./join.js";
import { addressOf, readOwnGroups, slipLink } from "./read.js";
import { slipsNotice } from "./slips.js";

/** @type {import("../../router.js").Screen} */
export async function groupsScreen(_, signal) {
  const own = await readOwnGroups();
  const hasAccount = session.player?.isGuest === false;
  const ways = [
    !hasAccount && card("Have a slip?", note("Your teacher's slip has your username and password."), row(slipLink("primary"))),
    card("Make a group", hasAccount ? createForm(signal) : needsAccount()),
    card("Join a group", joinForm("", signal)),
  ];
  return page(
    { title: "Groups", subtitle: "A class or a club. Only its members see who is in it.", isWide: !isManaged() },
    slipsNotice(signal),
    own.length > 0 && card("Your groups", h("ul", { class: "lines" }, own.map(line))),
    !isManaged() && h("div", { class: "columns" }, ways),
  );
}

/** @param {Group} group */
function line(group) {
  return h("li", {}, h("a", { class: "grow member-name", href: addressOf(group) }, h("bdi", {}, group.name)), group.isLeader && h("span", { class: "tag" }, "leader"));
}

function needsAccount() {
  return [note("A teacher or a club's leader needs an account. Pupils get theirs from you."), row(h("a", { class: "button", href: "/account?next=groups" }, "Sign up or sign in"))];
}

/** @param {AbortSignal} signal */
function createForm(signal) {
  const keyFor = retryKeys();
  return form(nameField("The group's name", "", "Such as 7B or Puzzle club."), "Make the group", async ({ name }) => {
    const group = await call(groups.createGroup, { name, clientId: keyFor(name) });
    if (!signal.aborted) await navigate(addressOf(group));
  });
}
