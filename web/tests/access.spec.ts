import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

import { test } from "./driver";

async function violations(page: Page): Promise<string[]> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return grave.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

test("axe finds nothing serious, in either theme, with the editor and the forms", async ({
  ui,
  page,
}) => {
  await ui.open();
  expect(await violations(page)).toEqual([]);
  await ui.start("PDDL");
  await page.keyboard.type("oops");
  await ui.press("Escape");
  await expect(page.locator("#mistakes")).not.toBeEmpty();
  await ui.click("Copy link");
  expect(await violations(page)).toEqual([]);
  await ui.press("T");
  await expect(page.locator("html")).toHaveClass("light");
  expect(await violations(page)).toEqual([]);
  for (const dialog of ["Exercise…", "Rename…"]) {
    await ui.click(dialog);
    expect(await violations(page)).toEqual([]);
    await ui.press("Escape");
  }
});

test("each step is announced, and the screen's text can be read", async ({ ui, page }) => {
  await ui.open("task=roads");
  await ui.shows("Iteration 0 ");
  await ui.press("Space");
  await expect(page.locator("#spoken[aria-live=polite]")).toContainText(/Popped/);
  await expect(page.getByRole("region", { name: "The screen's text" })).toContainText(
    /Iteration 1 [^]*Open/,
  );
});

test("F2 goes round the screen, the buttons and the editor", async ({ ui, page }) => {
  await ui.start("Graph");
  await ui.press("F2");
  await expect(page.getByLabel("goapscope's screen")).toBeFocused();
  await ui.press("F2 Tab Enter");
  await ui.shows("Iteration 1 ");
  await expect(page.getByRole("button", { name: "Step" })).toBeFocused();
  await ui.press("F2");
  await expect(page.locator(".cm-content")).toBeFocused();
});
