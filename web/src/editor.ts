// The editor beside the explorer: a tab for each file, with mistakes marked at their lines.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";

import { button, byId } from "./dom";
import type { Mistake, TextFile } from "./protocol";

/** A scenario may name a file by its folder, which the page leaves out. */
function isSame(path: string | null, name: string): boolean {
  return path?.split("/").pop() === name.split("/").pop();
}

export class Editor {
  private readonly view = new EditorView({ parent: byId("text") });
  /** Each file keeps its own cursor and history. */
  private states = new Map<string, EditorState>();
  private current = "";
  private mistakes: Mistake[] = [];

  constructor(private readonly onEdit: () => void) {}

  get files(): TextFile[] {
    return [...this.states].map(([name, state]) => ({ name, text: state.doc.toString() }));
  }

  get shownFile(): TextFile {
    return { name: this.current, text: this.view.state.doc.toString() };
  }

  set files(files: TextFile[]) {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      EditorView.lineWrapping,
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "The task's text" }),
      EditorView.updateListener.of(({ state, docChanged }) => {
        this.states.set(this.current, state);
        if (docChanged) this.onEdit();
      }),
    ];
    this.states = new Map(
      files.map(({ name, text }) => [name, EditorState.create({ doc: text, extensions })]),
    );
    this.mistakes = [];
    this.select(files[0]?.name ?? "");
  }

  mark(mistakes: Mistake[]): void {
    this.mistakes = mistakes;
    const here = mistakes.filter(({ file, line }) => isSame(file, this.current) && line !== null);
    this.view.dispatch(
      setDiagnostics(
        this.view.state,
        here.map((mistake) => this.locate(mistake)),
      ),
    );
    byId("mistakes").replaceChildren(...mistakes.map((mistake) => this.row(mistake)));
  }

  private select(name: string): void {
    this.current = name;
    this.view.setState(this.states.get(name) ?? EditorState.create());
    const tabs = [...this.states.keys()].map((file) => {
      const tab = button(file, () => this.select(file));
      tab.ariaPressed = String(file === name);
      return tab;
    });
    byId("tabs").replaceChildren(...tabs);
    this.mark(this.mistakes);
  }

  /** From the mistake's column to the end of its word. */
  private locate({ severity, line, column, message, help }: Mistake): Diagnostic {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.min(line ?? 1, doc.lines));
    const start = [...text].slice(0, (column ?? 1) - 1).join("").length;
    const length = /^[^\s()]+|^./.exec(text.slice(start))?.[0].length ?? 0;
    return {
      from: from + start,
      to: from + start + length,
      severity,
      message: help ? `${message}\n${help}` : message,
    };
  }

  private row(mistake: Mistake): HTMLElement {
    const { severity, file, line, message, help } = mistake;
    const place = file && line ? `${file}:${line}: ` : "";
    const row = button(`${place}${message}${help ? ` — ${help}` : ""}`, () => {
      const name = [...this.states.keys()].find((name) => isSame(file, name));
      if (name === undefined) return;
      this.select(name);
      this.view.dispatch({
        selection: { anchor: this.locate(mistake).from },
        scrollIntoView: true,
      });
      this.view.focus();
    });
    row.className = severity;
    return row;
  }
}
