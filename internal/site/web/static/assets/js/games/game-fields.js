// The part of a form that chooses a game and its difficulty.

import { labelled, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { DIFFICULTIES } from "../ui/format.js";
import { canStart, difficultyOptions, kindOf, kindOptions } from "./catalog.js";

/**
 * Offers only the difficulties that the chosen game has.
 * @param {string | undefined} kind The first game is chosen if this one cannot be started.
 * @param {Difficulty} difficulty
 * @param {() => void} [onChange]
 */
export function gameFields(kind, difficulty, onChange) {
  const options = kindOptions().filter(([kind]) => canStart({ kind }));
  const onchange = () => {
    fitLevels();
    onChange?.();
  };
  const [game, level] = [select(options, { name: "kind", onchange }), select(DIFFICULTIES, { name: "difficulty", onchange })];
  const levelField = labelled("Difficulty", level);
  game.selectedIndex = Math.max(0, options.findIndex(([value]) => value === kind));
  level.value = difficulty;

  function fitLevels() {
    const offered = difficultyOptions(kindOf({ kind: /** @type {GameKind} */ (game.value) }));
    const isOffered = (/** @type {string} */ value) => offered.some(([level]) => level === value);
    if (!isOffered(level.value)) level.value = "NORMAL";
    for (const option of level.options) option.disabled = !option.selected && !isOffered(option.value);
    levelField.hidden = offered.length === 0;
  }

  fitLevels();
  return { game, level, element: h("div", { class: "fields" }, labelled("Game", game), levelField) };
}
