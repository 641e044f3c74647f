import { defineConfig } from "@playwright/test";

import { chromiumPath } from "./tests/paths";

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: chromiumPath() },
  },
});
