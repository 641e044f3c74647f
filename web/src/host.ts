// What the engine imports.

export function report(json: string): void {
  postMessage(JSON.parse(json));
}

/** Resolves once waiting messages have had their turn. A timer would add 4 ms. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Where a job cannot be suspended, it still draws its progress through this. */
export const whileBusy = { draw: (): void => undefined };

/** A job calls this now and then. Suspending it lets keys through, as a thread would. */
export const pause = WebAssembly.Suspending
  ? new WebAssembly.Suspending(nextTask)
  : () => whileBusy.draw();
