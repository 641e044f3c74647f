// The user's files: what each one is, what to call it, and which of them are the task.

import type { TextFile } from "./protocol";

/** The engine's own limit, which is checked here before a file is read. */
const MAX_FILE_MIB = 32;
const STATEMENT =
  /^[ \t]*(var\s.*[={]|action\s+[^\s:]+.*\{|graph\b.*\{|(grid|terrain)\b.*\{|pddl\s+"|goal\s+[^\s(:])/im;

/** `pddl` is a file so named whose text does not yet say which half it is. */
type Kind =
  | "scenario"
  | "maze"
  | "map"
  | "cases"
  | "domain"
  | "problem"
  | "both"
  | "pddl"
  | "capture"
  | "other";

const EXTENSIONS: Partial<Record<Kind, string>> = {
  scenario: "goap",
  maze: "lay",
  map: "map",
  cases: "scen",
  domain: "pddl",
  problem: "pddl",
  both: "pddl",
  capture: "jsonl",
};

/** The name after `opening`, outside PDDL's comments. */
function pddlName(text: string, opening: string): string | undefined {
  const pattern = new RegExp(`\\(\\s*${opening}(?![\\w-])\\s*([^\\s()]*)`, "i");
  return pattern.exec(text.replace(/;.*/g, ""))?.[1]?.toLowerCase();
}

function defined(text: string, part: "domain" | "problem"): string | undefined {
  return pddlName(text, `define\\s*\\(\\s*${part}`);
}

/** `load/mod.rs` in the engine tells a capture and a maze in the same way. */
export function kindOfText(text: string): Kind {
  const firstLine = /^\s*(.*)/.exec(text)?.[1] ?? "";
  if (/^\{/.test(firstLine) && firstLine.includes('"agent"') && firstLine.includes('"plan"'))
    return "capture";
  if (firstLine.startsWith("%%%")) return "maze";
  if (/^type\s+octile/i.test(firstLine)) return "map";
  if (/^version\s+1(\.0)?\s*$/i.test(firstLine)) return "cases";
  if (!/^[(;]/.test(firstLine) && STATEMENT.test(text)) return "scenario";
  const code = text.replace(/^[ \t]*#.*/gm, "");
  const hasProblem = defined(code, "problem") !== undefined;
  if (defined(code, "domain") !== undefined) return hasProblem ? "both" : "domain";
  return hasProblem ? "problem" : "other";
}

function extensionOf(name: string): string {
  return /\.([^./]*)$/.exec(name)?.[1]?.toLowerCase() ?? "";
}

export function kindOf({ name, text }: TextFile): Kind {
  const [kind, extension] = [kindOfText(text), extensionOf(name)];
  if (["jsonl", "ndjson"].includes(extension)) return "capture";
  if (kind !== "other") return kind;
  const byExtension: Partial<Record<string, Kind>> = {
    goap: "scenario",
    lay: "maze",
    map: "map",
    scen: "cases",
    pddl: "pddl",
  };
  return byExtension[extension] ?? kind;
}

export function isPddl(file: TextFile): boolean {
  return ["domain", "problem", "both", "pddl"].includes(kindOf(file));
}

function standsAlone(file: TextFile): boolean {
  return ["scenario", "maze", "map", "cases", "capture"].includes(kindOf(file));
}

/** The engine goes by the extension, so one that contradicts the text is changed. */
export function fittingName({ name, text }: TextFile): string {
  const [wanted, extension] = [EXTENSIONS[kindOfText(text)], extensionOf(name)];
  const misleads = name === "" || Object.values(EXTENSIONS).includes(extension);
  if (!wanted || wanted === extension || !misleads) return name;
  const own = wanted === "pddl" && (defined(text, "domain") || defined(text, "problem"));
  return `${own || name.replace(/\.[^.]*$/, "") || "pasted"}.${wanted}`;
}

export function unusedName(name: string, files: TextFile[]): string {
  const isTaken = (it: string) => files.some((file) => isSameFile(file.name, it));
  let unused = name;
  for (let count = 2; isTaken(unused); count++)
    unused = name.replace(/(-\d+)?(\.[^.]*)?$/, `-${count}$2`);
  return unused;
}

/** A scenario may name a file by its folder, which the page leaves out. */
export function isSameFile(path: string | null, name: string): boolean {
  return path?.split("/").pop() === name.split("/").pop();
}

/** The files that each make a task, a problem with its domain. PDDL that a scenario wraps makes none. */
export function choices(files: TextFile[]): TextFile[] {
  const whole = files.filter(standsAlone);
  const scenarios = whole.filter((file) => kindOf(file) === "scenario");
  const isWrapped = ({ name }: TextFile) =>
    scenarios.some(({ text }) =>
      [...text.matchAll(/"([^"\n]*)"/g)].some(([, path]) => isSameFile(path ?? null, name)),
    );
  const hasProblem = (file: TextFile) => ["problem", "both"].includes(kindOf(file));
  return [...whole, ...files.filter((file) => hasProblem(file) && !isWrapped(file))];
}

/** The names that the engine loads. The last is `chosen`, if that makes a task. */
export function taskOf(files: TextFile[], chosen?: string): string[] {
  const ofKind = (kind: Kind) => files.filter((file) => kindOf(file) === kind);
  const [domains, unfinished, all] = [ofKind("domain"), ofKind("pddl"), choices(files)];
  const head =
    [...all, ...unfinished].find(({ name }) => name === chosen) ?? all[0] ?? unfinished.at(-1);
  if (head && (standsAlone(head) || kindOf(head) === "both")) return [head.name];
  const wanted = head && pddlName(head.text, ":domain");
  const domain =
    domains.findLast(({ text }) => defined(text, "domain") === wanted) ??
    domains.at(-1) ??
    unfinished.find((file) => file !== head);
  return [domain, head].flatMap((file) => file?.name ?? []);
}

/** Half of a pair joins other PDDL, and a plan joins any task. A whole task starts new work. */
export function joins(old: TextFile[], added: TextFile[]): boolean {
  const kinds = new Set(added.map(kindOf));
  if (kinds.has("cases") && !kinds.has("map")) return old.some((file) => kindOf(file) === "map");
  const isWhole =
    added.some(standsAlone) || kinds.has("both") || (kinds.has("domain") && kinds.has("problem"));
  return old.length > 0 && !isWhole && (!added.some(isPddl) || old.some(isPddl));
}

export function titleOf(files: TextFile[]): string {
  const head = files.find(standsAlone);
  const domain = files
    .map(({ text }) => (head ? undefined : defined(text, "domain")))
    .find(Boolean);
  return domain ?? (head ?? files[0])?.name ?? "";
}

export function areFiles(value: unknown): value is TextFile[] {
  const isFile = (file: Partial<TextFile> | null) =>
    typeof file?.name === "string" && typeof file.text === "string";
  return Array.isArray(value) && value.length > 0 && value.every(isFile);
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
