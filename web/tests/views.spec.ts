import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { expect } from "@playwright/test";

import { linkTo, test } from "./driver";
import { pageFile, pageUrl } from "./paths";
import { builtIns, terminal } from "./program";
import { LAMP, SLOW_TO_LOAD } from "./tasks";

const ENDLESS = {
  name: "endless.goap",
  text: "var x = 0\nvar y = 0\naction X { then x += 2 }\naction Y { then y += 2 }\ngoal x * y == 7\n",
};

/** Its states are slow to list, so the memory limit is far off. */
const SLOW = {
  name: "slow.goap",
  text: `${ENDLESS.text}type t = ${Array.from({ length: 60 }, (_, n) => `m${n}`).join(", ")}
action Never(a: t, b: t) { when x * y == 1; then x += 1 }\n`,
};

test("roads steps forwards and back, by key and by button", async ({ ui }) => {
  await ui.open();
  await ui.press("Enter");
  await ui.shows("Iteration 0 ");
  await ui.press("Space");
  await ui.shows("Iteration 1 ");
  const first = await ui.text();
  await ui.click("Step");
  await ui.press("Space");
  await ui.shows("Iteration 3 ");
  await ui.press("ArrowLeft");
  await ui.click("Back");
  await ui.shows(first);
  await ui.click("End");
  await ui.shows("The plan · cost 14");
});

test("millionaire ends at cost 91", async ({ ui }) => {
  await ui.open("task=millionaire");
  await ui.shows("Iteration 0 ");
  await ui.press("End");
  await ui.shows("The plan · cost 91");
});

test("a comparison and an audit run", async ({ ui }) => {
  await ui.open("task=roads&h=overestimate");
  await ui.shows("Iteration 0 ");
  await ui.press("a");
  await ui.shows("Not admissible");
  await ui.press("Escape c End");
  await ui.shows("Both found a plan of cost 14");
  await ui.press("x Enter Enter");
  await ui.shows("Saved");
});

test("every other view opens", async ({ ui }) => {
  await ui.open("task=soldier&at=2");
  const views = {
    t: "Search tree",
    e: "Alt-T",
    u: "Quiz",
    i: "What if",
    n: "Why not",
    m: "By hand",
    A: "Action graph",
  };
  for (const [key, title] of Object.entries(views)) {
    await ui.shows("Iteration 2 ");
    await ui.press(key);
    await ui.shows(new RegExp(title, "i"));
    await ui.press("Escape");
    await expect.poll(() => ui.text()).not.toMatch(new RegExp(title, "i"));
  }
  await ui.open("task=roads&lesson=astar");
  await ui.shows("Lesson 1:");
  await ui.press("Space");
  await ui.shows("2 of ");
  await ui.open("task=hero&seed=1");
  await ui.shows("Tick 0 · seed 1");
  await ui.press("Space Space");
  await ui.shows("Tick 2 · seed 1");
});

for (const name of builtIns()) {
  test(`the page and the terminal agree on ${name}`, async ({ ui, page }) => {
    const report = JSON.parse(terminal("solve", name, "--json")) as Record<string, number> & {
      plan: string[];
    };
    // Tall enough for the whole plan, and wide enough for every counter.
    await page.setViewportSize({ width: 1400, height: 1400 });
    await ui.open(`task=${name}&view=explorer&pane=plan&zoom=1&at=999999999`);
    for (let times = 0; times < 3; times++) await ui.click("Smaller text");
    await ui.shows(/The plan · [^]*generated|generated[^]*The plan · /);
    const screen = (await ui.text()).replace(/(?<=\d) (?=\d{3}\b)/g, "");
    for (const counter of ["expanded", "generated"])
      expect(screen).toMatch(new RegExp(`${counter} ${report[counter]}\\b`));
    expect(screen).toContain(`Iteration ${report["iterations"]} `);
    const figure = report["makespan"] ? "makespan" : "cost";
    expect(screen).toContain(`${figure} ${Number(report[figure]?.toFixed(3))} `);
    const words = (text: string) => text.match(/[\p{L}\d@_-]+/gu)?.join(" ") ?? "";
    const rows = screen.split("\n").map(words);
    report.plan.forEach((step, at) => {
      // A schedule's rows begin with times, and end with the step.
      const isRow = (row: string) =>
        figure === "cost" ? row.startsWith(`${at + 1} ${words(step)} `) : row.endsWith(words(step));
      expect(rows.some(isRow), step).toBe(true);
    });
  });
}

test("Esc stops an endless search, and a heuristic that is being built", async ({ ui }) => {
  await ui.open();
  await ui.drop([ENDLESS]);
  await ui.shows("Iteration 0 ");
  await ui.press("End");
  await ui.shows(/Running: [\d ]+ so far/);
  await ui.press("Escape");
  await ui.shows("Popped #");

  await ui.open(`h=perfect&${linkTo([SLOW])}`);
  await ui.shows("found so far");
  await ui.press("Escape");
  await ui.shows("Choose a scenario");
  await expect(ui.page.getByRole("status")).toBeHidden();
});

