// Prints the page's size, its time to the first frame, End against the native program, a stroke, and
// the longest that a built-in takes to open with each heuristic.
//
//     cargo build --release && web/build && npm --prefix web run bench
//
// The native time is read from a real terminal, so it needs tmux.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { chromium, type Page } from "@playwright/test";

import { browserPath, pageFile, pageUrl, program } from "./tests/paths";
import { builtIns, NEEDS_BUILDING } from "./tests/program";

const RUNS = 7;
const [TASK, FINISHED] = ["millionaire-pddl", "The plan · cost"];

/** The page's clock when the text first shows. */
async function shown(page: Page, text: string): Promise<number> {
  const time = await page.waitForFunction(
    (text) =>
      document
        .querySelector(".xterm-rows")
        ?.textContent?.replaceAll("\u00a0", " ")
        .includes(text) && performance.now(),
    text,
  );
  return Number(await time.jsonValue());
}

/** A new browser each time, so that nothing is already compiled. */
async function inBrowser(): Promise<{ firstFrame: number; end: number }> {
  const browser = await chromium.launch({ executablePath: browserPath("chromium") });
  const page = await browser.newPage();
  await setTimeout(1000);
  await page.goto(pageUrl);
  const firstFrame = await shown(page, "Choose a scenario");
  await page.evaluate((task) => (location.hash = `task=${task}`), TASK);
  await shown(page, "Iteration 0");
  await setTimeout(500);
  const pressed = await page.evaluate(() => performance.now());
  await page.keyboard.press("End");
  const end = (await shown(page, FINISHED)) - pressed;
  await browser.close();
  return { firstFrame, end };
}

/** From a link to its first screen, which includes loading the task and drawing it. */
async function slowestToOpen(heuristic: string): Promise<{ task: string; time: number }> {
  const browser = await chromium.launch({ executablePath: browserPath("chromium") });
  const page = await browser.newPage();
  await page.goto(pageUrl);
  await shown(page, "Choose a scenario");
  const open = async (task: string, h: string, at: number) => {
    const asked = await page.evaluate((link) => {
      location.hash = link;
      return performance.now();
    }, `task=${task}&view=explorer&h=${h}&at=${at}`);
    return (await shown(page, `Iteration ${at} `)) - asked;
  };
  let slowest = { task: "", time: 0 };
  for (const task of builtIns()) {
    await open(task, "zero", 1);
    const time = await open(task, heuristic, 0);
    if (time > slowest.time) slowest = { task, time };
  }
  await browser.close();
  return slowest;
}

/** With no heuristic, each stroke on a grid of 60 by 30 is followed by a search of nearly every cell. */
async function stroke(): Promise<number> {
  const browser = await chromium.launch({ executablePath: browserPath("chromium") });
  const page = await browser.newPage({ viewport: { width: 1600, height: 1000 } });
  await page.goto(pageUrl);
  await shown(page, "Choose a scenario");
  const rows = `"${".".repeat(60)}"\n`.repeat(30);
  const text = `terrain { neighbours 8; from 0, 0; to 59, 29\n${rows}}\ndefault heuristic zero\n`;
  const file = { name: "floor.goap", mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.locator("input[type=file]").first().setInputFiles(file);
  await shown(page, "Iteration 0");
  await page.locator(".xterm-helper-textarea").focus();
  await page.keyboard.press("d");
  await shown(page, "expanded 1 799");
  await page.evaluate(() =>
    addEventListener("keydown", () => performance.mark("key"), { capture: true }),
  );
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    await setTimeout(300);
    const done = shown(page, `expanded 1 79${8 + (run % 2)}`);
    await page.keyboard.press("Space");
    const end = await done;
    times.push(
      end -
        (await page.evaluate(() => performance.getEntriesByName("key").at(-1)?.startTime ?? NaN)),
    );
  }
  await browser.close();
  return times.sort((a, b) => a - b)[RUNS >> 1] ?? NaN;
}

async function inTerminal(): Promise<number> {
  const tmux = (...args: string[]) =>
    execFileSync("tmux", ["-L", "goapscope-bench", "-u", ...args], { encoding: "utf8" });
  tmux("new-session", "-d", "-x", "80", "-y", "24", program, TASK);
  await setTimeout(500);
  tmux("send-keys", "End");
  const pressed = performance.now();
  while (!tmux("capture-pane", "-p").includes(FINISHED)) await setTimeout(2);
  const end = performance.now() - pressed;
  tmux("kill-server");
  return end;
}

const runs: Record<"firstFrame" | "end" | "native", number>[] = [];
for (let run = 0; run < RUNS; run++)
  runs.push({ ...(await inBrowser()), native: await inTerminal() });
const median = (figure: keyof (typeof runs)[0]) =>
  runs.map((run) => run[figure]).sort((a, b) => a - b)[RUNS >> 1] ?? NaN;

const html = readFileSync(pageFile);
console.log(`| Figure | Median of ${RUNS} |\n|---|--:|`);
console.log(
  `| Size, and gzipped | ${(html.length / 1e6).toFixed(2)} MB, ${(gzipSync(html).length / 1e6).toFixed(2)} MB |`,
);
console.log(`| First frame | ${median("firstFrame").toFixed(0)} ms |`);
console.log(
  `| End on ${TASK}: page, terminal | ${median("end").toFixed(0)} ms, ${median("native").toFixed(0)} ms |`,
);
console.log(`| Their ratio | ${(median("end") / median("native")).toFixed(2)} |`);
console.log(
  `| A stroke, from the key to the finished search | ${(await stroke()).toFixed(0)} ms |`,
);
for (const heuristic of ["zero", ...NEEDS_BUILDING]) {
  const { task, time } = await slowestToOpen(heuristic);
  console.log(`| Slowest to open with ${heuristic}, once | ${task}, ${time.toFixed(0)} ms |`);
}
