import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";

import { expect, test } from "@playwright/test";

import { program } from "./paths";

test("keys, clicks and the address turn the frames of a deck", async ({ page }, info) => {
  const deck = info.outputPath("roads.html");
  execFileSync(program, ["trace", "roads", "--format", "slides", "-o", deck]);
  const shows = (iteration: number) =>
    expect(page.locator("section:visible")).toContainText(`Iteration ${iteration}`);

  await page.goto(`${pathToFileURL(deck).href}#2`);
  await shows(2);
  for (const [key, iteration] of [
    ["Space", 3],
    ["End", 7],
    ["PageDown", 7],
    ["ArrowLeft", 6],
    ["Home", 0],
  ] as const) {
    await page.keyboard.press(key);
    await shows(iteration);
  }
  await page.mouse.click(900, 400);
  await shows(1);
});
