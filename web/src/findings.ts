// The list under the editor: mistakes, which lead to their lines, and repairs, which can be applied.

import { button, byId, dismissNotice, notify } from "./dom";
import { isSameFile } from "./files";
import type { Mistake, Repair } from "./protocol";
import type { Workspace } from "./workspace";

/** A check that is cancelled never reports. */
const PATIENCE_MS = 2000;

export class Findings {
  private mistakes: Mistake[] = [];
  private repairs: Repair[] = [];
  private isChecking = false;
  private onChecked = (): void => undefined;
  /** Set when a task opens, so that one with an error opens the editor there. */
  atFirstError: "show" | "focus" | null = null;

  constructor(private readonly workspace: Workspace) {}

  /** The engine has been sent new text. */
  expect(isChecked: boolean): void {
    this.isChecking = isChecked;
    if (!isChecked) this.setMistakes([]);
  }

  /** The first error in the text as it is now. */
  async error(): Promise<Mistake | undefined> {
    this.workspace.flush();
    if (this.isChecking) {
      await new Promise<void>((resolve) => {
        this.onChecked = resolve;
        setTimeout(resolve, PATIENCE_MS);
      });
    }
    return this.mistakes.find(({ severity }) => severity === "error");
  }

  setMistakes(mistakes: Mistake[]): void {
    [this.mistakes, this.isChecking] = [mistakes, false];
    this.workspace.editor.mark(mistakes);
    this.draw();
    this.onChecked();
    const error = mistakes.find(({ severity, line }) => severity === "error" && line !== null);
    if (error && this.atFirstError) this.goTo(error, this.atFirstError === "focus");
    this.atFirstError = null;
  }

  setRepairs(repairs: Repair[]): void {
    this.repairs = repairs;
    this.draw();
  }

  apply({ advice, file, before, after }: Repair): void {
    const { workspace } = this;
    const { editor } = workspace;
    const target = editor.files.find(({ name }) => isSameFile(file, name));
    if (target?.text.replace(/^\ufeff/, "") !== before)
      return notify("The text has changed since that repair was found, so it was not applied.");
    workspace.isEditing = true;
    editor.select(target.name);
    editor.rewrite(after);
    workspace.flush();
    const undo = button("Undo", () => {
      editor.select(target.name);
      if (editor.shownFile.text !== after)
        return notify(
          "The text has changed since. Ctrl-Z in the editor undoes one edit at a time.",
        );
      editor.undo();
      dismissNotice();
    });
    notify(`Repaired ${target.name}, so plans are now for the repaired task. ${advice}`, undo);
  }

  private goTo(mistake: Mistake, takesFocus = true): void {
    this.workspace.isEditing = true;
    this.workspace.editor.goTo(mistake);
    this.workspace.drawTabs();
    if (takesFocus) this.workspace.editor.focus();
  }

  private draw(): void {
    const mistakes = this.mistakes.map((mistake) => {
      const { severity, file, line, message, help } = mistake;
      const place = file && line ? `${file}:${line}: ` : "";
      const row = button(`${place}${message}${help ? ` — ${help}` : ""}`, () => this.goTo(mistake));
      row.className = severity;
      return row;
    });
    const repairs = this.repairs.map((repair) => {
      const row = button(`Apply: ${repair.advice}`, () => this.apply(repair));
      row.className = "repair";
      return row;
    });
    byId("mistakes").replaceChildren(...mistakes, ...repairs);
  }
}
