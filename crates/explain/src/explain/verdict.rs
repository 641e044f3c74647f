//! How a comparison came out: as a table, and in words.

use super::{Heading, NO_NUMBER, Phrase, Table, Tone};
use crate::ground::OperatorId;
use crate::heuristics::Guarantee;
use crate::limits::Halt;
use crate::model::exact;
use crate::planner::{Claim, Outcome, Run, SolveReport, SolveStatus, Termination};
use crate::search::Strategy;
use crate::sort::StableSort;
use crate::source::Error;
use crate::source::text::{number, numbers_apart, plural};

/// How one search ended.
#[derive(Clone, Debug)]
pub struct RunResult {
    pub report: SolveReport,
    /// The reason to give if another search finds a cheaper plan.
    blame: Option<String>,
    /// Whether it lets go of nodes, or has several for a state, so that its memory is worth a word.
    has_unusual_memory: bool,
    is_plain_astar: bool,
}

impl RunResult {
    pub fn of(run: &Run, ending: &Termination) -> Result<Self, Error> {
        let rules = run.search.rules();
        let has_unusual_memory =
            rules.is_tree_search() || rules.beam.is_some() || !rules.strategy.is_best_first();
        let is_plain_astar = rules.strategy == Strategy::ASTAR
            && rules.is_plain()
            && run.backward.is_none()
            && run.search.space().is_exact();
        let (report, blame) = (run.report(ending)?, blame(run, ending));
        Ok(Self { report, blame, has_unusual_memory, is_plain_astar })
    }

    fn name(&self) -> Phrase {
        Tone::Strong.of(&self.report.heuristic)
    }

    fn expanded(&self) -> u64 {
        self.report.counters.expanded
    }
}

/// For a search that never started.
impl From<SolveReport> for RunResult {
    fn from(report: SolveReport) -> Self {
        Self { report, blame: None, has_unusual_memory: false, is_plain_astar: false }
    }
}

/// A* with reopening loses the optimum only if h overestimates, is negative at a goal, or meets a
/// negative cost. Any other search has a reason of its own.
fn blame(run: &Run, ending: &Termination) -> Option<String> {
    let (rules, ground) = (run.search.rules(), run.space.ground());
    let is_astar =
        matches!(rules.strategy, Strategy::AStar { weight } if weight <= 1.0) && rules.is_plain();
    let may_pay = |&id: &OperatorId| ground.may_cost_less_than_zero(id);
    let reason = run.suboptimality_reason()?;
    if !(is_astar && rules.reopen && run.search.space().is_exact())
        || run.search.heuristic().guarantee() != Guarantee::None
        || run.backward.is_some()
        || run.space.operators().iter().any(may_pay)
    {
        return Some(reason);
    }
    Some(match *ending {
        Termination::Solved(goal) if run.search.current_priority() < run.search.nodes().g(goal) => {
            "h is negative at its goal, where A* needs it to be 0; use max(0, …)".into()
        }
        _ => "it overestimates, so it is not admissible and A* lost the optimum".into(),
    })
}

/// How a search ended, in the words of the command line and of every screen.
pub fn tell(outcome: &Outcome) -> Phrase {
    let headline = outcome.headline();
    match outcome {
        Outcome::Plan { claim: Claim::Optimal, .. } => {
            Tone::Strong.of(headline) + ", " + Tone::Good.of("optimal") + "."
        }
        Outcome::Plan { claim, .. } => Tone::Strong.of(headline) + ". " + tell_claim(claim),
        Outcome::NoPlan(_) | Outcome::NoAnswer(Halt::Failed(_)) => Tone::Bad.of(headline + "."),
        Outcome::NoAnswer(_) => Tone::Notice.of(headline + "."),
    }
}

pub fn tell_claim(claim: &Claim) -> Phrase {
    if *claim == Claim::Optimal { Tone::Plain } else { Tone::Notice }.of(claim.to_string())
}

