import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect } from "@playwright/test";

import { test } from "./driver";
import { root } from "./paths";

const text = readFileSync(join(root, "tests/formats/capture-1/village.jsonl"), "utf8");
/** No number of steps of 2 reaches 7, and nothing bounds the counters. */
const ENDLESS_CALL = {
  format: 1,
  agent: "counter",
  state: { x: 0, y: 0 },
  goal: { name: "Odd", when: { x: 7, y: 7 } },
  actions: ["x", "y"].flatMap((name) =>
    ["+=", "-="].map((sign) => ({ name: name + sign, then: { [name]: { [sign]: 2 } } })),
  ),
  plan: null,
};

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

test("calls that were not judged are counted", async ({ ui }) => {
  await ui.open();
  await ui.drop([{ name: "huge.jsonl", text: `${JSON.stringify(ENDLESS_CALL)}\n` }]);
  await ui.shows("1 not judged");
});

test("a capture that storage has no room for is said to be so", async ({ ui }) => {
  await ui.open();
  await ui.drop([{ name: "long.jsonl", text: text + " ".repeat(12 << 20) }]);
  await ui.notices("they will be gone when the page is closed");
});

test("a capture is there after a reload", async ({ ui, page }) => {
  await ui.open();
  await ui.drop([{ name: "village.jsonl", text }]);
  await ui.shows("6 calls · 3 wrong");
  await page.reload();
  await ui.shows("6 calls · 3 wrong");
});
