import { writeFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { test } from "./driver";
import { terminal } from "./program";

const KEYS = "Space ArrowLeft End Home p t z a c e i n m u f A ? : Tab Enter Escape Escape q".split(
  " ",
);

/** A corridor whose plan costs `length`. */
function corridor(length: number): string {
  const rooms = Array.from({ length: length + 1 }, (_, at) => `r${at}`);
  const doors = rooms.slice(1).map((room, at) => `(door r${at} ${room}) (door ${room} r${at})`);
  return `(define (problem p) (:domain rooms) (:objects ${rooms.join(" ")} - room)
(:init (at r0) ${doors.join(" ")})\n(:goal (at r${length})))`;
}

for (let seed = 1; seed <= Number(process.env["GOAPSCOPE_PAGE_SEEDS"] ?? 3); seed++) {
  test(`random use loses no text and gives the terminal's answer: seed ${seed}`, async ({
    ui,
    page,
  }, info) => {
    let state = seed * 7919;
    const roll = (sides: number) => (state = (state * 48271) % 0x7fffffff) % sides;
    await ui.start("PDDL");
    const texts = {
      "domain.pddl": await ui.editorText(),
      "problem.pddl": corridor(3),
      "problem-2.pddl": corridor(3),
    };
    await ui.click("problem.pddl");
    await ui.type(corridor(3));
    await ui.click("Add…");
    await ui.press("Enter");
    const problems = ["problem.pddl", "problem-2.pddl"] as const;
    let problem: (typeof problems)[number] = problems[1];

    for (let turn = 0; turn < 40; turn++) {
      const deed = roll(10);
      if (deed < 5) {
        await page.getByLabel("goapscope's screen").focus();
        await ui.press(Array.from({ length: 3 }, () => KEYS[roll(KEYS.length)]).join(" "));
        if (roll(2) === 0) await ui.click("Esc");
      } else if (deed < 8) {
        await ui.click((problem = problems[roll(2)] ?? problem));
        const whole = corridor(2 + roll(12));
        await ui.type((texts[problem] = roll(4) === 0 ? whole.slice(0, -roll(30) - 1) : whole));
      } else if (deed === 8) {
        await ui.click("domain.pddl");
        await ui.press("ControlOrMeta+End");
        await ui.paste(`; ${turn}\n`);
        texts["domain.pddl"] += `; ${turn}\n`;
      } else {
        await page.reload();
        await expect(page.locator("#tabs button")).toHaveCount(3);
      }
      await page.waitForTimeout(roll(3) * 130);
    }

    expect(await ui.unzip(() => ui.click("Download all"))).toEqual(texts);
    await ui.click(problem);
    await ui.type((texts[problem] = corridor(15 + roll(5))));
    const paths = (["domain.pddl", problem] as const).map((name) => {
      writeFileSync(info.outputPath(name), texts[name]);
      return info.outputPath(name);
    });
    const { cost } = JSON.parse(terminal("solve", ...paths, "--json")) as { cost: number };
    await ui.click("Home");
    await ui.click("Edit");
    await ui.solves(cost);
  });
}
