import { kindOf } from "../games/catalog.js";
import { h } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */

/**
 * One row of a list of challenges, duels or homework.
 * @param {{ kind: GameKind, href: string, title: string, detail: Child, end?: Child }} parts The title may be a player's text.
 */
export function line({ kind, href, title, detail, end }) {
  return h(
    "li",
    { class: "challenge-line", "data-kind": kind },
    kindOf({ kind }).emblem(),
    h("div", { class: "grow" }, h("a", { href }, h("bdi", {}, title)), h("p", { class: "muted" }, detail)),
    end,
  );
}
