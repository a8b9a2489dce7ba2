// Signing up and in, and looking after an account.

import { accounts, call, identities, session } from "../api/api.js";
import { isHandedOver } from "../api/frame.js";
import { muteNotice, unlistedNotice } from "../moderation/notices.js";
import { navigate, redraw } from "../router.js";
import { isShutOut, site } from "../site.js";
import { socialCards } from "../social/account-cards.js";
import { isManaged } from "../social/managed.js";
import { card, note } from "../ui/card.js";
import { button, field, form, passwordField } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { saveData, showingBan } from "./banned.js";
import { page } from "./page.js";
import { providerCard, signUpCodeField } from "./provider.js";
import { openRecoveryDialog, recoveryCodeStatus, wantsCodeField, welcome } from "./recovery.js";

/** @import { Operation } from "../api/api.js" */

/** The screens that send a visitor here to sign in, and take them back afterwards. */
const RETURNS_TO = /^(groups|join-group\/[\w-]+)$/;

/** @type {import("../router.js").Screen} */
export function accountScreen(_, signal) {
  const player = session.player;
  if (isHandedOver) return insideAnotherSite(player, signal);
  if (isShutOut()) return membersOnly(player);
  const isMember = player !== null && !player.isGuest;
  const next = new URLSearchParams(location.search).get("next") ?? "";
  if (isMember && RETURNS_TO.test(next)) queueMicrotask(() => navigate(`/${next}`, { replace: true }));
  if (player && isManaged()) return managedAccount(player, signal);
  let subtitle = "You need no account to play. One keeps your results on every device.";
  if (player) subtitle = whoIsPlaying(player);

  const cards = [
    !isMember && providerCard(player),
    !isMember && signUpCard(player),
    !isMember && signInCard(player),
    player && card("Your name", nameForm(player)),
    ...(player ? socialCards() : []),
    isMember && providerCard(player),
    isMember && (player.username ? passwordCard(player) : addPasswordCard()),
    player && card("Recovery code", recoveryCodeStatus(player)),
    isMember && signOutCard(player),
    player && dataCard(),
    player && deleteCard(player),
  ];
  const notices = [muteNotice(signal), unlistedNotice()];
  return page({ title: "Account", subtitle, isWide: true }, notices, h("div", { class: "columns" }, cards));
}

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
function managedAccount(player, signal) {
  const about = card(
    "Your teacher looks after this account",
    h("p", {}, "Only your groups see your real name. To everyone else you are ", h("strong", {}, player.displayName), "."),
    note("You play with people in your groups, and are on no leaderboard. If you forget your password, ask your teacher."),
  );
  const cards = [about, signOutCard(player), ...socialCards(), passwordCard(player), dataCard()];
  return page({ title: "Account", subtitle: whoIsPlaying(player), isWide: true }, muteNotice(signal), h("div", { class: "columns" }, cards));
}

/** @param {Player} player */
function whoIsPlaying({ isGuest, username }) {
  if (isGuest) return "You are a guest: your results live in this browser.";
  return username ? `Signed in as ${username}.` : "You are signed in, and need no password.";
}

/**
 * The page around the frame signs players in and out, so this offers no way to do either.
 * @param {Player | null} player
 * @param {AbortSignal} signal
 */
function insideAnotherSite(player, signal) {
  const subtitle = player && !player.isGuest ? whoIsPlaying(player) : "Sign in on the page around these games.";
  if (!player || isShutOut()) return page({ title: "Account", subtitle });
  const cards = [card("Your name", nameForm(player)), ...socialCards(), dataCard(), deleteCard(player)];
  return page({ title: "Account", subtitle, isWide: true }, [muteNotice(signal), unlistedNotice()], h("div", { class: "columns" }, cards));
}

/** @param {Player | null} guest A guest from before the site became members-only. */
function membersOnly(guest) {
  const cards = [providerCard(guest), signInCard(guest), signUpCard(guest), guest && dataCard()];
  const heading = { title: site.name, subtitle: "This site is for members only.", isWide: true };
  return page(heading, h("div", { class: "columns" }, cards));
}

/**
 * @param {Player} player
 * @param {() => void} [onSaved]
 */
function nameForm(player, onSaved) {
  const props = {
    name: "displayName",
    value: player.displayName,
    required: true,
    autocomplete: "nickname",
    dir: "auto",
  };
  return form(
    field("Display name", props, "What other players see. Up to 32 characters."),
    "Save name",
    async ({ displayName }) => {
      await session.rename(displayName);
      toast("Your name is saved.");
      onSaved?.();
    },
  );
}

/** @param {Player} player */
export function openNameDialog(player) {
  return openDialog("Your name", (close) => nameForm(player, close));
}

/**
 * A newcomer was asked for no name, so their friends cannot tell who they are. Returns nothing for anyone but a guest.
 * @param {() => void} [onClose]
 */
