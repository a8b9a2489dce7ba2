// What a player does on the page, in the words that the page uses.

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const press = (scope, name) => button(scope, name).click();
export const choose = (scope, name) => scope.getByRole("radio", { name, exact: true }).click();
export const see = (scope, text) => awaitShown(scope.getByText(text).filter({ visible: true }).first());
export const seeHeading = (scope, name) => awaitShown(scope.getByRole("heading", { name }));
export const follow = (page, name) => page.getByRole("banner").getByRole("link", { name }).click();

/** A failure says what the page showed instead. */
async function awaitShown(locator) {
  try {
    await locator.waitFor();
  } catch (error) {
    const page = locator.page();
    const shown = await page.evaluate(() => document.body.innerText).catch(String);
    throw new Error(`${error.message}\n${page.url()} shows:\n${shown}`, { cause: error });
  }
}

/** Presses a button, and its namesake in the dialog that asks if it was meant. */
export async function confirm(page, action) {
  await press(page, action);
  await press(page.getByRole("dialog"), action);
}

/** Presses a button, and returns what it copied. */
export async function copied(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await press(page, name);
  await page.waitForFunction(() => document.querySelector(".toast")?.textContent.includes("copied"));
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Waits until a gauge above the board shows a value. */
export function seeGauge(page, name, value) {
  return page.locator(".gauges div", { hasText: new RegExp(`^${name}${value}$`) }).waitFor();
}

/** Fills fields by their labels. */
export async function fillIn(scope, values) {
  for (const [label, value] of Object.entries(values)) {
    const control = scope.getByLabel(label, { exact: true });
    await (typeof value === "boolean" ? control.setChecked(value) : control.fill(String(value)));
  }
}

/** Fills in the open dialog, submits it, and waits for it to close. */
export async function answerDialog(page, values, submit) {
  const dialog = page.getByRole("dialog");
  await fillIn(dialog, values);
  await press(dialog, submit);
  await dialog.waitFor({ state: "detached" });
}

export async function startCustom(page, settings) {
  await press(page, "Custom");
  await answerDialog(page, settings, "Start");
}

/** Switches to a practice game, and waits until it has replaced the one on the table. */
export async function startPractice(page) {
  const old = await page.locator(".table").elementHandle();
  await page.getByLabel(/^Practice/).click();
  await old.waitForElementState("hidden");
}

/** Under this setting a code with a repeat is sure to be wrong. */
export const NO_REPEATS = { "The code may repeat a digit": false };

/** The guesses on the Mastermind board, as a screen reader hears them. */
export async function turnsOn(page) {
  const pegs = page.locator(".guess:visible:not([data-pending]) [role=img]");
  const labels = await pegs.evaluateAll((all) => all.map((each) => each.ariaLabel));
  const turns = [];
  for (let i = 0; i < labels.length; i += 2) {
    const [black, white] = labels[i + 1].match(/\d+/g).map(Number);
    turns.push({ code: labels[i].match(/\d+/g)?.map(Number) ?? null, black, white });
  }
  return turns;
}

export function seeTurns(page, howMany) {
  return page.waitForFunction((n) => document.querySelectorAll(".guess .keys[role=img]").length === n, howMany);
}

/** Types a guess and waits for its key pegs. */
export async function guess(page, code) {
  await page.getByRole("group", { name: "Your next guess" }).waitFor();
  const played = (await turnsOn(page)).length;
  await page.getByRole("group", { name: "Palette" }).focus();
  await page.keyboard.type(`${code.join("")}\n`);
  await seeTurns(page, played + 1);
}

/** Wins a game of four digits from eight, with the server's solver choosing the guesses. */
export async function crack(page, server) {
  for (;;) {
    const history = await turnsOn(page);
    if (history.at(-1)?.black === 4) return;
    const query = "query($history: [TurnInput!]!) { suggestGuess(history: $history) { code } }";
    await guess(page, (await server.call(query, { history })).suggestGuess.code);
  }
}

/** Like `crack`, but it takes three guesses or more, since a luckier win is on no leaderboard of times. */
export async function crackForTheBoard(page, server) {
  await guess(page, [0, 0, 0, 0]);
  const [{ black }] = await turnsOn(page);
  if (black === 4) {
    await press(page, "Play again");
    await seeTurns(page, 0);
    return crackForTheBoard(page, server);
  }
  await guess(page, black > 0 ? [1, 1, 1, 1] : [0, 1, 1, 1]);
  await crack(page, server);
}

/** Opens a lobby from the Races screen, and returns its invite link. */
export async function host(page, game, rules) {
  await press(page.getByRole("region", { name: game }), "Host");
  if (rules) await page.getByText("Custom rules").click();
  await answerDialog(page, rules ?? {}, "Open the lobby");
  return page.getByLabel("Invite link").inputValue();
}

/** Starts a race between a new visitor and "Rival", who hosts it through the API. `options` are those of `visit`. */
export async function startRace(site, t, input, options) {
  const rival = await site.guest("Rival");
  const create = "mutation($input: RaceInput!) { createRace(input: $input) { id chatRoomId inviteCode } }";
  const race = (await rival(create, { input })).createRace;
  const page = await site.visit(t, `/join/${race.inviteCode}`, options);
  await press(page, "Join the race");
  await page.getByRole("list", { name: "Players" }).waitFor();
  await rival("mutation($id: ID!) { startRace(raceId: $id) { id } }", race);
  await button(page, "Give up").waitFor();
  return { page, race, rival };
}

export async function say(page, text) {
  await page.getByLabel("Message", { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

export async function rename(page, displayName) {
  await press(page, "Rename");
  await answerDialog(page, { "Display name": displayName }, "Save name");
}

/** The Minesweeper board, as rows of what each cell is said to be. */
export function barkOn(page) {
  return page
    .getByRole("grid")
    .evaluate((grid) => [...grid.rows].map((row) => [...row.cells].map((cell) => cell.ariaLabel.split(": ")[1])));
}

export const DENSE_BARK = { Rows: 6, Columns: 6, Bugs: 16, "Never needs a guess (up to a quarter bugs)": false };

/** The places of the cells whose names match. */
export function placesOf(bark, pattern) {
  return bark.flatMap((cells, row) => cells.flatMap((name, column) => (pattern.test(name) ? [[row, column]] : [])));
}

export function patch(page, row, column, state = "") {
  return page.locator(`td[aria-label^="Row ${row + 1}, column ${column + 1}: ${state}"]`);
}

/** Pecks a hidden patch, and waits until it is something else. */
export async function peck(page, place) {
  await patch(page, ...place).click();
  await patch(page, ...place, "hidden").waitFor({ state: "detached" });
}

/** The sixteen Boggle tiles, once a round is running. */
export async function tilesOn(page) {
  await page.getByLabel("Word", { exact: true }).waitFor();
  return (await page.locator(".dice button").allTextContents()).map((text) => text.toUpperCase());
}
