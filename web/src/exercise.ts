// The form for `goapscope exercise`.

import { byId, showDialog } from "./dom";
import type { Command } from "./protocol";

export async function askForExercise(): Promise<Command | null> {
  if ((await showDialog("exercise-dialog")) !== "make") return null;
  const form = new FormData(byId<HTMLFormElement>("exercise-form"));
  const text = (name: string) => String(form.get(name) ?? "");
  return {
    type: "exercise",
    title: text("title"),
    count: Number(text("count")),
    nodes: Number(text("nodes")),
    seed: Number(text("seed")),
    search: text("search"),
    trap: text("trap"),
  };
}
