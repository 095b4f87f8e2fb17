// What the server sends. docs/api.md describes updates and boards.

type Child = import("preact").ComponentChild;
type Style = "plain" | "strong" | "faint" | "good" | "bad";

interface Span {
  role: "words" | "number" | "player" | "thing" | "hidden";
  text: string;
  id?: string;
  card?: string;
  sides?: number;
}

interface Piece {
  name: string;
  id: string;
  face: string;
  reverse: string;
  text: Span[];
  parts: Part[];
  style: Style;
}

type NotePart = { type: "note"; label: Span[]; text: Span[] };
type TokenPart = { type: "token"; label: Span[]; owner: number | null; style: Style };
type CounterPart = { type: "counter"; label: Span[]; value: string; limit: string; style: Style };
interface CardsPart {
  type: "cards";
  label: Span[];
  layout: "card_row" | "card_pile" | "icon_row" | "text_list";
  pieces: Piece[];
  face_down: number;
  total: number;
  is_top_hidden: boolean;
  back: string;
}
type Part = NotePart | TokenPart | CounterPart | CardsPart;
type Cell = { parts: Part[]; style: Style };
type Row = { label: Span[]; is_above: boolean; cells: Cell[] };

interface Section {
  title: Span[];
  owner: number | null;
  secrecy: "open_panel" | "private_panel" | "covered_panel";
  layout: "table" | "place_grid" | "place_ring";
  brief: Span[][];
  parts: Part[];
  places: Piece[];
  group: number;
  group_label: Span[];
  headings: Span[][];
  rows: Row[];
}

interface Choice {
  key: string;
  kind: "pick" | "pass" | "done";
  label: Span[];
  things: string[];
  reveals: boolean;
}

type Question = { id: string; is_stop: boolean; prompt: Span[]; options: Choice[]; tips: Span[][] };
type Line = { text: Span[]; turn: number; private: boolean };

interface Result {
  seat: number;
  name: Span[];
  role: Span[];
  team: Span[];
  won: boolean;
  reason: Span[];
  score: number | null;
  place: number | null;
}
type TurningPoint = { turn: number; seat: number | null; helped_winners: boolean; lines: Span[][] };
type Ending = { results: Result[]; is_tie: boolean; turning_points: TurningPoint[] };

interface Update {
  type: "update";
  start: number;
  lines: Line[];
  seat: number | null;
  names: string[];
  turn: number;
  active: number | null;
  status: Span[];
  board: Section[];
  question: Question | null;
  offers: Choice[];
  queued: string[];
  over: boolean;
  winners: number[];
  ending: Ending | null;
  errors: string[];
  can_back: boolean;
}

type LanguageName = { code: string; name: string };
type BotKind = { id: string; summary: string };
type Seat = { seat: number; name: string; bot: string | null; is_free: boolean; is_here: boolean };
type Vote = { about: "undo" | "rematch"; by: number; waiting: number[]; number: number };

interface Room {
  type: "room";
  title: string;
  phase: "waiting" | "playing" | "over" | "halted";
  game_number: number;
  lang: string;
  languages: LanguageName[];
  cards: string;
  you: {
    seat: number | null;
    is_host: boolean;
    can_sit: boolean;
    can_chat: boolean;
    guide: boolean;
    stops: boolean;
  };
  seats: Seat[];
  has_guide: boolean;
  spectators: number;
  links: Partial<Record<`${"invite" | "watch" | "seat"}${"" | "_qr"}`, string>>;
  is_local: boolean;
  pace: number | null;
  vote: Vote | null;
  notice: string;
}

type ChatLine = {
  number: number;
  seat: number | null;
  name: string;
  text: string;
  is_event: boolean;
};
type Addition = { id: string; title: string; summary: string };
type GameEntry = Addition & { packs: Addition[]; variants: Addition[]; cover: string };

interface TableEntry {
  table: string;
  token: string;
  title: string;
  phase: Room["phase"];
  names: string[];
  free: number;
}

interface LobbyState {
  type: "lobby";
  is_host: boolean;
  lang: string;
  languages: LanguageName[];
  is_local: boolean;
  tables: TableEntry[];
  games?: GameEntry[];
  bots?: BotKind[];
  defaults?: { bot: string; guide: boolean };
}

type Message =
  | Update
  | Room
  | LobbyState
  | { type: "chat"; lines: ChatLine[]; is_whole: boolean }
  | { type: "token"; token: string }
  | { type: "reply"; id: number }
  | { type: "error"; id: number | null; code: string; message: string };

interface Description {
  players: { fewest: number; usual: number; most: number };
  roles: { id: string; name: string; text: string }[];
  takes_first: boolean;
  has_guide: boolean;
  languages: LanguageName[];
}

interface Rival {
  seat: number;
  name: Span[];
  roles: { name: Span[]; pool: string }[];
  is_seen: boolean;
  clues: { turn: number; text: Span[]; card: string }[];
  mark: string;
}

type Reason = { depth: number; text: string; place: string };
type Save = { id: string; title: string; turn: number; when: string; over: boolean };
type ReplayPosition = { at: number; length: number; last_turn: number; update: Update };
type Sighting = { holder: string; zone: string; name: string; card: string };

/** The fields of the reply to each request that has any. */
interface Replies {
  describe: Description;
  saves: { saves: Save[] };
  create: { table: string; token: string };
  offer: { is_queued: boolean };
  hint: { question: string; key: string };
  why: { reasons: Reason[] };
  why_not: { reasons: Reason[] };
  notebook: { rivals: Rival[]; sightings: Sighting[] };
  rules: { text: string; additions: string[] };
  replay: ReplayPosition;
  new_link: { link: string; qr: string };
  save: { command: string };
}
type Reply<T extends string> = T extends keyof Replies ? Replies[T] : object;

/** A thing as it is printed. `colour` is dark enough for white lettering. */
interface Look {
  name: string;
  layout: string;
  shape: number;
  colour: string;
  has_colour: boolean;
  has_symbol: boolean;
  figure: string;
  facts: string[];
  text: string[];
}
