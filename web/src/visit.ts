// Where this tab or frame was, so that a reload comes back to it.

import type { Bookmark } from "./protocol";
import { withStorage, type Work } from "./store";

export interface Visit {
  /** The address's link at the start, which a frame is given again, and at the end. Any other is followed. */
  links: [string, string];
  bookmark: Bookmark | null;
  /** A whole copy, since another tab may change the stored one. */
  work: Work | null;
  shownFile: string;
  isEditing: boolean;
}

/** The frames of one tab share its storage, so each is told by its place among them. */
function placeOf(frame: Window): string {
  const { parent } = frame;
  if (parent === frame) return "";
  const index = Array.from({ length: parent.length }, (_, at) => parent[at]).indexOf(frame);
  return `${placeOf(parent)}/${index}`;
}

const KEY = `goapscope-visit:${location.pathname}:${placeOf(window)}`;

export function keepVisit(visit: Visit): void {
  withStorage(() => {
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, JSON.stringify(visit));
  }, undefined);
}

export function lastVisit(link: string): Visit | null {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // A frame is not told that the page around it was reloaded.
  if (window === top && navigation?.type === "navigate") return null;
  const visit = withStorage(() => JSON.parse(sessionStorage.getItem(KEY) ?? "") as Visit, null);
  return visit?.links.includes(link) ? visit : null;
}
