// "Copy link" and "Save page".

import { byId, download, notify } from "./dom";
import type { EngineClient } from "./engine-client";
import { LinkError, MAX_LINK_LENGTH, writeLink } from "./link";
import type { TextFile } from "./protocol";

/** The page as it was written, before any script changed it. */
const original = document.documentElement.cloneNode(true) as HTMLElement;

async function linkToScreen(engine: EngineClient, files: TextFile[]): Promise<[string, string]> {
  const { bookmark, isExact } = await engine.ask("bookmark");
  if (!bookmark) throw new LinkError("Open a task first. A capture cannot be shared.");
  const caveat = isExact ? "" : " It opens the task, without the changes made on this screen.";
  return [await writeLink({ bookmark, files: bookmark.task ? [] : files }), caveat];
}

export async function copyLink(engine: EngineClient, files: TextFile[]): Promise<void> {
  const [link, caveat] = await linkToScreen(engine, files);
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

export async function savePage(engine: EngineClient, files: TextFile[]): Promise<void> {
  const [link, caveat] = await linkToScreen(engine, files);
  const copy = original.cloneNode(true) as HTMLElement;
  copy.querySelector("#opening")?.setAttribute("content", link);
  download("goapscope-lesson.html", `<!doctype html>\n${copy.outerHTML}`);
  notify(`The saved page opens on this screen.${caveat}`);
}

/** The link in the address, or else the one that a saved page holds. */
export function openingLink(): string {
  return location.hash.slice(1) || byId<HTMLMetaElement>("opening").content;
}
