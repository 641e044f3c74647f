//! Judges an order of expansion, and says where and why it goes wrong.

use rustc_hash::FxHashSet;

use super::mistakes;
use super::replay::{Method, Order, Problem, Replay, expansion};
use super::{Grade, Status};
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::limits::Halt;
use crate::search::{self, Merit, NodeId, Search, SearchRules, SearchStatus, Ties};
use crate::source::text::{number, plural};

/// Of the open list.
const MOST_ROWS: usize = 10;
/// More than anyone would do by hand.
const MOST_ITERATIONS: usize = 1000;

/// The search that was set.
#[derive(Clone, Copy)]
pub struct Marker {
    pub(super) method: Method,
}

impl Marker {
    /// Ties are the student's to break, unless a rule for them `is_named`, or is not the default.
    pub fn new(rules: SearchRules, is_named: bool) -> Self {
        let is_given = rules.ties != Ties::H || rules.order != search::Order::Written;
        let is_strict = is_named || is_given || rules.has_several_queues();
        Self { method: Method { rules, is_strict, uses_h: true } }
    }

    pub(super) fn using_h(self, uses_h: bool) -> Self {
        Self { method: Method { uses_h, ..self.method } }
    }

    /// Its name in a course.
    pub(super) fn search(self) -> String {
        match self.method.rules.to_string() {
            name if name == "A*" && !self.method.uses_h => "uniform-cost search".into(),
            name if name.ends_with("-first") => name + " search",
            name => name,
        }
    }

    pub(super) fn grade_order(
        self,
        problem: &dyn Problem,
        names: &[String],
    ) -> Result<Grade, Halt> {
        let order = Order::new(problem, names);
        let replay = order.follow(self.method)?;
        if replay.is_whole {
            let ties =
                if self.method.is_strict { "its rule for ties" } else { "some rule for ties" };
            let reason = format!("This is the order of {}, under {ties}.", self.search());
            let visited = replay
                .lists_cut_offs
                .then(|| "It also lists the nodes that a bound cuts off.".into());
            let feedback = Vec::from_iter(waste(names, &replay).into_iter().chain(visited));
            return Ok(Grade { feedback, ..Grade::new(Status::Correct, reason) });
        }
        let mut grade = self.explain(problem, &order, names, &replay)?;
        for mistake in mistakes::known(self.method) {
            if reproduced(&order, mistake.method)?.is_some() {
                grade.mistakes.push(mistake.name);
                grade.feedback.push(mistake.sentence("the whole answer is"));
            }
        }
        if self.is_path(problem, names)? {
            grade.mistakes.push("path-only");
            grade.feedback.push(
                Tone::Notice.of("path-only")
                    + ": this is the path that is found, and not the order of expansion.",
            );
        }
        Ok(grade)
    }

    fn is_path(self, problem: &dyn Problem, names: &[String]) -> Result<bool, Halt> {
        let Some((_, search)) = expansion(problem, self.method.rules, MOST_ITERATIONS)? else {
            return Ok(false);
        };
        let SearchStatus::Solved(goal) = search.status() else { return Ok(false) };
        let path =
            search.nodes().ancestry(goal).map(|node| problem.key(&problem.name(&search, node)));
        Ok(path.eq(names.iter().rev().map(|name| problem.key(name))))
    }

