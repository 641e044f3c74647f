import { expect } from "@playwright/test";

import { test, type Driver } from "./driver";

async function drag(ui: Driver, from: string, to: string, [right, down] = [0, 0]): Promise<void> {
  const [start, end] = [await ui.find(from), await ui.find(to, right, down)];
  await ui.page.mouse.move(start.x, start.y);
  await ui.page.mouse.down();
  await ui.page.mouse.move(end.x, end.y, { steps: 4 });
  await ui.page.mouse.up();
}

test("a grid is drawn with the mouse, kept as text, and linked", async ({ ui, page }) => {
  await ui.open();
  await ui.press("g");
  await ui.shows("cost 23 ");
  await drag(ui, "G ", "S ", [8, 0]);
  await ui.shows(/cost [24] /);
  await ui.press("u m Enter");
  await ui.shows("██");
  const cost = /cost [\d.]+ /.exec(await ui.text())?.[0] ?? "no cost";
  const link = await ui.copyLink();
  await page.reload();
  await ui.shows(/drawing[^]*██/);
  await ui.open(link);
  await ui.shows("drawing");
  await ui.press("End");
  await ui.shows(cost);
  await ui.click("Edit");
  expect(await ui.editorText()).toMatch(/# S is the start[^]*"\.[.#]*#[.#]*"/);
});

test("a graph is drawn with the mouse, and follows its editor", async ({ ui }) => {
  await ui.open();
  await ui.press("n");
  await drag(ui, "S  ", "G★");
  await ui.shows("The cost of S <-> G");
  await ui.press("7 Enter");
  await ui.shows("cost 7 ");
  await ui.click("Edit");
  expect(await ui.editorText()).toContain("S <-> G 7");
  await ui.type("graph from S to G { S -> G 9 }");
  await ui.shows("cost 9 ");
});

test("a map opens with its ends left to choose", async ({ ui }) => {
  await ui.open();
  await ui.drop([{ name: "yard.map", text: "type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n" }]);
  await ui.shows("Press d to drag them");
  await ui.solves(3);
});
