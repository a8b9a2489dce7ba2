import { repeatable } from "../operation.js";

/** @import { Operation } from "../operation.js" */

/** @type {Operation<{ analysis: GuessAnalysis[] | null } | null>} */
export const analysis = repeatable`query Analysis($gameId: ID!) {
  game(id: $gameId) {
    ... on MastermindGame {
      analysis {
        number candidatesBefore candidatesAfter consistent expectedBits actualBits bestGuess bestExpectedBits
      }
    }
  }
}`;

/** @type {Operation<SolverStep[]>} */
export const solve = repeatable`query Solve($secret: [Int!]!, $strategy: Strategy!, $rules: MastermindRulesInput) {
  solveMastermind(secret: $secret, strategy: $strategy, rules: $rules) { code black white candidates reason }
}`;

/** @type {Operation<Suggestion>} */
export const suggestGuess = repeatable`
query SuggestGuess($history: [TurnInput!]!, $strategy: Strategy!, $rules: MastermindRulesInput) {
  suggestGuess(history: $history, strategy: $strategy, rules: $rules) { code candidates reason }
}`;
