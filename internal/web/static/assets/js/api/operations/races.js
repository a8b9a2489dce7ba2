import { fragment, once, repeatable } from "../operation.js";

/** @import { Operation } from "../operation.js" */

fragment`fragment RaceSummary on Race {
  id kind difficulty rules { ...Rules } status host { ...Player } maxPlayers entries { player { id } }
}`;

fragment`fragment Progress on Game {
  id status endReason elapsedMs
  ... on MastermindGame { guesses { black white } }
  ... on MinesweeperGame { cellsLeft }
  ... on BoggleGame { score rounds { wordCount score } }
  ... on SimonGame { score round }
}`;

fragment`fragment Race on Race {
  id version kind difficulty rules { ...Rules } status host { ...Player } maxPlayers isPublic isRated
  inviteCode chatRoomId timeLimitSeconds lobbyDeadline startsAt endsAt rematch { id }
  entries { player { ...Player } game { ...Progress } rank isWinner ratingChange }
}`;

/** @type {Operation<Race | null>} */
export const race = repeatable`query Race($raceId: ID!) { race(id: $raceId) { ...Race } }`;

/** @type {Operation<Race>} */
export const raceUpdated = repeatable`subscription RaceUpdated($raceId: ID!) {
  raceUpdated(raceId: $raceId) { ...Race }
}`;

/** @type {Operation<RaceSummary | null>} */
export const invitation = repeatable`query Invitation($inviteCode: String!) {
  raceByInviteCode(inviteCode: $inviteCode) { ...RaceSummary }
}`;

/** @type {Operation<{ nodes: RaceSummary[] }>} */
export const openRaces = repeatable`query OpenRaces { openRaces(first: 20) { nodes { ...RaceSummary } } }`;

/** @type {Operation<{ races: { nodes: RaceSummary[] } } | null>} */
export const myRaces = repeatable`query MyRaces {
  me { races(statuses: [LOBBY, COUNTDOWN, RUNNING], first: 5) { nodes { ...RaceSummary } } }
}`;

/** @type {Operation<{ id: string }>} */
export const createRace = once`mutation CreateRace($input: RaceInput!) { createRace(input: $input) { id } }`;

/** @type {Operation<{ id: string }>} */
export const quickRace = repeatable`mutation QuickRace($kind: GameKind!, $difficulty: Difficulty!) {
  quickRace(kind: $kind, difficulty: $difficulty) { id }
}`;

/** @type {Operation<{ id: string }>} */
export const rematch = repeatable`mutation Rematch($raceId: ID!) { rematch(raceId: $raceId) { id } }`;

/** @type {Operation<{ id: string }>} */
export const leaveRace = repeatable`mutation LeaveRace($raceId: ID!) { leaveRace(raceId: $raceId) { id } }`;

/** @type {Operation<Race>} */
export const joinRace = repeatable`mutation JoinRace($inviteCode: String, $raceId: ID) {
  joinRace(inviteCode: $inviteCode, raceId: $raceId) { ...Race }
}`;

/** @type {Operation<Race>} */
export const addBot = once`mutation AddBot($raceId: ID!, $strategy: Strategy!, $secondsPerGuess: Int!) {
  addBot(raceId: $raceId, strategy: $strategy, secondsPerGuess: $secondsPerGuess) { ...Race }
}`;

/** @type {Operation<Race>} */
export const removePlayer = once`mutation RemovePlayer($raceId: ID!, $playerId: ID!) {
  removePlayer(raceId: $raceId, playerId: $playerId) { ...Race }
}`;

/** @type {Operation<Race>} */
export const startRace = repeatable`mutation StartRace($raceId: ID!) { startRace(raceId: $raceId) { ...Race } }`;
