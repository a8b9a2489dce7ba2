// Choosing a bot: for a lobby, or for a race that starts at once.

import { call, races } from "../../api/api.js";
import { kindOf } from "../../games/catalog.js";
import { navigate } from "../../router.js";
import { field, form, labelled, select } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { toastError } from "../../ui/notices.js";
import { openLobby } from "./enter.js";

/** @type {Record<string, { name: string, manner: string }>} */
const LEVELS = {
  BEGINNER: { name: "Beginner", manner: "It is slow, and often makes mistakes." },
  CASUAL: { name: "Casual", manner: "It takes its time, and makes a mistake now and then." },
  STRONG: { name: "Strong", manner: "It is quick, and seldom makes a mistake." },
  EXPERT: { name: "Expert", manner: "It is very quick, and hard to beat." },
};

const BY_STRATEGY = "It guesses as the solver does, at a steady pace.";

/** The level that was added last. A host who fills a lobby usually wants several alike. */
let lastLevel = "CASUAL";

/**
 * @param {Race} race
 * @param {(bot: Record<string, unknown>) => Promise<void>} add Gets the arguments of `addBot`.
 */
export function openBotDialog(race, add) {
  openDialog("Add a bot", (close) => botForm(kindOf(race).botStrategies?.(race.rules) ?? [], "Add", (bot) => add(bot).then(close)));
}

/**
 * @param {import("../../games/catalog.js").Kind} kind
 * @param {Pick<import("../../games/setup.js").Setup, "difficulty" | "rules">} setup
 */
export function openBotRace(kind, { difficulty, rules }) {
  /** @param {Record<string, unknown>} bot */
  async function start(bot) {
    const { id: raceId } = await openLobby(kind, difficulty, rules);
    // After a failure, the lobby has the buttons to go on with.
    await call(races.addBot, { raceId, ...bot }).then(() => call(races.startRace, { raceId })).catch(toastError);
    await navigate(`/race/${raceId}`);
  }
  openDialog("Race a bot", () => botForm([], "Start the race", start));
}

/**
 * @param {[string, string][]} strategies What the bot can play by in place of a level.
 * @param {string} submitLabel
 * @param {(bot: Record<string, unknown>) => Promise<void>} add
 */
function botForm(strategies, submitLabel, add) {
  /** @type {[string, string][]} */
  const options = Object.entries(LEVELS).map(([level, { name }]) => [level, name]);
  for (const [strategy, name] of strategies) options.push([strategy, `Solver: ${name}`]);
  const style = select(options, { name: "style", onchange: explain });
  const pace = field(
    "Seconds a guess",
    { name: "secondsPerGuess", type: "number", min: 1, max: 120, value: 15, required: true },
    "1 to 120",
  );
  const fields = h("div", { class: "stack" }, labelled("Level", style));
  const manner = h("p", { class: "muted", role: "status" });

  function explain() {
    manner.textContent = LEVELS[style.value]?.manner ?? BY_STRATEGY;
    if (style.value in LEVELS) pace.remove();
    else fields.append(pace);
  }

  /** @param {Record<string, unknown>} values */
  function submit({ secondsPerGuess }) {
    if (!(style.value in LEVELS)) return add({ strategy: style.value, secondsPerGuess });
    lastLevel = style.value;
    return add({ level: style.value });
  }

  style.value = lastLevel;
  explain();
  return form([fields, manner], submitLabel, submit);
}