pub fn no_answer(halt: impl Into<Halt>) -> Phrase {
    tell(&Outcome::NoAnswer(halt.into()))
}

/// A row for each search.
pub fn results_table(results: &[RunResult]) -> Table {
    let counts = ["Cost", "Steps", "Initial h", "Iterations", "Expanded", "Generated", "Reopened"];
    let mut headings = vec![Heading::left("Heuristic")];
    headings.extend(counts.map(Heading::number));
    headings.extend([Heading::left("Result"), Heading::number("Most held")]);
    let cheapest = cheapest(results).and_then(|result| result.report.cost);
    let row = |result: &RunResult| {
        let SolveReport { status, optimal, cost, plan, initial_h, counters, .. } = &result.report;
        let steps = plan.as_ref().map(|plan| plan.len() as f64);
        let counts =
            [counters.iterations, counters.expanded, counters.generated, counters.reopened];
        let figures = [*cost, steps, *initial_h].into_iter().chain(counts.map(|n| Some(n as f64)));
        let mut cells = vec![result.name()];
        cells.extend(figures.map(|figure| Phrase::from(figure.map_or(NO_NUMBER.into(), number))));
        cells.push(match status {
            SolveStatus::Solved if is_worse(*cost, cheapest) => Tone::Bad.of("dearer"),
            SolveStatus::Solved if *optimal => Tone::Good.of("optimal"),
            SolveStatus::Solved => Tone::Plain.of("solved"),
            SolveStatus::Unsolvable => Tone::Bad.of("no plan"),
            SolveStatus::Limit => Tone::Notice.of("limit"),
        });
        cells.push(number(counters.most_held as f64).into());
        cells
    };
    Table { headings, rows: results.iter().map(row).collect() }
}

/// One sentence to a line: first whether any plan was suboptimal, then which search did less.
pub fn verdict(results: &[RunResult]) -> Vec<Phrase> {
    let (stopped, ended): (Vec<_>, Vec<_>) =
        results.iter().partition(|result| result.report.status == SolveStatus::Limit);
    let mut sentences = on_cost(results, &ended);
    sentences.extend(on_work(&ended, stopped.is_empty()));
    sentences.extend(on_foresight(&ended));
    sentences.extend(on_memory(&ended));
    sentences.extend(results.iter().filter_map(|it| it.report.choice.clone().map(Phrase::from)));
    sentences.extend(stopped.iter().map(|result| {
        result.name() + format!(" {}.", result.report.reason.as_deref().unwrap_or("stopped"))
    }));
    sentences
}

/// Whether a search missed the best plan by more than rounding could explain.
fn is_worse(cost: Option<f64>, best: Option<f64>) -> bool {
    best.is_some_and(|best| cost.is_none_or(|cost| exact::is_clearly_less(best, cost)))
}

/// The cheapest result. On a tie, one that is known to be optimal.
fn cheapest(results: &[RunResult]) -> Option<&RunResult> {
    let least = results.iter().filter_map(|result| result.report.cost).reduce(f64::min)?;
    let tied = results.iter().filter(|result| !is_worse(result.report.cost, Some(least)));
    tied.min_by_key(|result| !result.report.optimal)
}

fn on_cost(results: &[RunResult], ended: &[&RunResult]) -> Vec<Phrase> {
    let Some(best) = cheapest(results) else {
        return Vec::from_iter(ended.first().map(|_| Tone::Bad.of("There is no plan.")));
    };
    let optimum = best.report.cost.unwrap_or_default();
    let least = number(optimum);
    let worse = ended.iter().filter(|result| is_worse(result.report.cost, best.report.cost));
    let sentences = Vec::from_iter(worse.map(|result| {
        let outcome = match result.report.cost {
            Some(cost) => {
                format!(" found a dearer plan, {}", numbers_apart(cost, optimum).join(" against "))
            }
            None => format!(" missed a plan of cost {least}"),
        };
        let cause = result.blame.as_ref().map(|blame| format!(": {blame}")).unwrap_or_default();
        result.name() + Tone::Bad.of(outcome) + cause + "."
    }));
    if !sentences.is_empty() {
        return sentences;
    }
    let who = match ended.len() {
        1 => best.name(),
        2 if results.len() == 2 => "Both".into(),
        count if count == results.len() => "All".into(),
        _ => "All that finished".into(),
    };
    let claim = if best.report.optimal { ", which is optimal" } else { "" };
    vec![who + format!(" found a plan of cost {least}{claim}.")]
}

