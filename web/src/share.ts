// "Copy link" and "Save page".

import { byId, download, notify } from "./dom";
import type { EngineClient } from "./engine-client";
import { choices } from "./files";
import type { Findings } from "./findings";
import { LinkError, MAX_LINK_LENGTH, writeLink } from "./link";
import type { Workspace } from "./workspace";

/** The page as it was written, before any script changed it. */
const original = document.documentElement.cloneNode(true) as HTMLElement;

/** The link, and what to say of it. */
async function linkToScreen(
  engine: EngineClient,
  workspace: Workspace,
  findings: Findings,
): Promise<[string, string]> {
  const error = await findings.error();
  const { bookmark, leftOut } = await engine.ask("bookmark");
  const isBroken = error && (bookmark ? !bookmark.task : workspace.isEditing);
  if (!bookmark && !isBroken) throw new LinkError("Open a task first. A capture cannot be shared.");
  const files = bookmark?.task ? [] : workspace.editor.files;
  const chosen = choices(files).length > 1 ? workspace.task.at(-1) : undefined;
  const link = await writeLink({ bookmark: bookmark ?? {}, files, chosen });
  if (isBroken) return [link, " The text has an error, so it opens the editor there."];
  return [
    link,
    leftOut.length > 0 ? ` It leaves out ${new Intl.ListFormat("en-GB").format(leftOut)}.` : "",
  ];
}

export async function copyLink(...sources: Parameters<typeof linkToScreen>): Promise<void> {
  const [link, caveat] = await linkToScreen(...sources);
  if (link.length > MAX_LINK_LENGTH)
    throw new LinkError("This task is too large for a link. Use Save page.");
  const address = `${location.href.split("#")[0]}#${link}`;
  history.replaceState(null, "", address);
  // A frame may be refused the clipboard, so the link is shown as well.
  const field = Object.assign(document.createElement("input"), {
    value: address,
    readOnly: true,
    ariaLabel: "Link",
  });
  field.onfocus = () => field.select();
  const isCopied = await navigator.clipboard?.writeText(address).then(
    () => true,
    () => false,
  );
  const advice =
    location.protocol === "file:" ? " It names this file, so for others use Save page." : "";
  notify((isCopied ? "The link is copied." : "Copy the link from here.") + caveat + advice, field);
}

export async function savePage(...sources: Parameters<typeof linkToScreen>): Promise<void> {
  const [link, caveat] = await linkToScreen(...sources);
  const copy = original.cloneNode(true) as HTMLElement;
  copy.querySelector("#opening")?.setAttribute("content", link);
  download("goapscope-lesson.html", `<!doctype html>\n${copy.outerHTML}`);
  notify(`The saved page opens on this screen.${caveat}`);
}

/** The link in the address, or else the one that a saved page holds. */
export function openingLink(): string {
  return location.hash.slice(1) || byId<HTMLMetaElement>("opening").content;
}
