// Reading a group and its members.

import { call, groups, session } from "../../api/api.js";
import { deadEnd, missing, wayHome } from "../../router.js";
import { h } from "../../ui/dom.js";
import { lookUp } from "../lookup.js";

/** @typedef {Group & { members: GroupMember[] }} Roster */

/** @param {{ id: string }} group */
export function addressOf({ id }) {
  return `/group/${id}`;
}

/**
 * @param {string} groupId
 * @returns {Promise<Roster | null>} Null unless the player is in the group.
 */
export async function readRoster(groupId) {
  if (!session.player) return null;
  const [group, members] = await Promise.all([lookUp(groups.group, { groupId }), readMembers(groupId)]);
  return group && { ...group, members };
}

/** @param {string} groupId */
export async function readMembers(groupId) {
  /** @type {Map<string, GroupMember>} */
  const members = new Map();
  /** @type {string | null} */
  let after = null;
  do {
    /** @type {import("../../ui/paging.js").Page<GroupMember> | undefined} */
    const page = (await lookUp(groups.groupMembers, { groupId, after }))?.list;
    for (const member of page?.nodes ?? []) members.set(member.id, member);
    after = page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
  } while (after);
  return [...members.values()];
}

export async function readOwnGroups() {
  return (session.player && (await call(groups.myGroups)))?.groups ?? [];
}

export function noSuchGroup() {
  const title = "You are in no such group";
  const toGroups = h("a", { class: "button", href: "/groups" }, "Groups");
  if (session.player?.isGuest === false) return deadEnd(title, "It may have ended, or you may have left it.", toGroups);
  return deadEnd(title, "If you are a member, sign in first.", h("div", { class: "row centre" }, slipLink("primary"), toGroups));
}

/**
 * To someone who is signed out, a link to a group's homework or tournament looks like any wrong one.
 * @param {string} thing
 */
export function missingOrForGroup(thing) {
  if (session.player?.isGuest === false) return missing(thing);
  const reason = "The link may be mistyped, or too old. If it is for your class, sign in first.";
  return deadEnd(`There is no such ${thing}`, reason, h("div", { class: "row centre" }, wayHome(), slipLink()));
}

/** @param {string} [look] */
export function slipLink(look = "") {
  return h("a", { class: `button ${look}`, href: "/class" }, "Sign in with a slip");
}
