// The Mastermind board: the shield, a row for each guess, the hints and the palette.

import { games } from "../../api/api.js";
import { button } from "../../ui/controls.js";
import { h, paint, set, spoken } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { announce } from "../../ui/notices.js";
import { createComposer } from "./composer.js";
import { codePegs, describeFeedback, keyPeg, keyPegs } from "./pegs.js";

/** @import { LiveGame } from "../live-game.js" */

/** @param {LiveGame<MastermindGame>} live */
export function createBoard(live) {
  const { codeLength, maxGuesses } = live.game.rules;
  /** @type {null[]} */
  const unknown = Array(codeLength).fill(null);

  const composer = createComposer(live, (code) => live.move(games.guess, { code }));
  const shield = h("div", { class: "shield" });
  const rows = Array.from({ length: maxGuesses }, () => h("li", { class: "guess" }));
  const hints = h("ul", { class: "hints", "aria-label": "Hints", "aria-live": "polite" });
  const askHint = button("Ask for a hint", () => live.send(games.requestHint), { icon: "bulb", look: "small hint" });
  const tray = h("div", { class: "tray" }, askHint, composer.palette);
  const legend = h(
    "ul",
    { class: "legend" },
    meaning("black", "Right place"),
    meaning("white", "Right digit, wrong place"),
  );

  /**
   * @param {MastermindGame} game
   * @param {number} index
   */
  function drawRow({ guesses }, index) {
    const guess = guesses.at(index);
    const isCurrent = live.canPlay && index === guesses.length;
    const row = set(rows[index], { "data-current": isCurrent, "aria-hidden": !guess && !isCurrent });
    // Spare rows make way for the review.
    row.hidden = live.isOver && !guess;
    paint(row, [guess, isCurrent], () => {
      const holes = h(
        "span",
        { class: "code" },
        unknown.map(() => h("span", { class: "hole" })),
      );
      const code = guess ? codePegs(guess.code ?? unknown) : isCurrent ? composer.slots : holes;
      return [h("span", { class: "guess-number" }, index + 1), code, keyPegs(guess ?? null, codeLength)];
    });
  }

  live.watch((game, before) => {
    paint(shield, game.secret, () => [spoken("The secret:"), codePegs(game.secret ?? unknown)]);
    rows.forEach((_, index) => drawRow(game, index));
    paint(hints, game.hints, () => game.hints?.map(({ message }) => h("li", {}, icon("bulb"), message)));
    if (!game.hintAvailable && document.activeElement === askHint) composer.takeFocus();
    askHint.hidden = !game.hintAvailable;
    tray.hidden = legend.hidden = !live.isMine || live.isOver;

    if (before?.hints && game.hints && game.hints.length > before.hints.length)
      hints.scrollIntoView({ block: "nearest" });
    if (!before || game.guesses.length === before.guesses.length) return;
    composer.clear();
    const last = game.guesses.at(-1);
    if (last) announce(`Guess ${game.guesses.length}: ${describeFeedback(last)}. ${game.guessesLeft} left.`);
    if (live.canPlay) rows[game.guesses.length].scrollIntoView({ block: "nearest" });
  });

  /** @param {MouseEvent} event */
  function onclick({ target, detail }) {
    if (!(target instanceof Element) || !live.canPlay) return;
    const earlier = target.closest(".guess:not([data-current]) .peg");
    if (earlier) composer.place(Number(earlier.textContent));
    // A pointer's click has a count; one made by the keyboard keeps its place.
    if (detail > 0) composer.takeFocus();
  }

  const slab = h("div", { class: "slab" }, shield, h("ol", { "aria-label": "Guesses" }, rows));
  return h("div", { class: "mastermind", "--places": codeLength, onclick }, slab, hints, tray, legend);
}

/**
 * @param {"black" | "white"} color
 * @param {string} text
 */
function meaning(color, text) {
  return h("li", {}, keyPeg(color), spoken(`${color}: `), text);
}
