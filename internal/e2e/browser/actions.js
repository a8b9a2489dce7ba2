// What a player does on the page, in the words that the page uses.

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const press = (scope, name) => button(scope, name).click();
export const choose = (scope, name) => scope.getByRole("radio", { name, exact: true }).click();
export const see = (scope, text) => scope.getByText(text).filter({ visible: true }).first().waitFor();
export const seeHeading = (scope, name) => scope.getByRole("heading", { name }).waitFor();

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
  const labels = await page.locator(".guess [role=img]").evaluateAll((all) => all.map((each) => each.ariaLabel));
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

/** Opens a lobby from the Races screen, and returns its invite link. */
export async function host(page, game, rules) {
  await press(page.getByRole("region", { name: game }), "Host");
  if (rules) await page.getByText("Custom rules").click();
  await answerDialog(page, rules ?? {}, "Open the lobby");
  return page.getByLabel("Invite link").inputValue();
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

export function patch(page, row, column, state = "") {
  return page.locator(`td[aria-label^="Row ${row + 1}, column ${column + 1}: ${state}"]`);
}

/** The sixteen Boggle tiles, once a round is running. */
export async function tilesOn(page) {
  await page.getByLabel("Word", { exact: true }).waitFor();
  return (await page.locator(".dice button").allTextContents()).map((text) => text.toUpperCase());
}
