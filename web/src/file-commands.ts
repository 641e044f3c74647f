// What the buttons above the editor do, and New.

import { ask, askForText, download, downloadAll } from "./dom";
import type { EngineClient } from "./engine-client";
import { isSameFile, kindOf, titleOf, unusedName } from "./files";
import { GRAPH_STARTER, PDDL_STARTER } from "./starters";
import { loadWork, newWork } from "./store";
import type { Workspace } from "./workspace";

export async function startWork(workspace: Workspace, engine: EngineClient): Promise<void> {
  const answer = await ask("Start a new piece of work. What you have is kept, in the picker.", [
    "PDDL",
    "Graph",
    "Scenario",
  ]);
  if (answer === null) return;
  // With no built-in on screen, the engine's copy is a new scenario.
  engine.send({ type: "open", bookmark: null });
  const starter = { PDDL: PDDL_STARTER, Graph: GRAPH_STARTER, Scenario: null }[answer];
  workspace.open(newWork(starter ?? (await engine.ask("copy")).files));
  workspace.isEditing = true;
  workspace.editor.focus();
}

/** Another problem starts as a copy of the one that is explored, and any other file empty. */
export async function addFile(workspace: Workspace): Promise<void> {
  const { files } = workspace.editor;
  const head = files.find(({ name }) => name === workspace.task.at(-1));
  const problem = head && kindOf(head) === "problem" ? head : undefined;
  const suggested = head && kindOf(head) !== "domain" ? head.name : "problem.pddl";
  const name = await askForName(
    problem
      ? `Name the new file. A .pddl file starts as a copy of ${problem.name}.`
      : "Name the new file.",
    unusedName(suggested, files),
    workspace,
  );
  if (name === null) return;
  workspace.join({ name, text: /\.pddl$/i.test(name) ? (problem?.text ?? "") : "" });
  workspace.changed(true);
  workspace.editor.focus();
}

export async function renameFile(workspace: Workspace): Promise<void> {
  const { name } = workspace.editor.shownFile;
  const newName = await askForName(`Rename ${name} to:`, name, workspace, name);
  if (newName === null) return;
  workspace.rename(name, newName);
  workspace.changed(true);
  workspace.editor.focus();
}

/** A name without an extension takes that of the suggestion. */
async function askForName(
  question: string,
  suggested: string,
  { editor }: Workspace,
  own?: string,
): Promise<string | null> {
  const typed = (await askForText(question, suggested))?.trim();
  if (!typed) return null;
  const name = typed.includes(".") ? typed : typed + (/\.[^.]*$/.exec(suggested)?.[0] ?? "");
  if (editor.files.some((file) => file.name !== own && isSameFile(file.name, name)))
    throw new Error(`There is a ${name} here already. Choose another name.`);
  return name;
}

export async function closeFile(workspace: Workspace): Promise<void> {
  const { editor, work } = workspace;
  const { name, text } = editor.shownFile;
  const question = `Closing ${name} deletes it from this browser. To keep it, download it first.`;
  if (!work || (text.trim() !== "" && !(await ask(question, ["Delete it"])))) return;
  if (editor.files.length === 1) return workspace.delete(work.id);
  editor.remove(name);
  workspace.changed(true);
}

export async function deleteWork(workspace: Workspace, id: string): Promise<void> {
  const names = loadWork(id)?.files.map(({ name }) => name);
  if (names && (await ask(`Delete ${names.join(", ")} from this browser?`, ["Delete"])))
    workspace.delete(id);
}

export function downloadFile({ editor }: Workspace): void {
  download(editor.shownFile.name, editor.shownFile.text);
}

export function downloadWork({ editor }: Workspace): void {
  downloadAll(titleOf(editor.files).replace(/\.[^.]*$/, ""), editor.files);
}
