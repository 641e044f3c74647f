//! Why a search over time has found no plan, where that is the fault of time.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Basis, NoPlan, deadline, of_states};
use crate::analysis::Cause;
use crate::explain::obstacle::show_obstruction;
use crate::explain::{Phrase, Tone};
use crate::ground::{OperatorId, Relevant};
use crate::heuristics::BuiltIn;
use crate::limits::{self, Limits};
use crate::planner::{Run, SearchRequest, Termination};
use crate::search::{NodeId, Strategy};
use crate::space::timed::{Obstruction, TimedSpace};
use crate::space::{ForwardSpace, Space, Successors};

/// The iterations of each search that looks for the cause.
const SURVEY: Limits = Limits { iterations: Some(5000), time: None, megabytes: 32 };
const MOST_CAUSES: usize = 3;

/// `None` if the states of the search itself tell it best.
pub fn explain(run: &Run, timed: &TimedSpace) -> Option<NoPlan> {
    // The surveys are dropped, so what they reserved must not outlast this scope.
    let _scope = Limits { megabytes: usize::MAX, ..Limits::default() }.enter();
    let (task, blind) = (&timed.task, SearchRequest::plain(BuiltIn::Zero, Strategy::ASTAR));
    if let Some(missed) = deadline::missed(&task.whole.task) {
        return Some(missed);
    } else if task.concurrency.is_sequential && task.literals.is_empty() {
        let kept = Relevant::to(&task.whole, &task.whole.goals, &[]);
        let whole = ForwardSpace::new(task.whole.clone(), kept, false);
        return Some(of_states(&blind.start_in(Arc::new(whole)).ok()?));
    }
    let mut untimed =
        SearchRequest::plain(BuiltIn::Hff, Strategy::Greedy).start_in(run.space.clone()).ok()?;
    matches!(untimed.advance(&SURVEY), Termination::Solved(_)).then_some(())?;
    let mut survey = blind.start_beside(run).ok()?;
    survey.advance(&SURVEY);
    let summary = Phrase::from("no timing of the starts and ends meets the goal");
    Some(NoPlan::new(summary, never_in_time(&survey, timed), Basis::ClosestState))
}

/// The steps whose conditions came to hold, but which time always ruled out.
fn never_in_time(survey: &Run, timed: &TimedSpace) -> Vec<Cause> {
    let (nodes, mut successors) = (survey.search.nodes(), Successors::default());
    let (mut refused, mut is_taken) =
        (IndexMap::<OperatorId, Obstruction>::new(), vec![false; timed.task.halves.len()]);
    for state in
        NodeId::all(nodes.len()).map(|it| nodes.state(it)).take_while(|_| limits::spend(64).is_ok())
    {
        _ = timed.successors(state, &mut successors);
        successors.iter().for_each(|(edge, _)| is_taken[edge.operator] = true);
        for (operator, why) in timed.obstructions(state) {
            // That it must wait says least.
            let is_vague = |it: &Obstruction| {
                matches!(it, Obstruction::EndsFirst(_) | Obstruction::AlreadyRunning)
            };
            let known = refused.entry(operator).or_insert_with(|| why.clone());
            if is_vague(known) || matches!(why, Obstruction::Outlasts(..)) {
                *known = why;
            }
        }
    }
    let (ground, never) = (&timed.task.ground, refused.iter().filter(|it| !is_taken[*it.0]));
    let cause = |(&operator, why): (&OperatorId, &Obstruction)| {
        let name = ground.task.show_call(&ground.operators[operator].call);
        let (text, span) = show_obstruction(&timed.task, operator, why);
        Cause::new(Tone::Bad.of(name) + " never fits: it " + text, &span)
    };
    let causes = Vec::from_iter(never.map(cause).take(MOST_CAUSES));
    let why = "there would be a plan if durations and `over all` conditions did not matter";
    if causes.is_empty() { vec![Cause::new(why, &ground.task.goal.span)] } else { causes }
}
