// Numbers, times and names as people read them.

/** @type {[Difficulty, string][]} */
export const DIFFICULTIES = [
  ["EASY", "Easy"],
  ["NORMAL", "Normal"],
  ["HARD", "Hard"],
];

/** @param {Difficulty | null} difficulty */
export function difficultyName(difficulty) {
  return DIFFICULTIES.find(([value]) => value === difficulty)?.[1] ?? "Custom";
}

/** @param {number} value */
export function number(value) {
  return value.toLocaleString("en");
}

/** @param {number} change */
export function signed(change) {
  return change < 0 ? `−${-change}` : `+${change}`;
}

/**
 * @param {number} amount
 * @param {string} one
 * @param {string} [many]
 */
export function count(amount, one, many = `${one}s`) {
  return `${number(amount)} ${amount === 1 ? one : many}`;
}

/**
 * A running clock: `1:05`, or `2:01:05` past an hour.
 * @param {number} ms
 */
export function clockTime(ms) {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const minutes = Math.floor(seconds / 60);
  const pad = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
  return minutes < 60 ? `${minutes}:${pad(seconds)}` : `${Math.floor(minutes / 60)}:${pad(minutes)}:${pad(seconds)}`;
}

/**
 * A clock that runs down, and shows 0:00 only when time is up.
 * @param {number} ms
 */
export function timeLeft(ms) {
  return clockTime(Math.ceil(ms / 1000) * 1000);
}

/**
 * A result, to a tenth of a second: `1:05.3`.
 * @param {number} ms
 */
export function resultTime(ms) {
  return `${clockTime(ms)}.${Math.floor(ms / 100) % 10}`;
}

/**
 * A result to the millisecond, which is what a leaderboard ranks by: `1:05.312`.
 * @param {number} ms
 */
export function exactTime(ms) {
  return `${clockTime(ms)}.${String(ms % 1000).padStart(3, "0")}`;
}

/** @param {number} rank */
export function ordinal(rank) {
  /** @type {Record<string, string>} */
  const suffixes = { one: "st", two: "nd", few: "rd", other: "th" };
  return number(rank) + suffixes[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)];
}

/**
 * The time of day for today, and the date for any other day.
 * @param {string} instant
 */
export function when(instant) {
  const date = new Date(instant);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString([], { timeStyle: "short" })
    : date.toLocaleDateString([], { month: "short", day: "numeric" });
}

/** @param {string} instant */
export function dateAndTime(instant) {
  return new Date(instant).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/**
 * An instant as a `datetime-local` field takes it.
 * @param {number} ms
 */
export function localTime(ms) {
  return new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, "2000-01-01T00:00".length);
}
