// Small tasks whose answers can be seen at a glance.

export const DOMAIN = {
  name: "door.pddl",
  text: `(define (domain door) (:predicates (key) (open))
  (:action take :effect (key)) (:action unlock :precondition (key) :effect (open)))`,
};
/** It costs 2. */
export const PROBLEM = {
  name: "in.pddl",
  text: "(define (problem in) (:domain door) (:init) (:goal (open)))",
};
/** It costs 1. */
export const EASY = {
  name: "easy.pddl",
  text: "(define (problem easy) (:domain door) (:init (key)) (:goal (open)))",
};
export const LAMP = "var lit = false\naction Light { cost 7; then lit }\ngoal lit\n";
export const GRAPH = `graph from S to G {
  S -> A 1
  A -> G 3
  S -> G 9
}
heuristic hunch { S = 4, A = 3, G = 0 }
`;
/** Grounding it takes seconds. */
export const SLOW_TO_LOAD = `type t = ${Array.from({ length: 70 }, (_, n) => `m${n}`).join(", ")}
var x = 0
action Go(a: t, b: t, c: t) { when x < 1; then x += 1 }
goal x == 1\n`;
