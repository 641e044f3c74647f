import { expect } from "@playwright/test";

import { test, type Driver } from "./driver";
import { LAMP } from "./tasks";

function tap({ page }: Driver, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).tap();
}

async function tapText(ui: Driver, text: string): Promise<void> {
  const { x, y } = await ui.find(text);
  await ui.page.touchscreen.tap(x, y);
}

test("the text is readable, and the controls are one row at the bottom", async ({ ui, page }) => {
  await ui.open("task=roads&at=2");
  await ui.shows(/Open[^]*plan/i);
  const font = await page.locator(".xterm-rows").evaluate((it) => getComputedStyle(it).fontSize);
  expect(parseFloat(font)).toBeGreaterThanOrEqual(12);
  const buttons = await page.locator("nav button:visible").all();
  const boxes = await Promise.all(buttons.map((it) => it.boundingBox()));
  const { width = 0, height = 0 } = page.viewportSize() ?? {};
  expect(new Set(boxes.map((box) => box?.y)).size).toBe(1);
  expect(boxes[0]?.y).toBeGreaterThan(height - 60);
  expect(boxes.every((box) => box && box.height >= 44 && box.x + box.width <= width)).toBe(true);
});

test("quick taps all count, on a button and on the screen", async ({ ui }) => {
  await ui.open("task=millionaire");
  const { x, y } = await ui.find("Space step");
  for (let times = 0; times < 5; times++) await ui.page.touchscreen.tap(x, y);
  for (let times = 0; times < 5; times++) await tap(ui, "Step");
  await ui.shows("Iteration 10 ");
});

test("a list scrolls by dragging", async ({ ui, page, context }) => {
  await ui.open("task=eight-puzzle&at=400&zoom=1");
  await ui.shows("Iteration 400 ");
  const first = /▶ \d+/.exec(await ui.text())?.[0] ?? "";
  const session = await context.newCDPSession(page);
  // A drag moves the selection, which takes the list with it from the pane's edge.
  const drag = async (from: number, to: number) => {
    const send = (type: "touchStart" | "touchMove" | "touchEnd", ...ys: number[]) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: ys.map((y) => ({ x: 150, y })),
      });
    for (let times = 0; times < 3; times++) {
      await send("touchStart", from);
      await send("touchMove", to);
      await send("touchEnd");
    }
  };
  await drag(700, 100);
  await expect.poll(() => ui.text()).not.toContain(first);
  await drag(100, 750);
  await ui.shows(first);
});

test("a command is reached by touch, and a number brings up the keyboard", async ({ ui, page }) => {
  await ui.open("task=roads");
  await ui.shows("Iteration 0 ");
  const field = page.getByLabel("goapscope's screen");
  await tap(ui, "Commands");
  await ui.shows("go to");
  await expect(field).toHaveAttribute("inputmode", "none");
  await tapText(ui, "go to");
  await expect(field).toHaveAttribute("inputmode", /text|decimal/);
  await expect(field).toBeFocused();
  await page.keyboard.type("3\n");
  await ui.shows("Iteration 3 ");
  await expect(field).toHaveAttribute("inputmode", "none");
});

test("a task is written and solved by touch", async ({ ui }) => {
  await ui.open();
  for (const name of ["Menu", "New…", "Scenario"]) await tap(ui, name);
  await ui.type(LAMP);
  await tap(ui, "End");
  await ui.shows("cost 7");
});

test("a finger draws a wall", async ({ ui, context }) => {
  await ui.open("task=blank-grid&view=draw");
  await ui.shows("cost 23 ");
  const session = await context.newCDPSession(ui.page);
  const [top, bottom] = [await ui.find("S", 4, -2), await ui.find("S", 4, 2)];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [top] });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [bottom] });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await ui.shows(/cost 2[5-9]\.\d+ /);
  await ui.press("u");
  await ui.shows("cost 23 ");
});
