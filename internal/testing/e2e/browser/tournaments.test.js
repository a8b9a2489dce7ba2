// Tournaments: making and joining one, the phones that follow its rounds, and its projector.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { button, confirm, fillIn, guess, press, see, seeHeading, turnsOn } from "./actions.js";
import { audit } from "./audit.js";
import { alerts } from "./challenges.js";
import { newClass, newTeacher, signInWithSlip, visitAs } from "./groups.js";
import { OUTAGE, PHONE, useSite } from "./site.js";
import { CLASS_NAMES, PROJECTOR, createTournament, hardToSee, join, onRound, operationsOf, tryEachDigit } from "./tournaments.js";

const site = useSite(["--no-rate-limit", "--fair-play=off"]);
/** Longer than the shortest gap that the server takes for an outage. */
const DOWN_MS = 3500;
const ONE_DIGIT = { kind: "MASTERMIND", rules: { codeLength: 1, colors: 2 } };

async function enter(control) {
  await control.focus();
  await control.page().keyboard.press("Enter");
}

test("a host runs 30 players from the projector, and a phone follows by itself", async (t) => {
  const wall = await site.visit(t, "/races", { viewport: PROJECTOR });
  await enter(wall.getByRole("link", { name: "Tournaments" }));
  await enter(button(wall, "New tournament"));
  const dialog = wall.getByRole("dialog");
  const round = (number) => dialog.getByRole("group", { name: `Round ${number}` });
  await fillIn(dialog, { Name: "<b>Friday</b> cup" });
  await round(1).getByText(/^Rules:/).click();
  await fillIn(round(1), { "Code length": 1, Colours: 2 });
  for (const number of [4, 2]) await enter(button(round(number), "Remove this round"));
  await audit(wall, "new-tournament");
  await enter(button(dialog, "Create the tournament"));
  await enter(wall.getByRole("link", { name: "Open the projector" }));
  await wall.setViewportSize(PROJECTOR);
  const joinCode = await wall.locator(".how-to-join .join-code").textContent();
  const tournament = { id: wall.url().split("/").pop(), joinCode };
  await wall.waitForFunction(() => document.querySelector(".how-to-join img").naturalWidth > 0);
  await see(wall, "This address works on this computer only.");
  await enter(button(wall, "Start round 1"));
  await seeHeading(wall, "Start with no players?");
  await press(wall, "Cancel");

  const [first, ...rest] = CLASS_NAMES;
  const phone = await site.visit(t, "/t", { viewport: PHONE });
  await fillIn(phone, { "Tournament code": "ABC", "Your name": first });
  await phone.keyboard.press("Enter");
  await see(phone, "No tournament has that code.");
  await phone.keyboard.press("ControlOrMeta+a");
  await phone.keyboard.type(` ${joinCode.slice(0, 3)}-${joinCode.slice(3).toLowerCase()}\n`);
  await seeHeading(phone, `You are in, ${first}`);
  const others = await Promise.all(rest.map((name) => site.guest(name)));
  await Promise.all(others.map((call) => join(call, tournament)));
  await seeHeading(wall, "30 players");
  assert.deepEqual((await wall.locator(".arrivals li").allTextContents()).sort(), CLASS_NAMES.toSorted());
  assert.deepEqual(await wall.evaluate(hardToSee), []);
  await seeHeading(wall, "<b>Friday</b> cup");

  const [asked, askedByWall] = [operationsOf(phone), operationsOf(wall)];
  await enter(button(wall, "Start round 1"));
  await button(phone, "Give up").waitFor();
  await guess(phone, [0]);
  const secret = (await turnsOn(phone))[0].black === 1 ? 0 : 1;
  if (secret === 1) await guess(phone, [1]);
  await Promise.all(others.slice(0, 6).map(async (call) => tryEachDigit(call, await onRound(call, "playRound", tournament, 1))));
  await see(wall, "7 of 30 finished");
  assert.deepEqual(await wall.evaluate(hardToSee), []);
  assert.deepEqual(askedByWall.filter(Boolean), ["OpenRound"]);
  assert.equal(await wall.locator(".scene .entrant").count(), 0);

  // A question about the round goes when the round does.
  await press(wall, "End the round");
  await onRound(await site.callerOf(wall), "closeRound", tournament, 1);
  await wall.getByRole("dialog").waitFor({ state: "detached" });
  await wall.getByRole("img", { name: String(secret), exact: true }).waitFor();
  assert.equal(await wall.locator(".leaders li").count(), 5);
  assert.deepEqual(await wall.evaluate(hardToSee), []);
  await see(phone, "You are 1st of 30");
  assert.deepEqual(asked.filter((name) => name && name !== "Guess"), ["PlayRound", "MyStanding"]);
  await audit(phone, "tournament-place");

  await enter(button(wall, "Start round 2"));
  const late = await site.visit(t, `/t/${joinCode}`, { viewport: PHONE });
  await fillIn(late, { "Your name": "Late" });
  await late.keyboard.press("Enter");
  for (const page of [phone, late]) await page.getByLabel("Word", { exact: true }).waitFor();
  // The round's game is not taken for a solo game in progress.
  await late.goto("/play/boggle");
  await button(late, "Start").waitFor();
  await confirm(wall, "End the round");
  await wall.getByRole("list", { name: "The best common words" }).waitFor();
  assert.deepEqual(await wall.evaluate(hardToSee), []);
  assert.equal(await wall.locator(".leaders").count(), 0, "nothing gives the podium away");
  await enter(button(wall, "Show the podium"));
  for (const page of [wall, phone]) await page.locator('[data-step="1"]', { hasText: first }).waitFor();
  await audit(wall, "projector-podium");
});

