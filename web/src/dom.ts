// The page's own small pieces. Users' text only ever goes in as `textContent` or `value`.

import { strToU8, zipSync } from "fflate";

import type { TextFile } from "./protocol";

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as T;
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const element = document.createElement("button");
  element.textContent = label;
  element.onclick = onClick;
  return element;
}

/** Shows a message above the screen until it is dismissed or replaced. */
export function notify(message: string, ...extras: HTMLElement[]): void {
  byId("notice-text").textContent = message;
  byId("notice-extras").replaceChildren(...extras);
  byId("notice").hidden = false;
}

export function dismissNotice(): void {
  byId("notice").hidden = true;
}

/** Gives the value of the button that closed it. `confirm` would be refused in a course site's frame. */
export function showDialog(id: string): Promise<string> {
  const dialog = byId<HTMLDialogElement>(id);
  const form = dialog.querySelector("form");
  // A frame's sandbox may forbid submitting a form, even to a dialog.
  dialog.onclick = (event) => {
    if (!(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    if (event.target.value === "" || form?.reportValidity()) dialog.close(event.target.value);
  };
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/** Null if it is cancelled. With `text`, there is a field that holds it. */
export async function ask<T extends string>(
  question: string,
  answers: T[],
  text?: string,
): Promise<T | null> {
  const field = byId<HTMLInputElement>("question-field");
  [field.hidden, field.value] = [text === undefined, text ?? ""];
  byId("question-text").textContent = question;
  const choice = (textContent: string, value: string) =>
    Object.assign(document.createElement("button"), { textContent, value });
  const cancel = choice("Cancel", "");
  // A key that was meant for something else must delete nothing.
  cancel.autofocus = answers.length === 1 && text === undefined;
  byId("question-answers").replaceChildren(...answers.map((it) => choice(it, it)), cancel);
  const answer = showDialog("question");
  if (text !== undefined) field.select();
  return ((await answer) as T) || null;
}

export async function askForText(question: string, suggested: string): Promise<string | null> {
  return (await ask(question, ["OK"], suggested)) && byId<HTMLInputElement>("question-field").value;
}

export function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadAll(name: string, files: TextFile[]): void {
  // A name from a link must not lead out of the folder that it is unpacked in.
  const inside = (path: string) =>
    path
      .split(/[\\/:]/)
      .filter((part) => /[^.]/.test(part))
      .join("/");
  const entries = files.map(
    (file) => [inside(file.name) || "unnamed", strToU8(file.text)] as const,
  );
  download(`${name}.zip`, new Uint8Array(zipSync(Object.fromEntries(entries))));
}
