// The page's own small pieces. Users' text only ever goes in as `textContent` or `value`.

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

/** `confirm` would be refused in a course site's frame. Closing the question means no. */
export function ask(question: string, yes: string, no: string): Promise<boolean> {
  const dialog = byId<HTMLDialogElement>("question");
  byId("question-text").textContent = question;
  byId("question-answers").replaceChildren(
    button(no, () => dialog.close("no")),
    button(yes, () => dialog.close("yes")),
  );
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
