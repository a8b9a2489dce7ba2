// Making a tournament: its rounds, who may join, and who runs it.

import { call, client, games, groups, msUntil, session, tournaments } from "../../api/api.js";
import { retryKeys } from "../../api/retry-key.js";
import { canStart, kindOf, offeredKinds } from "../../games/catalog.js";
import { navigate } from "../../router.js";
import { button, field, form, formProblem, labelled, select } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { count, localTime } from "../../ui/format.js";
import { screenSignal } from "../../ui/life.js";
import { puzzleFields } from "../challenge/puzzle-fields.js";
import { addressOf } from "./rounds.js";

/** @import { Kind } from "../../games/catalog.js" */

const MOST_ROUNDS = 20;
const FIRST_ROUNDS = 4;
const MINUTES = [1, 2, 3, 5, 10, 20, 30, 60];
const USUAL_SECONDS = 180;
const SUGGESTED_START_MS = 600_000;

/** @param {{ id: string }} [group] The group to begin with. */
export function newTournamentButton(group) {
  return offeredKinds().some(canStart) && button("New tournament", () => openNewTournament(group?.id), { icon: "trophy", look: "primary" });
}

/** @param {string} [groupId] */
async function openNewTournament(groupId = "") {
  const screen = screenSignal();
  const [rounds, account] = await Promise.all([roundList(), session.player && call(groups.myGroups)]);
  if (screen.aborted) return;
  const led = account?.groups.filter(({ isLeader }) => isLeader) ?? [];
  const audience = select([["", "Anyone with the code"], ...led.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]))], { name: "groupId" });
  audience.value = groupId;
  // What was meant for a group must never open to anyone instead.
  if (audience.value !== groupId) throw formProblem("You no longer lead this group.");
  const pace = paceFields();
  const keyFor = retryKeys();

  /** @param {Record<string, any>} values */
  async function create({ name }) {
    const input = { name, groupId: audience.value || null, rounds: await rounds.input(), ...pace.input() };
    const tournament = await call(tournaments.createTournament, { input: { ...input, clientId: keyFor(input) } });
    if (!screen.aborted) await navigate(addressOf(tournament));
  }

  const name = field("Name", { name: "name", required: true, autocomplete: "off", dir: "auto" }, "Up to 80 characters.");
  const fields = [name, led.length > 0 && labelled("Who can join", audience), rounds.element, pace.element];
  openDialog("New tournament", () => form(fields, "Create the tournament", create)).classList.add("new-tournament");
}

/** It begins with a round of each game. */
async function roundList() {
  const kinds = offeredKinds().filter(canStart);
  const rounds = await Promise.all(kinds.slice(0, FIRST_ROUNDS).map((kind) => roundFields(kind, remove)));
  const list = h("div", { class: "stack" }, rounds.map(({ element }) => element));
  const adder = button("Add a round", add, { icon: "plus", look: "small" });

  async function add() {
    const round = await roundFields(rounds.at(-1)?.kind() ?? kinds[0], remove);
    rounds.push(round);
    list.append(round.element);
    renumber();
    round.element.querySelector("select")?.focus();
  }

  /** @param {HTMLElement} element */
  function remove(element) {
    rounds.splice(rounds.findIndex((round) => round.element === element), 1);
    element.remove();
    renumber();
    adder.focus();
  }

  function renumber() {
    rounds.forEach((round, i) => round.setPlace(i + 1, rounds.length));
    adder.hidden = rounds.length >= MOST_ROUNDS;
  }
  renumber();
  return { element: h("div", { class: "stack" }, list, h("div", { class: "row" }, adder)), input: () => Promise.all(rounds.map((round) => round.input())) };
}

/**
 * @param {Kind} first The game to begin with.
 * @param {(element: HTMLElement) => void} onRemove
 */
async function roundFields(first, onRemove) {
  const puzzle = await puzzleFields(first, first.defaultDifficulty, { hasCodeChoice: false });
  const game = /** @type {HTMLSelectElement} */ (puzzle.element.querySelector("[name=kind]"));
  const kind = () => kindOf({ kind: /** @type {GameKind} */ (game.value) });
  const limit = select(MINUTES.map((minutes) => [String(minutes * 60), count(minutes, "minute")]), { name: "seconds" });
  limit.value = String(USUAL_SECONDS);
  const limitField = labelled("Time", limit);
  game.closest(".fields")?.append(limitField);

  const legend = h("legend");
  const remover = button("Remove this round", () => onRemove(element), { icon: "close", look: "quiet small", isIconOnly: true });
  /** @type {HTMLElement} */
  const element = h("fieldset", { class: "round-fields", onchange: showLimit }, legend, puzzle.element, remover);

  function showLimit() {
    limitField.hidden = Boolean(kind().secondsOf);
  }
  showLimit();

  return {
    element,
    kind,
    /** @type {(place: number, rounds: number) => void} */
    setPlace(place, rounds) {
      legend.textContent = `Round ${place}`;
      remover.hidden = rounds === 1;
    },
    async input() {
      const { kind, difficulty, rules } = await puzzle.input();
      const { secondsOf } = kindOf({ kind });
      const seconds = secondsOf ? secondsOf(rules ?? (await call(games.preset, { kind, difficulty }))) : Number(limit.value);
      return { kind, difficulty, rules, seconds };
    },
  };
}

function paceFields() {
  /** @type {[string, string][]} */
  const options = [
    ["host", "When I start them"],
    ["clock", "By the clock"],
  ];
  const pace = select(options, { name: "pace", onchange: showClock });
  const start = h("input", { name: "startsAt", type: "datetime-local", required: true, value: localTime(client.clock.now() + SUGGESTED_START_MS) });
  const pause = h("input", { name: "breakSeconds", type: "number", min: 3, max: 600, value: 30, required: true });
  const clock = h("div", { class: "stack" }, labelled("First round", start, "By your clock, and within 30 days."), labelled("Seconds between rounds", pause, "3 to 600"));

  function showClock() {
    clock.hidden = start.disabled = pause.disabled = pace.value === "host";
  }
  showClock();

  return {
    element: h("div", { class: "stack" }, labelled("Rounds open", pace), clock),
    input() {
      if (clock.hidden) return {};
      const startsAt = new Date(start.value).toJSON();
      if (!startsAt || msUntil(startsAt) <= 0) throw formProblem("Choose a time that is still to come.", "startsAt");
      return { startsAt, breakSeconds: pause.valueAsNumber };
    },
  };
}
