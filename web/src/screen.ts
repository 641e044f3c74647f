// The terminal in the page: it shows the engine's frames, and turns input into commands.

import { FitAddon } from "@xterm/addon-fit";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { Terminal } from "@xterm/xterm";

import { keyName } from "./keys";
import type { Command } from "./protocol";

/** The text is as large as lets this many columns and rows fit. */
const SIZES = [
  [80, 24],
  [100, 30],
  [120, 36],
  [160, 48],
] as const;
const SMALLEST_FONT = 6;
/** How far a wheel or a trackpad moves for each row. */
const WHEEL_STEP = 40;

export class Screen {
  private readonly terminal = new Terminal({
    fontFamily: '"DejaVu Sans Mono", Menlo, Consolas, monospace',
    scrollback: 0,
    allowProposedApi: true,
    cursorInactiveStyle: "none",
    theme: { selectionBackground: "#87afff66" },
  });
  private readonly fitter = new FitAddon();
  private size = 0;
  private wheel = 0;

  constructor(
    private readonly frame: HTMLElement,
    private readonly send: (command: Command) => void,
  ) {
    const { terminal } = this;
    terminal.loadAddon(this.fitter);
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = "11";
    terminal.open(frame);
    // The alternate screen never scrolls. The normal one can slip by a row when the font changes.
    terminal.write("\x1b[?1049h");
    terminal.attachCustomKeyEventHandler((event) => this.press(event));
    terminal.attachCustomWheelEventHandler((event) => this.turnWheel(event));
    terminal.onData((typed) => {
      if (/\p{Cc}/u.test(typed)) return;
      for (const character of typed)
        send({ type: "key", name: character === " " ? "Space" : character });
    });
    terminal.onResize(() => {
      terminal.write("\x1b[2J");
      this.reportSize();
    });
    frame.addEventListener("paste", (event) => this.paste(event), true);
    frame.addEventListener("click", (event) => {
      if (!terminal.hasSelection()) send({ type: "click", ...this.cellAt(event) });
    });
    // Taps press buttons and rows, and should not raise a tablet's keyboard until text is wanted.
    terminal.textarea?.setAttribute("inputmode", "none");
    this.fit();
    new ResizeObserver(() => this.fit()).observe(frame);
  }

  show(ansi: string, isLight: boolean): void {
    this.terminal.write(ansi);
    document.documentElement.classList.toggle("light", isLight);
    this.terminal.textarea?.setAttribute("inputmode", ansi.endsWith("?25h") ? "text" : "none");
  }

  focus(): void {
    this.terminal.focus();
  }

  reportSize(): void {
    this.send({ type: "resize", columns: this.terminal.cols, rows: this.terminal.rows });
  }

  /** Smaller text and more cells, or the reverse. */
  zoomOut(steps: number): void {
    this.size = Math.min(Math.max(this.size + steps, 0), SIZES.length - 1);
    this.fit();
  }

  private fit(): void {
    const [columns, rows] = SIZES[this.size] ?? SIZES[0];
    const { clientWidth, clientHeight } = this.frame;
    // No monospaced font has smaller cells than this, so shrinking from here finds the largest.
    let font = Math.max(
      Math.ceil(Math.min(clientWidth / columns / 0.54, clientHeight / rows / 1.1)),
      SMALLEST_FONT,
    );
    for (; font >= SMALLEST_FONT; font--) {
      this.terminal.options.fontSize = font;
      const room = this.fitter.proposeDimensions();
      if (!room || (room.cols >= columns && room.rows >= rows)) break;
    }
    this.fitter.fit();
  }

  /** Returns whether the terminal should go on to read the key as text. */
  private press(event: KeyboardEvent): boolean {
    const name = keyName(event);
    if (name === null) {
      if (event.isComposing || event.key === "Unidentified") return true;
      const isAltGraph = event.altKey && event.ctrlKey;
      return event.key.length === 1 && !event.metaKey && (!event.ctrlKey || isAltGraph);
    }
    event.preventDefault();
    if (event.type === "keydown") this.send({ type: "key", name });
    return false;
  }

  private paste(event: ClipboardEvent): void {
    event.preventDefault();
    event.stopPropagation();
    this.send({ type: "paste", text: event.clipboardData?.getData("text/plain") ?? "" });
  }

  private turnWheel(event: WheelEvent): boolean {
    if (event.ctrlKey) return false;
    event.preventDefault();
    this.wheel +=
      event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * WHEEL_STEP;
    if (Math.abs(this.wheel) >= WHEEL_STEP) {
      this.send({ type: "wheel", up: this.wheel < 0, ...this.cellAt(event) });
      this.wheel = 0;
    }
    return false;
  }

  private cellAt({ clientX, clientY }: MouseEvent): { column: number; row: number } {
    const box = (this.frame.querySelector(".xterm-screen") ?? this.frame).getBoundingClientRect();
    const along = (share: number, count: number) => Math.max(Math.floor(share * count), 0);
    return {
      column: along((clientX - box.left) / box.width, this.terminal.cols),
      row: along((clientY - box.top) / box.height, this.terminal.rows),
    };
  }
}
