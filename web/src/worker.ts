// Runs the engine away from the page, so that the page never freezes.

import { has_jobs, initSync, receive, tick } from "engine";

import { nextTask, whileBusy } from "./host";
import type { Command, Report } from "./protocol";

let runJobs: () => Promise<void> | void;
let areJobsRunning = false;
let timer: ReturnType<typeof setTimeout> | undefined;
let isTickDue = false;

function crash(reason: unknown): void {
  postMessage({ type: "crash", reason: String(reason) } satisfies Report);
}

/** Lets the views work and draw, starts any jobs that they queued, and sets the next tick. */
function update(): void {
  clearTimeout(timer);
  const delay = tick();
  if (delay === 0) updateSoon();
  else if (delay !== undefined) timer = setTimeout(update, delay);
  if (!areJobsRunning && has_jobs()) void finishJobs();
}

function updateSoon(): void {
  if (isTickDue) return;
  isTickDue = true;
  void nextTask().then(() => {
    isTickDue = false;
    update();
  });
}

async function finishJobs(): Promise<void> {
  areJobsRunning = true;
  await runJobs();
  areJobsRunning = false;
  update();
}

whileBusy.draw = () => void tick();
addEventListener("error", (event) => crash(event.message));
addEventListener("unhandledrejection", (event) => crash(event.reason));

// The first message is the compiled engine, and the rest are commands.
onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const { run_jobs } = initSync({ module });
  runJobs = WebAssembly.promising?.(run_jobs) ?? run_jobs;
  onmessage = ({ data: command }: MessageEvent<Command>) => {
    postMessage({ type: "heard" } satisfies Report);
    receive(JSON.stringify(command));
    update();
  };
};
