// The shapes that several modules share.

/** Options, a config, or another part of what the API takes and gives. */
// biome-ignore lint/suspicious/noExplicitAny: its README describes the API's fields.
type Table = Record<string, any>;
type Child = Node | string | false | null | undefined | Child[];
type Whole = number | bigint;

/** The keys that lead to a value. A listed rule's begin with "entry" and its key. */
type Place = (string | number)[];

interface Entry {
  /** Stays the same while the rule is moved or renamed. */
  key: string;
  table: Table;
  off?: boolean;
}

interface Ruleset {
  calculator: Table;
  deck: Table;
  entries: Entry[];
  hands?: Table;
  facts?: Table;
  named?: Record<string, Table>;
  run?: Table;
  /** The calculators that were chosen before, with their options. */
  shelved?: Record<string, Table>;
}

interface Fault {
  /** For the page; `error` says the same for a program. */
  words: string;
  field: string | null;
  place?: Place;
  span?: [number, number] | null;
  /** The words for beside the field at that place. */
  reason?: string;
  /** A draft's: whether the clause at its place does nothing. */
  lacks_effect?: boolean;
  /** A draft's: the other parts that bring it about, by their keys inside the rule. */
  clashes?: Place[];
  /** A draft's: the values of these options with which those parts are sound. */
  mends?: { on: string[]; per: string[] };
}

interface Face {
  text: string;
  rank: string;
  pip: string;
  colour: string | null;
  marks: string[];
  /** The number of dots, if it is a die. */
  dots?: number | null;
  is_disabled?: boolean;
  counts_as?: string;
  name: string;
}

interface PluginOption {
  name: string;
  kind: string;
  type?: string;
  default?: unknown;
  required?: boolean;
  choices?: unknown[];
  example?: string;
}

interface About {
  name: string;
  package: string;
  category: string;
  description: string;
  groups: string[];
  fields: PluginOption[];
  required: string[];
  broken: string | null;
}

interface Step {
  plugin: string;
  words: string;
  points: Whole;
  mult: Whole;
  zone: string | null;
  indexes: number[];
}

/** What the server says of a ruleset's cards and names. */
interface Described {
  deck: Face[];
  any_copies: boolean;
  hands: string[];
  hand_texts: Record<string, string>;
  sizes: number[];
  tags: string[];
  suits: string[];
  ranks: { rank: number; label: string }[];
  notes: string[];
  words: Record<string, string>;
  fact_words: Record<string, string>;
  /** The numbers with which to play it, if it has no game. */
  round: Table;
}

interface Review {
  /** What was reviewed, as text. */
  asked: string;
  /** The same without its drafts. */
  config: Table;
  toml: string;
  texts: Record<string, string>;
  /** The phases in which each listed rule acts. */
  groups: Record<string, string[]>;
  drafts: Fault[];
  fault: Fault | null;
  game_fault: Fault | null;
}

/** The game on the Play screen, as the browser stores it. */
interface Game {
  /** The ruleset with which it began, and which it keeps. */
  config: Table;
  saved: string;
  kind?: "run";
  /** That of its plugin files when it began. */
  code?: string | null;
  /** That of its config when it began. */
  version?: string | null;
  /** The one that the address asked for when it began. */
  askedSeed?: string;
  /** Tells it from other runs with the same seed. */
  attempt?: string;
  /** For the record of play, unless its rules have changed on the way. */
  moves?: unknown[][];
  /** That of the last play, for as long as it shows. */
  result?: Table | null;
}

/** A question of the Balance screen, from its asking until it is dismissed. */
interface Job {
  id: string;
  time: number;
  question: string;
  title: string;
  /** The ruleset and the numbers, in words. */
  about: string;
  request: Table;
  /** That of its plugin files when it was asked. */
  code?: string | null;
  /** That of the files with which it was asked. */
  project?: string | null;
  /** The time and the work done at its first progress, by which the rest is estimated. */
  first?: [number, number];
  /** How long it took. */
  seconds?: number;
  /** The targets that its tuned ones have replaced. */
  replaced?: unknown[];
  status: "running" | "done" | "failed" | "cancelled";
  done?: number;
  total?: number | null;
  estimate?: number | null;
  answer?: Table;
  words?: string;
}

interface JSON {
  rawJSON?: (text: string) => unknown;
}
