// From the browser's keys to the names in the tables of bindings.

const NAMED: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Home: "Home",
  End: "End",
  PageUp: "PgUp",
  PageDown: "PgDn",
  Tab: "Tab",
  Enter: "Enter",
  Escape: "Esc",
  Backspace: "Backspace",
  Delete: "Delete",
};

/** A browser keeps the workbench's Ctrl keys, so Alt stands in. */
const WITH_ALT = /^[GORT]$/;
/** Those that edit a line of text. The rest, such as copy and paste, are left to the browser. */
const EDITING = /^[AEKU]$/;

/** Null for a key that types text, or is the browser's. */
export function keyName(event: KeyboardEvent): string | null {
  const letter = /^[a-z]$/i.test(event.key)
    ? event.key.toUpperCase()
    : event.code.replace("Key", "");
  if (event.metaKey || (event.altKey && event.ctrlKey)) return null;
  if (event.altKey) return WITH_ALT.test(letter) ? `Alt-${letter}` : null;
  // In full screen a browser keeps Esc too. Terminals have always read Ctrl-[ as Esc.
  if (event.ctrlKey && event.key === "[") return "Esc";
  if (event.ctrlKey) return EDITING.test(letter) ? `Ctrl-${letter}` : null;
  if (event.key === "Tab" && event.shiftKey) return "Shift-Tab";
  return NAMED[event.key] ?? null;
}