test("a cancel stops only the work that was running", async ({ ui }) => {
  await ui.open("task=eight-puzzle");
  await ui.shows("Iteration 0 ");
  await ui.press("a Escape");
  await ui.shows(/Audit of[^]*Esc back/);
  await ui.press("Escape");
  await ui.shows("Iteration 0 ");
  await ui.press("End");
  await ui.shows("The plan · cost 26");
});

test("typing while a slow task loads loses nothing", async ({ ui, page }) => {
  await ui.start("Scenario");
  await ui.type(SLOW_TO_LOAD);
  await page.waitForTimeout(400);
  await ui.type(LAMP);
  await ui.solves(7);
});

test("Alt-G derives a formula in the workbench", async ({ ui }) => {
  await ui.open("task=soldier&view=workbench");
  await ui.shows("Alt-T");
  const before = await ui.text();
  await ui.press("Alt+g");
  await expect.poll(() => ui.text()).not.toBe(before);
  await ui.shows(/if |max\(|min\(/);
});

test("the plan is downloaded under its problem's name, unless the text has moved on", async ({
  ui,
}) => {
  await ui.start("PDDL");
  await ui.click("Export…");
  await ui.press("Enter");
  await ui.shows("Save the plan");
  const plan = await ui.download(() => ui.press("Enter"));
  expect(plan.name).toBe("problem.plan");
  expect(plan.text).toContain("(walk hall kitchen)\n(walk kitchen garden)\n");
  await ui.type("(define (domain rooms)");
  await ui.shows("out of date");
  await ui.press("F2 x Enter");
  await ui.shows("The latest text is not loaded");
});

test("an exercise is the terminal's, as a zip", async ({ ui, page }, info) => {
  await ui.open();
  await ui.click("Exercise…");
  await page.getByLabel("Variants").fill("3");
  await page.getByLabel("Trap").selectOption("early-goal");
  const files = await ui.unzip(() => ui.click("Make"));
  const folder = info.outputPath("exercise");
  terminal("exercise", "--count", "3", "--trap", "early-goal", "-o", folder);
  const written = readdirSync(folder).map((it) => [it, readFileSync(join(folder, it), "utf8")]);
  expect(written).toHaveLength(5);
  expect(files).toEqual(Object.fromEntries(written));
});

test("a browser that cannot suspend a job still shows progress, and stops on Esc", async ({
  ui,
}, info) => {
  const older = info.outputPath("older.html");
  writeFileSync(
    older,
    readFileSync(pageFile, "utf8").replace(
      /WebAssembly\.(Suspending|promising)/g,
      "globalThis.lacking",
    ),
  );
  await ui.open(`h=perfect&${linkTo([SLOW])}`, pathToFileURL(older).href);
  await ui.shows("found so far");
  await ui.press("Escape");
  await ui.notices("The work was stopped");
  await ui.shows("Choose a scenario");
});

test("a runaway search ends at the memory limit", async ({ ui }) => {
  await ui.open(`h=zero&at=999999999&${linkTo([ENDLESS])}`);
  await ui.shows(/memory limit of 300\s+MB/);
});

test("an export and a picture of the screen are downloads", async ({ ui }) => {
  await ui.open("task=roads");
  await ui.shows("Iteration 0 ");
  const trace = await ui.download(() => ui.press("x ArrowDown Enter Enter"));
  expect(trace).toEqual({ name: "goapscope-1.jsonl", text: terminal("trace", "roads") });
  await ui.shows("Saved");
  expect((await ui.download(() => ui.press("S Enter"))).text).toContain("<svg");
});

test("the text fills the window, and can be selected", async ({ ui, page }) => {
  await ui.open();
  for (const [width, height] of [
    [1920, 1080],
    [1024, 768],
    [800, 600],
  ] as const) {
    await page.setViewportSize({ width, height });
    const fits = async () => {
      const rows = (await ui.text()).split("\n");
      const columns = Math.max(...rows.map((row) => row.length));
      return (
        rows.length >= 24 &&
        columns >= 80 &&
        (rows.length < 27 || columns < 90) &&
        /q quit/.test(rows.at(-1) ?? "")
      );
    };
    await expect.poll(fits).toBe(true);
  }
  await page.mouse.move(40, 200);
  await page.mouse.down();
  await page.mouse.move(400, 260);
  await page.mouse.up();
  await expect(page.locator(".xterm-selection > div").first()).toBeAttached();
});

test("it works in a course site's frame", async ({ page }, info) => {
  const site = info.outputPath("course.html");
  const frame = `<iframe width="900" height="600" sandbox="allow-scripts" src="${pageUrl}#task=roads"></iframe>`;
  writeFileSync(site, frame);
  await page.goto(pathToFileURL(site).href);
  const inside = page.frameLocator("iframe");
  await expect(inside.locator(".xterm-rows")).toContainText("Iteration 0");
  await inside.getByRole("button", { name: "End" }).click();
  await expect(inside.locator(".xterm-rows")).toContainText("cost 14");
});
