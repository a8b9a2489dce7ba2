// The fields that the forms of groups share.

import { row } from "../../ui/card.js";
import { button, field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";

/**
 * @param {string} label
 * @param {string} [value]
 * @param {string} [help]
 */
export function nameField(label, value, help) {
  return field(label, { name: "name", value, required: true, autocomplete: "off", dir: "auto" }, help);
}

/**
 * A list of pupils to tick.
 * @param {GroupMember[]} pupils
 * @param {boolean} areTicked At first.
 */
export function pupilTicks(pupils, areTicked) {
  const boxes = pupils.map(() => h("input", { type: "checkbox", checked: areTicked }));
  const lines = pupils.map(({ name, player }, i) => h("li", {}, h("label", {}, boxes[i], h("bdi", {}, name), " ", h("small", {}, player.username))));
  const tickAll = (/** @type {boolean} */ isTicked) => () => boxes.forEach((box) => (box.checked = isTicked));
  return {
    element: h(
      "div",
      { class: "stack" },
      row(button("Tick all", tickAll(true), { look: "small" }), button("Tick none", tickAll(false), { look: "small" })),
      h("ul", { class: "ticks short", "aria-label": "Pupils" }, lines),
    ),
    ticked: () => pupils.filter((_, i) => boxes[i].checked),

    /** @param {GroupMember} pupil */
    untick(pupil) {
      boxes[pupils.indexOf(pupil)].checked = false;
    },
  };
}
