// Runs the commands of settings.json as vscode-pddl does, and reads them with its own libraries.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { ProblemPattern } from "ai-planning-val";
import { parser } from "pddl-workspace";
import { URI } from "vscode-uri";
import settings from "./settings.json";

const folder = mkdtempSync(join(tmpdir(), "my course "));
after(() => rmSync(folder, { recursive: true }));
const files = [join(folder, "domain.pddl"), join(folder, "problem.pddl")] as const;
const fill = (syntax: string, quote = "") =>
  syntax
    .replace("$(domain)", quote + files[0] + quote)
    .replace("$(problem)", quote + files[1] + quote);

function write(actions: string, init: string, metric = "") {
  const domain = `(define (domain trip)
(:requirements :strips :action-costs :durative-actions)
(:predicates (in ?a) (road ?a ?b))
${actions})`;
  const problem = `(define (problem day) (:domain trip) (:objects a b c)
(:init (in a) ${init})
(:goal (in c)) ${metric})`;
  writeFileSync(files[0], domain);
  writeFileSync(files[1], problem);
}

function solve() {
  const [planner] = settings["pddl.planners"];
  assert.equal(planner?.title, settings["pddl.selectedPlanner"]);
  const syntax = planner.syntax.replace("$(planner)", planner.path).replace("$(options)", "");
  // The extension adds these quotes itself, though only on Windows.
  const run = spawnSync(fill(syntax, '"'), { shell: true, cwd: folder, encoding: "utf8" });
  // This throws unless there is exactly one plan, which is empty if no line is a step.
  const plan = parser.PddlPlannerOutputParser.parseOnePlan(run.stdout, URI.file(folder), 0.001);
  const cost = plan.isMetricDefined() ? plan.metric : undefined;
  return { status: run.status, steps: plan.steps.map((step) => step.toPddl()), cost };
}

function check() {
  const options = settings["pddlParser.executableOptions"].split(" ").map((word) => fill(word));
  const run = spawnSync(settings["pddlParser.executableOrService"], options, { encoding: "utf8" });
  assert.equal(run.stderr, "");
  const pattern = new ProblemPattern(settings["pddlParser.problemPattern"], [...files]);
  return [...run.stdout.matchAll(pattern.regEx)].map((match) => {
    const { line, character } = pattern.getRange(match).start;
    const name = /`(.*?)`/.exec(pattern.getMessage(match))?.[1];
    return [pattern.getFilePath(match), line, character, pattern.getSeverity(match), name];
  });
}

const roads = "(road a b) (road b c)";
const go = (effect = "") => `(:action go :parameters (?a ?b)
:precondition (and (in ?a) (road ?a ?b)) :effect (and (not (in ?a)) (in ?b) ${effect}))`;
const steps = ["0.00000: (go a b)", "0.00100: (go b c)"];

test("a classical plan", () => {
  write(go(), roads);
  assert.deepEqual(solve(), { status: 0, steps, cost: 2 });
});

test("a plan with action costs", () => {
  const actions = `(:functions (total-cost)) ${go("(increase (total-cost) 1250.25)")}`;
  write(actions, `${roads} (= (total-cost) 0)`, "(:metric minimize (total-cost))");
  assert.deepEqual(solve(), { status: 0, steps, cost: 2500.5 });
});

test("a durative plan", () => {
  const actions = `(:durative-action go :parameters (?a ?b) :duration (= ?duration 1.5)
:condition (and (over all (in ?a)) (at start (road ?a ?b))) :effect (at end (in ?b)))`;
  write(actions, roads, "(:metric minimize (total-time))");
  const timed = ["0.00000: (go a b) [1.50000]", "1.50000: (go b c) [1.50000]"];
  assert.deepEqual(solve(), { status: 0, steps: timed, cost: 3 });
});

test("the explanation of no plan is read as neither steps nor a cost", () => {
  write(go(), "(road a b)");
  assert.deepEqual(solve(), { status: 1, steps: [], cost: undefined });
});

test("a sound task has no problems", () => {
  write(go(), roads);
  assert.deepEqual(check(), []);
});

// The editor counts lines and columns from 0.
test("an error in the problem", () => {
  write(go(), "(raod a b)");
  assert.deepEqual(check(), [[files[1], 1, 15, "error", "raod"]]);
});

test("a warning in the domain", () => {
  write(`(:functions (fuel)) ${go()}`, roads);
  assert.deepEqual(check(), [[files[0], 3, 13, "warning", "fuel"]]);
});
