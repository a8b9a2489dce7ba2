// The cards about a group itself: its code, its name, and leaving or ending it.

import { call, groups, session } from "../../api/api.js";
import { navigate } from "../../router.js";
import { linkTo } from "../../site.js";
import { isManaged } from "../../social/managed.js";
import { card, note, row } from "../../ui/card.js";
import { button, form } from "../../ui/controls.js";
import { linkBox } from "../../ui/copy.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { h, paint } from "../../ui/dom.js";
import { nameField } from "./fields.js";
import { openEndDialog } from "./moving.js";
import { addressOf } from "./read.js";

/** @import { WatchedGroup } from "./group.js" */

/** @param {WatchedGroup} watched */
export function joinCodeCard(watched) {
  const content = h("div", { class: "stack" });
  const element = card("Joining with a code", content);

  /** @param {boolean} hasJoinCode */
  async function change(hasJoinCode) {
    await call(groups.updateGroup, { groupId: watched.group.id, hasJoinCode });
    await watched.refresh();
    if (document.activeElement === document.body) element.focus();
  }

  async function replace() {
    if (await confirmed("Replace the code?", "The old code and its link stop working. Members stay.", "Replace")) await change(true);
  }

  watched.watch(({ joinCode }) =>
    paint(content, joinCode, () => {
      if (!joinCode) return [note("For colleagues, and for members with accounts of their own. Pupils with slips need none."), row(button("Make a code", () => change(true)))];
      return [
        h("p", { class: "group-code" }, `${joinCode.slice(0, 5)}-${joinCode.slice(5)}`),
        linkBox("Link for joining", linkTo(`/join-group/${joinCode}`)),
        note("Whoever has it can join, see every name and play with every pupil. Turn it off once everyone is in."),
        row(button("Turn off", () => change(false), { look: "small" }), button("Replace", replace, { look: "small" })),
      ];
    }),
  );
  return element;
}

/** @param {WatchedGroup} watched */
export function settingsCard(watched) {
  if (isManaged()) return null;
  const groupId = watched.group.id;
  const actions = row();

  function rename() {
    openDialog("Rename the group", (close) =>
      form(nameField("The group's name", watched.group.name), "Save", async ({ name }) => {
        await call(groups.updateGroup, { groupId, name });
        await watched.refresh();
        close();
      }),
    );
  }

  async function leave() {
    if (!(await confirmed("Leave this group?", "Your results leave its tables. To come back, you need its code.", "Leave")) || !session.player) return;
    await call(groups.removeMember, { groupId, playerId: session.player.id });
    if (location.pathname === addressOf(watched.group)) await navigate("/groups", { replace: true });
  }

  watched.watch(({ isLeader, members }) => {
    const mayLeave = !isLeader || members.filter((member) => member.isLeader).length > 1;
    const ending = members.some((member) => member.isManaged) ? "End the year" : "Delete the group";
    paint(actions, [mayLeave, ending], () => [
      isLeader && button("Rename", rename),
      mayLeave && button("Leave", leave),
      isLeader && button(ending, () => openEndDialog(watched), { look: "danger" }),
    ]);
  });
  return card("This group", actions);
}
