// The messages between the page and the engine. `src/tui/browser/page.rs` is the other side.

export interface TextFile {
  name: string;
  text: string;
}

/** What is on screen. Without `task`, it is the user's files. */
export interface Bookmark {
  task?: string;
  /** Each as it would be typed after `-H`. */
  heuristics?: string[];
  /** Of the link that it was read from. The engine migrates the heuristics of an older one. */
  version?: number;
  view?: string;
  pane?: string;
  zoom?: boolean;
  at?: number;
  lesson?: string;
  seed?: string;
}

export interface Mistake {
  severity: "error" | "warning";
  file: string | null;
  line: number | null;
  column: number | null;
  message: string;
  help: string | null;
}

/** An edit that gives an unsolvable task a plan. `before` and `after` are the whole file. */
export interface Repair {
  advice: string;
  file: string;
  before: string;
  after: string;
}

export interface Frame {
  type: "frame";
  ansi: string;
  isLight: boolean;
  /** What a touch screen should offer. */
  keyboard: "none" | "text" | "number";
  /** Whether a drag draws, in place of scrolling or selecting. */
  takesDrags: boolean;
  /** For a screen reader. */
  spoken: string;
  bookmark: Bookmark | null;
}

export type Command =
  | { type: "resize"; columns: number; rows: number }
  | { type: "key"; name: string }
  | { type: "paste"; text: string }
  | { type: "click"; column: number; row: number }
  | { type: "drag"; column: number; row: number }
  | { type: "release" }
  | { type: "wheel"; column: number; row: number; up: boolean }
  /** `task` names those of the files that make up the task. */
  | { type: "files"; files: TextFile[]; task: string[]; edited: boolean }
  | { type: "open"; bookmark: Bookmark | null }
  /** The pieces of work for the picker to list. */
  | { type: "entries"; entries: { id: string; title: string; note: string; about: string }[] }
  | {
      type: "exercise";
      title: string;
      count: number;
      nodes: number;
      seed: number;
      search: string;
      trap: string;
    }
  | { type: "ask-bookmark" }
  | { type: "ask-copy" };

export type Report =
  | Frame
  | { type: "archive"; name: string; files: TextFile[] }
  | { type: "entry"; verb: "open" | "delete"; id: string }
  | { type: "repairs"; repairs: Repair[] }
  | { type: "apply"; repair: Repair }
  | { type: "download"; name: string; text: string }
  /** A stroke has changed a file, or made one out of a built-in or a map. */
  | { type: "drawn"; name: string; text: string; isNew: boolean }
  | { type: "choose-files" }
  | { type: "mistakes"; mistakes: Mistake[] }
  /** `leftOut` is what the screen holds and a bookmark cannot. */
  | { type: "bookmark"; bookmark: Bookmark | null; leftOut: string[] }
  /** The files of the built-in on screen, or else of a new scenario. */
  | { type: "copy"; files: TextFile[] }
  | { type: "heard" }
  | { type: "crash"; reason: string };
