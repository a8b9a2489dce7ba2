// The part of a form that says when a challenge closes.

import { client, msUntil } from "../../api/api.js";
import { formProblem, labelled, select } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { localTime } from "../../ui/format.js";

const HOUR_MS = 3_600_000;
const WEEK_HOURS = 168;

/** @type {[string, string][]} By hours from now. */
const SPANS = [
  ["1", "In an hour"],
  ["24", "In a day"],
  ["72", "In 3 days"],
  [String(WEEK_HOURS), "In a week"],
  ["720", "In 30 days"],
  ["", "At a date and time"],
];

/** @param {string} [closesAt] The time to begin with. It is in a week by default. */
export function closingField(closesAt) {
  const span = select(SPANS, { name: "hours", onchange: showTime });
  const time = h("input", { name: "closesAt", type: "datetime-local", required: true });
  const timeField = labelled("Date and time", time, "By your clock, and within 90 days.");
  span.value = closesAt ? "" : String(WEEK_HOURS);
  time.value = localTime(closesAt ? Date.parse(closesAt) : client.clock.now() + WEEK_HOURS * HOUR_MS);

  function showTime() {
    timeField.hidden = time.disabled = span.value !== "";
  }
  showTime();

  return {
    element: h("div", { class: "stack" }, labelled("Closes", span), timeField),

    /** Returns the instant. If it has passed, this throws an error that a form shows. */
    instant() {
      const instant = new Date(span.value ? client.clock.now() + Number(span.value) * HOUR_MS : time.value);
      if (Number.isNaN(instant.getTime()) || msUntil(instant.toISOString()) <= 0) throw formProblem("Choose a time that is still to come.", "closesAt");
      return instant.toISOString();
    },
  };
}
