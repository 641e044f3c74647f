import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect } from "@playwright/test";

import { test } from "./driver";
import { root } from "./paths";

const text = readFileSync(join(root, "tests/formats/capture-1/village.jsonl"), "utf8");

test("a dropped capture is judged, and a call can be explored and saved", async ({ ui }) => {
  await ui.open();
  await ui.drop([{ name: "village.jsonl", text }]);
  await ui.shows("6 calls · 3 wrong");
  await ui.press("w K");
  await ui.shows("The game's plan is suboptimal");
  await ui.press("x");
  await ui.shows("Save this call");
  const saved = await ui.download(() => ui.press("Enter"));
  expect(saved.text).toContain('title "baker, line 2: Bake"');
  await ui.press("Enter");
  await ui.shows("The plan · cost 5.5");
  await ui.shows("The game's plan · cost 9");
});

test("a capture of any name replaces a task, and a task replaces it", async ({ ui }) => {
  const lamp = { name: "lamp.goap", text: "var lit = false\naction On { then lit }\ngoal lit\n" };
  await ui.open();
  await ui.drop([lamp]);
  await ui.shows("Iteration 0 ");
  await ui.drop([{ name: "game.log", text: `${text}oops\n` }]);
  await ui.shows("1 bad line");
  await ui.shows("6 calls");
  await ui.drop([lamp]);
  await ui.shows("Iteration 0 ");
});
