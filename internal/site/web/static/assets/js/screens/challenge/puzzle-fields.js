// The part of a form that says which puzzle a new challenge has: its game, its rules, and any chosen code.

import { call, games } from "../../api/api.js";
import { kindOf } from "../../games/catalog.js";
import { gameFields } from "../../games/game-fields.js";
import { ruleFields, rulesFrom } from "../../games/setup.js";
import { choice } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { toastError } from "../../ui/notices.js";

/** @import { Kind } from "../../games/catalog.js" */
/** @import { Settings } from "../../games/setup.js" */

/**
 * @param {Kind} kind
 * @param {Difficulty} difficulty
 * @param {{ hasCodeChoice?: boolean }} [options]
 */
export async function puzzleFields(kind, difficulty, { hasCodeChoice = true } = {}) {
  const { game, level, element: choices } = gameFields(kind.kind, difficulty, onchange);
  const description = h("summary");
  const settings = h("div");
  const custom = h("details", { oninput: () => showRules(typedRules()) }, description, settings);
  const codePlace = h("div", { class: "stack" });

  /** @type {Settings} */
  let preset = {};
  /** @type {ReturnType<NonNullable<Kind["createCodePicker"]>> | undefined} */
  let picker;
  /** @type {Kind | undefined} */
  let shownKind;
  let isCodeChosen = false;
  /** The last change of game or difficulty. Its rules are still on their way until this resolves. */
  let loading = load();

  function onchange() {
    loading = load();
    loading.catch(toastError);
  }

  async function load() {
    const asked = { kind: /** @type {GameKind} */ (game.value), difficulty: /** @type {Difficulty} */ (level.value) };
    const rules = await call(games.preset, asked);
    if (asked.kind !== game.value || asked.difficulty !== level.value) return;
    [kind, difficulty, preset] = [kindOf(asked), asked.difficulty, /** @type {Settings} */ (rules)];
    custom.hidden = kind.settings.length === 0;
    fill(settings, ruleFields(kind, preset));
    if (hasCodeChoice && kind !== shownKind) showCodeChoice();
    shownKind = kind;
    showRules(preset);
  }

  function showCodeChoice() {
    isCodeChosen = false;
    picker = kind.createCodePicker?.(/** @type {MastermindRules} */ (preset));
    if (!picker) return void fill(codePlace);
    const { element } = picker;
    element.hidden = true;
    /** @type {[string, string][]} */
    const options = [
      ["random", "A random code"],
      ["chosen", "My own code"],
    ];
    const onChoose = (/** @type {string} */ value) => {
      isCodeChosen = value === "chosen";
      element.hidden = !isCodeChosen;
    };
    fill(codePlace, choice("Code", options, "random", onChoose), element);
  }

  /** @returns {Settings | null} Null while a setting is out of its range. */
  function typedRules() {
    const inputs = [...settings.querySelectorAll("input")];
    if (!inputs.every(({ validity }) => validity.valid)) return null;
    return rulesFrom(kind, Object.fromEntries(inputs.map((input) => [input.name, input.type === "checkbox" ? input.checked : input.valueAsNumber])));
  }

  /** @param {Settings | null} rules */
  function showRules(rules) {
    if (!rules) return;
    fill(description, "Rules: ", kind.describe(kind.isAdded ? preset : rules));
    picker?.setRules(/** @type {MastermindRules} */ (rules));
  }

  await loading;
  return {
    element: h("div", { class: "stack puzzle-fields" }, choices, custom, codePlace),

    /** Returns the fields of ChallengeInput. If the code is not whole, this throws an error that a form shows. */
    async input() {
      await loading.catch(() => (loading = load()));
      const rules = typedRules();
      const isCustom = kind.settings.some(({ name }) => rules?.[name] !== preset[name]);
      return { kind: kind.kind, difficulty, rules: isCustom ? rules : null, code: isCodeChosen ? picker?.code() : null };
    },
  };
}
