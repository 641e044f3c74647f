// The terminal in the page: it shows the engine's frames, and turns input into commands.

import { FitAddon } from "@xterm/addon-fit";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { Terminal } from "@xterm/xterm";

import { byId } from "./dom";
import { keyName } from "./keys";
import { followPointer } from "./pointer";
import type { Command, Frame } from "./protocol";

/** The text is as large as lets this many columns and rows fit. */
const SIZES = [
  [80, 24],
  [100, 30],
  [120, 36],
  [160, 48],
] as const;
/** Until smaller text is asked for. A narrow screen gets fewer columns instead. */
const READABLE_FONT = 12;
const SMALLEST_FONT = 6;
/** A screen reader hears a frame once it has stood this long. */
const SETTLED_MS = 150;
const INPUT_MODES = { none: "none", text: "text", number: "decimal" };

export class Screen {
  private takesDrags = false;
  private readonly terminal = new Terminal({
    fontFamily: '"DejaVu Sans Mono", Menlo, Consolas, monospace',
    scrollback: 0,
    minimumContrastRatio: 4.5,
    allowProposedApi: true,
    cursorInactiveStyle: "none",
    theme: { selectionBackground: "#87afff66" },
  });
  private readonly fitter = new FitAddon();
  private size = 0;
  private settling: ReturnType<typeof setTimeout> | undefined;
  /** Whether a field has the cursor, and so takes whatever is pasted. */
  wantsText = false;
  onPaste: (text: string) => void = () => undefined;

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
    followPointer(frame, terminal, send, () => this.takesDrags);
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
    terminal.textarea?.setAttribute(
      "aria-label",
      "goapscope's screen. Question mark lists its keys, and F2 leaves it",
    );
    // Taps press buttons and rows, and should not raise a tablet's keyboard until text is wanted.
    terminal.textarea?.setAttribute("inputmode", "none");
    this.fit();
    new ResizeObserver(() => this.fit()).observe(frame);
  }

  show({ ansi, isLight, keyboard, takesDrags, spoken }: Frame): void {
    this.takesDrags = takesDrags;
    this.wantsText = keyboard === "text";
    const { terminal } = this;
    terminal.write(ansi, () => {
      clearTimeout(this.settling);
      this.settling = setTimeout(() => this.expose(spoken), SETTLED_MS);
    });
    document.documentElement.classList.toggle("light", isLight);
    const { textarea } = terminal;
    if (!textarea || textarea.getAttribute("inputmode") === INPUT_MODES[keyboard]) return;
    textarea.setAttribute("inputmode", INPUT_MODES[keyboard]);
    // A keyboard is chosen when its field gets the focus.
    if (document.activeElement === textarea && matchMedia("(pointer: coarse)").matches) {
      terminal.blur();
      terminal.focus();
    }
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
    const least =
      this.size === 0 ? READABLE_FONT : Math.max(READABLE_FONT - 2 * this.size, SMALLEST_FONT);
    let font = Math.max(
      Math.ceil(Math.min(clientWidth / columns / 0.54, clientHeight / rows / 1.1)),
      least,
    );
    for (; font >= least; font--) {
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
    this.onPaste(event.clipboardData?.getData("text/plain") ?? "");
  }

  /** Gives a screen reader the narration, and the screen's text without its frames. */
  private expose(spoken: string): void {
    if (byId("spoken").textContent !== spoken) byId("spoken").textContent = spoken;
    const { rows, buffer } = this.terminal;
    const lines = Array.from(
      { length: rows },
      (_, row) => buffer.active.getLine(row)?.translateToString() ?? "",
    );
    const words = lines.map((line) => line.replace(/[\s\u2500-\u259f\u2800-\u28ff]+/g, " ").trim());
    byId("screen-text").textContent = words.filter(Boolean).join("\n");
  }
}