fn on_work(ended: &[&RunResult], have_all_ended: bool) -> Option<Phrase> {
    let mut ranked = ended.to_vec();
    ranked.stable_sort_by_key(|result| result.expanded());
    let (leader, others) = ranked.split_first().filter(|(_, others)| !others.is_empty())?;
    let nodes = plural(leader.expanded() as usize, "node");
    if others.iter().all(|other| other.expanded() == leader.expanded()) {
        let who = if have_all_ended { "Each" } else { "Each that finished" };
        return Some(format!("{who} expanded {nodes}.").into());
    }
    let gap = |pair: &[&RunResult]| {
        let (less, more) = (pair[0].expanded(), pair[1].expanded());
        let count = if std::ptr::eq(pair[0], *leader) { &nodes } else { &number(less as f64) };
        pair[0].name()
            + format!(" expanded {count}: {} ", margin(less, more))
            + pair[1].name()
            + "."
    };
    Some(Phrase::join(ranked.windows(2).map(gap), " "))
}

/// Explains the gaps between plain A* searches by how much of the cost each h sees at the start,
/// unless the work was not in that order.
fn on_foresight(ended: &[&RunResult]) -> Option<Phrase> {
    let cost = ended.first()?.report.cost.filter(|&cost| cost > 0.0)?;
    let is_alike = |it: &&RunResult| it.is_plain_astar && it.report.cost == Some(cost);
    let mut ranked = ended.to_vec();
    ranked.stable_sort_by_key(|result| result.expanded());
    let hs: Vec<f64> = ranked.iter().map(|it| it.report.initial_h).collect::<Option<_>>()?;
    let (most, least) = (ranked[ranked.len() - 1].expanded(), ranked[0].expanded());
    if !ended.iter().all(is_alike) || most == least || hs.iter().any(|&h| h < 0.0) {
        return None;
    }
    let share = |(result, h): (&&RunResult, &f64)| {
        result.name() + format!(" {}%", number((100.0 * h / cost).round()))
    };
    let shares = Phrase::join(ranked.iter().zip(&hs).map(share), ", ");
    let lesson = match hs.is_sorted_by(|a, b| a >= b) && hs[0] > hs[hs.len() - 1] {
        true => "The less h sees, the more states look cheap enough to try.",
        false => "That alone does not explain the gaps: h counts in every state.",
    };
    Some(Phrase::from("Share of that cost that h sees at the start: ") + shares + ". " + lesson)
}

fn on_memory(ended: &[&RunResult]) -> Option<Phrase> {
    let held = |result: &RunResult| result.report.counters.most_held;
    let least = ended.iter().min_by_key(|result| held(result))?;
    let most = ended.iter().max_by_key(|result| held(result))?;
    let is_news = held(least) < held(most) && ended.iter().any(|it| it.has_unusual_memory);
    is_news.then(|| {
        let (nodes, more) = (plural(held(least) as usize, "node"), number(held(most) as f64));
        least.name()
            + format!(" held at most {nodes} at once, against {more} for ")
            + most.name()
            + "."
    })
}

fn margin(fewer: u64, more: u64) -> String {
    let saved = (more - fewer) as f64;
    match 100.0 * saved / more as f64 {
        _ if fewer == more => "as many as".into(),
        ..1.0 => format!("{} fewer than", number(saved)),
        // Rounded down, so that some work is never called 100% less.
        percent => format!("{} fewer ({}%) than", number(saved), percent.floor()),
    }
}

#[cfg(test)]
mod tests;
