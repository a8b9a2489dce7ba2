// A titled card, and the plain lines that fill one.

import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @type {(title: string, ...content: Child[]) => HTMLElement} It can take the focus when a control within it has gone. */
export const card = (title, ...content) => h("section", { class: "card", "aria-label": title, tabindex: -1 }, h("h2", {}, title), ...content);

/** @type {(...content: Child[]) => HTMLElement} */
export const note = (...content) => h("p", { class: "muted" }, ...content);

/** @type {(...content: Child[]) => HTMLElement} */
export const row = (...content) => h("div", { class: "row" }, ...content);
