import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { expect } from "@playwright/test";

import { linkTo, test } from "./driver";
import { root } from "./paths";
import { DOMAIN, EASY, LAMP, PROBLEM } from "./tasks";

test("a dropped PDDL pair is loaded, together or one by one", async ({ ui }) => {
  await ui.open();
  await ui.drop([PROBLEM, DOMAIN]);
  await ui.shows("Iteration 0 ");
  await ui.press("End");
  await ui.shows("The plan · cost 2");
  await ui.drop([EASY]);
  await ui.shows("Iteration 0 ");
  await ui.press("End");
  await ui.shows("The plan · cost 1");
});

test("a chosen file may be UTF-16 with CRLF", async ({ ui, page }) => {
  await ui.open();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), ui.press("o")]);
  const buffer = Buffer.from(`\ufeff# café\n${LAMP}`.replaceAll("\n", "\r\n"), "utf16le");
  await chooser.setFiles({ name: "LAMP.GOAP", mimeType: "text/plain", buffer });
  await ui.shows("Iteration 0 ");
  await ui.click("End");
  await ui.shows("The plan · cost 7");
});

test("a dropped maze is a task", async ({ ui }) => {
  await ui.open();
  await ui.drop([{ name: "hall.lay", text: "%%%%%\n%P .%\n%%%%%\n" }]);
  await ui.shows("Iteration 0 ");
  await ui.press("End");
  await ui.shows("The plan · cost 2");
});

test("a mistake is marked at its line, its repair reloads, and the text survives", async ({
  ui,
  page,
}) => {
  await ui.open();
  await ui.click("Edit");
  await ui.shows("Iteration 0 ");
  await ui.type(LAMP.replace("then lit", "then litt"));
  await expect(page.locator("#mistakes")).toContainText(
    /campfire.goap:2: .*litt.*did you mean `lit`/,
  );
  await expect(page.locator(".cm-lintRange-error")).toHaveText("litt");
  await ui.shows("Not reloaded");
  await ui.type(LAMP);
  await expect(page.locator("#mistakes")).toBeEmpty();
  await ui.shows("Reloaded");

  await page.reload();
  await expect(page.locator(".cm-content")).toContainText("cost 7; then lit");
  await ui.shows("Iteration 0 ");
  await ui.click("End");
  await ui.shows("The plan · cost 7");
});

const SCREENS: Record<string, [link: string, keys: string, shown: string | RegExp]> = {
  "options and a step": [
    "task=roads&h=inconsistent:ties=lifo:no-reopen",
    "Space Space Space",
    "Iteration 3 ",
  ],
  "a zoomed tree": ["task=soldier", "Space Space t z", /^(?![^]*Plan so far)[^]*Search tree/],
  "a comparison": ["task=roads", "c Space Space", "Iteration 2"],
  "an audit": ["task=roads&h=overestimate", "a", "Not admissible"],
  "a lesson": ["task=roads&lesson=astar", "Space Space", "3 of "],
  "an agent": ["task=adventurer", "Space Space Space", "Tick 3"],
};
for (const [name, [link, keys, shown]] of Object.entries(SCREENS)) {
  test(`a copied link leads to the same screen: ${name}`, async ({ ui }) => {
    await ui.open(link);
    await ui.shows(/Iteration|Tick/);
    await ui.press(keys);
    await ui.shows(shown);
    const screen = await ui.text();
    await ui.open(await ui.copyLink());
    await expect.poll(() => ui.text()).toBe(screen);
  });
}

test("a link and a saved page carry the teacher's own files", async ({ ui, page }, info) => {
  await ui.open();
  await ui.drop([DOMAIN, PROBLEM]);
  await ui.shows("Iteration 0 ");
  await ui.press("Space");
  await ui.shows("Iteration 1 ");
  const screen = await ui.text();
  const link = await ui.copyLink();
  const saved = info.outputPath("saved.html");
  writeFileSync(saved, (await ui.download(() => ui.click("Save page"))).text);
  await page.evaluate(() => localStorage.clear());
  await ui.open(link);
  await ui.shows(screen);
  await ui.open("", pathToFileURL(saved).href);
  await ui.shows(screen);
});

