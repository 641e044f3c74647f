// The files in the editor, where they came from, and the rule that nothing typed is lost unasked.

import { ask, button, byId, dismissNotice, notify } from "./dom";
import { Editor } from "./editor";
import { includesAll, keep, loadKept, merge, readFile, taskOf } from "./files";
import type { Bookmark, Command, TextFile } from "./protocol";

/** A pause in typing this long sends the text to the engine. */
const TYPING_PAUSE_MS = 250;

export class Workspace {
  readonly editor = new Editor(() => this.edited());
  /** Whether edits are stored. Until the user agrees, that would replace something they typed. */
  private storage: "on" | "ask" | "asking" | "off" = "ask";
  private isTyped = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (command: Command) => void) {
    addEventListener("beforeunload", (event) => {
      if (this.hasUnstoredText) event.preventDefault();
    });
  }

  private get hasUnstoredText(): boolean {
    return this.isTyped && this.storage !== "on";
  }

  /** Opens what was stored, and says whether there was anything. */
  restore(): boolean {
    const kept = loadKept();
    if (!kept) return false;
    this.show(kept.files, {});
    [this.storage, this.isTyped] = ["on", kept.isTyped];
    this.showEditor(kept.isTyped);
    return true;
  }

  /** Opens files that are not yet the user's own: a link's, or a copy of a built-in's. */
  async borrow(files: TextFile[], bookmark: Bookmark): Promise<void> {
    if (this.hasUnstoredText && !(await this.mayReplace())) return;
    this.show(files, bookmark);
    [this.storage, this.isTyped] = ["ask", false];
    this.offerOwnText();
  }

  offerOwnText(): void {
    const kept = loadKept();
    if (!kept?.isTyped || includesAll(this.editor.files, kept.files)) return;
    const back = button("Open my text", async () => {
      if (this.hasUnstoredText && !(await this.mayReplace())) return;
      dismissNotice();
      this.restore();
    });
    notify("What you typed here earlier is kept.", back);
  }

  async add(chosen: Iterable<File>): Promise<void> {
    const added = await Promise.all([...chosen].map(readFile));
    if (added.length === 0) return;
    const [old, kept] = [this.editor.files, loadKept()];
    const files = merge(old, added);
    const losesText =
      (this.isTyped && !includesAll(files, old)) ||
      (kept?.isTyped && !includesAll(files, kept.files));
    if (losesText && !(await this.mayReplace())) return;
    dismissNotice();
    this.isTyped &&= old.some((file) => files.includes(file));
    this.show(files, taskOf(added).length > 0 ? {} : null);
    if (taskOf(added).length === 0) {
      notify(
        "That is no scenario, PDDL or capture. Its name can now be given where a plan file is asked for.",
      );
    }
    this.store();
  }

  showEditor(isShown: boolean): void {
    byId("editor").hidden = !isShown;
    byId("edit").ariaPressed = String(isShown);
  }

  sendFiles(edited = false): void {
    clearTimeout(this.timer);
    const { files } = this.editor;
    this.send({ type: "files", files, task: taskOf(files), edited });
  }

  private show(files: TextFile[], bookmark: Bookmark | null): void {
    this.editor.files = files;
    this.sendFiles();
    if (bookmark) this.send({ type: "open", bookmark });
  }

  private mayReplace(): Promise<boolean> {
    return ask("This would replace the text that you typed here.", "Replace it", "Keep my text");
  }

  private edited(): void {
    this.isTyped = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.sendFiles(true), TYPING_PAUSE_MS);
    if (this.storage === "on" || (this.storage === "ask" && !loadKept()?.isTyped)) {
      this.store();
    } else if (this.storage === "ask") {
      this.storage = "asking";
      const question =
        "This browser keeps one task, and holds one that you typed earlier. Keep this one instead?";
      void ask(question, "Keep this one", "Keep the earlier one").then((isAgreed) => {
        this.storage = "off";
        if (isAgreed) this.store();
        else notify("These edits will not survive a reload. Download saves them.");
      });
    }
  }

  private store(): void {
    this.storage = keep({ files: this.editor.files, isTyped: this.isTyped }) ? "on" : "off";
    if (this.storage === "off" && this.isTyped) {
      notify(
        "This browser will not store the text, so it will not survive a reload. Download saves it.",
      );
    }
    // A reload must bring these files back, and not those of a link.
    if (this.storage === "on" && location.hash)
      history.replaceState(null, "", location.href.split("#")[0]);
  }
}
