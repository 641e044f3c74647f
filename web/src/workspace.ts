// The piece of work that is open: its files in the editor, in the engine and in storage.

import { byId, button, dismissNotice, notify } from "./dom";
import { Editor } from "./editor";
import { choices, fittingName, joins, taskOf, titleOf, unusedName } from "./files";
import type { Bookmark, Command, TextFile } from "./protocol";
import {
  allWorks,
  deleteWork,
  hasUnstoredText,
  loadWork,
  newWork,
  saveWork,
  type Work,
} from "./store";

/** A pause in typing this long sends the text to the engine. */
const TYPING_PAUSE_MS = 250;
const WHEN = { day: "numeric", month: "short", hour: "numeric", minute: "numeric" } as const;
const REFUSED =
  "This browser has no room for these files, or forbids storing them, so they will be gone when the page is closed. Download all saves them; deleting other work in the picker makes room.";

export class Workspace {
  readonly editor = new Editor(() => this.edited());
  work: Work | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private wasRefused = false;

  constructor(private readonly send: (command: Command) => void) {
    addEventListener("beforeunload", (event) => {
      if (hasUnstoredText()) event.preventDefault();
    });
    addEventListener("storage", () => this.listWorks());
  }

  get isEditing(): boolean {
    return !byId("editor").hidden;
  }

  set isEditing(isShown: boolean) {
    byId("editor").hidden = !isShown;
    byId("edit").ariaPressed = String(isShown);
  }

  get task(): string[] {
    return taskOf(this.work?.files ?? [], this.work?.chosen);
  }

  /** It is not stored until it changes, so looking at a link or a built-in leaves nothing behind. */
  open(work: Work, bookmark: Bookmark | null = {}): void {
    [this.work, this.wasRefused] = [work, false];
    this.editor.files = work.files;
    work.files = this.editor.files;
    this.sendFiles();
    this.send({ type: "open", bookmark });
  }

  /** Takes files that were dropped, chosen or pasted. They never replace typed text. */
  take(given: TextFile[]): void {
    const added: TextFile[] = [];
    for (const file of given) added.push({ ...file, name: unusedName(fittingName(file), added) });
    if (added.length === 0) return;
    dismissNotice();
    if (this.work && joins(this.work.files, added)) {
      added.forEach((file) => this.join(file));
      this.changed();
      if (taskOf(added).length > 0) this.send({ type: "open", bookmark: {} });
    } else {
      this.open(newWork(added));
      // A file that is dropped again is the same piece of work.
      const isSame = ({ files }: Work) =>
        JSON.stringify(files) === JSON.stringify(this.work?.files);
      this.work = allWorks().find(isSame) ?? this.work;
      this.changed();
    }
    if (taskOf(added).length === 0)
      notify(
        "That is no scenario, maze, map, PDDL or capture. Its name can now be given where a plan file is asked for.",
      );
  }

  /** Stores a stroke. The engine has the text already, and may be some strokes further. */
  keepDrawing({ name, text }: TextFile, isNew: boolean): void {
    if (isNew || !this.work) {
      [this.work, this.wasRefused] = [newWork([{ name, text }]), false];
      this.editor.files = this.work.files;
    } else {
      this.editor.select(name);
      this.editor.rewrite(text);
    }
    clearTimeout(this.timer);
    this.timer = undefined;
    this.save();
    this.drawTabs();
    if (isNew) this.listWorks();
  }

  /** Pasted text has no name, so it takes none that a file here has. */
  nameForPasted(text: string): string {
    const file = { name: fittingName({ name: "", text }), text };
    return joins(this.editor.files, [file]) ? unusedName(file.name, this.editor.files) : file.name;
  }

  /** After a reload, stores again what storage had refused, or another tab has since replaced. */
  keepOwnText(): void {
    const { work } = this;
    if (work?.time && JSON.stringify(loadWork(work.id)?.files) !== JSON.stringify(work.files))
      this.save();
    this.drawTabs();
    this.listWorks();
  }

