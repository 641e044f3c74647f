//! Further orders for a search to take turns with: by the landmark count, as in LAMA (Richter and
//! Westphal, 2010), and by novelty among the states with one count (Corrêa and Seipp, 2025).

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::novelty::NoveltyByEstimate;
use super::task::RelaxedTask;
use super::{LandmarkCount, RelaxedSteps};
use crate::ground::OperatorId;
use crate::heuristics::{Explanation, Guarantee, Heuristic, Step};
use crate::limits::Limit;
use crate::space::ForwardSpace;

/// An order of the states, other than by h.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    Landmarks,
    Novelty,
    /// h-add in steps, which sees progress on each of several numbers.
    Sum,
}

/// A state's priority in one order, and then what breaks its ties.
pub type Rank = (Ranking, [f64; 2]);

/// A heuristic, with the means to [rank](Heuristic::rank) states in those other ways.
pub struct Alternation {
    main: Main,
    main_has_preferred: bool,
    task: Arc<RelaxedTask>,
    landmarks: LandmarkCount,
    novelty: NoveltyByEstimate,
    holding: FixedBitSet,
}

enum Main {
    /// It shares the relaxed task, and has h-add to offer too.
    Steps(Box<RelaxedSteps>),
    Other(Box<dyn Heuristic>),
}

impl Alternation {
    /// With no heuristic given, it is `hff-steps`.
    pub fn new(
        space: &ForwardSpace,
        main: Option<Box<dyn Heuristic>>,
        main_has_preferred: bool,
    ) -> Result<Self, Limit> {
        let task = Arc::new(RelaxedTask::new(space)?);
        let main = match main {
            Some(other) => Main::Other(other),
            None => Main::Steps(Box::new(RelaxedSteps::over(task.clone())?)),
        };
        let (landmarks, holding) =
            (LandmarkCount::over(task.clone())?, FixedBitSet::with_capacity(task.props.len()));
        Ok(Self {
            main,
            main_has_preferred,
            task,
            landmarks,
            novelty: NoveltyByEstimate::default(),
            holding,
        })
    }

    fn main(&self) -> &dyn Heuristic {
        match &self.main {
            Main::Steps(steps) => &**steps,
            Main::Other(other) => &**other,
        }
    }

    fn main_mut(&mut self) -> &mut dyn Heuristic {
        match &mut self.main {
            Main::Steps(steps) => &mut **steps,
            Main::Other(other) => &mut **other,
        }
    }
}

impl Heuristic for Alternation {
    fn rank(&mut self, parent: &[u64], state: &[u64], h: f64, ranks: &mut Vec<Rank>) {
        let count = self.landmarks.estimate_after(parent, state);
        ranks.push((Ranking::Landmarks, [count, h]));

        self.holding.clear();
        match &self.main {
            Main::Steps(steps) => {
                self.holding.extend(steps.holding().iter().map(|&it| it as usize))
            }
            Main::Other(_) => {
                let props = 0..self.task.props.len();
                self.holding.extend(
                    props.filter(|&it| super::landmarks::holds(&self.task, it as u32, state)),
                );
            }
        }
        let novelty = self.novelty.measure(count as u64, &self.holding);
        ranks.push((Ranking::Novelty, [novelty.into(), count]));

        if let Main::Steps(steps) = &self.main
            && !self.task.numeric_achievers.is_empty()
        {
            ranks.push((Ranking::Sum, [steps.added_steps(), 0.0]));
        }
    }

    fn estimate(&mut self, state: &[u64]) -> f64 {
        self.main_mut().estimate(state)
    }

    fn estimate_after(&mut self, parent: &[u64], state: &[u64]) -> f64 {
        self.main_mut().estimate_after(parent, state)
    }

    /// The landmarks' stand in for a heuristic that has none.
    fn preferred(&mut self, state: &[u64], operators: &mut Vec<OperatorId>) {
        match self.main_has_preferred {
            true => self.main_mut().preferred(state, operators),
            false => self.landmarks.preferred(state, operators),
        }
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        self.main().explain(state)
    }

    fn steps(&self, state: &[u64]) -> Vec<Step> {
        self.main().steps(state)
    }

    fn guarantee(&self) -> Guarantee {
        self.main().guarantee()
    }

    fn work(&self) -> usize {
        self.main().work() + self.task.props.len()
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn depends_on_start(&self) -> bool {
        true
    }

    fn bytes(&self) -> usize {
        self.main().bytes() + self.landmarks.bytes() + self.novelty.bytes()
    }
}
