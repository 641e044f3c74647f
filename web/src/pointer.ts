// Clicks, taps, the wheel and dragging, as commands about cells.

import type { Terminal } from "@xterm/xterm";

import type { Command } from "./protocol";

/** How far a wheel or a trackpad moves for each row. */
const WHEEL_STEP = 40;
/** A press that moves further than this is a drag. */
const TAP_RADIUS = 8;

export function followPointer(
  frame: HTMLElement,
  terminal: Terminal,
  send: (command: Command) => void,
  takesDrags: () => boolean,
): void {
  const box = () => (frame.querySelector(".xterm-screen") ?? frame).getBoundingClientRect();
  const cellAt = ({ clientX, clientY }: MouseEvent) => {
    const { left, top, width, height } = box();
    const along = (share: number, count: number) => Math.max(Math.floor(share * count), 0);
    return {
      column: along((clientX - left) / width, terminal.cols),
      row: along((clientY - top) / height, terminal.rows),
    };
  };

  let wheel = 0;
  terminal.attachCustomWheelEventHandler((event) => {
    if (event.ctrlKey) return false;
    event.preventDefault();
    wheel += event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_STEP);
    if (Math.abs(wheel) >= WHEEL_STEP) {
      send({ type: "wheel", up: wheel < 0, ...cellAt(event) });
      wheel = 0;
    }
    return false;
  });

  let press: { start: PointerEvent; scrolledTo: number; isDrag: boolean } | undefined;
  /** The cell that a stroke has come to. */
  let stroke: ReturnType<typeof cellAt> | undefined;
  const endStroke = () => {
    if (stroke) send({ type: "release" });
    stroke = undefined;
  };
  // Otherwise the terminal would select text.
  const keepFromTerminal = (event: MouseEvent) => {
    if (!stroke) return;
    event.preventDefault();
    event.stopPropagation();
  };
  frame.addEventListener("mousedown", keepFromTerminal, true);
  frame.addEventListener("pointercancel", endStroke);
  frame.addEventListener("pointerdown", (start) => {
    const isPlain = start.isPrimary && start.button === 0;
    if (isPlain && takesDrags()) {
      [press, stroke] = [undefined, cellAt(start)];
      frame.setPointerCapture(start.pointerId);
      terminal.focus();
      return send({ type: "click", ...stroke });
    }
    press = isPlain ? { start, scrolledTo: start.clientY, isDrag: false } : undefined;
    // A finger's events would end when its row is drawn again.
    if (start.pointerType !== "mouse") frame.setPointerCapture(start.pointerId);
  });
  frame.addEventListener("pointermove", (event) => {
    const [{ clientX, clientY, pointerType }, cell] = [event, cellAt(event)];
    if (stroke && event.isPrimary && (cell.column !== stroke.column || cell.row !== stroke.row)) {
      stroke = cell;
      send({ type: "drag", ...cell });
    }
    if (!press) return;
    const { start } = press;
    press.isDrag ||= Math.hypot(clientX - start.clientX, clientY - start.clientY) > TAP_RADIUS;
    // A mouse drags to select text.
    if (!press.isDrag || pointerType === "mouse") return;
    const rowHeight = box().height / terminal.rows;
    while (Math.abs(clientY - press.scrolledTo) >= rowHeight) {
      const up = clientY > press.scrolledTo;
      press.scrolledTo += up ? rowHeight : -rowHeight;
      send({ type: "wheel", up, ...cellAt(start) });
    }
  });
  frame.addEventListener("pointerup", () => {
    endStroke();
    if (press && !press.isDrag) {
      terminal.focus();
      send({ type: "click", ...cellAt(press.start) });
    }
    press = undefined;
  });
  // Otherwise a second quick tap selects a word.
  frame.addEventListener("touchend", (event) => event.cancelable && event.preventDefault(), true);
}
