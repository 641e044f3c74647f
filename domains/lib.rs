//! The files of this folder, for the program to embed.

/// The built-ins in the picker's order. Each is the file `NAME.goap` among [`FILES`].
pub const NAMES: &[&str] = &[
    "roads",
    "soldier",
    "millionaire",
    "millionaire-pddl",
    "pacman",
    "ghost",
    "eight-puzzle",
    "blocks",
    "delivery",
    "kitchen",
    "marsh",
    "adventurer",
    "hero",
];

/// The built-ins' lessons, in the order in which a newcomer takes them.
#[rustfmt::skip]
pub const COURSE: &[&str] = &[
    "astar", "estimates", "goap", "goals", "replanning",
    "gate", "learning", "sensors", "backward",
    "heuristics", "overestimate", "reopening", "goal-test", "hill-climbing", "memory", "diagonals",
    "pddl", "relaxation", "landmarks", "patterns", "derived", "time",
];

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!($path))),*]
    };
}

/// Every embedded file, as its path here and its text.
pub const FILES: &[(&str, &str)] = embed![
    "roads.goap",
    "soldier.goap",
    "millionaire.goap",
    "millionaire-pddl.goap",
    "pddl/millionaire-domain.pddl",
    "pddl/millionaire-problem.pddl",
    "pacman.goap",
    "ghost.goap",
    "pddl/ghost-domain.pddl",
    "pddl/ghost-problem.pddl",
    "eight-puzzle.goap",
    "blocks.goap",
    "pddl/blocks-domain.pddl",
    "pddl/blocks-problem.pddl",
    "delivery.goap",
    "pddl/delivery-domain.pddl",
    "pddl/delivery-problem.pddl",
    "kitchen.goap",
    "pddl/kitchen-domain.pddl",
    "pddl/kitchen-problem.pddl",
    "marsh.goap",
    "blank-grid.goap",
    "blank-graph.goap",
    "adventurer.goap",
    "hero.goap",
];

/// The short scenario that `goapscope new` writes.
pub const TEMPLATE: &str = include_str!("template.goap");
