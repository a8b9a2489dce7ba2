// The tournaments of a player's groups that are not over. They show as a notice, so a class needs no code.

import { msUntil } from "../../api/api.js";
import { rereadAccount } from "../../social/live-account.js";
import { load, save } from "../../storage.js";
import { h } from "../../ui/dom.js";
import { dateAndTime } from "../../ui/format.js";
import { addressOf } from "./rounds.js";

/** An account has at most this many open tournaments. */
const KEPT = 20;

/** @returns {string[]} */
const dismissed = () => load("dismissedTournaments") ?? [];

/**
 * @param {LiveAccount} account
 * @returns {import("../../social/waiting.js").Waiting[]}
 */
export function waitingTournaments(account) {
  return account.openTournaments
    .filter(({ isHost }) => !isHost)
    .map(({ id, name, startsAt, rounds }) => {
      // Pupils may share a computer.
      const key = `${account.id} ${id}`;
      const isLater = startsAt && msUntil(startsAt) > 0;
      const text = () => ["The tournament ", h("q", {}, h("bdi", {}, name)), isLater ? ` starts on ${dateAndTime(startsAt)}.` : " is open."];
      const dismiss = () => {
        save("dismissedTournaments", [key, ...dismissed()].slice(0, KEPT));
        return rereadAccount();
      };
      // On the page of any tournament, a notice would cover a round.
      const isQuiet = location.pathname.startsWith("/tournament/") || dismissed().includes(key);
      const notice = isQuiet ? undefined : { text, dismiss };
      return { id, kind: rounds[0].kind, href: `${addressOf({ id })}?join`, title: name, text: "A tournament of your group", action: "Take part", notice };
    });
}
