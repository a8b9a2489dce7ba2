// Kinds that the browser client cannot draw: the vault has a page of its own, and the typist has none.

import assert from "node:assert/strict";
import { test } from "node:test";

import { WebSocket } from "ws";

import { createClient, dailies, games, races, shareText, social } from "../../../../client/src/index.js";
import { useProgram } from "../support/binary.js";
import { button, choose, follow, press, see, seeHeading } from "./actions.js";
import { audit } from "./audit.js";
import { PHONE, sessionOf, useSite } from "./site.js";
import { createTournament, onRound } from "./tournaments.js";

useProgram("./internal/testing/testgames/server");
const site = useSite(["--no-rate-limit"]);

function newClient(t) {
  const client = createClient({ url: site.server.url, WebSocket });
  t.after(() => client.close());
  return client;
}

/** Wins a practice game on a puzzle that resigning has disclosed. */
async function openVault(client) {
  const lost = await client.customGame(await client.call(games.startGame, { kind: "VAULT" })).send(games.resign);
  const copy = client.customGame(await client.call(dailies.playSamePuzzle, { gameId: lost.id }));
  return copy.play({ word: lost.publicView.solution });
}

test("the package plays and follows an added game, and gives its reasons", async (t) => {
  const [ada, stranger] = [newClient(t), newClient(t)];
  const own = ada.customGame(await ada.call(games.startGame, { kind: "VAULT", rules: { tries: 5 } }));
  await assert.rejects(own.play({ word: "short" }), { code: "BAD_USER_INPUT", reason: "WRONG_LENGTH" });
  await Promise.all([own.play({ word: "first-answer" }), own.play({ word: "other-answer" })]);
  assert.deepEqual(own.state.view, { triesLeft: 3, tried: ["first-answer", "other-answer"] });
  const watched = await stranger.customGame(own.id).until(({ moveCount }) => moveCount === 2);
  assert.deepEqual([watched.view, watched.publicView], [null, { triesLeft: 3 }]);
  assert.match(shareText(await openVault(ada), { name: "The Vault" }), /^The Vault 1 guess in 0:\d\d$/);
});

test("an added kind is named, and its daily and its races lead to its own page", async (t) => {
  const page = await site.visit(t, "/play/vault", { viewport: PHONE });
  await seeHeading(page, "The Vault");
  await audit(page, "added-game");
  await page.getByRole("link", { name: "Play The Vault" }).click();
  await seeHeading(page, "The vault's own page");
  assert.equal(await page.locator("h1").evaluate((heading) => getComputedStyle(heading).color), "rgb(1, 2, 3)");

  await page.goto("/daily/vault");
  await press(page, "Start");
  await see(page, "It is yours.");
  await page.goBack();
  await page.getByRole("link", { name: "Play", exact: true }).waitFor();

  const rival = newClient(t);
  const race = await rival.call(races.createRace, { input: { kind: "VAULT", isPublic: true, countdownSeconds: 0, rules: { tries: 1 } } });
  await follow(page, "Races");
  await rival.call(social.invite, { raceId: race.id, playerId: (await sessionOf(page)).account.player.id });
  await see(page, "invites you to The Vault, custom");
  await press(page.getByRole("main"), "Accept");
  await page.getByRole("list", { name: "Players" }).waitFor();
  const { entries } = await rival.call(races.startRace, { raceId: race.id });
  await see(page, "It is yours.");
  await rival.customGame(entries[0].game.id).play({ word: "wrong-answer" });
  await page.goBack();
  await see(page.getByRole("list", { name: "Standings" }), "1 guess");
  await audit(page, "added-race");
  await (await site.callerOf(page))("mutation($id: ID!) { leaveRace(raceId: $id) { id } }", race);
  await seeHeading(page, "Nobody won");
});

