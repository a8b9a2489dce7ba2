// Asks a pupil whose account was released to replace the password that their teacher has seen.

import { h, paint } from "../ui/dom.js";
import { onAccount } from "./live-account.js";

/** It shows on every screen until the password is changed. */
export function slipNotice() {
  const place = h("div", { class: "sanction site-wide", role: "status" });
  onAccount((account) => {
    const isDue = Boolean(account?.shouldChangePassword);
    paint(place, isDue, () => isDue && h("p", {},
      "This account is now yours alone, but others have seen the password on your slip. ", h("a", { href: "/account" }, "Choose a new password"), "."));
  });
  return place;
}
