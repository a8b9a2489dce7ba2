// A list that is read one page at a time.

import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { panel } from "./panel.js";
import { recall, remember } from "./revisit.js";

/**
 * @template Item
 * @typedef {{ nodes: Item[], pageInfo: { hasNextPage: boolean, endCursor: string | null } }} Page
 */

/**
 * Fills a list with its first page, and offers the next. After Back or a reload, it reads as many pages as were open.
 * @template Item
 * @param {HTMLElement} list
 * @param {string} label The text of the button for the next page. No other list on the screen may have the same.
 * @param {(after: string | null) => Promise<Page<Item> | null | undefined>} read
 * @param {(item: Item) => HTMLElement} line
 * @returns {Promise<HTMLElement[] | null>} The list and its button, or null if `read` finds no list.
 */
export async function paged(list, label, read, line) {
  const end = h("div", { class: "row centre" });
  const key = `pages of ${label}`;
  const wanted = recall(key) ?? 1;
  let pages = 0;

  /** @param {string | null} after */
  async function add(after) {
    const page = await read(after);
    if (!page) return null;
    pages++;
    const lines = page.nodes.map(line);
    list.append(...lines);
    if (end.contains(document.activeElement)) lines.at(0)?.querySelector("a")?.focus();

    const { hasNextPage, endCursor } = page.pageInfo;
    function addNext() {
      remember(key, pages + 1);
      return add(endCursor);
    }
    fill(end, hasNextPage && button(label, addNext, { look: "small" }));
    return page.pageInfo;
  }

  let last = await add(null);
  if (!last) return null;
  while (last?.hasNextPage && pages < wanted) last = await add(last.endCursor);
  return [list, end];
}

/**
 * A panel that loads a paged list, and shows `none` in place of an empty one.
 * @template Item
 * @param {HTMLElement} list
 * @param {string} label
 * @param {(after: string | null) => Promise<Page<Item> | null | undefined>} read
 * @param {(item: Item) => HTMLElement} line
 * @param {HTMLElement} none
 */
export function pagedPanel(list, label, read, line, none) {
  return panel(() => paged(list, label, read, line), (pages) => (list.hasChildNodes() ? pages : none));
}
