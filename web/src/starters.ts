// What New and Add start from. A new scenario comes from the engine, as `goapscope new` writes it.

import type { TextFile } from "./protocol";

const DOMAIN = `; What can be done. A problem gives the objects, the start and the goal.
(define (domain rooms)
  (:requirements :strips :typing)
  (:types room)
  (:predicates
    (at ?r - room)
    (door ?from ?to - room))

  (:action walk
    :parameters (?from ?to - room)
    :precondition (and (at ?from) (door ?from ?to))
    :effect (and (at ?to) (not (at ?from)))))
`;

const PROBLEM = `(define (problem reach-the-garden)
  (:domain rooms)
  (:objects hall kitchen garden - room)
  (:init
    (at hall)
    (door hall kitchen)
    (door kitchen garden))
  (:goal (at garden)))
`;

const GRAPH = `format 2

# An edge and its cost on each line. <-> runs both ways.
graph from S to G {
  S -> A 2
  S -> B 5
  A <-> B 1
  A -> G 8
  B -> G 4
}

heuristic guess { S = 6, A = 4, B = 3, G = 0 }
`;

export const PDDL_STARTER: TextFile[] = [
  { name: "domain.pddl", text: DOMAIN },
  { name: "problem.pddl", text: PROBLEM },
];
export const GRAPH_STARTER: TextFile[] = [{ name: "graph.goap", text: GRAPH }];
