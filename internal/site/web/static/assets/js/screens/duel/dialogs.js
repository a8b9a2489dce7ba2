// The dialogs that offer a duel: a new one, and the next after one that has finished.

import { call, duels, games } from "../../api/api.js";
import { retryKeys } from "../../api/retry-key.js";
import { isOffered } from "../../games/catalog.js";
import { codePicker } from "../../games/mastermind/code-picker.js";
import { navigate } from "../../router.js";
import { button, form, labelled, select } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { DIFFICULTIES, count } from "../../ui/format.js";
import { screenSignal } from "../../ui/life.js";
import { toast } from "../../ui/notices.js";
import { bareName } from "../../ui/player.js";
import { addressOf } from "./words.js";

const DAYS = [1, 3, 7, 14];

/**
 * Returns false on a site that has turned Mastermind off.
 * @param {string} label
 * @param {Player} [opponent] Without one, the offer is for whoever gets its link.
 * @param {string} [look]
 */
export function duelButton(label, opponent, look) {
  return isOffered({ kind: "MASTERMIND" }) && button(label, () => openOfferDialog(opponent), { look });
}

/** @param {Player} [opponent] */
async function openOfferDialog(opponent) {
  const signal = screenSignal();
  const read = DIFFICULTIES.map(([difficulty]) => call(games.preset, { kind: "MASTERMIND", difficulty }));
  const presets = /** @type {MastermindRules[]} */ (await Promise.all(read));
  if (signal.aborted) return;

  const difficulty = select(DIFFICULTIES, { name: "difficulty", onchange: () => picker.setRules(presets[difficulty.selectedIndex]) });
  const days = select(DAYS.map((number) => [String(number), count(number, "day")]), { name: "days" });
  [difficulty.value, days.value] = ["NORMAL", "3"];
  const picker = codePicker(presets[difficulty.selectedIndex]);
  const keyFor = retryKeys();

  /** @param {Record<string, any>} values */
  async function offer({ difficulty, days }) {
    const input = { code: picker.code(), opponentId: opponent?.id, difficulty, days: Number(days) };
    const offered = await call(duels.createDuel, { ...input, clientId: keyFor(input) });
    if (!signal.aborted) await navigate(addressOf(offered));
  }

  const rival = opponent ? bareName(opponent) : "a friend";
  const settings = h("div", { class: "fields" }, labelled("Difficulty", difficulty), labelled("Time to play", days));
  openDialog("Start a duel", () => [
    h("p", { class: "muted sentence" }, "Set a code for ", rival, ", who then sets one for you. Fewer guesses win."),
    form([picker.element, settings], opponent ? "Offer the duel" : "Get the link", offer),
  ]);
  picker.focus();
}

/**
 * @param {Duel} finished
 * @param {Player} opponent
 */
export function openRematchDialog(finished, opponent) {
  const signal = screenSignal();
  const picker = codePicker(finished.rules);

  async function offer() {
    const code = picker.code();
    const next = await call(duels.rematchDuel, { duelId: finished.id, code });
    if (signal.aborted) return;
    await navigate(addressOf(next));
    if (String(next.myCode) !== String(code)) toast("You had already set a code for the next duel, so that one stands.");
  }

  openDialog("Play again", () => [
    h("p", { class: "muted sentence" }, "Set the next code for ", bareName(opponent), "."),
    form(picker.element, "Set the code", offer),
  ]);
  picker.focus();
}
