// What the API answers, as far as the page reads it. See docs/api.md.

declare const Chart: typeof import("chart.js").Chart;

type Child = Node | string | number | false | null | undefined | Child[];
type Figure = number | null;
type Side = "first" | "second";
type Steering = "allowed" | "no_coordinator";

interface Strength {
  elo: Figure;
  elo95: Figure;
}

interface Rating extends Strength {
  name: string;
}

interface Sprt {
  model: string;
  elo0: number;
  elo1: number;
  lower: number;
  upper: number;
  llr: number;
  verdict: "H0" | "H1" | "undecided";
  out_of_openings: boolean;
}

interface Match extends Strength {
  players: [string, string];
  games: number;
  wins: number;
  draws: number;
  losses: number;
  pairs: number[];
  effective_pairs?: number;
  distinct_pairs: number[];
  endings: Record<string, number>;
  nelo: Figure;
  los: Figure;
  first_score: Figure;
  luck: { score: number; worth: number } | null;
  sprt?: Sprt | null;
}

interface Parameter {
  name: string;
  start: number;
  value: number;
  value95: Figure;
  method: string | null;
  verdict?: string;
  path?: [games: number, value: number, value95: Figure][];
}

interface Trouble {
  message: string;
  evidence: string[];
  worker?: string;
}

interface LineValue {
  games: number;
  first_wins: number;
  draws: number;
  second_wins: number;
  fresh_games?: number;
  first_score: Figure;
  first_score95: Figure;
  best_play: Figure;
  draw_rate: Figure;
  mean_plies: Figure;
  result: string;
}

interface RunFacts {
  run: number;
  name: string | null;
  kind: "match" | "tune" | "openings" | "selfplay";
  game: string;
  owner: string | null;
  state: string;
  created: string;
  started: string;
  games: number;
  planned_games: Figure;
  games_per_second: Figure;
  seconds_left: Figure;
  faults: number;
}

interface RunEntry extends RunFacts {
  player_count: number;
  players: {
    name: string;
    program: string;
    limit: string;
    commit: string | null;
    subject: string | null;
  }[];
  result: string;
  verdict: string | null;
  winner: string | null;
  after: Figure;
}

interface RunList {
  runs: RunEntry[];
  more: number;
}

interface Player {
  name: string;
  program: string;
  ref: string | null;
  subject: string | null;
  limit: string;
  options: string;
}

/** For each player, its results against those before it. */
type Crosstable = [halfPoints: number, games: number][][];

interface Run extends RunFacts {
  players: Player[];
  conditions: [label: string, text: string][];
  history: MatchPoint[];
  stages: Stage[];
  steering?: Steering;
  outdated: string | null;
  suspect_games: number;
  clock_scales: { min: number; max: number } | null;
  digest: string | null;
  failure: Trouble | null;
  problems: Trouble[];
  building: { worker: string; build: string }[];
  faults_by_player: Record<string, Record<string, number>>;

  matches?: Match[];
  ratings?: Rating[];
  crosstable?: Crosstable;
  first_score?: Figure;

  method?: string;
  learnt_games?: number;
  probed?: number;
  parameter_count?: number;
  progress_checks?: (Strength & { learnt_games: number })[];
  check?: (Match & { verdict: string | null }) | null;

  tree?: "full" | "grown" | "observed";
  plies?: number;
  start?: LineValue;
  continuation?: string;

  positions?: number;
  positions_per_second?: Figure;
  repeated_positions?: number;
  first_wins?: number;
  draws?: number;
  second_wins?: number;
  endings?: Record<string, number>;
  game_plies?: { mean: number; p10: number; p90: number } | null;
  out_of_openings?: boolean;
}

type MatchPoint = Strength & { games: number; llr: Figure; ratings?: Rating[] };

type Stage = RunFacts & { players: { limit: string }[]; matches?: Match[] };

interface RunSource {
  config: string;
  set: string[];
  files: string[];
  from_first_stage?: boolean;
}

interface SquareTable {
  name: string;
  squares: Record<string, [own: string, value: number]>;
}

interface Page {
  found: number;
  page_size: number;
}

interface ParameterList extends Page {
  parameters: Parameter[];
  tables: SquareTable[];
}

/** One who won or lost every game has a bound in place of an Elo. */
interface RatingOrBound extends Rating {
  at_least: Figure;
  at_most: Figure;
}

interface RatedPlayer extends RatingOrBound {
  rank: number;
  group: number;
  game: string;
  games: number;
  score: number;
  limit: string;
  subject: string;
  run: number;
}

