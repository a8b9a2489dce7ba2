// Opening a lobby, or finding one.

import { ApiError, call, games, races } from "../../api/api.js";
import { ruleFields, rulesFrom } from "../../games/setup.js";
import { navigate } from "../../router.js";
import { isManaged } from "../../social/managed.js";
import { field, form } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { difficultyName } from "../../ui/format.js";

/** @import { Kind } from "../../games/catalog.js" */
/** @import { Settings } from "../../games/setup.js" */

/**
 * @param {Kind} kind
 * @param {Difficulty} difficulty
 */
export async function joinQuickRace({ kind }, difficulty) {
  try {
    const { id } = await call(races.quickRace, { kind, difficulty });
    await navigate(`/race/${id}`);
  } catch (error) {
    if (!(error instanceof ApiError) || error.reason !== "STILL_IN_QUICK_RACE") throw error;
    await offerWayBack(error);
  }
}

/**
 * Shows the way to the quick race that keeps the player from another. That is their newest.
 * @param {ApiError} refusal
 */
async function offerWayBack(refusal) {
  const race = (await call(races.myRaces))?.races.nodes.find(({ host, status }) => !host && status !== "LOBBY");
  if (!race) throw refusal;
  const back = h("a", { class: "button primary", href: `/race/${race.id}` }, "Go to your race");
  openDialog("One quick race at a time", () => [h("p", {}, refusal.message), h("div", { class: "row end" }, back)]);
}

/**
 * @param {Kind} kind
 * @param {Difficulty} difficulty
 * @param {Settings | null} rules Null for the preset.
 * @param {Record<string, unknown>} [options] More fields of RaceInput.
 */
export function openLobby({ kind, slug, isAdded }, difficulty, rules, options) {
  return call(races.createRace, { input: { kind, difficulty, [isAdded ? "rules" : slug]: rules, ...options } });
}

/** @param {Parameters<typeof openLobby>} lobby */
export async function hostRace(...lobby) {
  await navigate(`/race/${(await openLobby(...lobby)).id}`);
}

/**
 * @param {Kind} kind
 * @param {Difficulty} difficulty
 */
export async function openHostDialog(kind, difficulty) {
  if (kind.difficulties?.includes(difficulty) === false) difficulty = "NORMAL";
  const preset = /** @type {Settings} */ (await call(games.preset, { kind: kind.kind, difficulty, isRace: true }));
  const custom = kind.settings.length > 0 && h("details", {}, h("summary", {}, "Custom rules"), ruleFields(kind, preset));
  const numeric = { type: "number", required: true };
  const fields = [
    h(
      "div",
      { class: "fields" },
      field("Seats", { ...numeric, name: "maxPlayers", min: 2, max: 100, value: 8 }, "2 to 100"),
      !kind.setsOwnLength &&
        field("Minutes allowed", { ...numeric, name: "minutes", min: 1, max: 60, value: 10 }, "1 to 60"),
      !isManaged() && field("List it among the open lobbies", { name: "isPublic", type: "checkbox" }),
    ),
    custom,
  ];

  /** @param {Record<string, any>} values */
  function create(values) {
    const { maxPlayers, isPublic, minutes } = values;
    const rules = rulesFrom(kind, values);
    const isCustom = kind.settings.some(({ name }) => rules[name] !== preset[name]);
    const timeLimitSeconds = minutes && minutes * 60;
    return hostRace(kind, difficulty, isCustom ? rules : null, { maxPlayers, isPublic, timeLimitSeconds });
  }

  openDialog(`Host ${kind.name}, ${difficultyName(difficulty).toLowerCase()}`, () =>
    form(fields, "Open the lobby", create),
  );
}