test("a pupil joins from a notice or by a link, and the host can remove one", async (t) => {
  const leader = await newTeacher(site);
  const { id, pupils } = await newClass(leader, "7B", "Ada", "Ben");
  const ada = await site.visit(t, "/class", { viewport: PHONE });
  await signInWithSlip(ada, pupils[0]);

  const teacher = await visitAs(site, t, leader, `/group/${id}`);
  await press(teacher, "New tournament");
  await fillIn(teacher.getByRole("dialog"), { Name: "Class cup" });
  await press(teacher, "Create the tournament");
  await see(teacher, "For the members of 7B.");
  await ada.getByRole("region", { name: "Tournaments" }).getByRole("link", { name: "Class cup" }).waitFor();
  await alerts(ada).getByRole("link", { name: "Take part" }).click();
  await seeHeading(ada, "You are in, Ada");

  // Ben has played as a guest on this phone.
  const ben = await site.visit(t, "/", { viewport: PHONE });
  await guess(ben, [0, 0, 1, 1]);
  await ben.goto(await teacher.getByLabel("Link to join").inputValue());
  await fillIn(ben, { Username: pupils[1].username, Password: pupils[1].password });
  await ben.keyboard.press("Enter");
  await seeHeading(ben, "You are in, Ben");
  await see(ben, "2 players have joined.");
  await press(teacher, "Players");
  await press(teacher, "Remove Ben");
  await press(teacher, "Remove");
  await see(ben, "You are no longer in this tournament.");
  await ben.reload();
  await see(ben, "You are no longer in this tournament.");
  assert.equal(await button(ben, "Join").count(), 0);

  const stranger = await site.visit(t, teacher.url().replace("/tournament/", "/projector/"));
  await seeHeading(stranger, "There is no such tournament");
  await stranger.getByRole("link", { name: "Sign in with a slip" }).waitFor();
});

test("a round opens by the clock, and the host opens it again after an outage", async (t) => {
  const host = await site.visit(t, "/tournaments", { expectedErrors: OUTAGE });
  await fillIn(host, { "Tournament code": "-", "Your name": "Host" });
  await press(host, "Join");
  await see(host, "No tournament has that code.");
  const rounds = [{ kind: "SIMON", rules: { pressLimitMs: 8000 } }, ONE_DIGIT];
  const tournament = await createTournament(await site.callerOf(host), { rounds, startsAt: new Date(Date.now() + 4000) });
  await host.goto(`/tournament/${tournament.id}`);
  await seeHeading(host, "Friday cup");
  // As from another tab.
  await join(await site.callerOf(host), tournament);
  await button(host, "Give up").waitFor();

  await site.server.stop();
  await sleep(DOWN_MS);
  await site.server.start();
  await host.locator(".outcome", { hasText: "Interrupted" }).waitFor();
  await confirm(host, "End the round");
  await seeHeading(host, "Round 1 was interrupted");
  await audit(host, "round-interrupted");
  await press(host, "Open round 1 again");
  await button(host, "Give up").waitFor();
  await confirm(host, "End the tournament");
  await seeHeading(host, "The tournament is over");
});
