import { expect } from "@playwright/test";

import { test } from "./driver";
import { DOMAIN, GRAPH, LAMP, PROBLEM } from "./tasks";

test("Tab indents, brackets close and match, and comments toggle", async ({ ui, page }) => {
  await ui.start("PDDL");
  await expect(page.locator(".cm-content .keyword").first()).toHaveText("define");
  await ui.press("ControlOrMeta+a Delete");
  await page.keyboard.type("(define (domain d)\n(:types t");
  await expect(page.locator(".cm-matchingBracket")).toHaveCount(2);
  expect(await ui.editorText()).toBe("(define (domain d)\n  (:types t))");
  await ui.press("End Tab ControlOrMeta+/");
  expect(await ui.editorText()).toBe("(define (domain d)\n    ; (:types t))");
  await expect(page.locator(".cm-content")).toBeFocused();
});

test("declared names are completed, in both languages and across files", async ({ ui, page }) => {
  await ui.start("PDDL");
  for (const [file, typed, whole] of [
    ["problem.pddl", "(doo", "(door)"],
    ["domain.pddl", "kit", "kitchen"],
    ["lamp", "Lig", "Light"],
  ] as const) {
    if (file === "lamp") await ui.drop([{ name: "lamp.goap", text: LAMP }]);
    await ui.click(file === "lamp" ? "lamp.goap" : file);
    await ui.press("ControlOrMeta+End");
    await page.keyboard.type(typed);
    await expect(page.locator(".cm-tooltip-autocomplete")).toBeVisible();
    // A list that has only just opened ignores keys.
    await page.waitForTimeout(200);
    await ui.press("Tab");
    expect((await ui.editorText()).split("\n").at(-1)).toBe(whole);
  }
  await expect(page.locator(".cm-content .keyword").first()).toHaveText("var");
});

test("search finds, and undo survives a change of file", async ({ ui, page }) => {
  await ui.start("PDDL");
  const original = await ui.editorText();
  await ui.press("ControlOrMeta+f");
  await page.keyboard.type("door");
  await expect(page.locator(".cm-searchMatch")).toHaveCount(2);
  await ui.type(DOMAIN.text);
  await ui.click("problem.pddl");
  await ui.click("domain.pddl");
  await ui.press("ControlOrMeta+z");
  expect(await ui.editorText()).toBe(original);
});

test("choosing a mistake goes to its file and line", async ({ ui, page }) => {
  await ui.start("PDDL");
  await ui.type(DOMAIN.text);
  await ui.click("problem.pddl");
  await ui.type(PROBLEM.text.replace("(:goal (open))", "\n(:goal (opn))"));
  await ui.click("domain.pddl");
  await page.getByRole("button", { name: /problem.pddl:2: .*opn/ }).click();
  await page.keyboard.type("!");
  expect(await ui.editorText()).toMatch(/\n\(:goal \(?!\(?opn/);
});

test("a repair is applied with one click, says so, and can be undone", async ({ ui, page }) => {
  await ui.start("PDDL");
  await ui.click("problem.pddl");
  const broken = (await ui.editorText()).replace("(door kitchen garden)", "");
  await ui.type(broken);
  await ui.click("End");
  await page
    .getByRole("button", { name: /^Apply: .*\(door \w+ garden\)/ })
    .first()
    .click();
  await ui.notices("plans are now for the repaired task");
  await ui.click("End");
  await ui.shows("The plan · cost");
  await ui.click("Undo");
  expect(await ui.editorText()).toBe(broken);
});

test("a new text brings its own heuristic, and loses what f left", async ({ ui }) => {
  await ui.open("task=roads&h=overestimate");
  await ui.shows("Iteration 0 ");
  await ui.click("Edit");
  await ui.type(GRAPH);
  await ui.shows("hunch");
  await ui.start("Scenario");
  await ui.press("F2 End");
  await ui.shows("The plan · cost");
  await ui.press("f");
  await ui.type(GRAPH.replace("A -> G 3", "A -> G 300").replace("G 9", "G 900"));
  await ui.solves(301);
  expect(await ui.text()).toContain("hunch");
  expect(await ui.text()).not.toContain("below");
});

const VIEWS = {
  workbench: "e",
  "what if": "i",
  quiz: "u",
  "why not": "n",
  "by hand": "m",
  "action graph": "A",
  comparison: "c",
};
for (const [view, key] of Object.entries(VIEWS)) {
  test(`the ${view} follows the text`, async ({ ui }) => {
    await ui.start("Graph");
    await ui.type(`title "Before"\n${GRAPH}`);
    await ui.shows("Before");
    await ui.press(`F2 ${key}`);
    await ui.shows(new RegExp(view, "i"));
    await ui.type(`title "Afterwards"\n${GRAPH}`);
    await ui.shows("Afterwards");
    await ui.shows(new RegExp(view, "i"));
  });
}

test("the audit follows the text", async ({ ui }) => {
  await ui.start("Graph");
  await ui.press("F2 a");
  await ui.shows("✓ Admissible");
  await ui.type(GRAPH.replace("A = 3", "A = 30"));
  await ui.shows("Not admissible");
});
