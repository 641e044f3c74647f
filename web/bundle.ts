// Puts the engine, the scripts and the styles into one HTML file.

import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync, type BuildOptions } from "esbuild";

const folder = resolve(process.argv[2] ?? "../target/web");

function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "iife",
    legalComments: "inline",
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** The licences of the libraries in the page ask for their notices to travel with it. */
function notices(): string {
  const lock = JSON.parse(readFileSync("package-lock.json", "utf8")) as {
    packages: Record<string, { dev?: boolean }>;
  };
  const shipped = Object.entries(lock.packages).filter(([, entry]) => !entry.dev);
  const texts = shipped.map(([path]) => readFileSync(join(path || "..", "LICENSE"), "utf8"));
  return [...new Set(texts)].join("\n").replaceAll("--", "-");
}

const worker = bundle("src/worker.ts", {
  alias: { engine: join(folder, "engine/goapscope.js"), host: resolve("src/host.ts") },
});
const parts: Record<string, string> = {
  notices: notices(),
  style: bundle("src/page.css"),
  engine: gzipSync(readFileSync(join(folder, "engine/goapscope_bg.wasm")), { level: 9 }).toString(
    "base64",
  ),
  script: bundle("src/page.ts", { define: { WORKER_SOURCE: JSON.stringify(worker) } }),
};
const template = readFileSync("src/page.html", "utf8");
const page = template.replace(/\/\* part: (\w+) \*\//g, (_, name: string) => parts[name] ?? "");

const file = join(folder, "goapscope.html");
writeFileSync(`${file}.new`, page);
renameSync(`${file}.new`, file);
console.log(`${file}: ${(page.length / 1e6).toFixed(2)} MB`);
