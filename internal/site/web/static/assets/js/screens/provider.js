// Signing in with the site's provider, and linking it to an account.

import { call, client, hasCode, identities, isBan } from "../api/api.js";
import { isFramed } from "../api/frame.js";
import { deadEnd, redraw } from "../router.js";
import { site } from "../site.js";
import { card, note } from "../ui/card.js";
import { button, field, form, passwordField } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { explain, loading, toast } from "../ui/notices.js";
import { panel } from "../ui/panel.js";
import { openBanDialog } from "./banned.js";

/** @import { View } from "../router.js" */

/** @type {(() => View) | null} What stands in for the screen that the provider sent the player back to. */
let step = null;
const returnPath = location.pathname;

const providerName = () => site.signInProvider?.name ?? "the provider";

/** Shows the rest of a sign-in, if the page was opened by a return from the provider. */
export function finishSignIn() {
  if (!client.provider.isReturn) return;
  step = () => ({ title: "Signing in", content: loading() });
  client.provider.finish().then(succeed, fail);
}

export function signInStep() {
  if (location.pathname !== returnPath) step = null;
  return step?.() ?? null;
}

/** @param {typeof step} next */
function goOn(next) {
  step = next;
  return redraw();
}

/** @param {string | null} outcome */
function succeed(outcome) {
  toast(outcome === "linked" ? `You can sign in to this account with ${providerName()}.` : "You are signed in.");
  return goOn(null);
}

/** @param {unknown} error */
async function fail(error) {
  const wanted = hasCode(error, "FORBIDDEN", "INVALID_CREDENTIALS") && error.field;
  if (wanted === "signUpCode") {
    await goOn(() => question("Join this site", "The first time, you also need the site's sign-up code.", signUpCodeField(), "Join"));
  } else if (wanted === "password") {
    const why = "Give this site's password for your account, to show that it is yours.";
    await goOn(() => question(`Link ${providerName()}`, why, passwordField("Password", "password", "current"), "Link"));
  } else {
    const reason = explain(error);
    await goOn(() => deadEnd(`That did not work with ${providerName()}`, reason, button("Go back", () => goOn(null), { look: "primary" })));
    if (isBan(error)) openBanDialog(error);
  }
}

/**
 * @param {string} title
 * @param {string} why
 * @param {HTMLElement} input
 * @param {string} submitLabel
 * @returns {View}
 */
function question(title, why, input, submitLabel) {
  const answer = form(input, submitLabel, (answers) => client.provider.finish(answers).then(succeed));
  const cancel = h("div", { class: "row" }, button("Cancel", () => goOn(null), { look: "quiet" }));
  return { title, content: h("div", { class: "card narrow" }, h("h1", {}, title), note(why), answer, cancel) };
}

export function signUpCodeField() {
  return field("Sign-up code", { name: "signUpCode", required: true, autocomplete: "off" }, "Ask whoever runs this site.");
}

/**
 * The account screen's card for the provider. A frame has none, since providers refuse to be shown in one.
 * @param {Player | null} player
 */
export function providerCard(player) {
  if (!site.signInProvider || isFramed) return null;
  const name = providerName();
  if (player && !player.isGuest) {
    return card(name, panel(() => call(identities.waysIn), (account) => account && linkStatus(name, account)));
  }
  return card(
    name,
    note(`${player ? "You can keep this guest's games. " : ""}This site keeps neither your real name nor your address.`),
    h("div", { class: "row" }, button(`Sign in with ${name}`, () => client.provider.begin(), { look: "primary" })),
  );
}

/**
 * @param {string} name
 * @param {{ hasPassword: boolean, hasProvider: boolean }} account
 */
function linkStatus(name, { hasPassword, hasProvider }) {
  if (!hasProvider) {
    return [
      h("p", {}, `${name} does not sign you in to this account.`),
      !hasPassword && note("It has no password either. Link it or add a password, so that you can get back in."),
      h("div", { class: "row" }, button(`Link ${name}`, () => client.provider.begin({ link: true }))),
    ];
  }
  /** @param {Record<string, any>} values */
  async function unlink({ password }) {
    await call(identities.unlinkProvider, { password });
    toast(`${name} is unlinked.`);
    await redraw();
  }
  const ask = () => openDialog(`Unlink ${name}?`, () => form(passwordField("Password", "password", "current"), "Unlink", unlink));
  return [
    h("p", {}, `You can sign in with ${name}.`),
    hasPassword ? h("div", { class: "row" }, button(`Unlink ${name}`, ask)) : note("To unlink it, first add a password."),
  ];
}
