// The Mastermind board: the shield, a row for each guess, the hints and the palette.

import { session } from "../../api/api.js";
import { h, paint, set, spoken } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { announce } from "../../ui/notices.js";
import { createComposer } from "./composer.js";
import { codePegs, describeFeedback, keyPeg, keyPegs } from "./pegs.js";

/** @import { LiveGame } from "../live-game.js" */

const ROWS_FOR_WELCOME = 6;

/** @param {LiveGame<MastermindGame>} live */
export function createBoard(live) {
  const { codeLength, maxGuesses } = live.game.rules;
  /** @type {null[]} */
  const unknown = Array(codeLength).fill(null);

  const composer = createComposer(live);
  const shield = h("div", { class: "shield" });
  const rows = Array.from({ length: maxGuesses }, () => h("li", { class: "guess" }));
  const hints = h("ul", { class: "hints", "aria-label": "Hints", "aria-live": "polite" });
  const tray = h("div", { class: "tray" }, hints, composer.palette);
  const legend = h(
    "ul",
    { class: "legend" },
    meaning("black", "Right place"),
    meaning("white", "Right digit, wrong place"),
  );
  // It lies over the empty rows, so nothing moves when it goes.
  const isFirstVisit = !session.player && maxGuesses >= ROWS_FOR_WELCOME;
  const welcome = h("p", { class: "first-move" }, h("b", {}, "Break the hidden code."), ` Pick ${count(codeLength, "digit")} below, then check your guess.`);
  const slab = h("div", { class: "slab" }, shield, h("ol", { "aria-label": "Guesses" }, rows), isFirstVisit && welcome);
  const element = h("div", { class: "mastermind", "--places": codeLength, onclick }, slab, tray, legend);

  /** @type {HTMLElement | undefined} */
  let currentRow;

  /** @param {MastermindGame} game */
  function drawRows({ guesses }) {
    const pending = live.canPlay ? live.pending("guess") : [];
    currentRow = composer.hasRow() ? rows[guesses.length + pending.length] : undefined;
    rows.forEach((row, index) => {
      const guess = guesses.at(index);
      const digits = guess ? (guess.code ?? unknown) : pending[index - guesses.length]?.code;
      const [isCurrent, isPending] = [row === currentRow, Boolean(digits) && !guess];
      set(row, { "data-current": isCurrent, "data-pending": isPending, "aria-hidden": !digits && !isCurrent });
      // After the game, unused rows are hidden to make room for the review.
      row.hidden = live.isOver && !guess;
      paint(row, [guess, digits, isCurrent], () => {
        const holes = h(
          "span",
          { class: "code" },
          unknown.map(() => h("span", { class: "hole" })),
        );
        const code = digits ? codePegs(digits) : isCurrent ? composer.slots : holes;
        const keys = keyPegs(guess ?? null, codeLength);
        return [h("span", { class: "guess-number" }, index + 1), code, keys, isPending && spoken("Checking")];
      });
    });
  }

  /** Scrolls the current row clear of the tray, which covers the bottom of the window and grows with each hint. */
  function showCurrentRow() {
    if (currentRow) set(currentRow, { "--tray": `${tray.offsetHeight}px` }).scrollIntoView({ block: "nearest" });
  }

  live.watch((game, before) => {
    const [rowBefore, trayBefore] = [currentRow, tray.offsetHeight];
    paint(shield, game.secret, () => [spoken("The secret:"), codePegs(game.secret ?? unknown)]);
    drawRows(game);
    welcome.hidden = currentRow !== rows[0];
    const lines = hintLines(game);
    paint(hints, lines, () => lines.map((line) => h("li", {}, icon("bulb"), line)));
    hints.tabIndex = hints.scrollHeight > hints.clientHeight ? 0 : -1;
    composer.palette.hidden = legend.hidden = !live.isMine || live.isOver;
    set(element, { "data-playable": !composer.palette.hidden });

    if (!before) requestAnimationFrame(showCurrentRow);
    else if (currentRow !== rowBefore || tray.offsetHeight !== trayBefore) showCurrentRow();
    const last = game.guesses.at(-1);
    if (last && before && game.guesses.length !== before.guesses.length)
      announce(`Guess ${game.guesses.length}: ${describeFeedback(last)}. ${game.guessesLeft} left.`);
  });

  /** @param {MouseEvent} event */
  function onclick({ target, detail }) {
    if (!(target instanceof Element) || !live.canPlay) return;
    const earlier = target.closest(".guess:not([data-current]) .peg");
    if (earlier) composer.place(Number(earlier.textContent));
    // Move the focus only after a pointer's click. A keyboard's click has `detail` 0, and its user wants to stay put.
    if (detail > 0) composer.takeFocus();
  }

  return element;
}

/**
 * The hints, newest first. Above them goes the reason if the latest guess earned one that cannot be given.
 * @param {MastermindGame} game
 */
function hintLines({ hints, hintAvailable, guesses, rules, status }) {
  if (!hints) return [];
  const lines = hints.map(({ message }) => message).reverse();
  const isEarned = status === "ACTIVE" && guesses.length >= rules.hintAfter && hints.at(-1)?.afterGuess !== guesses.length;
  return isEarned && !hintAvailable ? ["No hint: there is nothing new to say about this guess.", ...lines] : lines;
}

/**
 * @param {"black" | "white"} color
 * @param {string} text
 */
function meaning(color, text) {
  return h("li", {}, keyPeg(color), spoken(`${color}: `), text);
}
