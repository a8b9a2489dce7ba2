// The shapes that the client's operations select, for its JSDoc comments.
// Only the type checker reads this file. Instants are RFC 3339 strings.

type GameKind = "MASTERMIND" | "MINESWEEPER" | "BOGGLE" | "SIMON";
type Difficulty = "EASY" | "NORMAL" | "HARD";
type Metric = "WINS" | "FASTEST_WIN" | "BEST_SCORE" | "RACES_WON" | "RATING";

interface Player {
  id: string;
  username: string | null;
  displayName: string;
  isGuest: boolean;
  isBot: boolean;
}

interface Session {
  accessToken: string;
  accessTokenExpiresAt: string;
  refreshToken: string;
  account: { player: Player };
}

interface Page<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** Any game's settings, by the names of its rules type. */
type Rules = Record<string, number | boolean>;

interface Game {
  id: string;
  version: number;
  kind: GameKind;
  difficulty: Difficulty | null;
  player: Player;
  status: "WAITING" | "ACTIVE" | "WON" | "LOST" | "FINISHED" | "ABANDONED";
  endReason: string | null;
  isDisclosed: boolean;
  isPractice: boolean;
  moveCount: number;
  startedAt: string | null;
  elapsedMs: number;
  deadline: string | null;
  rules: Rules;
}

interface Feedback {
  black: number;
  white: number;
}

interface Turn extends Feedback {
  code: number[];
}

type MastermindRules = {
  codeLength: number;
  colors: number;
  maxGuesses: number;
  allowRepeats: boolean;
  hintAfter: number;
};

interface MastermindGame extends Game {
  rules: MastermindRules;
  guesses: (Feedback & { id: string; code: number[] | null })[];
  guessesLeft: number;
  hintAvailable: boolean;
  hints: { message: string }[] | null;
  secret: number[] | null;
  commitment: string;
  salt: string | null;
}

interface GuessAnalysis {
  number: number;
  candidatesBefore: number;
  candidatesAfter: number;
  consistent: boolean;
  expectedBits: number;
  actualBits: number;
  bestGuess: number[];
  bestExpectedBits: number;
}

interface Suggestion {
  code: number[];
  candidates: number | null;
  reason: string;
}

type SolverStep = Suggestion & Feedback;

interface MinesweeperGame extends Game {
  rules: { rows: number; columns: number; mines: number; noGuessing: boolean };
  board: string[] | null;
  solution: string[] | null;
  minesLeft: number;
  cellsLeft: number;
  minimumClicks: number | null;
}

interface BoggleWord {
  text: string;
  verdict: "PENDING" | "SCORED" | "SHARED" | "NOT_A_WORD";
  points: number | null;
}

interface BoggleRound {
  number: number;
  tiles: string[][];
  startsAt: string;
  endsAt: string;
  wordCount: number;
  words: BoggleWord[] | null;
  score: number | null;
  possibleWords: string[] | null;
}

interface BoggleGame extends Game {
  rules: { rounds: number; roundSeconds: number; breakSeconds: number };
  rounds: BoggleRound[];
  nextRoundAt: string | null;
  score: number;
}

interface SimonGame extends Game {
  rules: { startLength: number; flashMs: number; pressLimitMs: number };
  round: number;
  colors: number[] | null;
  pressed: number;
  playbackStartsAt: string | null;
  inputOpensAt: string | null;
  score: number;
}

/** What standings and lists show of a game. Each optional field belongs to some kinds only. */
interface Progress extends Pick<Game, "id" | "status" | "endReason" | "elapsedMs"> {
  guesses?: Feedback[];
  cellsLeft?: number;
  rounds?: { wordCount: number; score: number | null }[];
  round?: number;
  score?: number;
}

interface GameSummary extends Pick<Game, "id" | "kind" | "difficulty" | "status" | "isPractice" | "elapsedMs"> {
  moveCount: number;
  createdAt: string;
  race: { id: string } | null;
  score?: number;
}

interface RaceEntry {
  player: Player;
  game: Progress | null;
  rank: number | null;
  isWinner: boolean;
  ratingChange: number | null;
}

interface RaceSummary {
  id: string;
  kind: GameKind;
  difficulty: Difficulty | null;
  rules: Rules;
  status: "LOBBY" | "COUNTDOWN" | "RUNNING" | "FINISHED" | "CANCELLED";
  host: Player | null;
  maxPlayers: number;
  entries: { player: { id: string } }[];
}

interface Race extends RaceSummary {
  version: number;
  isPublic: boolean;
  isRated: boolean;
  inviteCode: string | null;
  chatRoomId: string;
  timeLimitSeconds: number;
  lobbyDeadline: string | null;
  startsAt: string | null;
  endsAt: string | null;
  entries: RaceEntry[];
  rematch: { id: string } | null;
}

interface Statistics {
  played: number;
  wins: number;
  losses: number;
  currentStreak: number;
  bestStreak: number;
  fastestWinMs: number | null;
  guessDistribution: { guesses: number; wins: number }[];
  bestScore: number | null;
  racesPlayed: number;
  racesWon: number;
  rating: number | null;
}

interface LeaderboardEntry {
  rank: number;
  player: Player;
  value: number;
  game: { id: string } | null;
}

interface Leaderboard {
  entries: Page<LeaderboardEntry>;
  me: LeaderboardEntry | null;
}

interface ChatMessage {
  sequence: number;
  author: Player;
  text: string;
  sentAt: string;
}
