// The home of a kind that this client cannot draw: the way to its own page, its races and its best players.

import { pageLink } from "../games/added.js";
import { canStart } from "../games/catalog.js";
import { gameHeading } from "../games/heading.js";
import { h } from "../ui/dom.js";
import { difficultyName } from "../ui/format.js";
import { METRIC_NAMES, firstMetric, showRanking } from "../ui/ranking.js";
import { dailyBanner } from "./daily/banner.js";
import { rivalsCard } from "./rivals.js";

/**
 * @param {import("../games/catalog.js").Kind} kind
 * @param {AbortSignal} signal
 * @returns {import("../router.js").View}
 */
export function addedGameScreen(kind, signal) {
  const [metric, difficulty] = [firstMetric(kind), kind.defaultDifficulty];
  const ranking = h("div");
  showRanking(ranking, { kind: kind.kind, metric, difficulty, first: 5 }, signal);

  const rankingTitle = h("h2", {}, METRIC_NAMES[metric], " ", h("span", { class: "tag" }, difficultyName(difficulty)));
  const content = h(
    "div",
    { class: "play" },
    gameHeading(kind, kind.tagline),
    h("div", { class: "stage" }, h("div", { class: "felt start-card" }, kind.emblem(), pageLink(kind, `Play ${kind.name}`))),
    h("aside", { class: "side", "aria-label": "Rivals" }, canStart(kind) && rivalsCard(kind, () => ({ difficulty, rules: null })), h("section", { class: "card" }, rankingTitle, ranking)),
  );
  return { title: kind.name, kind: kind.kind, content: [canStart(kind) && dailyBanner(kind, signal), content] };
}
