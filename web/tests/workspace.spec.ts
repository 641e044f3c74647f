import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { expect, type Page } from "@playwright/test";

import { Driver, linkTo, test } from "./driver";
import { pageUrl, root } from "./paths";
import { DOMAIN, EASY, GRAPH, LAMP, PROBLEM } from "./tasks";

const tabs = (page: Page) => page.locator("#tabs button");

function storedText(page: Page): Promise<string> {
  return page.evaluate(() => Object.values(localStorage).join());
}

test("each starter has a plan", async ({ ui }) => {
  await ui.start("PDDL");
  await ui.solves(2);
  await ui.start("Graph");
  await ui.solves(7);
  await ui.start("Scenario");
  await ui.click("End");
  await ui.shows("The plan · cost");
});

test("a domain keeps several problems, which can be added, renamed and closed", async ({
  ui,
  page,
}) => {
  await ui.start("PDDL");
  await ui.type(DOMAIN.text);
  await ui.click("problem.pddl");
  await ui.type(PROBLEM.text);
  await ui.solves(2);
  await ui.click("Add…");
  await ui.press("Enter");
  await expect(tabs(page)).toHaveText(["domain.pddl", "problem.pddl", "problem-2.pddl"]);
  await ui.type(EASY.text);
  await ui.solves(1);
  await ui.click("Rename…");
  await page.keyboard.type("easy\n");
  await ui.click("problem.pddl");
  await ui.solves(2);
  expect(await ui.unzip(() => ui.click("Download all"))).toEqual({
    "domain.pddl": DOMAIN.text,
    "problem.pddl": PROBLEM.text,
    "easy.pddl": EASY.text,
  });
  await ui.click("Close");
  await ui.click("Delete it");
  await expect(tabs(page)).toHaveText(["domain.pddl", "easy.pddl"]);
  await ui.solves(1);
});

test("text that is pasted into the editor is read as what it is", async ({ ui, page }) => {
  await ui.open();
  await ui.click("Edit");
  for (const [text, name, cost] of [
    [`${DOMAIN.text}\n${PROBLEM.text}`, "door.pddl", 2],
    ["%%%%%%\n%P  .%\n%%%%%%\n", "door.lay", 3],
    [LAMP, "door.goap", 7],
  ] as const) {
    await ui.type(text);
    await expect(tabs(page)).toHaveText([name]);
    await ui.solves(cost);
  }
});

test("text that is pasted on the screen is a file", async ({ ui }) => {
  await ui.open();
  await ui.paste(LAMP);
  await ui.solves(7);
  await ui.paste(DOMAIN.text);
  await ui.paste(PROBLEM.text);
  await ui.solves(2);
});

test("no drop or link replaces typed text, and the picker lists every piece of work", async ({
  ui,
  page,
}) => {
  await ui.start("Scenario");
  await ui.type(`# mine\n${LAMP}`);
  await ui.drop([DOMAIN, PROBLEM]);
  await expect(tabs(page)).toHaveCount(2);
  await ui.type(`; typed\n${DOMAIN.text}`);
  await ui.drop([DOMAIN]);
  await ui.notices("The earlier door.pddl is kept, as door-2.pddl");

  await ui.open(linkTo([{ name: "theirs.goap", text: GRAPH }]));
  await ui.shows("Iteration 0 ");
  await ui.click("Edit");
  await expect(page.locator(".cm-content")).toBeFocused();
  await page.keyboard.type("# no question interrupts this\n");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await ui.editorText()).toBe(`# no question interrupts this\n${GRAPH}`);

  await ui.open();
  await ui.shows(/theirs.goap +your work[^]*door +your work[^]*campfire.goap +your work/);
  await ui.press("d");
  await ui.click("Delete");
  await expect.poll(() => ui.text()).not.toContain("theirs.goap");
  await ui.press("ArrowDown Enter");
  await expect.poll(() => ui.editorText()).toBe(`# mine\n${LAMP}`);
  expect(await storedText(page)).toContain("; typed");
});

test("two tabs that type in one piece of work each keep their text", async ({
  ui,
  page,
  context,
}) => {
  await ui.start("Scenario");
  await ui.type(`# first\n${LAMP}`);
  const other = new Driver(await context.newPage());
  await other.open();
  await other.shows("your work");
  await other.press("Enter");
  await other.type(`# second\n${LAMP}`);
  await page.bringToFront();
  await page.reload();
  await expect.poll(() => ui.editorText()).toBe(`# first\n${LAMP}`);
  await expect.poll(() => storedText(page)).toMatch(/# first.*# second|# second.*# first/);
});

test("two frames of one page each keep their text", async ({ page }, info) => {
  const site = info.outputPath("course.html");
  writeFileSync(
    site,
    `<iframe width="1100" height="380" src="${pageUrl}#task=roads"></iframe>`.repeat(2),
  );
  await page.goto(pathToFileURL(site).href);
  const frames = [0, 1].map((at) => page.frameLocator(`iframe:nth-of-type(${at + 1})`));
  for (const [at, frame] of frames.entries()) {
    await expect(frame.locator(".xterm-rows")).toContainText("Iteration 0");
    await frame.getByRole("button", { name: "Edit" }).click();
    await expect(frame.locator(".cm-content")).toBeFocused();
    await page.keyboard.type(`# frame ${at}\n`);
  }
  await page.reload();
  for (const [at, frame] of frames.entries())
    await expect(frame.locator(".cm-content")).toContainText(`# frame ${at}`);
});

test("with storage full, typing is told, and outlives a change of work and a reload", async ({
  ui,
  page,
}) => {
  await ui.start("Scenario");
  await page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; count++) {
      try {
        localStorage.setItem(`filler ${count}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await ui.type(LAMP);
  await ui.notices("no room for these files");
  await ui.drop([DOMAIN, PROBLEM]);
  await ui.solves(2);
  await ui.click("Home");
  await ui.shows(/door +your work[^]*campfire.goap +your work/);
  await ui.press("ArrowDown Enter");
  await expect.poll(() => ui.editorText()).toBe(LAMP);
  await page.reload();
  await expect.poll(() => ui.editorText()).toBe(LAMP);
});

for (const [format, keys, cost] of [
  [1, "Home", 7],
  [2, "Enter", 1],
] as const) {
  test(`text that was kept in format ${format} opens`, async ({ ui, page }) => {
    const sample = join(root, `tests/formats/kept-text-${format}/storage.json`);
    const items = JSON.parse(readFileSync(sample, "utf8")) as Record<string, string>;
    await ui.open();
    await page.evaluate((items) => void Object.assign(localStorage, items), items);
    await ui.open();
    await ui.press(keys);
    await ui.solves(cost);
    const { files } = JSON.parse(Object.values(items)[0] ?? "") as { files: { text: string }[] };
    expect(await ui.editorText()).toBe(files[0]?.text);
    await ui.open();
    await ui.shows("your work");
    expect((await ui.text()).match(/ your work/g)).toHaveLength(1);
  });
}
