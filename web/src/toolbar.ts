// The buttons, the menu that holds some of them on a small screen, and moving the focus.

import { byId } from "./dom";
import type { Command } from "./protocol";
import type { Screen } from "./screen";
import type { Workspace } from "./workspace";

export function wireToolbar(
  screen: Screen,
  workspace: Workspace,
  send: (command: Command) => void,
  onError: (error: unknown) => void,
  actions: Record<string, () => unknown>,
): void {
  const menu = byId("menu");
  const showMenu = (isShown: boolean) => (menu.ariaExpanded = String(isShown));
  const editorCoversScreen = () => getComputedStyle(byId("editor")).position === "absolute";

  for (const element of document.querySelectorAll<HTMLElement>("button[id], button[data-key]")) {
    const name = element.dataset["key"];
    element.onclick = ({ detail: clicks }) => {
      showMenu(element === menu && menu.ariaExpanded !== "true");
      // So that the next Space steps the search, and does not press the button again.
      if (clicks > 0) screen.focus();
      if (name) {
        if (editorCoversScreen()) workspace.isEditing = false;
        send({ type: "key", name });
      } else Promise.resolve(actions[element.id]?.()).catch(onError);
    };
  }
  byId("screen").addEventListener("pointerdown", () => showMenu(false));

  // The screen and the editor both use Tab, so F2 goes round them and the buttons.
  const cycle = (event: KeyboardEvent) => {
    if (event.key !== "F2" || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    const isIn = (id: string) => byId(id).contains(document.activeElement);
    if (isIn("screen")) document.querySelector<HTMLElement>("button[data-key]")?.focus();
    else if (workspace.isEditing && !isIn("text")) workspace.editor.focus();
    else {
      if (editorCoversScreen()) workspace.isEditing = false;
      screen.focus();
    }
  };
  addEventListener("keydown", cycle, true);
}