  join(file: TextFile): void {
    const { editor, work } = this;
    const old = editor.files.find(({ name }) => name === file.name);
    if (old && work?.isTyped && old.text !== file.text.replace(/\r\n?/g, "\n")) {
      const name = unusedName(old.name, editor.files);
      editor.rename(old.name, name);
      notify(`The earlier ${old.name} is kept, as ${name}.`);
    } else if (old) editor.remove(old.name);
    editor.add(file);
    editor.select(file.name);
    this.choose(file.name);
  }

  /** Shows a file and, if it is another problem, explores that. */
  select(name: string): void {
    this.editor.select(name);
    if (this.choose(name)) {
      if (!this.wasRefused) dismissNotice();
      if (this.work?.revision) this.save();
      this.sendFiles(true);
    }
    this.drawTabs();
  }

  rename(name: string, newName: string): void {
    this.editor.rename(name, newName);
    if (this.work?.chosen === name) this.work.chosen = newName;
  }

  /** Stores the editor's files, and loads them. */
  changed(edited = false): void {
    this.save();
    this.sendFiles(edited);
  }

  delete(id: string): void {
    deleteWork(id);
    if (this.work?.id === id) {
      [this.work, this.editor.files, this.isEditing] = [null, [], false];
      this.send({ type: "open", bookmark: null });
    }
    this.sendFiles();
  }

  /** Sends what was typed without waiting for the pause. */
  flush(): void {
    if (this.timer === undefined) return;
    const file = this.editor.shownFile;
    const name = fittingName(file);
    if (name !== file.name) this.rename(file.name, unusedName(name, this.editor.files));
    this.choose(this.editor.shownFile.name);
    this.changed(true);
  }

  sendFiles(edited = false): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.send({ type: "files", files: this.editor.files, task: this.task, edited });
    this.drawTabs();
    this.listWorks();
  }

  drawTabs(): void {
    const [task, { files, shownFile }] = [this.task, this.editor];
    // Tabs are kept, since a click is lost if its button is replaced while it is held down.
    const old = [...byId("tabs").querySelectorAll("button")];
    const tabs = files.map(({ name }) => {
      const tab =
        old.find((it) => it.textContent === name) ??
        button(name, () => {
          this.flush();
          this.select(name);
          if (!matchMedia("(pointer: coarse)").matches) this.editor.focus();
        });
      tab.ariaPressed = String(name === shownFile.name);
      tab.title = task.includes(name) ? "Part of the task that is explored" : "";
      tab.classList.toggle("explored", task.includes(name));
      return tab;
    });
    const isSame = tabs.length === old.length && tabs.every((tab, at) => tab === old[at]);
    if (!isSame) byId("tabs").replaceChildren(...tabs);
  }

  /** Says whether the task is now another. */
  private choose(name: string): boolean {
    const { work, task } = this;
    if (!work || !choices(this.editor.files).some((file) => file.name === name)) return false;
    work.chosen = name;
    return !task.includes(name);
  }

  private listWorks(): void {
    const entries = allWorks().map(({ id, files, time }) => ({
      id,
      title: titleOf(files),
      note: `your work, ${new Date(time).toLocaleString("en-GB", WHEN)}`,
      about: `${files.map(({ name }) => name).join(", ")}. It is kept in this browser alone. Press d to delete it.`,
    }));
    this.send({ type: "entries", entries });
  }

  private edited(): void {
    if (this.work) this.work.isTyped = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), TYPING_PAUSE_MS);
    this.save();
  }

  private save(): void {
    if (!this.work) return;
    this.work.files = this.editor.files;
    const result = saveWork(this.work);
    if (result === "forked")
      notify(
        "Another tab has changed this work too. Both versions are kept, and listed in the picker.",
      );
    if (result === "refused" && !this.wasRefused) notify(REFUSED);
    this.wasRefused = result === "refused";
    // The address no longer leads to this text.
    if (location.hash) history.replaceState(null, "", location.href.split("#")[0]);
  }
}
