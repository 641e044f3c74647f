// Uses the built page as a person would: by its keys, its buttons and the text on its screen.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { expect, test as base, type Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";

import type { TextFile } from "../src/protocol";
import { pageUrl } from "./paths";

export function linkTo(files: TextFile[]): string {
  return `files=${gzipSync(JSON.stringify(files)).toString("base64url")}`;
}

export class Driver {
  constructor(readonly page: Page) {}

  /** Loads the page afresh, at a link. */
  async open(link = "", url = pageUrl): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(link ? `${url}#${link}` : url);
    await this.shows(/q quit|Esc|\? help/);
  }

  async text(): Promise<string> {
    const rows = await this.page.locator(".xterm-rows > div").allTextContents();
    return rows.map((row) => `${row.replaceAll("\u00a0", " ").trimEnd()} `).join("\n");
  }

  async shows(wanted: string | RegExp): Promise<void> {
    await expect.poll(() => this.text(), { intervals: [20] }).toMatch(wanted);
  }

  /** The middle of the first cell of `text` on the screen, or of a cell that far from it. */
  async find(text: string, right = 0, down = 0): Promise<{ x: number; y: number }> {
    await this.shows(text);
    const rows = (await this.text()).split("\n");
    const row = rows.findIndex((it) => it.includes(text));
    const box = await this.page.locator(".xterm-screen").boundingBox();
    const columns = Math.max(...rows.map((it) => it.length - 1));
    if (!box) throw new Error("there is no screen");
    return {
      x: box.x + (((rows[row]?.indexOf(text) ?? 0) + right + 0.5) / columns) * box.width,
      y: box.y + ((row + down + 0.5) / rows.length) * box.height,
    };
  }

  /** Key names with spaces between. */
  async press(keys: string): Promise<void> {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** A new piece of work, from a starter. */
  async start(starter: "PDDL" | "Graph" | "Scenario"): Promise<void> {
    await this.open();
    await this.click("New…");
    await this.click(starter);
    await this.shows("Iteration 0 ");
  }

  /** Presses End until the text that was last typed has been loaded and solved. */
  async solves(cost: number): Promise<void> {
    const end = () => this.click("End").then(() => this.text());
    await expect.poll(end, { intervals: [150] }).toMatch(new RegExp(`The plan · cost ${cost}\\b`));
  }

  async editorText(): Promise<string> {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((text) => {
      const event = new Event("paste", { bubbles: true, cancelable: true });
      const clipboardData = { getData: (type: string) => (type === "text/plain" ? text : "") };
      document.activeElement?.dispatchEvent(Object.assign(event, { clipboardData }));
    }, text);
  }

  async unzip(start: () => Promise<void>): Promise<Record<string, string>> {
    const entries = Object.entries(unzipSync((await this.saved(start)).bytes));
    return Object.fromEntries(entries.map(([name, bytes]) => [name, strFromU8(bytes)]));
  }

  async click(label: string): Promise<void> {
    await this.page.getByRole("button", { name: label, exact: true }).click();
  }

  async drop(files: TextFile[]): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const { name, text } of files) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await this.page.dispatchEvent("#screen", "drop", { dataTransfer });
  }

  /** Replaces the text in the editor. */
  async type(text: string): Promise<void> {
    await this.page.locator(".cm-content").click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.paste(text);
  }

  async copyLink(): Promise<string> {
    // The field holds an earlier link until the new one is shown.
    const field = this.page.getByLabel("Link");
    if (await field.isVisible()) await this.click("Dismiss");
    await this.click("Copy link");
    await expect(field).toBeVisible();
    const link = new URL(await field.inputValue()).hash.slice(1);
    await this.click("Dismiss");
    return link;
  }

  async download(start: () => Promise<void>): Promise<TextFile> {
    const { name, bytes } = await this.saved(start);
    return { name, text: bytes.toString("utf8") };
  }

  private async saved(start: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
    const { page } = this;
    if (page.context().browser()?.browserType().name() === "chromium") {
      const [download] = await Promise.all([page.waitForEvent("download"), start()]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    }
    // A stock Firefox does not tell Playwright of a download, so it is taken from the page's link.
    const caught = await page.evaluateHandle(() => ({
      file: new Promise<[string, string]>((resolve) => {
        let content = new Blob();
        URL.createObjectURL = (blob) => ((content = blob as Blob), "");
        HTMLAnchorElement.prototype.click = function () {
          const reader = new FileReader();
          reader.onload = () => resolve([this.download, String(reader.result)]);
          reader.readAsDataURL(content);
        };
      }),
    }));
    await start();
    const [name, url] = await caught.evaluate(({ file }) => file);
    return { name, bytes: Buffer.from(url.split(",")[1] ?? "", "base64") };
  }

  async notices(wanted: string | RegExp): Promise<void> {
    await expect(this.page.getByRole("status")).toContainText(wanted);
  }
}

/** Every test also checks that the page threw nothing, and asked nothing of the network. */
export const test = base.extend<{ ui: Driver }>({
  ui: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => /^(https?|wss?):/.test(request.url()) && faults.push(request.url()),
    );
    page.on("dialog", (dialog) => void dialog.accept());
    await use(new Driver(page));
    expect(faults).toEqual([]);
  },
});