test("links of every format still open", async ({ ui }) => {
  const rows = ["link-1/links.tsv", "link-1/names.tsv", "link-2/links.tsv"].flatMap((name) =>
    readFileSync(join(root, "tests/formats", name), "utf8")
      .trim()
      .split("\n"),
  );
  for (const [link, shown] of rows.map((row) => row.split("\t"))) {
    await ui.open(link);
    await ui.shows(new RegExp(shown ?? ""));
  }
});

test("a bad link gets a clear message", async ({ ui }) => {
  const good = linkTo([{ name: "lamp.goap", text: LAMP }]);
  const notices = {
    [good.slice(0, -9)]: "damaged",
    "task=roads&at=-1": "damaged",
    [linkTo([])]: "damaged",
    "v=3&task=roads": "newer goapscope",
    [linkTo([{ name: "big.goap", text: " ".repeat(9 << 20) }])]: "too large",
  };
  for (const [link, notice] of Object.entries(notices)) {
    await ui.open(link);
    await ui.notices(notice);
  }
  for (const [link, shown] of Object.entries({
    "task=raods": "raods",
    "task=roads&view=x": "view `x`",
    "task=roads&h=nil": "nil",
  })) {
    await ui.open(link);
    await ui.shows(shown);
  }
});

test("a stranger's text stays text", async ({ ui, page }, info) => {
  const markup = "</script><img src=x onerror=document.title=1>";
  const text = `title "<b>x</b> \u001b[2J\u001b]0;t\u0007"\nvar unused = 0\n${LAMP}# ${markup}\n`;
  await ui.open(linkTo([{ name: "<img src=x>.goap", text }]));
  await ui.shows("<b>x</b>");
  await ui.click("Edit");
  await expect(page.locator("#mistakes")).toContainText("<img src=x>.goap:2");
  const saved = info.outputPath("saved.html");
  writeFileSync(saved, (await ui.download(() => ui.click("Save page"))).text);
  await expect(page.locator("img:not(.cm-widgetBuffer), b")).toHaveCount(0);
  await ui.open("", pathToFileURL(saved).href);
  await ui.shows("<b>x</b>");
  await expect(page).toHaveTitle(/goapscope/);
});

test("a link to text with an error says so, and opens the editor there", async ({ ui, page }) => {
  await ui.start("Scenario");
  await ui.type(LAMP.replace("then lit", "then litt"));
  await ui.click("Copy link");
  await ui.notices("The text has an error");
  await ui.open(await ui.copyLink());
  await expect(page.locator(".cm-content")).toBeFocused();
  await ui.press("Delete Delete Delete Delete l i t");
  await ui.solves(7);
});

test("a link names what it leaves out, and keeps the chosen problem", async ({ ui }) => {
  await ui.open("task=soldier&view=by-hand");
  await ui.shows(/by hand/i);
  await ui.click("Copy link");
  await ui.notices("It leaves out the moves made by hand.");
  await ui.drop([DOMAIN, PROBLEM, EASY]);
  await ui.shows("Iteration 0 ");
  await ui.click("Edit");
  await ui.click("easy.pddl");
  await ui.solves(1);
  await ui.open(await ui.copyLink());
  await ui.shows("The plan · cost 1");
});

test("a reload comes back to where I was, and not to the link", async ({ ui, page }) => {
  await ui.open("task=roads&at=1");
  await ui.shows("Iteration 1 ");
  await ui.press("Space Space");
  await ui.shows("Iteration 3 ");
  await page.reload();
  await ui.shows("Iteration 3 ");
  await ui.press("q");
  await ui.shows("Choose a scenario");
  await page.reload();
  await ui.shows("Choose a scenario");
});
