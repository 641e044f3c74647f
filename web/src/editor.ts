// The editor: the text of each file, with mistakes marked at their lines.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  completionKeymap,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
  undo,
} from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { byId } from "./dom";
import { isSameFile } from "./files";
import { completions, languageOf } from "./languages";
import type { Mistake, TextFile } from "./protocol";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.comment, class: "comment" },
  { tag: tags.variableName, class: "parameter" },
  { tag: [tags.number, tags.string], class: "literal" },
]);

const KEYS = keymap.of([
  { key: "Tab", run: acceptCompletion },
  { key: "Tab", run: indentMore, shift: indentLess },
  // Enter ends a line even while names are on offer.
  ...completionKeymap.filter(({ key }) => key !== "Enter"),
  ...closeBracketsKeymap,
  ...searchKeymap,
  ...defaultKeymap,
  ...historyKeymap,
]);

interface Buffer {
  name: string;
  /** With the file's own cursor and history. */
  state: EditorState;
}

export class Editor {
  private readonly view = new EditorView({ parent: byId("text") });
  private readonly language = new Compartment();
  private buffers: Buffer[] = [];
  private shown: Buffer | undefined;
  private mistakes: Mistake[] = [];

  constructor(private readonly onEdit: () => void) {}

  get files(): TextFile[] {
    return this.buffers.map(({ name, state }) => ({ name, text: state.doc.toString() }));
  }

  set files(files: TextFile[]) {
    [this.buffers, this.mistakes] = [[], []];
    files.forEach((file) => this.add(file));
    this.select(files[0]?.name ?? "");
  }

  get shownFile(): TextFile {
    return { name: this.shown?.name ?? "", text: this.view.state.doc.toString() };
  }

  add(file: TextFile): void {
    const extensions = [this.language.of(languageOf(file)), this.extensions()];
    this.buffers.push({
      name: file.name,
      state: EditorState.create({ doc: file.text, extensions }),
    });
  }

  remove(name: string): void {
    this.buffers = this.buffers.filter((buffer) => buffer.name !== name);
    this.select(this.shownFile.name);
  }

  rename(name: string, newName: string): void {
    const buffer = this.find(name);
    if (!buffer) return;
    buffer.name = newName;
    const effects = this.language.reconfigure(
      languageOf({ name: newName, text: buffer.state.doc.toString() }),
    );
    if (buffer === this.shown) this.view.dispatch({ effects });
    else buffer.state = buffer.state.update({ effects }).state;
  }

  select(name: string): void {
    this.shown = this.find(name) ?? this.buffers[0];
    this.view.setState(this.shown?.state ?? EditorState.create());
    this.view.dispatch({ scrollIntoView: true });
    this.mark(this.mistakes);
  }

  focus(): void {
    this.view.focus();
  }

  /** Changes only what differs in the file that is shown, as one step of its history. */
  rewrite(text: string): void {
    const old = this.shownFile.text;
    let [from, kept] = [0, 0];
    while (from < old.length && old[from] === text[from]) from++;
    const most = Math.min(old.length, text.length) - from;
    while (kept < most && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    this.view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
      selection: { anchor: from, head: text.length - kept },
      annotations: isolateHistory.of("full"),
      scrollIntoView: true,
    });
  }

  undo(): void {
    undo(this.view);
  }

  mark(mistakes: Mistake[]): void {
    this.mistakes = mistakes;
    const name = this.shown?.name ?? "";
    const here = mistakes.filter(({ file, line }) => isSameFile(file, name) && line !== null);
    const marks = here.map((mistake) => this.locate(mistake));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  goTo(mistake: Mistake): void {
    if (mistake.file === null || !this.find(mistake.file)) return;
    this.select(mistake.file);
    this.view.dispatch({ selection: { anchor: this.locate(mistake).from }, scrollIntoView: true });
  }

  private find(name: string): Buffer | undefined {
    const { buffers } = this;
    return (
      buffers.find((it) => it.name === name) ?? buffers.find((it) => isSameFile(name, it.name))
    );
  }

  private extensions(): Extension {
    const override = [(context: CompletionContext) => this.complete(context)];
    return [
      lineNumbers(),
      lintGutter(),
      EditorView.lineWrapping,
      history(),
      syntaxHighlighting(COLOURS),
      bracketMatching(),
      closeBrackets(),
      indentOnInput(),
      search({ top: true }),
      autocompletion({ override, defaultKeymap: false, icons: false }),
      KEYS,
      EditorView.contentAttributes.of({
        "aria-label": "The task's text. F2 leaves it",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ state, docChanged }) => {
        if (this.shown) this.shown.state = state;
        if (docChanged) this.onEdit();
      }),
    ];
  }

  private complete(context: CompletionContext): CompletionResult | null {
    const word = context.matchBefore(/[?:]?[\p{L}_@][\p{L}\p{N}_@-]*|[?:]/u);
    const isInProse = /comment|string/.test(
      syntaxTree(context.state).resolveInner(context.pos, -1).name,
    );
    if ((!word || isInProse) && !context.explicit) return null;
    const options = completions(this.shownFile, this.files);
    return {
      from: word?.from ?? context.pos,
      options: options.filter(({ label }) => label !== word?.text),
    };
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
}
