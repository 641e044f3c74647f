// PDDL and the scenario language, as far as an editor needs them: colours, indents and names.

import type { Completion } from "@codemirror/autocomplete";
import { StreamLanguage, type StreamParser, type StringStream } from "@codemirror/language";

import { isPddl } from "./files";
import type { TextFile } from "./protocol";

const words = (text: string) => text.trim().split(/\s+/);

const PDDL_WORDS = words(`define domain problem and or not imply when forall exists either
  increase decrease assign scale-up scale-down minimize maximize`);
const PDDL_SECTIONS = words(`:requirements :types :constants :predicates :functions :action
  :parameters :precondition :effect :derived :durative-action :duration :condition :domain :objects
  :init :goal :metric :strips :typing :equality :negative-preconditions :conditional-effects :adl
  :action-costs :numeric-fluents`);
const SCENARIO_WORDS = words(`format title about type var tally const table define action goal
  heuristic graph grid terrain pddl option default compare column label icon picture lesson sensor check mode
  emergency plan gate when then if else for in where cost and or not of from to bucket true false`);

const PDDL_NAME = /[^\s();]+/;
const SCENARIO_NAME = /[\p{L}\p{N}_@][\p{L}\p{N}_@-]*/u;

function language(
  comment: string,
  brackets: string[],
  word: (stream: StringStream) => string | null,
): StreamLanguage<{ depth: number }> {
  const parser: StreamParser<{ depth: number }> = {
    startState: () => ({ depth: 0 }),
    token(stream, state) {
      if (stream.eatSpace()) return null;
      if (stream.eat(comment)) {
        stream.skipToEnd();
        return "comment";
      }
      if (stream.eat(/[({]/)) state.depth++;
      else if (stream.eat(/[)}]/)) state.depth = Math.max(state.depth - 1, 0);
      else return word(stream);
      return "bracket";
    },
    indent: ({ depth }, after, { unit }) =>
      Math.max(depth - Number(after.startsWith("}")), 0) * unit,
    languageData: {
      commentTokens: { line: comment },
      closeBrackets: { brackets },
      indentOnInput: /^\s*\}$/,
      wordChars: "-",
    },
  };
  return StreamLanguage.define(parser);
}

const pddl = language(";", ["("], (stream) => {
  stream.eatWhile(PDDL_NAME);
  const word = stream.current().toLowerCase();
  if (word.startsWith(":") || PDDL_WORDS.includes(word)) return "keyword";
  if (word.startsWith("?")) return "variableName";
  return /^-?[\d.]+$/.test(word) ? "number" : null;
});

const scenario = language("#", ["(", "{", '"'], (stream) => {
  if (stream.match(/^"[^"]*"?/)) return "string";
  if (!stream.match(new RegExp(`^${SCENARIO_NAME.source}`, "u"))) stream.next();
  const word = stream.current().toLowerCase();
  if (SCENARIO_WORDS.includes(word)) return "keyword";
  return /^\d[\d_e]*$/.test(word) ? "number" : null;
});

export function languageOf(file: TextFile): StreamLanguage<unknown> {
  return isPddl(file) ? pddl : scenario;
}

/** What each section declares, and how deep in it those names stand. */
const DECLARES: Record<string, [what: string, depth: number]> = {
  ":predicates": ["predicate", 1],
  ":functions": ["function", 1],
  ":types": ["type", 0],
  ":constants": ["constant", 0],
  ":objects": ["object", 0],
  domain: ["domain", 0],
};

function* pddlNames(text: string): Generator<Completion> {
  const heads: string[] = [];
  let previous = "";
  for (const [token] of text.replace(/;.*/g, "").matchAll(/[()]|[^\s()]+/g)) {
    if (token === ")") heads.pop();
    else if (token === "(") heads.push("");
    else {
      const isHead = previous === "(";
      if (isHead) heads[heads.length - 1] = token.toLowerCase();
      const [detail, depth] = DECLARES[heads.at(isHead ? -2 : -1) ?? ""] ?? [];
      if (token.startsWith("?")) yield { label: token };
      else if (depth === Number(isHead) && token !== "-")
        yield { label: token, detail: previous === "-" ? "type" : detail };
    }
    previous = token;
  }
}

function* scenarioNames(text: string): Generator<Completion> {
  const names = (part = "") => part.match(new RegExp(SCENARIO_NAME, "gu")) ?? [];
  const declaration =
    /^[ \t]*(type|var|tally|const|table|define|action|heuristic|sensor)\s+(.*)/gim;
  const code = text.replace(/#.*/g, "");
  for (const [, detail, rest = ""] of code.matchAll(declaration)) {
    yield* names(rest)
      .slice(0, 1)
      .map((label) => ({ label, detail }));
    const members = rest.split(detail === "type" ? "=" : " of ")[1];
    yield* names(members).map((label) => ({ label, detail: "member" }));
  }
  for (const [, from, to] of code.matchAll(/^[ \t]*(\S+)[ \t]+<?->[ \t]+(\S+)/gm))
    yield* names(`${from} ${to}`).map((label) => ({ label, detail: "member" }));
}

/** The names that `files` declare, then the words of the language of `file`. */
export function completions(file: TextFile, files: TextFile[]): Completion[] {
  const declared = files.flatMap((it) => [...(isPddl(it) ? pddlNames : scenarioNames)(it.text)]);
  const own = isPddl(file) ? [...PDDL_WORDS, ...PDDL_SECTIONS] : SCENARIO_WORDS;
  const all = [...own.map((label) => ({ label, boost: -1 })), ...declared];
  return [...new Map(all.map((it) => [it.label, it])).values()];
}
