// The terminal's program, which the page must agree with.

import { spawnSync } from "node:child_process";

import { program } from "./paths";

/** The heuristics that analyse a task before its search starts. */
export const NEEDS_BUILDING = ["h2", "landmarks", "hff-steps", "potential", "pdb", "auto"];

export function terminal(...args: string[]): string {
  return spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 30 }).stdout;
}

export function builtIns(): string[] {
  const { scenarios } = JSON.parse(terminal("list", "--json")) as { scenarios: { name: string }[] };
  return scenarios.map(({ name }) => name);
}
