// Making a challenge: on a new puzzle, or from a game that the player has finished.

import { ApiError, call, challenges, isMe } from "../../api/api.js";
import { retryKeys } from "../../api/retry-key.js";
import { canStart } from "../../games/catalog.js";
import { wasInterrupted } from "../../games/results.js";
import { navigate } from "../../router.js";
import { button, field, form, formProblem } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { screenSignal } from "../../ui/life.js";
import { explain, toast } from "../../ui/notices.js";
import { closingField } from "./closing.js";
import { puzzleFields } from "./puzzle-fields.js";
import { addressOf } from "./words.js";

/** @import { Child } from "../../ui/dom.js" */
/** @import { ChallengeInput } from "../../../../../../../../client/src/generated/schema.js" */

/**
 * @param {import("../../games/catalog.js").Kind} kind The game to begin with.
 * @param {Difficulty} [difficulty]
 */
export async function openNewChallenge(kind, difficulty = kind.defaultDifficulty) {
  const screen = screenSignal();
  const puzzle = await puzzleFields(kind, difficulty);
  if (!screen.aborted) openChallengeDialog("New challenge", puzzle.element, puzzle.input);
}

/**
 * @param {import("../../games/catalog.js").Kind} kind The game to begin with.
 * @param {{ id: string }} group
 */
export async function openNewHomework(kind, group) {
  const screen = screenSignal();
  const puzzle = await puzzleFields(kind, kind.defaultDifficulty);
  const input = async () => ({ ...(await puzzle.input()), groupId: group.id });
  if (!screen.aborted) openChallengeDialog("New homework", puzzle.element, input, "Set the homework");
}

/**
 * Returns null if the game cannot become a challenge.
 * @param {Game} game An ended solo game that is no attempt.
 */
export function challengeButton(game) {
  // There is no puzzle to share before the clock starts: Minesweeper lays its mines at the first click.
  if (!isMe(game.player) || game.isPractice || !game.startedAt || wasInterrupted(game) || !canStart(game)) return null;
  const about = h("p", { class: "muted" }, "Friends get one attempt at this puzzle, against your result. The link shows no answer.");
  return button("Challenge a friend", () => openChallengeDialog("Challenge a friend", about, () => ({ gameId: game.id })), { icon: "send" });
}

/**
 * @param {string} heading
 * @param {Child} puzzle The fields or the text that say which puzzle it is.
 * @param {() => ChallengeInput | Promise<ChallengeInput>} puzzleInput
 * @param {string} [submitLabel]
 */
function openChallengeDialog(heading, puzzle, puzzleInput, submitLabel = "Create the link") {
  const screen = screenSignal();
  const closing = closingField();
  const keyFor = retryKeys();
  const title = field("Title", { name: "title", autocomplete: "off", dir: "auto" }, "Optional. Up to 80 characters.");

  /** @param {Record<string, any>} values */
  async function create(values) {
    const input = { ...(await puzzleInput()), title: values.title.trim() || null };
    const [closesAt, clientId] = [closing.instant(), keyFor([input, values])];
    const challenge = await call(challenges.createChallenge, { input: { ...input, closesAt, clientId } }).catch(blameTitle);
    if (screen.aborted) return;
    await navigate(addressOf(challenge));
    // A game has one open challenge at most, and that keeps its own title and closing time.
    if (input.gameId && Date.parse(challenge.closesAt) !== Date.parse(closesAt)) toast("This game has a challenge already. Here it is.");
  }

  openDialog(heading, () => form([h("div", {}, puzzle), title, closing.element], submitLabel, create));
}

/**
 * A mute forbids only the title.
 * @param {unknown} error
 * @returns {never}
 */
function blameTitle(error) {
  const isMuted = error instanceof ApiError && (error.reason === "MUTED" || error.reason === "MUTED_UNTIL");
  throw isMuted ? formProblem(`${explain(error)} You can still set a challenge with no title.`, "title") : error;
}
