// The link from a game's screen to its daily. Its height is fixed, so the board does not move when its figures load.

import { call, puzzles } from "../../api/api.js";
import { keepReading } from "../../api/reading.js";
import { isOver, wasInterrupted } from "../../games/results.js";
import { fill, h, set } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { successive } from "../../ui/life.js";
import { countdown, myDailyStatistics } from "./days.js";

/**
 * @param {import("../../games/catalog.js").Kind} kind
 * @param {AbortSignal} signal
 */
export function dailyBanner({ kind, slug }, signal) {
  const nextSignal = successive(signal);
  const banner = h("a", { class: "daily-banner", href: `/daily/${slug}` }, icon("sun"), h("strong", {}, "Daily puzzle"));

  async function load() {
    const [daily, mine] = await Promise.all([call(puzzles.today, { kind }), myDailyStatistics(kind)]);
    if (!daily) return;
    const isDone = daily.myGame && isOver(daily.myGame) && !wasInterrupted(daily.myGame);
    const toDo = wasInterrupted(daily.myGame) ? "Try it again" : daily.myGame ? "Go on with it" : "Play today's puzzle";
    fill(
      set(banner, { "data-done": Boolean(isDone), "data-streak": Boolean(mine?.currentStreak) }),
      icon(isDone ? "check" : "sun"),
      h("strong", {}, `Daily #${daily.number}`),
      h("span", { class: "invitation" }, isDone ? "See your result" : toDo),
      h("span", { class: "streak" }, `Streak ${mine?.currentStreak ?? 0}`),
      h("span", { class: "next-daily" }, "Next in ", countdown(daily.closesAt, nextSignal(), refresh)),
    );
  }
  // Without its figures the banner is still a link.
  const refresh = () => void (signal.aborted || keepReading(load, signal).catch(() => {}));
  refresh();
  return banner;
}
