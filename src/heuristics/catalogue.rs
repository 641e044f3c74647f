//! The heuristics that work on any task, by name.

use super::Heuristic;
use super::counting::{Blind, GoalCount, Zero};
use super::gap::Gap;
use super::perfect::Perfect;
use super::relaxed::{LmCut, Method, Relaxed};
use crate::limits::Halt;
use crate::space::ForwardSpace;

type Build = fn(&ForwardSpace) -> Result<Box<dyn Heuristic>, Halt>;

pub struct BuiltIn {
    pub name: &'static str,
    pub about: &'static str,
    pub build: Build,
}

impl BuiltIn {
    pub fn named(name: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|built_in| built_in.name == name)
    }
}

pub const BUILT_IN: &[BuiltIn] = &[
    BuiltIn {
        name: "zero",
        about: "always 0, which makes A* Dijkstra's algorithm",
        build: |_| Ok(Box::new(Zero)),
    },
    BuiltIn {
        name: "blind",
        about: "the cheapest action's cost, or 0 at a goal",
        build: |space| Ok(Box::new(Blind::new(space))),
    },
    BuiltIn {
        name: "goal-count",
        about: "how many goal conditions are unmet; may overestimate",
        build: |space| Ok(Box::new(GoalCount::new(space))),
    },
    BuiltIn {
        name: "gap",
        about: "what the furthest goal lacks, at the best rate of any action",
        build: |space| Ok(Box::new(Gap::new(space))),
    },
    BuiltIn {
        name: "hmax",
        about: "the dearest goal, if nothing were ever deleted",
        build: |space| Ok(Box::new(Relaxed::new(space, Method::Max))),
    },
    BuiltIn {
        name: "hadd",
        about: "the goals' costs added up, ignoring deletes; may overestimate",
        build: |space| Ok(Box::new(Relaxed::new(space, Method::Add))),
    },
    BuiltIn {
        name: "hff",
        about: "the cost of a plan that ignores deletes; may overestimate",
        build: |space| Ok(Box::new(Relaxed::new(space, Method::Plan))),
    },
    BuiltIn {
        name: "lmcut",
        about: "sets of actions that every plan must draw on, added up",
        build: |space| Ok(Box::new(LmCut::new(space))),
    },
    BuiltIn {
        name: "perfect",
        about: "the true remaining cost, for tasks small enough to enumerate",
        build: |space| Ok(Box::new(Perfect::new(space)?)),
    },
];
