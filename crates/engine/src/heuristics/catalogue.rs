//! The heuristics that work on any task. One row here offers a heuristic everywhere.

use std::sync::Arc;

use super::Heuristic;
use super::backward::{BackwardDescent, BackwardPerfect, PerFactCost, Pricing, RelaxedSubgoals};
use super::gap::Gap;
use super::h2::{H2, SubgoalH2};
use super::pdb::PatternDatabases;
use super::perfect::Perfect;
use super::potential::Potential;
use super::relaxed::{
    LandmarkCount, LmCut, RelaxationHeuristic, RelaxedSteps, RelaxedTask, SubgoalLandmarks, Variant,
};
use super::simple::{Blind, GoalCount, Zero};
use crate::limits::{self, Halt};
use crate::space::{BackwardSpace, ForwardSpace};

type Build = fn(&ForwardSpace) -> Result<Box<dyn Heuristic>, Halt>;

type BuildBackward = fn(&Arc<BackwardSpace>) -> Result<Box<dyn Heuristic>, Halt>;

/// How a heuristic estimates subgoals.
enum Backward {
    Zero,
    PerFact(Pricing),
    Perfect,
    /// The forward heuristic, over a relaxed task whose goal is whichever subgoal it is shown.
    Relaxed(fn(RelaxedTask) -> Box<dyn Heuristic>),
    Own(BuildBackward),
}

struct Row {
    name: &'static str,
    about: &'static str,
    build: Build,
    backward: Backward,
}

impl BuiltIn {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|built_in| built_in.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn about(self) -> &'static str {
        self.row().about
    }

    pub fn build(self, space: &ForwardSpace) -> Result<Box<dyn Heuristic>, Halt> {
        (self.row().build)(space)
    }

    pub fn build_backward(self, space: &Arc<BackwardSpace>) -> Result<Box<dyn Heuristic>, Halt> {
        Ok(match self.row().backward {
            Backward::Zero => Box::new(Zero),
            Backward::PerFact(pricing) => Box::new(PerFactCost::new(space, pricing)),
            Backward::Perfect => Box::new(BackwardPerfect::new(space)?),
            Backward::Relaxed(over) => Box::new(RelaxedSubgoals::new(space, over)?),
            Backward::Own(build) => build(space)?,
        })
    }

    /// Whether it implements [`Heuristic::preferred`].
    pub fn has_preferred(self) -> bool {
        matches!(self, Self::Hadd | Self::Hff | Self::HffSteps | Self::Landmarks)
    }
}

macro_rules! built_ins {
    ($($variant:ident $fields:tt,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum BuiltIn { $($variant),* }

        impl BuiltIn {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            fn row(self) -> Row {
                match self { $(Self::$variant => Row $fields),* }
            }
        }
    };
}

built_ins! {
    Zero {
        name: "zero",
        about: "always 0, which makes A* Dijkstra's algorithm",
        build: |_| Ok(Box::new(Zero)),
        backward: Backward::Zero,
    },
    Blind {
        name: "blind",
        about: "the cheapest action's cost, or 0 at a goal",
        build: |space| Ok(Box::new(Blind::new(space))),
        backward: Backward::PerFact(Pricing::CheapestAction),
    },
    GoalCount {
        name: "goal-count",
        about: "how many goal conditions are unmet; may overestimate",
        build: |space| Ok(Box::new(GoalCount::new(space))),
        backward: Backward::PerFact(Pricing::Count),
    },
    Gap {
        name: "gap",
        about: "what the furthest goal lacks, at the best rate of any action",
        build: |space| Ok(Box::new(Gap::new(space))),
        backward: Backward::PerFact(Pricing::CheapestAchiever),
    },
    Hmax {
        name: "hmax",
        about: "the most expensive goal, if nothing were ever deleted",
        build: |space| Ok(Box::new(RelaxationHeuristic::new(space, Variant::Max)?)),
        backward: Backward::PerFact(Pricing::RelaxedMax),
    },
    H2 {
        name: "h2",
        about: "the most expensive pair of facts that the goal needs",
        build: |space| Ok(Box::new(H2::new(space)?)),
        backward: Backward::Own(|space| Ok(Box::new(SubgoalH2::new(space)?))),
    },
    Hadd {
        name: "hadd",
        about: "the goals' costs summed, ignoring deletes; may overestimate",
        build: |space| Ok(Box::new(RelaxationHeuristic::new(space, Variant::Add)?)),
        backward: Backward::PerFact(Pricing::RelaxedSum),
    },
    Hff {
        name: "hff",
        about: "the cost of a plan that ignores deletes; may overestimate",
        build: |space| Ok(Box::new(RelaxationHeuristic::new(space, Variant::Plan)?)),
        backward: Backward::Relaxed(|task| {
            Box::new(RelaxationHeuristic::over(task, Variant::Plan))
        }),
    },
    HffSteps {
        name: "hff-steps",
        about: "a relaxed plan's length, whatever it costs; may overestimate",
        build: |space| Ok(Box::new(RelaxedSteps::new(space)?)),
        backward: Backward::Relaxed(|task| {
            Box::new(limits::lifted(|| RelaxedSteps::over(task.into())).expect("no limit applies"))
        }),
    },
    Landmarks {
        name: "landmarks",
        about: "how many landmarks are still to be reached; may overestimate",
        build: |space| Ok(Box::new(LandmarkCount::new(space)?)),
        backward: Backward::Own(|space| Ok(Box::new(SubgoalLandmarks::new(space)?))),
    },
    LmCut {
        name: "lmcut",
        about: "sets of actions that every plan must draw on, added up",
        build: |space| Ok(Box::new(LmCut::new(space)?)),
        backward: Backward::Relaxed(|task| Box::new(LmCut::over(task))),
    },
    Potential {
        name: "potential",
        about: "a price on each fact and number, by linear programming",
        build: |space| Ok(Box::new(Potential::new(space)?)),
        backward: Backward::Own(|space| {
            Ok(BackwardDescent::boxed(space, Potential::new(&space.forward)?))
        }),
    },
    Pdb {
        name: "pdb",
        about: "true distances with only a few variables kept, added up",
        build: |space| Ok(Box::new(PatternDatabases::new(space)?)),
        backward: Backward::Own(|space| {
            Ok(BackwardDescent::boxed(space, PatternDatabases::small(&space.forward)?))
        }),
    },
    Perfect {
        name: "perfect",
        about: "the true remaining cost, for tasks small enough to enumerate",
        build: |space| Ok(Box::new(Perfect::new(space)?)),
        backward: Backward::Perfect,
    },
}
