// A group's members, and what a leader does to one of them.

import { call, groups, isMe } from "../../api/api.js";
import { navigate } from "../../router.js";
import { card, note, row } from "../../ui/card.js";
import { button, field, form, formProblem } from "../../ui/controls.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { h, paint, set } from "../../ui/dom.js";
import { screenSignal } from "../../ui/life.js";
import { toast } from "../../ui/notices.js";
import { nameField, pupilTicks } from "./fields.js";
import { fateField, openMoveDialog } from "./moving.js";
import { dropSlips, renameSlip, resetPassword } from "./slip-store.js";

/** @import { WatchedGroup } from "./group.js" */

/** @param {WatchedGroup} watched */
export function membersCard(watched) {
  const { id, isLeader } = watched.group;
  const actions = row();
  const list = h("ul", { class: "lines members" });
  const element = card("Members", actions, list);

  /** @param {GroupMember} member */
  function line(member) {
    const { name, player } = member;
    const manage = button("Manage", () => openMemberDialog(watched, member).addEventListener("close", () => refocus(member)), { look: "small" });
    return h(
      "li",
      { "data-member": member.id },
      h(
        "div",
        { class: "grow member-name" },
        h("a", { href: `/player/${player.id}` }, h("bdi", {}, name)),
        isLeader && player.username !== name && note(player.username ?? (player.isGuest ? "A guest" : player.displayName)),
      ),
      member.isLeader ? h("span", { class: "tag" }, "leader") : isMe(player) && h("span", { class: "tag" }, "you"),
      isLeader && set(manage, { "aria-label": `Manage ${name}` }),
    );
  }

  /**
   * A change draws the list again, so the button that opened the dialog has gone.
   * @param {GroupMember} member
   */
  function refocus(member) {
    if (document.querySelector("dialog[open]")) return;
    (list.querySelector(`[data-member="${member.id}"]`)?.querySelector("button") ?? element).focus();
  }

  watched.watch(({ members }) => {
    const hasPupils = members.some(({ isManaged }) => isManaged);
    paint(list, members, () => members.map(line));
    paint(actions, hasPupils, () => isLeader && [
      h("a", { class: hasPupils ? "button" : "button primary", href: `/add-pupils/${id}` }, "Add pupils"),
      hasPupils && button("New passwords", () => openPasswordsDialog(watched)),
      hasPupils && button("Move pupils", () => openMoveDialog(watched)),
    ]);
  });
  return element;
}

/**
 * @param {WatchedGroup} watched
 * @param {GroupMember} member
 */
function openMemberDialog(watched, member) {
  const { group } = watched;
  const { player } = member;
  const ids = { groupId: group.id, playerId: player.id };
  const canLead = !member.isManaged && !player.isGuest;

  async function newPassword() {
    const screen = screenSignal();
    if (!(await confirmed(`A new password for ${member.name}?`, "The old one stops working, and they are signed out everywhere.", "New password"))) return;
    await resetPassword(group, member);
    if (!screen.aborted) await navigate("/slips");
  }

  return openDialog("Manage a member", (close) => {
    /** @param {Record<string, any>} values */
    async function save({ name, isLeader }) {
      // Only what was changed here is sent, since another leader may have changed the rest.
      const changes = { name: name === member.name ? null : name, isLeader: isLeader === member.isLeader ? null : isLeader };
      renameSlip(await call(groups.updateMember, { ...ids, ...changes }));
      await watched.refresh();
      close();
    }
    const fields = [
      nameField("Name in the group", member.name),
      canLead && field("Leads the group", { name: "isLeader", type: "checkbox", checked: member.isLeader }, "A leader can do all that you can, and remove you."),
    ];
    return [
      member.isManaged && note("Signs in as ", h("strong", {}, player.username), `. Outside the group they are ${player.displayName}.`),
      form(fields, "Save", save),
      row(
        member.isManaged && button("New password", newPassword),
        !isMe(player) && button("Remove", () => openRemoveDialog(watched, member, close), { look: "danger" }),
      ),
    ];
  });
}

/**
 * @param {WatchedGroup} watched
 * @param {GroupMember} member
 * @param {() => void} onRemoved
 */
function openRemoveDialog(watched, { name, player, isManaged }, onRemoved) {
  openDialog(`Remove ${name}?`, (close) => [
    h("p", {}, "Their results leave the group's tables and its spreadsheet."),
    !isManaged && watched.group.joinCode && note("The group gets a new code, so that they cannot join again."),
    form(isManaged && fateField("Their account"), "Remove", async ({ fate }) => {
      await call(groups.removeMember, { groupId: watched.group.id, playerId: player.id, fate });
      if (fate === "ERASE") dropSlips([player.id]);
      await watched.refresh();
      close();
      onRemoved();
      toast(`${name} is removed.`);
    }, "danger"),
  ]);
}

/** @param {WatchedGroup} watched */
function openPasswordsDialog({ group }) {
  const screen = screenSignal();
  const pupils = pupilTicks(group.members.filter(({ isManaged }) => isManaged), false);
  const progress = h("p", { class: "muted", role: "status" });

  async function reset() {
    const ticked = pupils.ticked();
    if (ticked.length === 0) throw formProblem("Tick the pupils who need one.");
    for (const [done, pupil] of ticked.entries()) {
      if (!dialog.open) return;
      await resetPassword(group, pupil);
      // After a failure, the button goes on with those who are left.
      pupils.untick(pupil);
      progress.textContent = `${done + 1} of ${ticked.length} done.`;
    }
    if (!screen.aborted) await navigate("/slips");
  }
  const dialog = openDialog("New passwords", () => [
    note("Their old passwords stop working, and they are signed out everywhere."),
    form([pupils.element, progress], "Make new slips", reset),
  ]);
}
