// Slips with pupils' usernames and passwords, to print and cut out.

import { deadEnd, navigate } from "../../router.js";
import { linkTo, onlyHereWarning } from "../../site.js";
import { note, row } from "../../ui/card.js";
import { button } from "../../ui/controls.js";
import { copy } from "../../ui/copy.js";
import { confirmed } from "../../ui/dialog.js";
import { h, paint } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { page } from "../page.js";
import { addressOf } from "./read.js";
import { dropSlips, finishAccounts, hasUnfinishedAccounts, keptSlips, markPrinted, slipEvents } from "./slip-store.js";

/** @import { Slip } from "./slip-store.js" */

/** @type {import("../../router.js").Screen} */
export async function slipsScreen(_, signal) {
  await finishAccounts();
  const slips = keptSlips();
  const group = slips.at(-1)?.group;
  if (!group) {
    const reason = "A password is shown once, in the tab that made it. For new slips, choose “New passwords” on the group's page.";
    return deadEnd("No slips are waiting", reason, h("a", { class: "button primary", href: "/groups" }, "Groups"));
  }
  addEventListener("afterprint", markPrinted, { signal });
  // The style sheet then prints nothing but the slips.
  document.body.toggleAttribute("data-slips", !signal.aborted);
  signal.addEventListener("abort", () => document.body.removeAttribute("data-slips"));

  const done = async () => {
    const consequence = "The passwords cannot be shown again. You can give any pupil a new one.";
    if (!(await confirmed("Have you printed or copied the slips?", consequence, "Yes, forget them"))) return;
    dropSlips(slips.map(({ playerId }) => playerId));
    await navigate(addressOf(group), { replace: true });
  };
  // The name comes last and after a label, so that a spreadsheet cannot take it for a formula.
  const text = slips.map(({ name, username, password }) => `Username: ${username}  Password: ${password}  Name: ${name}`).join("\n");

  return page(
    { title: count(slips.length, "slip"), subtitle: "Print them and cut them out. They stay in this tab until you choose Done, close it or sign out.", isWide: true },
    row(
      button("Print", () => print(), { look: "primary" }),
      button("Copy as text", () => copy(text, "The slips are copied."), { icon: "copy" }),
      button("Done", done, { icon: "check" }),
    ),
    onlyHereWarning("problem"),
    h("ul", { class: "slips", "aria-label": "Slips" }, slips.map(slip)),
  );
}

/** @param {Slip} slip */
function slip({ name, group, username, password }) {
  const part = (/** @type {string} */ label, /** @type {string} */ value) => [h("dt", {}, label), h("dd", {}, value)];
  return h(
    "li",
    { class: "slip" },
    h("h2", {}, h("bdi", {}, name)),
    note(h("bdi", {}, group.name)),
    h("dl", {}, part("Go to", linkTo("/class").replace(/^https:\/\//, "")), part("Username", username), part("Password", password)),
  );
}

/**
 * Leads back to slips that the leader has left.
 * @param {AbortSignal} signal
 */
export function slipsNotice(signal) {
  const place = h("div", { class: "card slips-notice" });
  function draw() {
    const { length } = keptSlips();
    const text = hasUnfinishedAccounts() ? "The slips of new accounts have yet to arrive." : length > 0 && `${count(length, "slip is", "slips are")} still in this tab.`;
    place.hidden = !text;
    paint(place, text, () => [h("p", { class: "grow" }, text), h("a", { class: "button primary small", href: "/slips" }, "See the slips")]);
  }
  slipEvents.addEventListener("change", draw, { signal });
  draw();
  return place;
}