    /// For a replay that is not whole.
    pub(super) fn explain(
        self,
        problem: &dyn Problem,
        order: &Order,
        names: &[String],
        replay: &Replay,
    ) -> Result<Grade, Halt> {
        let (place, given) = (replay.matched + 1, names.get(replay.matched));
        let mut before = order.rewind(self.method, replay)?;
        let mut open = open_list(&before);
        let name = |node| problem.name(&before, node);
        let mut choices = Vec::from_iter(replay.instead.map(name));
        if !self.method.is_strict && replay.instead.is_some() {
            choices.extend(before.tied().into_iter().filter(|it| open.contains(it)).map(name));
            choices.sort_unstable();
            choices.dedup();
        }
        let more = if choices.len() > 4 { " or another that ties" } else { "" };
        let next = choices[..choices.len().min(4)].join(" or ") + more;
        let reason = match (given, replay.instead, replay.search.status()) {
            (Some(given), Some(_), _) => {
                format!("Expansion {place} should be {next}, not {given}.")
            }
            (None, ..) => format!("It stops too soon: expansion {place} should be {next}."),
            (Some(given), _, SearchStatus::Solved(goal)) => {
                let goal = problem.name(&replay.search, goal);
                format!(
                    "Expansion {place}, {given}, is one too many: the search ends with the goal {goal}."
                )
            }
            (Some(given), ..) => {
                format!("Expansion {place}, {given}, is one too many: nothing is left to expand.")
            }
        };

        let is_given =
            |node: &NodeId| given.is_some_and(|it| problem.key(it) == problem.key(&name(*node)));
        let row = open.iter().position(is_given);
        let mut feedback = Vec::new();
        if replay.search.status() != SearchStatus::Exhausted || replay.instead.is_some() {
            let absent =
                given.filter(|_| row.is_none()).map(|it| format!(", which does not hold {it}"));
            feedback.push(format!("The open list then{}:", absent.unwrap_or_default()).into());
            let (total, chosen) = (open.len(), row.map(|row| open[row]));
            open.truncate(MOST_ROWS);
            open.extend(chosen.filter(|_| row >= Some(MOST_ROWS)));
            feedback.extend(table(problem, &mut before, &open, chosen).lines());
            feedback.extend(
                (total > open.len())
                    .then(|| Tone::Faint.of(format!("  and {} more", total - open.len()))),
            );
        }
        if self.method.is_strict
            && row.is_some_and(|row| open.get(row).is_some_and(|it| before.tied().contains(it)))
        {
            feedback.push("The two are tied, and a rule for ties was given.".into());
        }
        Ok(Grade { first_wrong: Some(place), feedback, ..Grade::new(Status::Wrong, reason) })
    }
}

/// The replay, if a search by this method gives the whole order.
pub(super) fn reproduced(order: &Order, method: Method) -> Result<Option<Replay>, Halt> {
    match order.follow(method) {
        Ok(replay) => Ok(replay.is_whole.then_some(replay)),
        Err(Halt::Stopped(crate::limits::Limit::Effort)) => Ok(None),
        Err(halt) => Err(halt),
    }
}

pub(super) fn waste(names: &[String], replay: &Replay) -> Option<Phrase> {
    let &first = replay.wasted.first()?;
    Some(
        Tone::Notice.of("Wasteful, but not wrong")
            + format!(
                ": {} repeated with no cheaper path, first {} at expansion {}. Skip a stale entry when it is popped.",
                plural(replay.wasted.len(), "expansion"),
                names[first],
                first + 1
            ),
    )
}

/// Without the entries that would be skipped.
fn open_list(search: &Search) -> Vec<NodeId> {
    let (mut seen, is_tree) = (FxHashSet::default(), search.rules().is_tree_search());
    let live = search.waiting().map(|(_, node)| node).filter(|&node| !search.is_outdone(node));
    live.filter(|&node| is_tree || seen.insert(search.nodes().state(node))).collect()
}

fn table(
    problem: &dyn Problem,
    search: &mut Search,
    open: &[NodeId],
    chosen: Option<NodeId>,
) -> Table {
    let strategy = search.rules().strategy;
    let by_depth = matches!(strategy.merit(), Merit::Shallowest | Merit::Deepest);
    let mut headings = vec![Heading::left(""), Heading::left("State")];
    headings.extend(["Depth", "g", "h", "f"].map(Heading::number));
    headings.push(Heading::left(""));
    let keys = Vec::from_iter(search.waiting());
    let row = |&node: &NodeId| {
        let (g, h) = (search.nodes().g(node), search.h(node));
        let key =
            keys.iter().find(|it| it.1 == node).filter(|_| strategy.merit() == Merit::LowestF);
        let f = key.map_or(strategy.f(g, h), |it| it.0.priority.0);
        let depth = search.nodes().path(node).len() as f64;
        let mut cells = vec![Phrase::default(), problem.name(search, node).into()];
        let scores = [(Tone::Plain, depth), (Tone::G, g), (Tone::H, h), (Tone::F, f)];
        cells.extend(scores.map(|(tone, score)| tone.of(number(score))));
        cells.push(Tone::Bad.of(if chosen == Some(node) { "← taken" } else { "" }));
        cells
    };
    let mut table = Table { headings, rows: open.iter().map(row).collect() };
    let shows_f = crate::export::paper::looks_at_h(strategy) && strategy.merit() != Merit::LowestH;
    table.retain_columns(&|column, _| (column != 2 || by_depth) && (column != 5 || shows_f));
    table
}
