// What the server sends, as far as the page reads it. See docs/protocol.md and docs/library.md.

type OptionValue = boolean | number | string;

interface GameOption {
  name: string;
  label: string;
  type: "bool" | "int" | "str";
  choices: OptionValue[] | null;
  min: number | null;
  max: number | null;
  help: string;
}

interface Game {
  name: string;
  title: string;
  blurb: string;
  players: number[];
  default_players: number;
  default_preset: string;
  presets: { name: string; players: number; options: Record<string, OptionValue> }[];
  options: GameOption[];
  guide: Record<string, string>;
}

interface Catalogue {
  games: Game[];
  bots: { name: string; help: string }[];
  default_bot: string;
  limits: { name: number; chat: number; file: number };
}

type Status = "waiting" | "playing" | "over";

interface Seat {
  name: string;
  person: boolean;
  bot: string;
  present: boolean;
  stand_in: boolean;
  expected: string | null;
  hints: number;
}

interface Table {
  code: string;
  status: Status;
  game: string;
  title: string;
  preset: string;
  options: Record<string, OptionValue>;
  rules: { name: string; label: string; value: OptionValue; help: string; changed: boolean }[];
  clock: number;
  hints: boolean;
  seats: Seat[];
  teams?: number[][];
  spectators: number;
  rematch: string | null;
  /** Null where a known deal is played again. */
  fairness: { commitment: string; entropy: string[]; secret: string | null; seed: string | null } | null;
}

interface GameSummary {
  code: string;
  title: string;
  status: Status;
  seat: number;
  names: string[];
  scores: number[];
  turn: number | null;
  winners: number[];
  updated: number;
  record: boolean;
}

interface Happening {
  n: number;
  seat: number;
  act: string;
  move: string | null;
  cards: (string | null)[];
  says: string;
}

interface Result {
  deal: number;
  summary: string;
  awards: { seats: number[]; points: number; says: string }[];
  scores: number[];
}

interface View<T = unknown> {
  players: number;
  options: Record<string, OptionValue>;
  seat: number | null;
  deal: number;
  dealer: number;
  turn: number | null;
  phase: string | null;
  prompt: string;
  legal: string[];
  hand: string[];
  hand_sizes: number[];
  stock_size: number;
  teams: number[][];
  sides: ("maker" | "defender" | null)[];
  table: T;
  log: Happening[];
  scores: number[];
  sheet: Result[];
  over: boolean;
  winners: number[];
}

interface Played {
  seat: number;
  card: string;
}

interface Trick {
  plays: Played[];
  winner: number | null;
}

interface Bid {
  move: string;
  name: string;
  trump: string;
  tricks: number;
  value: number;
}

type CardView = View<{
  trump: string | null;
  trumps: string[];
  maker: number | null;
  out: number[];
  to_pick: number;
  trick: Played[];
  led: string | null;
  tricks: Trick[];
  won: number[];
  // The rest belong to some games only.
  turn_up?: string;
  turn_up_is?: "up" | "down" | "taken" | "left";
  proposed?: string;
  alone?: boolean;
  lone_defender?: number | null;
  called?: string | null;
  bid?: Bid | null;
  bids?: Bid[];
  shown?: string[];
  may_discard?: number;
  king?: string;
  king_marked?: number | null;
}>;

interface Row {
  spares: string[];
  laid: number[];
  line: [number, number] | null;
  open: number[];
  wanted: number[];
}

type EurekaView = View<{ letters: string[]; words: string[]; rows: Row[]; pile: number }>;

interface TableUpdate {
  type: "table";
  table: Table;
  you: { seat: number | null; host: boolean };
  link: string;
  local: boolean;
}

interface Position {
  type: "position";
  version: number;
  cause: "hello" | "start" | "move" | "undo" | "clock";
  by: { seat: number; agent: "player" | "bot" | "stand_in" | "clock" } | null;
  view: View;
  closing: View | null;
  cut: { seat: number; card: string }[];
  shortcuts: { lay: string[]; guard: string[] } | null;
  can_undo: boolean;
  clock: number | null;
}

interface ChatUpdate {
  type: "chat";
  history: boolean;
  lines: { seat: number | null; name: string; text: string }[];
}

type Update =
  TableUpdate | Position | ChatUpdate | { type: "notice"; message: string } | { type: "hint"; seat: number };

/** Each kind of request fills in only its own fields. */
interface Answer {
  type: "ok" | "error";
  id: number;
  error: string;
  message: string;
  code: string;
  link: string;
  qr: string;
  seconds: number;
}
