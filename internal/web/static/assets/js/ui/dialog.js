// Modal dialogs. The browser's own element traps the focus and gives it back.

import { button, uniqueId } from "./controls.js";
import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} title
 * @param {(close: () => void) => Child} content
 */
export function openDialog(title, content) {
  const id = uniqueId();
  const dialog = h("dialog", { "aria-labelledby": id });
  const close = () => dialog.close();
  const closer = button("Close", close, { icon: "close", look: "quiet close", isIconOnly: true });
  dialog.append(h("div", { class: "dialog-body" }, h("h2", { id }, title), content(close), closer));

  dialog.addEventListener("close", () => dialog.remove());
  // The body covers the dialog, so only the backdrop is left to be the target.
  dialog.addEventListener("mousedown", (event) => event.target === dialog && close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} title
 * @param {string} consequence
 * @param {string} yes The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function confirmed(title, consequence, yes) {
  return new Promise((resolve) => {
    const dialog = openDialog(title, (close) => {
      const agree = () => {
        resolve(true);
        close();
      };
      const answers = [button("Cancel", close), button(yes, agree, { look: "primary" })];
      return [h("p", {}, consequence), h("div", { class: "row end" }, answers)];
    });
    dialog.addEventListener("close", () => resolve(false));
  });
}
