// Wires the screen, the toolbar and the editor to the engine.

import { byId, dismissNotice, download, notify } from "./dom";
import { compileEngine, EngineClient } from "./engine-client";
import { readLink } from "./link";
import type { Bookmark, Report } from "./protocol";
import { Screen } from "./screen";
import { copyLink, openingLink, savePage } from "./share";
import { Workspace } from "./workspace";

function explain(error: unknown): void {
  notify(error instanceof Error ? error.message : String(error));
}

async function main(): Promise<void> {
  const module = await compileEngine(byId("engine").textContent?.trim() ?? "");
  const engine = new EngineClient(module, receive, (why) => {
    screen.reportSize();
    workspace.sendFiles();
    notify(`${why} Your text is kept.`);
  });
  byId("screen").replaceChildren();
  const screen = new Screen(byId("screen"), (command) => engine.send(command));
  const workspace = new Workspace((command) => engine.send(command));
  const chooser = byId<HTMLInputElement>("chooser");

  function receive(report: Report): void {
    if (report.type === "frame") screen.show(report.ansi, report.isLight);
    else if (report.type === "download") download(report.name, report.text);
    else if (report.type === "mistakes") workspace.editor.mark(report.mistakes);
    else if (report.type === "choose-files") chooser.click();
  }

  function leaveFiles(bookmark: Bookmark | null): void {
    workspace.showEditor(false);
    engine.send({ type: "open", bookmark });
  }

  /** Says whether there was a link. */
  async function follow(text: string): Promise<boolean> {
    dismissNotice();
    const link = await readLink(text);
    if (link?.files.length) await workspace.borrow(link.files, link.bookmark);
    else if (link) leaveFiles(link.bookmark);
    return link !== null;
  }

  /** Edits the user's files if they are on screen, and otherwise a copy of what is. */
  async function toggleEditor(): Promise<void> {
    if (!byId("editor").hidden) return workspace.showEditor(false);
    const { bookmark } = await engine.ask("bookmark");
    if (!bookmark && workspace.editor.files.length > 0) engine.send({ type: "open", bookmark: {} });
    else if (bookmark?.task || (!bookmark && !workspace.restore())) {
      await workspace.borrow((await engine.ask("copy")).files, { ...bookmark, task: undefined });
    }
    workspace.showEditor(true);
  }

  const actions: Record<string, () => unknown> = {
    home: () => leaveFiles(null),
    open: () => chooser.click(),
    edit: toggleEditor,
    link: () => copyLink(engine, workspace.editor.files),
    save: () => savePage(engine, workspace.editor.files),
    smaller: () => screen.zoomOut(1),
    larger: () => screen.zoomOut(-1),
    download: () => download(workspace.editor.shownFile.name, workspace.editor.shownFile.text),
    dismiss: dismissNotice,
  };
  for (const element of document.querySelectorAll<HTMLElement>("button[id], button[data-key]")) {
    const name = element.dataset["key"];
    element.onclick = () => {
      // So that the next Space steps the search, and does not press the button again.
      screen.focus();
      if (name) engine.send({ type: "key", name });
      else Promise.resolve(actions[element.id]?.()).catch(explain);
    };
  }
  chooser.onchange = () => {
    workspace.add([...(chooser.files ?? [])]).catch(explain);
    chooser.value = "";
  };
  // Before the editor, which would insert a dropped file's text.
  const takeFiles = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop")
      workspace.add([...event.dataTransfer.files]).then(() => screen.focus(), explain);
  };
  addEventListener("dragover", takeFiles, true);
  addEventListener("drop", takeFiles, true);
  addEventListener("hashchange", () => void follow(location.hash.slice(1)).catch(explain));

  screen.reportSize();
  // In a frame, taking the focus would scroll the course site's page to it.
  if (window === top) screen.focus();
  if (!(await follow(openingLink()))) workspace.restore();
}

main().catch(explain);
