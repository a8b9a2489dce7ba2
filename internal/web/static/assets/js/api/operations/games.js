import { fragment, once, repeatable } from "../operation.js";

/** @import { Operation } from "../operation.js" */

fragment`fragment Header on Game {
  id version kind difficulty player { ...Player } status endReason isDisclosed isPractice
  moveCount startedAt elapsedMs deadline
}`;

fragment`fragment MastermindRules on MastermindRules { codeLength colors maxGuesses allowRepeats hintAfter }`;
fragment`fragment MinesweeperRules on MinesweeperRules { rows columns mines noGuessing }`;
fragment`fragment BoggleRules on BoggleRules { rounds roundSeconds breakSeconds }`;
fragment`fragment SimonRules on SimonRules { startLength flashMs pressLimitMs }`;
fragment`fragment Rules on Rules { ...MastermindRules ...MinesweeperRules ...BoggleRules ...SimonRules }`;

fragment`fragment Mastermind on MastermindGame {
  rules { ...MastermindRules } guesses { id code black white } guessesLeft
  hintAvailable hints { message } secret commitment salt
}`;

fragment`fragment Minesweeper on MinesweeperGame {
  rules { ...MinesweeperRules } board solution minesLeft cellsLeft minimumClicks
}`;

fragment`fragment Boggle on BoggleGame {
  rules { ...BoggleRules } nextRoundAt score
  rounds { number tiles startsAt endsAt wordCount words { text verdict points } score possibleWords }
}`;

fragment`fragment Simon on SimonGame {
  rules { ...SimonRules } round colors pressed playbackStartsAt inputOpensAt score
}`;

fragment`fragment Game on Game { ...Header ...Mastermind ...Minesweeper ...Boggle ...Simon }`;

/** @type {Operation<(Game & { race: { id: string } | null }) | null>} */
export const game = repeatable`query Game($gameId: ID!) { game(id: $gameId) { ...Game race { id } } }`;

/** @type {Operation<Game>} */
export const gameUpdated = repeatable`subscription GameUpdated($gameId: ID!) {
  gameUpdated(gameId: $gameId) { ...Game }
}`;

/** @type {Operation<{ games: Page<GameSummary> } | null>} */
export const myGames = repeatable`query MyGames($kind: GameKind, $statuses: [GameStatus!], $after: String) {
  me {
    games(kind: $kind, statuses: $statuses, first: 10, after: $after) {
      nodes {
        id kind difficulty status isPractice moveCount elapsedMs createdAt race { id }
        ... on BoggleGame { score }
        ... on SimonGame { score }
      }
      pageInfo { hasNextPage endCursor }
    }
  }
}`;

/** @type {Operation<Rules>} */
export const preset = repeatable`query Preset($kind: GameKind!, $difficulty: Difficulty!) {
  preset(kind: $kind, difficulty: $difficulty) { ...Rules }
}`;

/** @type {Operation<Game>} */
export const resign = repeatable`mutation Resign($gameId: ID!) { resign(gameId: $gameId) { ...Game } }`;

/** @type {Operation<Game>} */
export const restartGame = once`mutation RestartGame($gameId: ID!) { restartGame(gameId: $gameId) { ...Game } }`;

/** @type {Operation<Game>} */
export const undo = repeatable`mutation Undo($gameId: ID!, $moveNumber: Int!) {
  undo(gameId: $gameId, moveNumber: $moveNumber) { ...Game }
}`;

/** @type {Operation<MastermindGame>} */
export const startMastermind = once`
mutation StartMastermind($difficulty: Difficulty!, $rules: MastermindRulesInput, $isPractice: Boolean!) {
  startMastermind(difficulty: $difficulty, rules: $rules, isPractice: $isPractice) { ...Header ...Mastermind }
}`;

/** @type {Operation<MastermindGame>} */
export const guess = repeatable`mutation Guess($gameId: ID!, $code: [Int!]!, $moveNumber: Int!) {
  guess(gameId: $gameId, code: $code, moveNumber: $moveNumber) { ...Header ...Mastermind }
}`;

/** @type {Operation<MastermindGame>} */
export const requestHint = repeatable`mutation RequestHint($gameId: ID!) {
  requestHint(gameId: $gameId) { ...Header ...Mastermind }
}`;

/** @type {Operation<MinesweeperGame>} */
export const startMinesweeper = once`
mutation StartMinesweeper($difficulty: Difficulty!, $rules: MinesweeperRulesInput, $isPractice: Boolean!) {
  startMinesweeper(difficulty: $difficulty, rules: $rules, isPractice: $isPractice) { ...Header ...Minesweeper }
}`;

/** @type {Operation<MinesweeperGame>} */
export const revealCell = repeatable`mutation RevealCell($gameId: ID!, $row: Int!, $column: Int!, $moveNumber: Int!) {
  revealCell(gameId: $gameId, row: $row, column: $column, moveNumber: $moveNumber) { ...Header ...Minesweeper }
}`;

/** @type {Operation<MinesweeperGame>} */
export const flagCell = repeatable`
mutation FlagCell($gameId: ID!, $row: Int!, $column: Int!, $flagged: Boolean!, $moveNumber: Int!) {
  flagCell(gameId: $gameId, row: $row, column: $column, flagged: $flagged, moveNumber: $moveNumber) {
    ...Header ...Minesweeper
  }
}`;

/** @type {Operation<MinesweeperGame>} */
export const chordCell = repeatable`mutation ChordCell($gameId: ID!, $row: Int!, $column: Int!, $moveNumber: Int!) {
  chordCell(gameId: $gameId, row: $row, column: $column, moveNumber: $moveNumber) { ...Header ...Minesweeper }
}`;

/** @type {Operation<BoggleGame>} */
export const startBoggle = once`mutation StartBoggle($difficulty: Difficulty!, $rules: BoggleRulesInput) {
  startBoggle(difficulty: $difficulty, rules: $rules) { ...Header ...Boggle }
}`;

/** @type {Operation<BoggleGame>} */
export const submitWord = repeatable`mutation SubmitWord($gameId: ID!, $round: Int!, $word: String!) {
  submitWord(gameId: $gameId, round: $round, word: $word) { ...Header ...Boggle }
}`;

/** @type {Operation<SimonGame>} */
export const startSimon = once`mutation StartSimon($difficulty: Difficulty!, $rules: SimonRulesInput) {
  startSimon(difficulty: $difficulty, rules: $rules) { ...Header ...Simon }
}`;

/** @type {Operation<SimonGame>} */
export const pressSimon = repeatable`mutation PressSimon($gameId: ID!, $round: Int!, $colors: [Int!]!) {
  pressSimon(gameId: $gameId, round: $round, colors: $colors) { ...Header ...Simon }
}`;
