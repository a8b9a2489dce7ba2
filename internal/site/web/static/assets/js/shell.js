// What surrounds every screen: the navigation, the offline notice and the theme switch.

import { connection, session } from "./api/api.js";
import { offeredKinds } from "./games/catalog.js";
import { usernameNotice } from "./moderation/notices.js";
import { reportCountBadge } from "./moderation/report-count.js";
import { routerEvents } from "./router.js";
import { DEFAULT_NAME, isShutOut, site } from "./site.js";
import { classBar } from "./social/class-bar.js";
import { onAccount } from "./social/live-account.js";
import { isManaged } from "./social/managed.js";
import { slipNotice } from "./social/slip-notice.js";
import { waitingBadge } from "./social/waiting.js";
import { load, save } from "./storage.js";
import { choice } from "./ui/controls.js";
import { fill, h, paint, set, spoken } from "./ui/dom.js";
import { icon } from "./ui/icons.js";
import { avatar, bareName } from "./ui/player.js";

let isInGroup = false;

/** @type {[href: string, name: string, glyph: import("./ui/icons.js").IconName, isThere?: () => boolean][]} */
const PLACES = [
  ["/races", "Races", "flag"],
  ["/challenges", "Challenges", "target"],
  ["/groups", "Groups", "people", () => isInGroup],
  ["/leaderboards", "Leaderboards", "trophy"],
  ["/statistics", "Statistics", "chart"],
  ["/chat", "Chat", "chat", () => site.chat === "EVERYWHERE" && !isManaged()],
  ["/moderation", "Moderation", "shield", () => Boolean(session.player?.isModerator)],
];

export function drawShell() {
  document.querySelector("header")?.append(...navigation());
  document.querySelector("header")?.after(offlineNotice(), usernameNotice(), slipNotice(), classBar());
  document.querySelector("footer")?.append(h("a", { href: "/groups" }, "For classes and clubs"), themeSwitch());
}

function navigation() {
  const games = h("nav", { class: "games-nav", "aria-label": "Games" });
  const places = PLACES.map(([href, name, glyph]) => h("a", { href, title: name }, icon(glyph), h("span", {}, name)));
  places.find(({ pathname }) => pathname === "/moderation")?.append(reportCountBadge());
  places.find(({ pathname }) => pathname === "/challenges")?.append(waitingBadge());
  const account = h("a", { href: "/account", class: "account-link" });
  const brand = document.querySelector(".brand");
  const siteName = h("bdi", { class: "site-name" });

  function showPlayer() {
    const player = session.player;
    if (player) fill(account, avatar(player), h("span", {}, spoken("Account: "), bareName(player)));
    else fill(account, icon("user"), h("span", {}, "Sign in"));
  }

  function showLinks() {
    // The default name is left out, since the first game's link has the same text.
    const isNamed = site.name !== DEFAULT_NAME;
    fill(siteName, isNamed && site.name);
    brand?.toggleAttribute("data-named", isNamed);
    const offered = isShutOut() ? [] : offeredKinds();
    paint(games, offered.map(({ name }) => name), () => offered.map(({ kind, slug, name }) => h("a", { href: `/play/${slug}`, "data-kind": kind }, name)));
    PLACES.forEach(([, , , isThere], i) => (places[i].hidden = isShutOut() || isThere?.() === false));

    const here = location.pathname === "/" ? `/play/${offeredKinds()[0].slug}` : location.pathname;
    for (const link of [...games.querySelectorAll("a"), ...places, account]) {
      set(link, { "aria-current": link.pathname === here ? "page" : null });
    }
  }

  session.on("profile", showPlayer);
  session.on("profile", showLinks);
  routerEvents.addEventListener("navigate", showLinks);
  onAccount((account) => {
    isInGroup = Boolean(account?.groups.length);
    showLinks();
  });
  showPlayer();
  brand?.append(siteName);

  return [games, h("nav", { class: "site-nav", "aria-label": "Site" }, places, account)];
}

function offlineNotice() {
  const notice = h("div", { class: "offline", role: "status" });
  connection.on("change", () => {
    fill(notice, !connection.isOnline && h("p", {}, "You are offline. Reconnecting…"));
  });
  return notice;
}

function themeSwitch() {
  const root = document.documentElement;
  root.dataset.theme = load("theme") ?? "auto";
  /** @type {[string, string][]} */
  const themes = [
    ["auto", "Auto"],
    ["light", "Light"],
    ["dark", "Dark"],
  ];
  return choice("Theme", themes, root.dataset.theme ?? null, (theme) => {
    root.dataset.theme = theme;
    save("theme", theme);
  });
}
