// The bindings that `web/bindgen` writes for `src/tui/browser/mod.rs`.
declare module "engine" {
  export function initSync(options: { module: WebAssembly.Module }): { run_jobs: () => void };
  export function receive(command: string): void;
  /** Gives the milliseconds until the next tick is due, if one is. */
  export function tick(): number | undefined;
  export function has_jobs(): boolean;
}

declare const WORKER_SOURCE: string;

// JavaScript Promise Integration, which older browsers lack.
declare namespace WebAssembly {
  const Suspending: (new (wait: () => Promise<void>) => unknown) | undefined;
  const promising: ((run: () => void) => () => Promise<void>) | undefined;
}
