import { expect } from "@playwright/test";

import { test } from "./driver";
import { builtIns, NEEDS_BUILDING, terminal } from "./program";

/** Small enough for every heuristic to solve quickly: with facts, with numbers, and in PDDL. */
const SOLVED = ["soldier", "adventurer", "blocks"];

for (const heuristic of NEEDS_BUILDING) {
  test(`${heuristic} builds and solves as it does in the terminal`, async ({ ui, page }) => {
    await ui.open();
    for (const task of builtIns()) {
      const iterations = SOLVED.includes(task) ? 999_999 : 3;
      const limit = ["--max-iterations", String(iterations)];
      const report = JSON.parse(terminal("solve", task, "-H", heuristic, "--json", ...limit)) as {
        iterations: number;
        initial_h: number;
        cost: number | null;
      };
      const go = (at: number) =>
        page.evaluate(
          (link) => (location.hash = link),
          `task=${task}&view=explorer&h=${heuristic}&pane=heuristic&at=${at}`,
        );
      await go(0);
      await ui.shows(new RegExp(`Iteration 0 [^]*h is ${Number(report.initial_h.toFixed(3))} at`));
      await go(iterations);
      await ui.shows(`Iteration ${report.iterations} `);
      if (SOLVED.includes(task)) expect(await ui.text()).toContain(`costs ${report.cost}.`);
    }
  });
}
