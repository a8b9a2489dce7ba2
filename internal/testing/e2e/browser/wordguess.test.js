// The example examples/wordguess, built outside the checkout and played on its own page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { root, temporaryFolder, useProgram } from "../support/binary.js";
import { button, press, see, seeHeading } from "./actions.js";
import { audit } from "./audit.js";
import { PHONE, useSite } from "./site.js";

const copy = temporaryFolder();
execFileSync(join(root, "scripts/copy-wordguess"), [copy]);
useProgram(".", copy);
const site = useSite(["--no-rate-limit"]);

const answers = readFileSync(join(copy, "words/answers.txt"), "utf8").trim().split("\n");
/** These are allowed as guesses, but are never the answer. */
const WRONG = ["tares", "lions", "ducks", "bumps", "wings", "hives"];
const MARKED = "#board .row:has(.right, .elsewhere, .absent)";

async function guess(page, word, enter = (text) => page.keyboard.type(`${text}\n`)) {
  const played = await page.locator(MARKED).count();
  await enter(word);
  await page.locator(MARKED).nth(played).waitFor();
}

/** Keeps the words whose letters fit the latest row. It ignores repeated letters, so it may keep too many. */
async function narrow(page, words, tried) {
  const marks = await page.locator(MARKED).last().locator("span").evaluateAll((tiles) => tiles.map((tile) => tile.className));
  const fits = (word, mark, place) => {
    const letter = tried[place];
    if ((mark === "right") !== (word[place] === letter)) return false;
    return mark !== "absent" ? word.includes(letter) : !word.includes(letter) || tried.split(letter).length > 2;
  };
  return words.filter((word) => marks.every((mark, place) => fits(word, mark, place)));
}

test("a visitor plays alone on a phone, is told of a word that is none, and reloads", async (t) => {
  const page = await site.visit(t, "/games/wordguess", { viewport: PHONE, hasTouch: true });
  const tap = async (word) => {
    for (const key of [...word, "Enter"]) await button(page, key).tap();
  };
  await guess(page, WRONG[0], tap);
  assert.ok((await button(page, "Enter").boundingBox()).y + 40 <= PHONE.height, "the keyboard is on the screen");
  await page.reload();
  await page.locator(MARKED).waitFor();
  await page.keyboard.type("zzzzz\n");
  await see(page, "That is not a five-letter word in the list.");
  for (let i = 0; i < 5; i++) await page.keyboard.press("Backspace");
  for (const word of WRONG.slice(1)) await guess(page, word);
  await see(page, /^The word was [A-Z]{5}\.$/);
  await audit(page, "wordguess-solo");

  // The word is known now, so a copy of the puzzle can be won.
  const answer = (await page.getByRole("status").textContent()).slice(-6, -1).toLowerCase();
  const friend = await site.visit(t, `/challenge/wordguess${new URL(page.url()).search}`);
  await press(friend, "Start");
  await friend.waitForURL(/\/games\/wordguess\/\?game=/);
  await friend.waitForLoadState("networkidle");
  await guess(friend, answer);
  await see(friend, "Solved in 1!");
});

test("keys that are typed before an answer comes are kept, and Enter twice sends one guess", async (t) => {
  const page = await site.visit(t, "/games/wordguess/", { roundTripMs: 0 });
  await site.networkOf(page).stalled(() => page.keyboard.type("tares\n\nlions\nzzzzz\n"));
  await see(page, "That is not a five-letter word in the list.");
  assert.deepEqual(await page.locator("#board .row").allTextContents(), ["tares", "lions", "zzzzz", "", "", ""]);

  // An update leaves the refusal on the page.
  const move = 'mutation($id: ID!) { playMove(gameId: $id, move: { word: "ducks" }, moveNumber: 3) { id } }';
  await (await site.callerOf(page))(move, { id: new URL(page.url()).searchParams.get("game") });
  await page.locator(MARKED).nth(2).waitFor();
  assert.equal(await page.getByRole("status").textContent(), "That is not a five-letter word in the list.");
});

test("a finished game becomes a challenge, which is played on the game's own page", async (t) => {
  const ada = await site.visit(t, "/games/wordguess/");
  for (const word of WRONG) await guess(ada, word);
  const answer = (await ada.getByRole("status").textContent()).slice(-6, -1).toLowerCase();
  await ada.goto(`/game/${new URL(ada.url()).searchParams.get("game")}`);
  await press(ada, "Challenge a friend");
  await press(ada, "Create the link");

  const friend = await site.visit(t, await ada.getByLabel("Challenge link").inputValue());
  await press(friend, "Start");
  const back = friend.getByRole("link", { name: "See the challenge" });
  await back.waitFor();
  await guess(friend, answer);
  await back.click();
  await see(friend, "You are 1st of 2.");
  await see(ada, "You are 2nd of 2.");
});

test("rivals race with a bot, and see colours and no letters", async (t) => {
  const ada = await site.visit(t, "/games/wordguess/", { viewport: PHONE });
  await press(ada, "Race a friend or a bot");
  const bob = await site.visit(t, await ada.getByLabel("Invite link").inputValue());
  const heard = [];
  bob.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => heard.push(payload)));
  await press(bob, "Join the race");
  await bob.getByRole("list", { name: "Players" }).waitFor();
  await press(ada, "Add a bot");
  await press(ada.getByRole("dialog"), "Add");
  await ada.getByRole("dialog").waitFor({ state: "detached" });
  await press(ada, "Start the race");
  for (const page of [ada, bob]) {
    await see(page, "Get ready");
    assert.equal(await page.locator("#rivals li").nth(1).waitFor().then(() => page.locator("#rivals li").count()), 2);
  }
  await see(ada, "Green is in place.");

  await guess(ada, WRONG[0]);
  await bob.locator("#rivals :is(.right, .elsewhere, .absent)").first().waitFor();
  assert.equal(await bob.locator("#rivals .board").first().textContent(), "");
  assert.match(heard.join(), /"colors"/);
  assert.doesNotMatch(heard.join(), new RegExp(WRONG[0]));
  assert.ok((await button(ada, "Enter").boundingBox()).y + 40 <= PHONE.height, "the keyboard is on the screen");
  await audit(ada, "wordguess-race");

  // Five more guesses usually win, but the race goes on to its results either way.
  for (let words = await narrow(ada, answers, WRONG[0]); await button(ada, "Enter").isVisible(); ) {
    const [word] = words;
    await guess(ada, word);
    words = await narrow(ada, words.slice(1), word);
  }
  await bob.getByRole("link", { name: "See the race" }).click();
  await press(bob, "Give up");
  await press(bob.getByRole("dialog"), "Give up");
  await seeHeading(bob, /won$/);
  await see(ada, /^(Solved in|The word was)/);
});

test("the tutorial's plain page plays a game", async (t) => {
  const page = await site.visit(t, "/games/wordguess/plain.html");
  await see(page, "ACTIVE");
  await page.getByLabel("Word").fill(" Tares ");
  await page.keyboard.press("Enter");
  await see(page, /[-GY]{5} tares/);
});
