// The user's files: which of them are the task, and keeping them over a reload.

import { areFiles } from "./link";
import type { TextFile } from "./protocol";

const STORAGE_KEY = "goapscope-files-1";
/** The engine's own limit, which is checked here before a file is read. */
const MAX_FILE_MIB = 32;

type Kind = "scenario" | "domain" | "problem" | "both" | "capture" | "other";

/** `is_capture` in the engine's `load/mod.rs` tells one in the same way. */
function isCapture({ name, text }: TextFile): boolean {
  const firstLine = /^\s*(\{.*)/.exec(text)?.[1] ?? "";
  const hasFields = firstLine.includes('"agent"') && firstLine.includes('"plan"');
  return hasFields || /\.(jsonl|ndjson)$/i.test(name);
}

function kindOf(file: TextFile): Kind {
  const { name, text } = file;
  if (isCapture(file)) return "capture";
  if (/\.(goap|lay)$/i.test(name)) return "scenario";
  const code = text.replace(/;.*/g, "");
  const defines = (part: string) =>
    new RegExp(`\\(\\s*define\\s*\\(\\s*${part}\\b`, "i").test(code);
  if (defines("domain")) return defines("problem") ? "both" : "domain";
  if (defines("problem")) return "problem";
  return /\.pddl$/i.test(name) ? "both" : "other";
}

function standsAlone(file: TextFile): boolean {
  return ["scenario", "capture"].includes(kindOf(file));
}

/** A scenario, a maze or a capture stands alone. A scenario names any PDDL that it needs. */
export function taskOf(files: TextFile[]): string[] {
  const whole = files.find(standsAlone);
  const task = whole ? [whole] : files.filter((file) => kindOf(file) !== "other");
  return task.map((file) => file.name);
}

/** New files replace the task. But half of a pair joins the other half, and a plan joins any task. */
export function merge(old: TextFile[], added: TextFile[]): TextFile[] {
  const kinds = new Set(added.map(kindOf));
  const isWhole =
    added.some(standsAlone) || kinds.has("both") || (kinds.has("domain") && kinds.has("problem"));
  const stays = (file: TextFile) => {
    const kind = kindOf(file);
    if (isWhole || added.some(({ name }) => name === file.name)) return false;
    return (
      kind === "other" ||
      taskOf(added).length === 0 ||
      (!kinds.has(kind) && !standsAlone(file) && kind !== "both")
    );
  };
  return [...old.filter(stays), ...added];
}

export function includesAll(files: TextFile[], others: TextFile[]): boolean {
  return others.every((other) =>
    files.some(({ name, text }) => name === other.name && text === other.text),
  );
}

/** Unlike `File.text`, a `FileReader` heeds a UTF-16 byte-order mark. */
export function readFile(file: File): Promise<TextFile> {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_FILE_MIB << 20)
      throw new Error(`${file.name} is larger than the limit of ${MAX_FILE_MIB} MiB.`);
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, text: String(reader.result) });
    reader.onerror = () =>
      reject(new Error(`${file.name} cannot be read. Choose files, not a folder.`));
    reader.readAsText(file);
  });
}

export interface Kept {
  files: TextFile[];
  /** Whether the user typed in them here, so that there may be no other copy. */
  isTyped: boolean;
}

export function loadKept(): Kept | null {
  try {
    const kept = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null") as Kept | null;
    return areFiles(kept?.files) ? kept : null;
  } catch {
    return null;
  }
}

/** Returns false if the browser's storage is full or forbidden. */
export function keep(kept: Kept): boolean {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
    return true;
  } catch {
    return false;
  }
}
