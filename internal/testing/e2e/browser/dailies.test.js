// Dailies, the boards of periods and a player's page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startServer } from "../support/server.js";
import { button, choose, confirm, copied, crack, crackForTheBoard, follow, guess, press, see, seeHeading, seeTurns, tilesOn } from "./actions.js";
import { audit } from "./audit.js";
import { CLIPBOARD, PHONE, useSite } from "./site.js";

// The earliest zone, so that the last test can move the site on by a day.
const site = useSite(["--no-rate-limit", "--time-zone=Etc/GMT+12"]);

/** Has a function change the data of each reply to the query of a name. */
function alterReplies(page, operation, alter) {
  return page.route("**/graphql", async (route) => {
    if (route.request().postData().match(/query (\w+)/)?.[1] !== operation) return route.fallback();
    const json = await (await route.fetch()).json();
    alter(json.data);
    await route.fulfill({ json });
  });
}

const region = (page, name) => page.getByRole("region", { name });
const idOf = async (call) => (await call("{ me { id } }")).me.id;
const followPlayer = (call, id) => call("mutation($id: ID!) { follow(playerId: $id) { id } }", { id });
const resign = (call, game) => call("mutation($id: ID!) { resign(gameId: $id) { id } }", game);

test("the daily leads from the first screen to a result that is shared without spoilers", async (t) => {
  const rival = await site.guest("Rival");
  await resign(rival, (await rival("mutation { startDaily(kind: MASTERMIND) { id } }")).startDaily);

  const page = await site.visit(t, "/", { ...CLIPBOARD, viewport: PHONE });
  const banner = page.getByRole("link", { name: /^Daily #1 Play today's puzzle$/ });
  assert.ok((await banner.boundingBox()).y < PHONE.height / 2);
  await banner.click();
  await button(page, "Start").waitFor();
  await audit(page, "daily-offer");
  await press(page, "Start");
  await guess(page, [0, 0, 1, 1]);
  await followPlayer(await site.callerOf(page), await idOf(rival));

  // The attempt is not the game in progress on the solo screen, and a reload goes on with it.
  await follow(page, "Home");
  await see(page, "Go on with it");
  await seeTurns(page, 0);
  await page.getByRole("link", { name: /Daily #1/ }).click();
  await page.reload();
  await seeTurns(page, 1);
  assert.equal(await button(page, "Restart").count(), 0);
  // A win at the second guess would be compared with nobody.
  await guess(page, [0, 0, 1, 1]);
  await crack(page, site.server);

  await see(page, "You did better than 100% of the others.");
  await see(page, "2 players so far, of whom 1 solved it.");
  await region(page, "How you compare").getByRole("listitem").filter({ hasText: /Rival.*Not solved/ }).waitFor();
  await page.getByRole("row", { name: /like you/ }).waitFor();
  await page.getByRole("list", { name: "Analysis" }).waitFor();
  await page.locator(".figures div", { hasText: /^Streak1$/ }).waitFor();
  await audit(page, "daily-result");

  const text = await copied(page, "Share");
  assert.match(text, /^Mastermind #1 \d+\/\d+\n([🟩🟨⬜]{4}\n)*🟩🟩🟩🟩\nhttp:\S+\/daily\/mastermind\?date=[\d-]+&from=[\da-f-]+$/u);
  const friend = await site.visit(t, `${text.split("\n").at(-1)}).`);
  await press(friend, "Start");
  await confirm(friend, "Give up");
  await seeHeading(region(friend, "The two results"), /wins/);
  await follow(friend, "Home");
  await see(friend, "See your result");
});

test("without a clipboard, the text to share is shown selected", async (t) => {
  const page = await site.visit(t, "/daily/boggle");
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await press(page, "Start");
  const tiles = await tilesOn(page);
  await confirm(page, "Give up");
  await press(page, "Share");
  assert.match(await page.getByLabel("Text to copy").inputValue(), /^Boggle #1 0 points\n/);
  await see(page, /^Scored$/);
  await see(page, "1 player so far, of whom 0 scored.");

  const { me } = await (await site.callerOf(page))("{ me { games { nodes { id } } } }");
  const other = await site.visit(t, `/game/${me.games.nodes[0].id}`);
  await see(other, "0 points.");
  assert.notDeepEqual((await other.locator(".dice button").allTextContents()).map((text) => text.toUpperCase()), tiles);
});

test("leaderboards open on this week, and a player's page has their races", async (t) => {
  const page = await site.visit(t, "/");
  await crackForTheBoard(page, site.server);
  const me = await site.callerOf(page);
  const players = [me, await site.guest("Gold"), await site.guest("Silver")];
  let race;
  for (const call of players) race = (await call("mutation { quickRace(kind: MASTERMIND) { id } }")).quickRace;
  await page.goto(`/race/${race.id}`);
  await crack(page, site.server);
  for (const call of players.slice(1)) await call("mutation($id: ID!) { leaveRace(raceId: $id) { id } }", race);

  await follow(page, "Leaderboards");
  assert.ok(await page.getByRole("radio", { name: "This week" }).isChecked());
  await choose(page, "Fastest win");
  await page.locator(".ranking .mine").waitFor();
  await choose(page, "People I follow");
  await page.waitForFunction(() => document.querySelectorAll(".ranking tbody tr").length === 1);
  await audit(page, "weekly");
  await choose(page, "Around me");
  await press(page, "Earlier");
  await see(page, "You are not on this board.");
  await page.reload();
  await see(page, /^0 players, .*\d{4}$/);
  await choose(page, "Rating");
  await page.getByRole("link", { name: "Gold" }).click();

  await page.getByRole("img", { name: /Rating: 1,192 after 1 rated race/ }).waitFor();
  await region(page, "Head to head").locator("div", { hasText: /^You ahead1$/ }).waitFor();
  await audit(page, "profile");
  await region(page, "Recent races").getByRole("link", { name: "2nd of 3" }).click();
  await page.waitForURL(`/race/${race.id}`);
});

test("the archive offers an earlier day as practice, which starts no streak", async (t) => {
  const node = await startServer(["--no-rate-limit", "--time-zone=Pacific/Kiritimati"], site.server);
  const page = await site.visit(t, "/daily/minesweeper", { node });
  t.after(() => node.close());
  await page.getByRole("link", { name: "Archive" }).click();
  await page.getByRole("link", { name: /^#2,/ }).waitFor();
  await audit(page, "archive");
  await page.getByRole("link", { name: /^#1,/ }).click();
  await press(page, "Practise it");
  // The second half of a double click on that button lands on the board.
  await page.locator('td[aria-label$=": hidden"]').first().hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.reload();
  const resigned = page.waitForResponse((reply) => reply.request().postData()?.includes("mutation Resign"));
  await confirm(page, "Give up");
  const attempt = { ...(await (await resigned).json()).data.resign, isPractice: false };
  await button(page, "Practise again").waitFor();
  const { me } = await (await site.callerOf(page))("{ me { games { nodes { moveCount } } } }");
  assert.deepEqual(me.games.nodes, [{ moveCount: 0 }]);
  await page.reload();
  await page.locator(".figures div", { hasText: /^Played0$/ }).waitFor();

  // The server knows of the practice, so the archive shows it on any device.
  await page.evaluate(() => localStorage.removeItem("mastermind.copies"));
  await page.getByRole("link", { name: "Archive" }).click();
  await page.getByRole("listitem").filter({ hasText: /^#1,.*Practice: Not solved/ }).waitFor();
  await audit(page, "archive-practised");
  await page.getByRole("link", { name: /^#1,/ }).click();
  await press(page, "Practise again");
  await button(page, "Give up").waitFor();

  // The day was over before this site began, so the first game stands in for an attempt at it.
  await alterReplies(page, "Daily", ({ daily }) => daily && (daily.myGame = attempt));
  await page.reload();
  await confirm(page, "Give up");
  await button(page, "Practise again").waitFor();
  await page.reload();
  await button(page, "Share").waitFor();
  await press(page, "Practise it");
  await button(page, "Give up").waitFor();
  await page.goto("/daily/minesweeper?date=2000-01-01");
  await seeHeading(page, "There is no such daily");
});
