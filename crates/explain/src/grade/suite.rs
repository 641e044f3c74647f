//! The graphs on which a program is tried: some that expose each known mistake, and random ones.

use super::graphs::{self, Estimates};
use super::mistakes::{self, Mistake};
use super::order::reproduced;
use super::replay::{Method, Order, expansion};
use super::{Graph, Marker, TaskSearch};
use crate::export::exercise::{Dice, Exercise};
use crate::limits::Halt;
use crate::planner::{SearchOptions, conflicts, names_tie_rule};
use crate::search::{SearchRules, Ties};
use crate::sort::StableSort;
use crate::source::Diagnostic;

const RANDOM_GRAPHS: usize = 44;
/// For each mistake and size, the graphs that are looked at for one that exposes it.
const TRIES: usize = 1000;
const TRAPS_PER_MISTAKE: usize = 3;
/// A graph on which the search itself goes on for longer is not used.
const MOST_ITERATIONS: usize = 400;

pub struct TestSuite {
    pub(super) marker: Marker,
    /// The smallest first.
    pub(super) graphs: Vec<Graph>,
}

impl TestSuite {
    /// `search` is as for an exercise, and `has_tie_flag` as for [`TaskSearch::new`].
    pub fn seeded(
        search: &str,
        settings: SearchOptions,
        has_tie_flag: bool,
        seed: u64,
    ) -> Result<Self, Halt> {
        let (settings, has_estimates) = Exercise::options(search, settings)?;
        let marker = Marker::new(settings.rules, has_tie_flag || names_tie_rule(search));
        let marker = Self::supported(settings, marker)?.using_h(has_estimates);
        let estimates = match settings.rules.reopen {
            _ if !has_estimates => Estimates::Zero,
            true => Estimates::Admissible,
            false => Estimates::Consistent,
        };
        let (mut dice, mut suite) = (Dice::new(seed), Self { marker, graphs: Vec::new() });
        for mistake in mistakes::known(marker.method) {
            let wanted = suite.graphs.len() + TRAPS_PER_MISTAKE;
            for count in 3..=7 {
                for _ in 0..TRIES {
                    let graph = graphs::plain(&mut dice, count, estimates);
                    if suite.graphs.len() == wanted {
                        break;
                    } else if suite.exposes(&graph, &mistake)? {
                        suite.graphs.push(graph);
                        break;
                    }
                }
            }
        }
        let mut no_path = graphs::plain(&mut dice, 5, estimates);
        no_path.nodes.iter_mut().for_each(|node| node.edges.retain(|edge| edge.0 != 4));
        let mut random = vec![graphs::plain(&mut dice, 1, estimates), no_path];
        for at in 0..RANDOM_GRAPHS {
            let is_consistent = estimates == Estimates::Admissible && at % 3 == 0;
            let estimates = if is_consistent { Estimates::Consistent } else { estimates };
            random.push(graphs::awkward(&mut dice, 4 + at / 4, estimates));
        }
        for graph in random {
            if engine_answer(&graph, marker.method.rules)?.is_some() {
                suite.graphs.push(graph);
            }
        }
        suite.graphs.stable_sort_by_key(Graph::size);
        Ok(suite)
    }

    pub fn of_task(task: &TaskSearch) -> Result<Self, Halt> {
        let marker = Self::supported(task.run.config.settings, task.marker)?;
        Ok(Self { marker, graphs: vec![Graph::of(task)?] })
    }

    fn supported(settings: SearchOptions, marker: Marker) -> Result<Marker, Diagnostic> {
        settings.check(&[conflicts::PROGRAM]).map(|()| marker)
    }

    /// Whether the mistake gives a wrong order here, however the student breaks ties.
    fn exposes(&self, graph: &Graph, mistake: &Mistake) -> Result<bool, Halt> {
        for ties in [Ties::H, Ties::Fifo, Ties::Lifo] {
            let Some(names) = engine_answer(graph, SearchRules { ties, ..mistake.method.rules })?
            else {
                return Ok(false);
            };
            let method = Method { is_strict: false, ..self.marker.method };
            if reproduced(&Order::new(graph, &names), method)?.is_some() {
                return Ok(false);
            }
        }
        Ok(engine_answer(graph, self.marker.method.rules)?.is_some())
    }
}

/// What the engine expands, unless it goes on for too long.
fn engine_answer(graph: &Graph, rules: SearchRules) -> Result<Option<Vec<String>>, Halt> {
    Ok(expansion(graph, rules, MOST_ITERATIONS)?.map(|it| it.0))
}
