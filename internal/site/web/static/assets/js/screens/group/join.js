// Joining a group with its code or its link.

import { call, groups, session } from "../../api/api.js";
import { deadEnd, navigate } from "../../router.js";
import { isManaged } from "../../social/managed.js";
import { note } from "../../ui/card.js";
import { field, form } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { page } from "../page.js";
import { nameField } from "./fields.js";
import { addressOf, readOwnGroups } from "./read.js";

/** @type {import("../../router.js").Screen} */
export async function joinGroupScreen(code, signal) {
  const toGroups = h("a", { class: "button primary", href: "/groups" }, "Your groups");
  if (isManaged()) return deadEnd("Ask your teacher", "Only your teacher can put this account in a group.", toGroups);
  const led = (await readOwnGroups()).find(({ joinCode }) => joinCode === code);
  if (led) return deadEnd("You lead this group", "This is the link with which others join it.", toGroups);

  const signIn = h("a", { href: `/account?next=join-group/${encodeURIComponent(code)}` }, "sign in first");
  return page(
    { title: "Join a group", subtitle: "Its members will see the name that you give. Its leaders will see your homework." },
    h("div", { class: "card" }, joinForm(code, signal), session.player?.isGuest !== false && note("You need no account. If you have one, ", signIn, ".")),
  );
}

/**
 * @param {string} code
 * @param {AbortSignal} signal
 */
export function joinForm(code, signal) {
  const fields = [
    field("Group code", { name: "joinCode", value: code, required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" }),
    nameField("Your name in the group", session.player?.isGuest === false ? session.player.displayName : ""),
  ];
  return form(fields, "Join the group", async ({ joinCode, name }) => {
    const group = await call(groups.joinGroup, { joinCode: joinCode.match(/\/join-group\/([\w-]+)/i)?.[1] ?? joinCode, name });
    if (!signal.aborted) await navigate(addressOf(group), { replace: code !== "" });
  }, code ? "primary" : "");
}
