// The card beside a solo game that leads to every way of playing it against someone.

import { isManaged } from "../social/managed.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openNewChallenge } from "./challenge/create.js";
import { duelButton } from "./duel/dialogs.js";
import { openBotRace } from "./race/add-bot.js";
import { hostRace, joinQuickRace } from "./race/enter.js";

/**
 * @param {import("../games/catalog.js").Kind} kind
 * @param {() => Pick<import("../games/setup.js").Setup, "difficulty" | "rules">} setup What the player has chosen.
 */
export function rivalsCard(kind, setup) {
  const look = "quiet small link";
  return h(
    "section",
    { class: "card invite-card" },
    h("h2", {}, "Better with a rival"),
    h("p", {}, "The same puzzle at the same moment. ", isManaged() ? "Send a link to someone in your group." : "Send a link, or meet a stranger."),
    h(
      "div",
      { class: "row" },
      button("Race a friend", () => hostRace(kind, setup().difficulty, setup().rules), { icon: "flag", look: "primary" }),
      !isManaged() && button("Quick race", () => joinQuickRace(kind, setup().difficulty), { icon: "bolt" }),
      kind.hasBots && button("Race a bot", () => openBotRace(kind, setup()), { icon: "bot" }),
    ),
    h(
      "div",
      { class: "row" },
      button("Set a puzzle for later", () => openNewChallenge(kind, setup().difficulty), { look }),
      kind.kind === "MASTERMIND" && duelButton("Start a duel", undefined, look),
    ),
  );
}
