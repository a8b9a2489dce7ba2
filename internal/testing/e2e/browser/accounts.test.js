import assert from "node:assert/strict";
import { test } from "node:test";

import { startServer } from "../support/server.js";
import { waitFor } from "../support/wait.js";
import { NO_REPEATS, answerDialog, fillIn, guess, press, see, seeHeading, seeTurns, startCustom } from "./actions.js";
import { sessionOf, useSite } from "./site.js";

// Tokens expire several times in each of these tests.
const site = useSite(["--no-rate-limit", "--access-token-ttl=4s"]);

const playerOf = async (page) => (await sessionOf(page))?.account.player;

async function submit(page, card, values, label) {
  const region = page.getByRole("region", { name: card });
  await fillIn(region, values);
  await press(region, label);
}

const signUp = (page, values) => submit(page, "Create an account", values, "Sign up");
const signIn = (page, values) => submit(page, "Have an account?", values, "Sign in");

test("two tabs share a game and refresh its tokens unseen", async (t) => {
  const first = await site.visit(t, "/");
  await startCustom(first, NO_REPEATS);
  await guess(first, [0, 0, 0, 0]);
  const { id } = await playerOf(first);
  const second = await first.context().newPage();
  await second.goto("/");
  await seeTurns(second, 1);

  const seen = new Set();
  await waitFor("two refreshes", async () => seen.add((await sessionOf(first)).refreshToken).size > 2);
  await guess(second, [1, 1, 1, 1]);
  await seeTurns(first, 2);
  await guess(first, [2, 2, 2, 2]);
  await seeTurns(second, 3);
  assert.equal((await playerOf(second)).id, id);
});

test("a copy of the account that comes late undoes neither a sign-up nor a new name", async (t) => {
  // Here a token lasts, so that no refresh brings a copy of its own.
  const node = await startServer(["--no-rate-limit"], site.server);
  const page = await site.visit(t, "/", { node });
  t.after(() => node.close());
  await startCustom(page, NO_REPEATS);
  await guess(page, [0, 0, 0, 0]);
  const held = [];
  await page.routeWebSocket(/graphql/, (socket) => {
    socket.connectToServer().onMessage((text) => {
      const name = JSON.parse(text).payload?.data?.accountUpdated?.player.displayName;
      if (name) held.push({ name, deliver: (newName) => socket.send(text.replace(name, newName ?? name)) });
      else socket.send(text);
    });
  });
  await page.goto("/account");
  await waitFor("the guest's account", () => held.length > 0);
  await signUp(page, { Username: "late", Password: "first password", "Make a recovery code, in case I forget": false });
  await see(page, "Signed in as late.");
  await submit(page, "Your name", { "Display name": "Second" }, "Save name");
  await waitFor("the new name", async () => held.at(-1).name === "Second" && (await playerOf(page)).displayName === "Second");

  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    window.storedNames = new Set(["Second"]);
    Storage.prototype.setItem = function (key, value) {
      if (key === "mastermind.session") window.storedNames.add(JSON.parse(value).account.player.displayName);
      setItem.call(this, key, value);
    };
  });
  // The last copy is marked, to tell when the page has had them all.
  for (const { deliver } of held.slice(0, -1)) deliver();
  held.at(-1).deliver("Last");
  await page.getByRole("link", { name: "Account: Last" }).waitFor();
  assert.deepEqual(await page.evaluate(() => [...window.storedNames]), ["Second", "Last"]);
});

test("a guest signs up, moves to another device, changes name and password, and deletes the account", async (t) => {
  const laptop = await site.visit(t, "/");
  await startCustom(laptop, NO_REPEATS);
  await guess(laptop, [0, 0, 0, 0]);
  await laptop.getByRole("link", { name: /^Account/ }).click();
  await signUp(laptop, { Username: "grace", Password: "short" });
  await laptop.locator("[name=password][aria-invalid=true]:focus").waitFor();
  await signUp(laptop, { Username: "grace", Password: "first password" });
  await press(laptop, "I have kept it");
  await see(laptop, "Signed in as grace.");
  await submit(laptop, "Your name", { "Display name": "Grace H" }, "Save name");
  await laptop.getByRole("link", { name: "Account: Grace H" }).waitFor();

  const phone = await site.visit(t, "/account");
  await signIn(phone, { Username: "grace", Password: "a wrong password" });
  await phone.locator("[role=alert]:not(:empty)").waitFor();
  await signIn(phone, { Username: "GRACE", Password: "first password" });
  await see(phone, "Signed in as grace.");
  await phone.getByRole("link", { name: "Mastermind" }).click();
  await seeTurns(phone, 1);

  const passwords = { "Current password": "first password", "New password": "second password" };
  await submit(laptop, "Password", passwords, "Change password");
  await see(laptop, "Your password is changed");
  await waitFor("the phone to be signed out", async () => !(await playerOf(phone)));
  await seeTurns(phone, 0);

  await press(laptop, "Sign out");
  await signIn(laptop, { Username: "grace", Password: "second password" });
  await press(laptop, "Delete account");
  await answerDialog(laptop, { Password: "second password" }, "Delete for good");
  await seeHeading(laptop, "Create an account");
  assert.equal(await sessionOf(laptop), null);
  assert.deepEqual(await site.server.call('{ playerByUsername(username: "grace") { id } }'), {
    playerByUsername: null,
  });
});

test("signing out in one tab signs out the other", async (t) => {
  const first = await site.visit(t, "/account");
  await signUp(first, { Username: "alan", Password: "any password" });
  await see(first, "Signed in as alan.");
  const second = await first.context().newPage();
  await second.goto("/account");
  await press(second, "Sign out everywhere");
  await seeHeading(first, "Create an account");
});