interface RatingList extends Page {
  current: boolean;
  groups: number;
  ratings: RatedPlayer[];
  histories: { title: string; group: number; commits: number }[];
  commits: (RatingOrBound & { subject: string; committed: Figure; run: number })[];
}

interface Session {
  name: string | null;
  may_submit: boolean;
  presets: string[];
}

interface Totals {
  runs: number;
  running: number;
  games: number;
  games_per_second: number;
  game_names: string[];
  owners: string[];
  workers: Figure;
  cores: Figure;
}

interface WorkerStatus {
  worker: string;
  cores: number;
  nodes_per_second: Figure;
  games: number;
  games_per_second: Figure;
  faults: number;
  passed_audits: Figure;
  building: string | null;
}

interface Fleet extends Page {
  workers: WorkerStatus[] | null;
  machines: { machine: string; faults: number }[];
  barred: { worker: string; run: Figure; reason: string }[];
  barred_found: number;
}

type Symbols = Record<string, { meaning: string; glyph: string; moves?: string }>;

interface Look {
  name: string;
  title: string;
  rules_source: string;
  how_to_play: string;
  black: Side;
  pieces: Symbols;
  faces: Symbols;
}

interface Looks {
  games: Look[];
  levels: { level: number; nodes: number }[];
  default_level: number;
}

interface Board {
  size: number;
  towers: Record<string, string>;
}

interface Move {
  move: string;
  label: string;
  path: string[];
  lifted: number;
  becomes?: string;
}

interface Turn extends Move {
  mover: Side;
  face: string | null;
  changes: Record<string, string>;
  score?: number;
  plies_to_end?: number;
  depth?: number;
  milliseconds?: number;
}

interface GameHeading {
  number: number;
  first: string;
  second: string;
  result: string;
  winner: string | null;
  ending: string;
  reason: string | null;
  worker: string | null;
  plies: number;
  opening_plies: number;
}

interface Game extends GameHeading {
  position: string | null;
  fault: string[];
  // A report may have a fault's evidence without these.
  board?: Board | null;
  turns?: Turn[];
  pgn?: string;
}

interface GameList extends Page {
  games: GameHeading[];
  next: Figure;
  players: string[];
  endings: string[];
}

interface OpeningLine extends LineValue {
  moves: string[];
  mirrors: string[];
  main: boolean;
  played?: number;
  eco?: string;
  name?: string;
}

interface OpeningMove extends OpeningLine {
  turn: Turn;
  next: string | null;
}

interface OpeningPosition {
  line: string;
  start_turns: Turn[];
  turns: Turn[];
  board: Board;
  mover: Side;
  result: string;
  last: OpeningLine | null;
  branches: OpeningMove[];
  main_line: Turn[];
  legal_moves?: (Move & { face: string | null })[];
}

interface MoveLinks {
  name?: string; // Of the position that the moves are from.
  move: (move: OpeningMove) => string;
  games: (move: OpeningMove) => string | false;
}

interface MoveColumn {
  key: string;
  title: string;
  classes: string;
  value: (move: OpeningMove) => string | Figure;
  cell: (move: OpeningMove) => Child;
}

interface Duel {
  board: Board;
  turns: Turn[];
  mover: Side;
  face: string | null;
  legal_moves: Move[];
  result: string;
  ending: string | null;
  pgn: string;
}

// These are the page's own.

interface Address {
  path: string[];
  query: Record<string, string>;
}

interface View {
  title: string;
  content: Child;
  keys?: Record<string, () => void>;
}

interface Point {
  x: number;
  y: number;
  half?: Figure;
  /** If `y` is only a bound. */
  bound?: "lower" | "upper";
  /** What a tooltip says in place of `x`, and of `y`. */
  title?: string;
  text?: string;
}

interface Plot {
  label: string;
  series: { name: string; points: Point[]; dots?: boolean }[];
  x?: string;
  y?: string;
  range?: [number, number];
  guides?: number[];
  /** The ticks of the y axis, lowest first, if they are not plain numbers. */
  levels?: { value: number; label: string }[];
  /** The label of each whole `x`, if those are not plain numbers. */
  names?: string[];
  marker?: number;
  categories?: string[];
  small?: boolean;
  /** Gets the `x` of the point nearest to a click. */
  pick?: (x: number) => void;
}

interface Hand {
  path: string[];
  lifted: number;
}

type Gesture = "click" | "lift" | "drop";
type PickSquare = (square: string, how: Gesture) => void;

interface Picked {
  hand: Hand;
  move?: Move;
  /** The squares of a move that is not legal. */
  refused?: string[];
}

interface Draft {
  texts: Record<string, string>;
  isFresh: boolean;
  isSending: boolean;
  error: string;
}