export function guestNameButton(onClose = () => {}) {
  const rename = () => session.player && openNameDialog(session.player).addEventListener("close", onClose);
  return session.player?.isGuest && button("Change your name", rename, { look: "quiet small link" });
}

/** @type {(help?: string) => HTMLElement} */
const usernameField = (help) =>
  field("Username", { name: "username", required: true, autocomplete: "username", autocapitalize: "none" }, help);

/**
 * @param {Operation<Record<string, Session | boolean>>} operation
 * @param {string} success
 */
function changing(operation, success) {
  return async (/** @type {Record<string, unknown>} */ values) => {
    await showingBan(session.change(operation, values));
    toast(success);
    await redraw();
  };
}

/**
 * @param {string} submitLabel
 * @param {string} news
 */
function signUpForm(submitLabel, news) {
  const fields = [
    usernameField("3 to 24 letters, digits, dots, hyphens or underscores."),
    passwordField("Password", "password", "new"),
    site.needsSignUpCode && signUpCodeField(),
    wantsCodeField("Make a recovery code, in case I forget"),
  ];

  /** @param {Record<string, any>} values */
  async function signUp({ username, password, signUpCode, wantsCode }) {
    await session.signUp({ username, password, signUpCode });
    await welcome(news, { wantsCode, password });
  }
  return form(fields, submitLabel, signUp);
}

/** @param {Player | null} guest */
function signUpCard(guest) {
  const pitch = site.needsSignUpCode ? "You need the site's sign-up code." : "A name and a password are all it takes.";
  return card(
    "Create an account",
    note(guest ? "Your games and statistics come with you." : pitch),
    signUpForm("Sign up", "Your account is ready."),
  );
}

function addPasswordCard() {
  const why = "You need none. It is one more way in, and gives you a username that friends can invite.";
  return card("Add a password", note(why), signUpForm("Save", "You can sign in with that username and password."));
}

/** @param {Player | null} guest */
function signInCard(guest) {
  const fields = [usernameField(), passwordField("Password", "password", "current")];
  return card(
    "Have an account?",
    note(guest ? "After signing in, you can keep this guest's games." : "Welcome back."),
    form(fields, "Sign in", changing(accounts.signIn, "You are signed in."), ""),
    h("div", { class: "row" }, button("Forgot your password?", openRecoveryDialog, { look: "quiet small link" }), h("a", { href: "/class" }, "I have a slip from my teacher")),
  );
}

/** @param {Player} player */
function passwordCard({ username }) {
  const fields = [
    // Tells a password manager which entry to update.
    h("input", { hidden: true, autocomplete: "username", value: username }),
    passwordField("Current password", "currentPassword", "current"),
    passwordField("New password", "newPassword", "new"),
  ];
  const news = `Your password is changed. Other devices are signed out${isManaged() ? "" : ", and any recovery code is void"}.`;
  const change = changing(accounts.changePassword, news);
  const submit = (/** @type {Record<string, unknown>} */ { currentPassword, newPassword }) =>
    change({ currentPassword, newPassword });
  return card("Password", form(fields, "Change password", submit, ""));
}

/** @param {Player} player */
function signOutCard({ username }) {
  /** @param {{ everywhere: boolean }} variables */
  async function signOut(variables) {
    const hasWayBack = username || (await call(identities.waysIn))?.hasProvider;
    const risk = "This account has no password. Unless another site signs you in to it, you may not get back in.";
    if (hasWayBack || (await confirmed("Sign out?", risk, "Sign out"))) await changing(accounts.signOut, "You are signed out.")(variables);
  }
  return card(
    "Devices",
    note("Lost a device, or left one signed in? Sign out everywhere."),
    h(
      "div",
      { class: "row" },
      button("Sign out", () => signOut({ everywhere: false })),
      button("Sign out everywhere", () => signOut({ everywhere: true })),
    ),
  );
}

function dataCard() {
  return card(
    "Your data",
    note("All that this site holds about you, as a JSON file."),
    h("div", { class: "row" }, button("Download my data", () => saveData())),
  );
}

/** @param {Player} player */
function deleteCard({ username }) {
  const ask = () =>
    openDialog("Delete your account?", () => [
      h("p", {}, "Your statistics, rankings and messages are erased. This cannot be undone."),
      h("p", {}, "Open reports by you or about you, and the words that they quote, stay until a moderator closes them."),
      username && h("p", {}, "For 30 days nobody can take your username, not even you."),
      form(
        username && passwordField("Password", "password", "current"),
        "Delete for good",
        changing(accounts.deleteAccount, "Your account is deleted."),
        "danger",
      ),
    ]);
  return card(
    "Leave for good",
    note("Erases your statistics, rankings and messages."),
    h("div", { class: "row" }, button("Delete account", ask, { look: "danger" })),
  );
}
