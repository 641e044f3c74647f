import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const root = resolve(import.meta.dirname, "../..");
const target = resolve(root, process.env["CARGO_TARGET_DIR"] ?? "target");
export const pageFile = join(target, "web/goapscope.html");
export const pageUrl = pathToFileURL(pageFile).href;
/** The terminal's program, which the page must agree with. */
export const program = process.env["GOAPSCOPE"] ?? join(target, "release/goapscope");

/** `CHROMIUM` or `FIREFOX`, or one on the path, or else Playwright's choice. */
export function browserPath(name: "chromium" | "firefox"): string | undefined {
  const folders = process.env["PATH"]?.split(delimiter) ?? [];
  return (
    process.env[name.toUpperCase()] ?? folders.map((folder) => join(folder, name)).find(existsSync)
  );
}
