import { defineConfig } from "@playwright/test";

import { browserPath } from "./tests/paths";

const chromium = { launchOptions: { executablePath: browserPath("chromium") } };
const touch = (name: string, width: number, height: number) => ({
  name,
  testMatch: "touch.spec.ts",
  use: { ...chromium, viewport: { width, height }, hasTouch: true, isMobile: true },
});

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { viewport: { width: 1280, height: 800 } },
  projects: [
    { name: "chromium", testIgnore: "touch.spec.ts", use: chromium },
    {
      name: "firefox",
      testMatch: /(access|captures|editor|files|random|workspace)\.spec/,
      // The channel drives a stock Firefox. From 1.65, Playwright sends a command that Firefox 153 lacks.
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: browserPath("firefox") },
      },
    },
    touch("phone", 390, 844),
    touch("tablet", 820, 1180),
  ],
});
