import assert from "node:assert/strict";
import { test } from "node:test";

import { button, confirm, guess, host, press, see } from "./actions.js";
import { audit } from "./audit.js";
import { PHONE, useSite } from "./site.js";

const site = useSite(["--no-rate-limit"]);

test("a slow bot plays out as soon as the last person has finished, and shows its own time", async (t) => {
  const page = await site.visit(t, "/races");
  await host(page, "Mastermind");
  const call = await site.callerOf(page);
  const addBot = "mutation($id: ID!) { addBot(raceId: $id, strategy: MINIMAX, secondsPerGuess: 60) { id } }";
  await call(addBot, { id: page.url().split("/").pop() });
  await press(page, "Start the race");
  await confirm(page, "Give up");
  await button(page, "Rematch").waitFor();
  await see(page.getByRole("list", { name: "Standings" }), /[1-6]:00\.0/);
});

test("a newcomer is told what to do, and races a bot from the first screen", async (t) => {
  const page = await site.visit(t, "/", { viewport: PHONE });
  await see(page, "Pick 4 digits below");
  await see(page, "Play today's puzzle");
  await button(page, "Start a duel").waitFor();
  await guess(page, [0, 0, 1, 1]);
  assert.equal(await page.getByText("Pick 4 digits below").isVisible(), false);
  await press(page, "Race a bot");
  await page.getByLabel("Level").selectOption("Beginner");
  await button(page, "Start the race").dblclick();
  await see(page.getByRole("list", { name: "Standings" }), "(beginner)");
  assert.equal((await (await site.callerOf(page))("{ me { races { nodes { id } } } }")).me.races.nodes.length, 1);
});

test("a Boggle lobby on a phone seats a bot at the chosen level, which plays out every round", async (t) => {
  const page = await site.visit(t, "/races", { viewport: PHONE });
  await host(page, "Boggle");
  await press(page, "Add a bot");
  await page.getByLabel("Level").selectOption("Expert");
  await see(page.getByRole("dialog"), "hard to beat");
  await audit(page, "bot-level");
  await press(page.getByRole("dialog"), "Add");
  await see(page.getByRole("list", { name: "Players" }), "(expert)");
  await press(page, "Start the race");
  await confirm(page, "Give up");
  await button(page, "Rematch").waitFor();
  const bot = page.getByRole("list", { name: "Standings" }).getByRole("button", { name: /expert/ });
  await see(bot, /[1-9]\d+ points/);
  await bot.click();
  await see(page, "Watching");
  await audit(page, "bot-played-out");
});
