import { fragment, repeatable } from "../operation.js";

/** @import { Operation } from "../operation.js" */

fragment`fragment Entry on LeaderboardEntry { rank value player { ...Player } game { id } }`;

/** @type {Operation<(Player & { statistics: Statistics }) | null>} */
export const statistics = repeatable`query Statistics($playerId: ID!, $kind: GameKind!, $difficulty: Difficulty) {
  player(id: $playerId) {
    ...Player
    statistics(kind: $kind, difficulty: $difficulty) {
      played wins losses currentStreak bestStreak fastestWinMs guessDistribution { guesses wins }
      bestScore racesPlayed racesWon rating
    }
  }
}`;

/** @type {Operation<{ me: LeaderboardEntry | null }>} */
export const myEntry = repeatable`query MyEntry($kind: GameKind!, $metric: Metric!, $difficulty: Difficulty) {
  leaderboard(kind: $kind, metric: $metric, difficulty: $difficulty) { me { ...Entry } }
}`;

/** @type {Operation<Leaderboard>} */
export const leaderboardUpdated = repeatable`
subscription LeaderboardUpdated($kind: GameKind!, $metric: Metric!, $difficulty: Difficulty, $first: Int!) {
  leaderboardUpdated(kind: $kind, metric: $metric, difficulty: $difficulty) {
    entries(first: $first) { nodes { ...Entry } pageInfo { hasNextPage endCursor } }
    me { ...Entry }
  }
}`;
