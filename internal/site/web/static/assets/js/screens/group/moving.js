// Moving pupils to another group, and ending the year.

import { call, groups } from "../../api/api.js";
import { retryKeys } from "../../api/retry-key.js";
import { navigate } from "../../router.js";
import { note, row } from "../../ui/card.js";
import { field, form, formProblem, labelled, select } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { screenSignal } from "../../ui/life.js";
import { toast } from "../../ui/notices.js";
import { spreadsheetButton } from "../homework/card.js";
import { nameField, pupilTicks } from "./fields.js";
import { addressOf, readOwnGroups } from "./read.js";
import { dropSlips } from "./slip-store.js";

/** @import { WatchedGroup } from "./group.js" */

const NEW_GROUP = "new";
/** The most that a list in an argument holds. */
const MOST_IDS = 200;

/**
 * Asks what becomes of accounts that would be in no group. It has no default, since neither answer can be undone.
 * @param {string} label
 * @param {[string, string][]} [others] Options to put first.
 */
export function fateField(label, others = []) {
  const fate = select([["", "Choose…"], ...others, ["RELEASE", "Keep, as an ordinary account"], ["ERASE", "Erase, with all its games"]], { name: "fate", required: true });
  return labelled(label, fate, "An ordinary account can chat with and play anyone. An account that is also in another group just stays there.");
}

/**
 * The part of a form that says where pupils go: to another of the leader's groups, or to a new one.
 * @param {Group} from
 */
async function destinationField(from) {
  const others = (await readOwnGroups()).filter(({ id, isLeader }) => isLeader && id !== from.id);
  const choices = others.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
  const target = select([[NEW_GROUP, "A new group"], ...choices], { name: "toGroupId", onchange: showName });
  const name = h("fieldset", {}, nameField("The new group's name"));
  const keyFor = retryKeys();

  function showName() {
    name.hidden = name.disabled = target.value !== NEW_GROUP;
  }
  return {
    element: h("fieldset", { class: "stack" }, labelled("Move them to", target), name),

    /**
     * Returns the chosen group, which it makes if it is new.
     * @param {Record<string, any>} values The form's.
     */
    async group({ toGroupId, name }) {
      return others.find(({ id }) => id === toGroupId) ?? call(groups.createGroup, { name, clientId: keyFor(name) });
    },
  };
}

/** @param {WatchedGroup} watched */
export async function openMoveDialog({ group }) {
  const screen = screenSignal();
  const destination = await destinationField(group);
  const pupils = pupilTicks(group.members.filter(({ isManaged }) => isManaged), true);
  const stay = field("Keep them in this group too", { name: "isInBoth", type: "checkbox" }, "Otherwise their results leave its tables and its spreadsheet.");

  /** @param {Record<string, any>} values */
  async function move(values) {
    const ids = pupils.ticked().map(({ player }) => player.id);
    if (ids.length === 0) throw formProblem("Tick the pupils to move.");
    const to = await destination.group(values);
    if (values.isInBoth) {
      for (const playerId of ids) await call(groups.addMember, { groupId: to.id, playerId });
    } else {
      for (let i = 0; i < ids.length; i += MOST_IDS) {
        await call(groups.moveMembers, { fromGroupId: group.id, toGroupId: to.id, playerIds: ids.slice(i, i + MOST_IDS) });
      }
    }
    toast(`${count(ids.length, "pupil is", "pupils are")} now in ${to.name}.`);
    if (!screen.aborted) await navigate(addressOf(to));
  }
  if (screen.aborted) return;
  openDialog("Move pupils", () => [note("They keep their usernames, passwords and games."), form([destination.element, pupils.element, stay], "Move", move)]);
}

/** @param {WatchedGroup} watched */
export async function openEndDialog(watched) {
  const screen = screenSignal();
  const [destination] = await Promise.all([destinationField(watched.group), watched.refresh()]);
  const { group } = watched;
  const pupils = group.members.filter(({ isManaged }) => isManaged);
  const fate = fateField(pupils.length === 1 ? "The pupil's account" : `Each of the ${pupils.length} pupils' accounts`, [["MOVE", "Move up to another group"]]);
  const showDestination = () => (destination.element.hidden = destination.element.disabled = fate.querySelector("select")?.value !== "MOVE");
  fate.addEventListener("change", showDestination);
  showDestination();

  /** @param {Record<string, any>} values */
  async function end(values) {
    const to = values.fate === "MOVE" ? await destination.group(values) : null;
    if (to) await call(groups.moveMembers, { fromGroupId: group.id, toGroupId: to.id });
    await call(groups.deleteGroup, { groupId: group.id, fate: to ? null : values.fate });
    if (values.fate === "ERASE") dropSlips(pupils.map(({ player }) => player.id));
    toast(`${group.name} has ended.`);
    // The screen may have been drawn again by now, since its group has gone.
    if (location.pathname === addressOf(group)) await navigate(to ? addressOf(to) : "/groups", { replace: true });
  }
  if (screen.aborted) return;
  openDialog(pupils.length > 0 ? "End the year?" : "Delete this group?", () => [
    h("p", {}, "This deletes ", h("strong", {}, h("bdi", {}, group.name)), " with its homework, tournaments and results. It cannot be undone."),
    row(spreadsheetButton(group)),
    form(pupils.length > 0 && [fate, destination.element], "Delete the group", end, "danger"),
  ]);
}
