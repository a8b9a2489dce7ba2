// How a player appears anywhere.

import { isMe } from "../api/api.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

const AVATAR_COLORS = 8;

/** @param {Player} player */
export function avatar(player) {
  // The end of an id is its random part.
  const color = parseInt(player.id.slice(-2), 16) % AVATAR_COLORS;
  const initial = player.displayName.match(/[\p{L}\p{N}\p{Emoji_Presentation}]/u)?.[0].toUpperCase() ?? "?";
  return h("span", { class: "avatar", "data-color": color, "aria-hidden": true }, player.isBot ? icon("bot") : initial);
}

/**
 * A name, isolated so that right-to-left text cannot reorder what is around it.
 * @param {Player} player
 */
export function nameOf(player) {
  return h("bdi", { class: "name" }, player.displayName);
}

/**
 * An avatar and a name, with a tag for oneself and for bots.
 * @param {Player} player
 * @param {{ isLink?: boolean }} [options] A link leads to the player's statistics.
 */
export function playerChip(player, { isLink = false } = {}) {
  const tag = isMe(player) ? "you" : player.isBot && "bot";
  const content = [avatar(player), nameOf(player), tag && [" ", h("span", { class: "tag" }, tag)]];
  return isLink
    ? h("a", { class: "player", href: `/player/${player.id}` }, content)
    : h("span", { class: "player" }, content);
}
