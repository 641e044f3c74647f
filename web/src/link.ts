// The text after `#` in a link, which a saved page holds too. It is a stored format: see docs/browser.md.

import { fromBase64, gunzip, gzip, toBase64Url } from "./compression";
import { areFiles } from "./files";
import type { Bookmark, TextFile } from "./protocol";

const VERSION = 2;
const MAX_TEXT_MB = 8;
const MAX_FILES = 64;
/** Browsers refuse an address of 2 MB. */
export const MAX_LINK_LENGTH = 1_000_000;

export interface Link {
  bookmark: Bookmark;
  /** Empty for a built-in. */
  files: TextFile[];
  /** The problem or scenario to explore, if the files hold several. */
  chosen?: string;
}

/** Its message is for the user. */
export class LinkError extends Error {}

function damaged(detail: string): LinkError {
  return new LinkError(
    `This link is damaged: ${detail}. It may have been cut short; ask for it again.`,
  );
}

function oversized(): LinkError {
  const limit = `${MAX_FILES} files and ${MAX_TEXT_MB} MB`;
  return new LinkError(
    `This task is too large for a link or a saved page, which hold ${limit}. Share the files themselves.`,
  );
}

export async function writeLink({ bookmark, files, chosen }: Link): Promise<string> {
  const fields = new URLSearchParams({ v: String(VERSION) });
  const { task, heuristics, view, pane, zoom, at, lesson, seed } = bookmark;
  const add = (name: string, value: string | number | undefined) => {
    if (value) fields.append(name, String(value));
  };
  add("task", task);
  heuristics?.forEach((heuristic) => add("h", heuristic));
  Object.entries({ view, lesson, seed, pane, zoom: Number(zoom), at }).forEach(([name, value]) =>
    add(name, value),
  );
  if (files.length > 0) {
    const json = JSON.stringify(files.map(({ name, text }) => ({ name, text })));
    if (files.length > MAX_FILES || new Blob([json]).size > MAX_TEXT_MB << 20) throw oversized();
    add("file", chosen);
    add("files", toBase64Url(await gzip(json)));
  }
  return fields.toString().replaceAll("%3A", ":");
}

/** Gives null for text that names no task. Fields that it does not know are passed over. */
export async function readLink(text: string): Promise<Link | null> {
  if (text === "") return null;
  const fields = new URLSearchParams(text);
  const one = (name: string) => fields.get(name) ?? undefined;
  const whole = (name: string, digits: number) => {
    const value = one(name);
    if (value === undefined || (/^\d+$/.test(value) && value.length <= digits)) return value;
    throw damaged(`"${name}" is not a whole number that fits`);
  };
  const version = Number(whole("v", 9) ?? 1);
  if (version > VERSION) {
    throw new LinkError(
      "This link was made by a newer goapscope. Open it in a newer copy of this page.",
    );
  }
  const [task, packed] = [one("task"), one("files")];
  if (!task && packed === undefined) throw damaged("it names no task");
  const bookmark: Bookmark = {
    task: packed === undefined ? task : undefined,
    heuristics: fields.getAll("h"),
    version,
    view: one("view"),
    lesson: one("lesson"),
    seed: whole("seed", 20),
    pane: one("pane"),
    zoom: one("zoom") === "1",
    at: Number(whole("at", 9) ?? 0),
  };
  return { bookmark, chosen: one("file"), files: packed === undefined ? [] : await unpack(packed) };
}

async function unpack(packed: string): Promise<TextFile[]> {
  let files: unknown;
  try {
    const json = await gunzip(fromBase64(packed), MAX_TEXT_MB << 20);
    files = json && JSON.parse(await json.text());
  } catch {
    throw damaged("its files cannot be unpacked");
  }
  if (files === null || (Array.isArray(files) && files.length > MAX_FILES)) throw oversized();
  if (!areFiles(files)) throw damaged("it holds no files");
  return files;
}
