// Pieces of work, as the browser keeps them. It is a stored format: see docs/browser.md.

import { areFiles } from "./files";
import type { TextFile } from "./protocol";

const PREFIX = "goapscope-work-2:";
/** Format 1 kept one task. It stays there, since pages saved by that release still read it. */
const FORMAT_1 = "goapscope-files-1";
const FORMAT_1_COPIED = "goapscope-files-1-copied";

export interface Work {
  id: string;
  /** Changes at each save, so a tab can tell that another has saved since. Empty before the first. */
  revision: string;
  /** When it was last saved, in milliseconds since 1970. */
  time: number;
  files: TextFile[];
  /** The problem or scenario that is explored. */
  chosen?: string;
  /** Whether the user typed in it here, so that there may be no other copy. */
  isTyped: boolean;
}

/** What the browser would not store. It lasts as long as the page. */
const unstored = new Map<string, Work>();

function randomName(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function newWork(files: TextFile[], chosen?: string): Work {
  return { id: randomName(), revision: "", time: 0, files, chosen, isTyped: false };
}

/** `fallback` if storage is full or forbidden, or holds what is no JSON. */
export function withStorage<T>(use: () => T, fallback: T): T {
  try {
    return use();
  } catch {
    return fallback;
  }
}

function read(key: string): Work | null {
  const work = withStorage(
    () => JSON.parse(localStorage.getItem(key) ?? "null") as Work | null,
    null,
  );
  return areFiles(work?.files) ? work : null;
}

export function loadWork(id: string): Work | null {
  return unstored.get(id) ?? read(PREFIX + id);
}

/** The latest first. */
export function allWorks(): Work[] {
  const keys = withStorage(() => Object.keys(localStorage), []);
  const stored = keys
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  const ids = [...new Set([...stored, ...unstored.keys()])];
  return ids.flatMap((id) => loadWork(id) ?? []).sort((a, b) => b.time - a.time);
}

/** If another tab has saved this work since, it becomes a work of its own, so that both are kept. */
export function saveWork(work: Work): "saved" | "forked" | "refused" {
  const stored = read(PREFIX + work.id);
  const isForked = stored !== null && stored.revision !== work.revision;
  if (isForked) {
    unstored.delete(work.id);
    work.id = randomName();
  }
  work.time = Date.now();
  const revision = randomName();
  const write = () => localStorage.setItem(PREFIX + work.id, JSON.stringify({ ...work, revision }));
  if (withStorage<unknown>(write, false) === false) {
    unstored.set(work.id, work);
    return "refused";
  }
  work.revision = revision;
  unstored.delete(work.id);
  return isForked ? "forked" : "saved";
}

export function deleteWork(id: string): void {
  unstored.delete(id);
  withStorage(() => localStorage.removeItem(PREFIX + id), undefined);
}

export function hasUnstoredText(): boolean {
  return [...unstored.values()].some((work) => work.isTyped);
}

/** Copies what format 1 holds, unless that text was copied before. */
export function migrate(): Work | null {
  const old = read(FORMAT_1);
  if (!old) return null;
  const characters = JSON.stringify(old.files).split("");
  const digest = String(characters.reduce((sum, it) => (sum * 31 + it.charCodeAt(0)) | 0, 0));
  if (localStorage.getItem(FORMAT_1_COPIED) === digest) return null;
  const work = { ...newWork(old.files), isTyped: old.isTyped };
  if (saveWork(work) !== "refused")
    withStorage(() => localStorage.setItem(FORMAT_1_COPIED, digest), undefined);
  return work;
}