test("a tournament sends a phone to an added game's page, and fetches it back", async (t) => {
  const host = await site.guest("Host");
  const tournament = await createTournament(host, { rounds: [{ kind: "VAULT", rules: { tries: 3, padding: 5 } }, { kind: "SIMON" }] });
  const phone = await site.visit(t, `/t/${tournament.joinCode}`, { viewport: PHONE });
  await press(phone, "Join");
  await seeHeading(phone, "You are in");
  const wall = await site.visit(t, `/projector/${tournament.id}`);
  await onRound(host, "openRound", tournament, 1);
  await see(phone, "It is yours.");
  await see(wall, /^\d:\d\d$/);
  await phone.reload();
  await onRound(host, "closeRound", tournament, 1);
  await seeHeading(phone, "Round 1 is over");
  const query = "query($id: ID!) { tournament(id: $id) { currentRound { challenge { solution { ... on CustomGame { publicView } } } } } }";
  const { solution, padding } = (await host(query, tournament)).tournament.currentRound.challenge.solution.publicView;
  assert.ok(padding, "the view has text that is not the solution");
  assert.equal(await wall.locator(".solution").textContent(), solution);
});

test("every screen lists and ranks a kind that has no page, and offers no game of it", async (t) => {
  const page = await site.visit(t, "/account");
  await page.evaluate(() => import("/games/client.js").then(({ client }) => client.session.ensure()));
  const [me, rival] = [await site.callerOf(page), newClient(t)];
  const myId = (await sessionOf(page)).account.player.id;
  async function score(start) {
    const { game } = await me(`mutation { game: ${start}(kind: TYPIST) { id ... on CustomGame { view } } }`);
    await me("mutation($id: ID!, $word: JSON) { playMove(gameId: $id, move: { word: $word }, moveNumber: 1) { id } }", { ...game, ...game.view });
    await me("mutation($id: ID!) { resign(gameId: $id) { id } }", game);
    return game.id;
  }
  const gameId = await score("startGame");
  await score("startDaily");
  const won = await openVault(rival);
  await rival.call(races.quickRace, { kind: "TYPIST" });
  const lobby = await rival.call(races.createRace, { input: { kind: "TYPIST", isPublic: true } });

  for (const [address, ...texts] of [
    ["/play/typist", "This site has no page for Typist", "Best score"],
    [`/game/${gameId}`, "Given up", "1 point."],
    [`/game/${won.id}`, "Solved!", "1 guess in", "See the board"],
    [`/challenge/vault?game=${won.id}`, "challenges you", "1 guess in"],
    [`/player/${myId}?kind=TYPIST`, "Best score, on Normal", "1 point"],
    ["/daily/typist", "Daily Typist #1", "How you compare"],
    ["/archive/typist", "1 point"],
    ["/races", "Typist, normal", "1 waiting"],
    [`/join/${lobby.inviteCode}`, "challenges you to Typist", "rounds 3"],
  ]) {
    await page.goto(address);
    for (const text of texts) await see(page, text);
    if (address === "/races") assert.equal(await button(page, "Race now").or(button(page, "Join")).count(), 0);
  }
  // The typist has no Hard, so that is not carried over to it.
  for (const address of [`/player/${myId}`, "/leaderboards"]) {
    await page.goto(`${address}?difficulty=HARD`);
    await page.getByRole("radio", { name: "Hard" }).waitFor({ state: "attached" });
    await choose(page, "Typist");
    await page.getByRole("radio", { name: "Hard" }).waitFor({ state: "detached" });
  }
  await page.getByRole("link", { name: "1", exact: true }).waitFor();
  await audit(page, "added-leaderboard");

  await rival.call("mutation($input: ReportInput!) { report(input: $input) }", { input: { playerId: myId, reason: "CHEATING", gameId } });
  await page.evaluate(() => import("/games/client.js").then(({ client }) => client.session.signUp({ username: "keeper", password: "a fine long phrase" })));
  await site.server.command("player", "promote", "keeper");
  await page.goto("/moderation");
  await page.getByRole("link", { name: "See the game" }).click();
  await see(page, "1 point.");

  // The operator's commands have the added kinds too.
  assert.match(await site.server.command("player", "export", "keeper"), /"kind":"TYPIST".*"score":1/);
  assert.match(await site.server.command("recount"), /are sound/);
});
