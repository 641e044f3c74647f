// Wires the screen, the toolbar and the editor to the engine.

import { byId, dismissNotice, download, downloadAll, notify } from "./dom";
import { compileEngine, EngineClient } from "./engine-client";
import { askForExercise } from "./exercise";
import * as commands from "./file-commands";
import { kindOf, kindOfText, readFile } from "./files";
import { Findings } from "./findings";
import { readLink } from "./link";
import type { Bookmark, Command, Report } from "./protocol";
import { Screen } from "./screen";
import { copyLink, openingLink, savePage } from "./share";
import { loadWork, migrate, newWork, type Work } from "./store";
import { wireToolbar } from "./toolbar";
import { keepVisit, lastVisit } from "./visit";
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
  const screen = new Screen(byId("screen"), send);
  const workspace = new Workspace(send);
  const findings = new Findings(workspace);
  const chooser = byId<HTMLInputElement>("chooser");
  /** What is on screen, or on its way there. */
  const place = { bookmark: null as Bookmark | null, hasArrived: false };

  function send(command: Command): void {
    if (command.type === "key") workspace.flush();
    if (command.type === "open") {
      Object.assign(place, { bookmark: command.bookmark, hasArrived: false });
      findings.atFirstError = command.bookmark && !command.bookmark.task ? "show" : null;
    } else if (command.type === "files") {
      const { files, task } = command;
      // A browser may skip the last save of a page that is closing.
      if (command.edited) remember();
      findings.expect(files.some((it) => task.includes(it.name) && kindOf(it) !== "capture"));
    }
    engine.send(command);
  }

  function receive(report: Report): void {
    if (report.type === "frame") {
      screen.show(report);
      place.hasArrived ||= report.bookmark !== null;
      if (place.hasArrived) place.bookmark = report.bookmark;
    } else if (report.type === "download") download(report.name, report.text);
    else if (report.type === "archive") downloadAll(report.name, report.files);
    else if (report.type === "mistakes") findings.setMistakes(report.mistakes);
    else if (report.type === "repairs") findings.setRepairs(report.repairs);
    else if (report.type === "apply") findings.apply(report.repair);
    else if (report.type === "drawn") workspace.keepDrawing(report, report.isNew);
    else if (report.type === "choose-files") chooser.click();
    else if (report.type === "entry" && report.verb === "open") resume(loadWork(report.id));
    else if (report.type === "entry") commands.deleteWork(workspace, report.id).catch(explain);
  }

  function resume(work: Work | null): void {
    if (!work) return;
    workspace.open(work);
    workspace.isEditing = work.isTyped;
  }

  function leaveFiles(bookmark: Bookmark | null): void {
    workspace.flush();
    workspace.isEditing = false;
    send({ type: "open", bookmark });
  }

  /** Says whether there was a link. */
  async function follow(text: string): Promise<boolean> {
    const link = await readLink(text);
    if (link?.files.length) {
      workspace.open(newWork(link.files, link.chosen), link.bookmark);
      // In a frame, taking the focus would scroll the course site's page to it.
      if (window === top) findings.atFirstError = "focus";
    } else if (link) leaveFiles(link.bookmark);
    return link !== null;
  }

  /** Edits the user's files if they are on screen, and otherwise a copy of what is. */
  async function toggleEditor(): Promise<void> {
    if (workspace.isEditing) return void (workspace.isEditing = false);
    const { bookmark } = await engine.ask("bookmark");
    if (bookmark?.task || !workspace.work)
      workspace.open(newWork((await engine.ask("copy")).files), { ...bookmark, task: undefined });
    else if (!bookmark) send({ type: "open", bookmark: {} });
    workspace.isEditing = true;
    if (!matchMedia("(pointer: coarse)").matches) workspace.editor.focus();
  }

  async function take(files: Iterable<File>): Promise<void> {
    workspace.take(await Promise.all([...files].map(readFile)));
    screen.focus();
  }

  wireToolbar(screen, workspace, send, explain, {
    home: () => leaveFiles(null),
    new: () => commands.startWork(workspace, engine),
    open: () => chooser.click(),
    edit: toggleEditor,
    done: toggleEditor,
    link: () => copyLink(engine, workspace, findings),
    save: () => savePage(engine, workspace, findings),
    exercise: () => askForExercise().then((command) => command && send(command)),
    smaller: () => screen.zoomOut(1),
    larger: () => screen.zoomOut(-1),
    add: () => commands.addFile(workspace),
    rename: () => commands.renameFile(workspace),
    close: () => commands.closeFile(workspace),
    download: () => commands.downloadFile(workspace),
    "download-all": () => commands.downloadWork(workspace),
    dismiss: dismissNotice,
  });
  chooser.onchange = () => {
    take(chooser.files ?? []).catch(explain);
    chooser.value = "";
  };
  // Before the editor, which would insert a dropped file's text.
  const takeDropped = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") take(event.dataTransfer.files).catch(explain);
  };
  addEventListener("dragover", takeDropped, true);
  addEventListener("drop", takeDropped, true);
  screen.onPaste = (text) => {
    if (screen.wantsText || kindOfText(text) === "other") return send({ type: "paste", text });
    const name = workspace.nameForPasted(text);
    workspace.take([{ name, text }]);
  };
  addEventListener("hashchange", () => {
    dismissNotice();
    follow(location.hash.slice(1)).catch(explain);
  });

  screen.reportSize();
  // In a frame, taking the focus would scroll the course site's page to it.
  if (window === top) screen.focus();
  const [migrated, visit] = [migrate(), lastVisit(openingLink())];
  const firstLink = visit?.links[0] ?? openingLink();
  workspace.sendFiles();
  const remember = () => {
    workspace.flush();
    const { work, isEditing, editor } = workspace;
    const shownFile = editor.shownFile.name;
    keepVisit({
      links: [firstLink, openingLink()],
      bookmark: place.bookmark,
      work,
      shownFile,
      isEditing,
    });
  };
  addEventListener("pagehide", remember);
  // A late jump to an error would change the file under someone who has begun to work.
  for (const type of ["pointerdown", "beforeinput", "paste"])
    addEventListener(type, () => (findings.atFirstError = null), true);
  document.addEventListener("visibilitychange", remember);
  if (visit?.work) {
    workspace.open(visit.work, visit.bookmark ?? (visit.isEditing ? {} : null));
    workspace.isEditing = visit.isEditing;
    workspace.editor.select(visit.shownFile);
    workspace.keepOwnText();
    if (visit.isEditing) findings.atFirstError = null;
  } else if (visit) leaveFiles(visit.bookmark);
  else if (!(await follow(openingLink()))) resume(migrated);
}

main().catch(explain);
