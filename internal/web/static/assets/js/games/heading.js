// The top of a screen that holds a game, with the way to its rules.

import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Kind } from "./catalog.js" */

/**
 * @param {Kind} kind
 * @param {Child} subtitle
 * @param {string} [title]
 */
export function gameHeading(kind, subtitle, title = kind.name) {
  return h(
    "div",
    { class: "game-heading" },
    kind.emblem(),
    h("div", {}, h("h1", {}, title), h("p", { class: "muted" }, subtitle)),
    button("How to play", () => openRules(kind), { icon: "help", look: "quiet", isIconOnly: true }),
  );
}

/** @param {Kind} kind */
function openRules({ name, howToPlay, controls }) {
  const items = (/** @type {string[]} */ lines) => lines.map((line) => h("li", {}, line));
  openDialog(`How to play ${name}`, () => [
    h("ol", { class: "steps" }, items(howToPlay)),
    h("h3", {}, "Controls"),
    h("ul", { class: "points" }, items(controls)),
  ]);
}
