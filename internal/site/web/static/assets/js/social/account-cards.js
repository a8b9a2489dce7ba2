// The account page's preferences, and its lists of other players.

import { accounts, call, social } from "../api/api.js";
import { card } from "../ui/card.js";
import { field, form, labelled, select } from "../ui/controls.js";
import { toast } from "../ui/notices.js";
import { panel } from "../ui/panel.js";
import { isManaged } from "./managed.js";
import { blockButton, followButton, onlineFirst, peopleList, readList, readRivals } from "./people.js";


/** @type {[Audience, string][]} */
const AUDIENCES = [
  ["ANYONE", "Anyone"],
  ["FOLLOWED", "Players I follow"],
  ["NOBODY", "Nobody"],
];

export function socialCards() {
  const followed = peopleList(() => readList(social.following).then(onlineFirst), {
    label: "Followed players",
    whenEmpty: "Follow a player from their page, and you can invite them from any lobby.",
    control: (player) => followButton(player, "small"),
  });
  const rivals = peopleList(readRivals, {
    label: "Recent rivals",
    whenEmpty: "The people whom you race show here.",
    control: (player) => followButton(player, "small"),
  });
  const blocked = peopleList(() => readList(social.blocked), {
    label: "Blocked players",
    whenEmpty: "A block hides a player's chat and invitations, ends their follow of you, and keeps them out of your lobbies and quick races.",
    control: (player) => blockButton(player, "small"),
  });
  return [
    card("Preferences", preferencesForm()),
    card("Following", followed),
    card("Recent rivals", rivals),
    card("Blocked", blocked),
  ];
}

function preferencesForm() {
  /** @param {Record<string, any>} values */
  async function save({ showOnline, showOnBoards, invitationsFrom }) {
    await call(accounts.updatePreferences, { input: { showOnline, showOnBoards, invitationsFrom } });
    toast("Your preferences are saved.");
  }

  return panel(
    () => call(accounts.preferences),
    (account) => {
      if (!account) return null;
      const audience = select(isManaged() ? [["ANYONE", "Anyone in my groups"], ...AUDIENCES.slice(1)] : AUDIENCES, { name: "invitationsFrom" });
      audience.value = account.preferences.invitationsFrom;
      const fields = [
        labelled("Take invitations from", audience, "A rival can always offer a rematch, unless you block them."),
        field("Show when I am online", { name: "showOnline", type: "checkbox", checked: account.preferences.showOnline }),
        !isManaged() && field("Show me on the leaderboards", { name: "showOnBoards", type: "checkbox", checked: account.preferences.showOnBoards }),
      ];
      return form(fields, "Save preferences", save, "");
    },
  );
}
