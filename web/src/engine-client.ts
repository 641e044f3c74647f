// The page's end of the worker. It starts another if that one crashes or stops answering.

import { fromBase64, gunzip } from "./compression";
import type { Command, Report } from "./protocol";

/** How long Esc may go unheard, as it does where a browser cannot suspend a job. */
const PATIENCE_MS = 2000;

type ReportOf<T> = Extract<Report, { type: T }>;

export async function compileEngine(base64: string): Promise<WebAssembly.Module> {
  const wasm = await gunzip(fromBase64(base64));
  return WebAssembly.compile(await new Response(wasm).arrayBuffer());
}

export class EngineClient {
  private readonly script = URL.createObjectURL(
    new Blob([WORKER_SOURCE], { type: "text/javascript" }),
  );
  private worker: Worker;
  private watchdog: ReturnType<typeof setTimeout> | undefined;
  private readonly askers = new Map<string, (report: Report) => void>();

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly onReport: (report: Report) => void,
    private readonly onRestart: (why: string) => void,
  ) {
    this.worker = this.start();
  }

  send(command: Command): void {
    this.worker.postMessage(command);
    if (command.type === "key" && command.name === "Esc") {
      this.watchdog ??= setTimeout(() => this.restart("The work was stopped."), PATIENCE_MS);
    }
  }

  ask<T extends "bookmark" | "copy">(what: T): Promise<ReportOf<T>> {
    this.send({ type: `ask-${what}` } as Command);
    return new Promise((resolve) => this.askers.set(what, resolve as (report: Report) => void));
  }

  private start(): Worker {
    const worker = new Worker(this.script);
    worker.postMessage(this.module);
    worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
      if (worker !== this.worker) return;
      if (report.type === "heard") this.callOffWatchdog();
      else if (report.type === "crash")
        this.restart(`goapscope stopped on an error: ${report.reason}`);
      else (this.askers.get(report.type) ?? this.onReport)(report);
    };
    return worker;
  }

  private callOffWatchdog(): void {
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
  }

  private restart(why: string): void {
    this.callOffWatchdog();
    this.worker.terminate();
    this.worker = this.start();
    this.onRestart(why);
  }
}
