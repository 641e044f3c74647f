import { readFileSync } from "node:fs";

import { test } from "./driver";

const DOMAIN = readFileSync(
  new URL("../../domains/pddl/blocks-domain.pddl", import.meta.url),
  "utf8",
);

test("a student checks an order", async ({ ui }) => {
  await ui.open();
  await ui.drop([
    { name: "exam.goap", text: "graph from S to G { S -> A 1; S -> G 5; A -> G 1 }" },
  ]);
  await ui.shows("Iteration 0");
  await ui.press("M Enter");
  await ui.shows("beginning with S");
  await ui.press("s Enter");
  await ui.shows(/Wrong\.[^]*early-goal/);
});

test("a pasted model is checked, and does not replace the task", async ({ ui }) => {
  await ui.open("task=blocks");
  await ui.shows("Iteration 0");
  await ui.press("M ArrowDown Enter");
  await ui.shows("Paste its text");
  await ui.paste(DOMAIN.replaceAll("(:action ", "(:action my-"));
  await ui.shows("The models behave alike");
});
