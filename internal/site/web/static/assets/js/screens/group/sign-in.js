// Where a slip sends a pupil. It always shows the form, since the last pupil at this device may not have signed out.

import { call, groups, session } from "../../api/api.js";
import { isHandedOver } from "../../api/frame.js";
import { navigate } from "../../router.js";
import { endWithBrowser, noteManaged } from "../../social/managed.js";
import { note } from "../../ui/card.js";
import { field, form } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { accountScreen } from "../account.js";
import { showingBan } from "../banned.js";
import { page } from "../page.js";
import { addressOf } from "./read.js";

/** Whether a pupil's sign-in is between its two calls. The new session draws the screen again meanwhile. */
let isArriving = false;

/** @type {import("../../router.js").Screen} */
export function slipSignInScreen(_, signal) {
  if (isHandedOver) return accountScreen("", signal);
  if (isArriving) return page({ title: "Signing in…", subtitle: "" });

  // The password is plain text, so that a child can check it against the slip, and no browser offers it to the next one.
  const typed = { required: true, autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
  const fields = [
    field("Username", { ...typed, name: "username" }),
    field("Password", { ...typed, name: "password" }, "Capitals and hyphens do not matter."),
    field("Other people use this device", { name: "isShared", type: "checkbox", checked: true }, "Closing the browser then signs you out."),
  ];
  return page(
    { title: "Sign in with your slip", subtitle: "Lost it? Your teacher can make a new one." },
    h("div", { class: "card slip-sign-in" }, form(fields, "Sign in", signIn), note("No slip? ", h("a", { href: "/account" }, "Use your own account"), ".")),
  );
}

/** @param {Record<string, any>} values */
async function signIn({ username, password, isShared }) {
  isArriving = true;
  let home = "/groups";
  try {
    await showingBan(session.signIn({ username: username.replace(/\s/g, ""), password }));
    endWithBrowser(isShared);
    // They are signed in even if this fails, and the Groups screen then says what is wrong.
    const account = await call(groups.myGroups).catch(() => null);
    if (account) noteManaged(account);
    if (account?.groups.length === 1) home = addressOf(account.groups[0]);
  } finally {
    isArriving = false;
  }
  if (location.pathname === "/class") await navigate(home, { replace: true });
}
