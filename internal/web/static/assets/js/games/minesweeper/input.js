// Turns the mouse, touch and the keyboard into pecks and flags on a grid of cells.

const HOLD_MS = 380;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {HTMLTableElement} grid
 * @param {{ press: (row: number, column: number) => void, flag: (row: number, column: number) => void }} actions
 */
export function listenToGrid(grid, { press, flag }) {
  /** The one cell that Tab stops at. */
  let entry = grid.rows[0].cells[0];
  entry.tabIndex = 0;
  let holdTimer = 0;
  /** A hold is followed by a click or a context menu, which must not act again. */
  let wasHeld = false;

  /**
   * @param {Event} event
   * @param {(row: number, column: number) => void} action
   */
  function onCell({ target }, action) {
    const cell = target instanceof Element && target.closest("td");
    if (cell) action(/** @type {HTMLTableRowElement} */ (cell.parentElement).rowIndex, cell.cellIndex);
  }

  grid.addEventListener("focusin", (event) =>
    onCell(event, (row, column) => {
      entry.tabIndex = -1;
      entry = grid.rows[row].cells[column];
      entry.tabIndex = 0;
    }),
  );

  grid.addEventListener("pointerdown", (event) => {
    wasHeld = false;
    clearTimeout(holdTimer);
    if (event.pointerType === "mouse") return;
    holdTimer = setTimeout(() => {
      wasHeld = true;
      onCell(event, flag);
    }, HOLD_MS);
  });
  // Scrolling the board cancels the pointer.
  for (const type of ["pointerup", "pointercancel"]) grid.addEventListener(type, () => clearTimeout(holdTimer));

  // Safari follows the context menu of a Control-click with a click.
  grid.addEventListener("click", (event) => wasHeld || event.ctrlKey || onCell(event, press));
  grid.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    clearTimeout(holdTimer);
    if (!wasHeld) onCell(event, flag);
  });

  grid.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = ARROWS[event.key];
    if (step) onCell(event, (row, column) => grid.rows[row + step[0]]?.cells[column + step[1]]?.focus());
    else if (event.key === "Enter" || event.key === " ") onCell(event, press);
    else if (event.key.toLowerCase() === "f") onCell(event, flag);
    else return;
    event.preventDefault();
  });
}
