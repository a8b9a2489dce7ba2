import { gql } from "../document.js";
import { Player } from "./accounts.js";
import { AttemptPage } from "./challenges.js";
import { Game, Rules } from "./games.js";

/** @import { Typed } from "../generated/operations.js" */

/**
 * A game's tournament never changes, and costs the server a read. So the replies to moves leave it out.
 * @type {Typed["GameTournamentFragment"]}
 */
export const GameTournament = gql`fragment GameTournament on Game { tournament { id } }`;

/** @type {Typed["StandingFragment"]} */
export const Standing = gql`fragment Standing on Standing { id player { ...${Player} } name rank points roundPoints }`;

/** @type {Typed["TournamentRoundFragment"]} */
export const TournamentRound = gql`fragment TournamentRound on TournamentRound {
  id number kind difficulty seconds opensAt closesAt isClosed isSpoiled started finished
}`;

/** @type {Typed["LiveTournamentFragment"]} What changes as a tournament runs. It is the same for everyone. */
export const LiveTournament = gql`fragment LiveTournament on Tournament {
  id version name status playerCount rounds { ...${TournamentRound} } currentRound { id number }
}`;

/** @type {Typed["TournamentFragment"]} A tournament, and the caller's part in it. */
export const Tournament = gql`fragment Tournament on Tournament {
  ...${LiveTournament} host { ...${Player} } group { id name } createdAt startsAt breakSeconds isHost joinCode me { ...${Standing} }
}`;

/** @type {Typed["TournamentPageFragment"]} */
export const TournamentPage = gql`fragment TournamentPage on TournamentConnection {
  nodes { id version name status playerCount host { ...${Player} } group { id name } createdAt startsAt isHost }
  pageInfo { hasNextPage endCursor }
}`;

/** @type {Typed["TournamentDetailsQuery"]} */
export const tournament = gql`query TournamentDetails($id: ID!) {
  tournament(id: $id) { ...${Tournament} wasRemoved rounds { rules { ...${Rules} } } }
}`;

/** @type {Typed["MyStandingQuery"]} Ask it once after each round. */
export const myStanding = gql`query MyStanding($id: ID!) { tournament(id: $id) { id version me { ...${Standing} } } }`;

/** @type {Typed["TournamentStandingsQuery"]} */
export const standings = gql`query TournamentStandings($id: ID!, $first: Int! = 20, $after: String) {
  tournament(id: $id) { id version standings(first: $first, after: $after) { nodes { ...${Standing} } pageInfo { hasNextPage endCursor } } }
}`;

/** @type {Typed["RoundResultsQuery"]} The current round's attempts. `solution` is null until it has closed. */
export const roundResults = gql`query RoundResults($id: ID!, $first: Int! = 5, $after: String) {
  tournament(id: $id) {
    id
    currentRound {
      ...${TournamentRound}
      challenge { id solution { ...${Game} } attempts(first: $first, after: $after) { ...${AttemptPage} } }
    }
  }
}`;

/** @type {Typed["MyTournamentsQuery"]} */
export const myTournaments = gql`query MyTournaments($first: Int! = 20, $after: String) {
  me { id tournaments(first: $first, after: $after) { ...${TournamentPage} } }
}`;

/** @type {Typed["OpenTournamentsQuery"]} Those of the caller's groups. Ask again when the account's `version` rises. */
export const openTournaments = gql`query OpenTournaments {
  me { id version openTournaments { id version name status playerCount group { id name } startsAt isHost } }
}`;

/** @type {Typed["GroupTournamentsQuery"]} */
export const groupTournaments = gql`query GroupTournaments($groupId: ID!, $first: Int! = 20, $after: String) {
  group(id: $groupId) { id tournaments(first: $first, after: $after) { ...${TournamentPage} } }
}`;

/** @type {Typed["CreateTournamentMutation"]} It is sent again after a lost reply if `input` has a `clientId`. */
export const createTournament = gql`mutation CreateTournament($input: TournamentInput!) {
  createTournament(input: $input) { ...${Tournament} }
}`;

/** @type {Typed["JoinTournamentMutation"]} */
export const joinTournament = gql`mutation JoinTournament($joinCode: String, $tournamentId: ID) {
  joinTournament(joinCode: $joinCode, tournamentId: $tournamentId) { ...${Tournament} }
}`;

/** @type {Typed["RemoveFromTournamentMutation"]} */
export const removeFromTournament = gql`mutation RemoveFromTournament($tournamentId: ID!, $playerId: ID!) {
  removeFromTournament(tournamentId: $tournamentId, playerId: $playerId) { ...${Tournament} }
}`;

/** @type {Typed["OpenRoundMutation"]} */
export const openRound = gql`mutation OpenRound($tournamentId: ID!, $round: Int!) {
  openRound(tournamentId: $tournamentId, round: $round) { ...${LiveTournament} }
}`;

/** @type {Typed["CloseRoundMutation"]} */
export const closeRound = gql`mutation CloseRound($tournamentId: ID!, $round: Int!) {
  closeRound(tournamentId: $tournamentId, round: $round) { ...${LiveTournament} }
}`;

/** @type {Typed["EndTournamentMutation"]} */
export const endTournament = gql`mutation EndTournament($tournamentId: ID!) {
  endTournament(tournamentId: $tournamentId) { ...${LiveTournament} }
}`;

/** @type {Typed["PlayRoundMutation"]} The game is `WAITING` until the round's `opensAt`. */
export const playRound = gql`mutation PlayRound($tournamentId: ID!, $round: Int!) {
  playRound(tournamentId: $tournamentId, round: $round) { ...${Game} ...${GameTournament} }
}`;

/**
 * It selects only what is the same for everyone, so a crowd shares one result. A projector sets `top`
 * and `latest`, and a player's phone needs neither.
 * @type {Typed["TournamentUpdatedSubscription"]}
 */
export const tournamentUpdated = gql`subscription TournamentUpdated($tournamentId: ID!, $top: Int! = 0, $latest: Int! = 0) {
  tournamentUpdated(tournamentId: $tournamentId) {
    ...${LiveTournament} standings(first: $top) { nodes { ...${Standing} } } latestPlayers(first: $latest) { id name player { id } }
  }
}`;
