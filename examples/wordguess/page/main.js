// Plays one game: the one in ?game=ID, or else a new solo game that starts with the first guess.
// Lobbies, results and dailies are the site's own screens, which send their players here.

import { client, games, gql, races } from "/games/client.js";
import { LETTERS, boardOf, keyboardOf, rivalOf } from "./draw.js";

const kind = "WORDGUESS";
const $ = (/** @type {string} */ id) => document.getElementById(id);

// Every field here is the same for all viewers, so the server renders each change once for the whole race.
const Rivals = gql`fragment Rivals on Race {
  entries { player { displayName } game { id status ... on CustomGame { publicView } } }
}`;

/** The game on the page, which keeps itself up to date. */
let live;
let draft = "";
/** The row that the draft was sent for. An update can bring that row before the reply does. */
let sentRow = -1;
/** What went wrong. It stays until the next key, or the game's end. */
let complaint = "";
let lastAction = Promise.resolve();

const isMine = () => !live || live.state.player.id === client.session.player?.id;
const canPlay = () => isMine() && (!live || live.state.status === "ACTIVE");

function follow(game) {
  history.replaceState(null, "", `?game=${game.id}`);
  live = client.customGame(game);
  live.subscribe(({ status }) => {
    if (status !== "ACTIVE") complaint = "";
    draw();
  }, complain);
  if (game.challenge) Object.assign($("results"), { href: `/challenge/${game.challenge.id}`, textContent: "See the challenge", hidden: false });
  if (!game.race) return;
  Object.assign($("results"), { href: `/race/${game.race.id}`, hidden: false });
  client.race(game.race.id, Rivals).subscribe(({ entries }) => {
    $("rivals").hidden = false;
    $("rivals").replaceChildren(...entries.filter((entry) => entry.game.id !== game.id).map((entry) => rivalOf(entry, game.rules.value)));
  }, complain);
}

async function guess() {
  if (draft.length < LETTERS) throw new Error("A guess has five letters.");
  if (!live) follow(await client.call(games.startGame, { kind }));
  sentRow = live.state.view.rows.length;
  await live.play({ word: draft }).finally(() => (sentRow = -1));
  draft = "";
}

/** @param {string} key */
function press(key) {
  inTurn(async () => {
    if (!canPlay()) return;
    complaint = "";
    if (key === "Backspace") draft = draft.slice(0, -1);
    else if (key !== "Enter") draft = (draft + key.toLowerCase()).slice(0, LETTERS);
    else if (draft) await guess();
    draw();
  });
}

/**
 * Runs one action at a time, so that keys typed on a slow network wait for the guess before them.
 * @param {() => Promise<void>} action
 */
function inTurn(action) {
  lastAction = lastAction.then(action).catch(complain);
}

/** @param {Promise<{ id: string }>} race */
async function openLobby(race) {
  $("host").disabled = $("quick").disabled = true;
  await race.then(({ id }) => location.assign(`/race/${id}`), complain);
  $("host").disabled = $("quick").disabled = false;
}

/** @param {Error} error A refusal's message is written for players. */
function complain(error) {
  complaint = error.message;
  draw();
}

function news() {
  const { status, player, guessCount, view, publicView } = live?.state ?? { status: "ACTIVE" };
  if (status === "WAITING") return "Get ready…";
  if (status === "ACTIVE") return isMine() ? "Green is in place. Yellow belongs elsewhere." : `Watching ${player.displayName}.`;
  if (status === "WON") return `Solved in ${guessCount}!`;
  const { answer } = view ?? publicView;
  return answer ? `The word was ${answer.toUpperCase()}.` : "Not solved. The word shows when everyone is done.";
}

function draw() {
  const { view, publicView, rules, status = "ACTIVE" } = live?.state ?? {};
  const rows = (view ?? publicView)?.rows ?? [];
  const isPlaying = isMine() && (status === "ACTIVE" || status === "WAITING");
  const showsDraft = canPlay() && (sentRow < 0 || sentRow === rows.length);
  $("message").textContent = complaint || news();
  $("board").replaceChildren(...boardOf(showsDraft ? [...rows, { word: draft }] : rows, rules?.value.guesses ?? 6));
  keyboardOf($("keyboard"), rows, press);
  $("keyboard").hidden = !isPlaying;
  $("again").hidden = isPlaying;
  $("host").hidden = $("quick").hidden = isPlaying && Boolean(live);
}

addEventListener("keydown", (event) => {
  // Enter on a link or a button belongs to that control.
  const isForControl = event.key === "Enter" && event.target.closest("a, button");
  if (event.ctrlKey || event.metaKey || event.altKey || isForControl) return;
  if (/^([a-z]|Enter|Backspace)$/i.test(event.key)) press(event.key);
});

$("host").onclick = () => openLobby(client.call(races.createRace, { input: { kind } }));
$("quick").onclick = () => openLobby(client.call(races.quickRace, { kind }));
$("again").onclick = () => location.assign(location.pathname);

const gameId = new URLSearchParams(location.search).get("game");
draw();
if (gameId) {
  inTurn(async () => {
    const game = await client.call(games.game, { gameId });
    if (game?.kind !== kind) throw new Error("There is no such game. Type a word to start a new one.");
    follow(game);
  });
}
