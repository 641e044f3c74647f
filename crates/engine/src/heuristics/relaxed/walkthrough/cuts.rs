//! LM-cut round by round: h-max, the supporters, the justification graph, the cut, and what is left
//! of the costs.

use super::drawing::Justification;
use super::{Rows, Steps, table};
use crate::heuristics::relaxed::explore::{Exploration, NONE};
use crate::heuristics::relaxed::names::list;
use crate::heuristics::relaxed::task::{GOAL, RelaxedTask};
use crate::heuristics::{Diagram, Step};
use crate::model::exact;
use crate::source::text::{number, plural};

/// What one round of LM-cut found, and the costs that it left.
pub struct CutRound {
    pub goal_zone: Vec<u32>,
    pub cut: Vec<u32>,
    pub cost: f64,
    pub after: Exploration,
}

/// `now` holds h-max before any cut. The estimate is never less than `hmax`.
pub fn lmcut(
    task: &RelaxedTask,
    mut now: Exploration,
    hmax: f64,
    rounds: impl Iterator<Item = CutRound>,
) -> Vec<Step> {
    let mut steps = Steps::new(task, &now);
    let (mut total, mut before, mut count) = (0.0, None, 0);
    for round in rounds.take(steps.most_rounds()) {
        count += 1;
        steps.round = format!("Round {count}");
        total = exact::add(total, round.cost);
        let graph = Graph::new(task, &now, &round);
        steps.hmax(&now, before.as_ref(), "so there is a cut to find");
        steps.supporters(&graph);
        steps.justification(&graph);
        steps.illustrate(graph.drawn(&steps, &[]));
        steps.cut(&graph, &round);
        steps.remaining(&now, &round, total);
        before = Some(std::mem::replace(&mut now, round.after));
    }
    steps.round = format!("Round {}", count + 1);
    let ending = match now.costs[GOAL as usize] {
        f64::INFINITY => "so this is a dead end".into(),
        0.0 if hmax > total + 1e-9 => format!(
            "so the cuts end at {}. Actions that share a cost left that below the first h-max, so h = {}",
            number(total),
            number(hmax)
        ),
        0.0 => format!("so no cut is left, and h = {}", number(total)),
        _ => format!("so the cuts go on. Only the first {} are shown", plural(count, "round")),
    };
    steps.hmax(&now, before.as_ref(), &ending);
    steps.steps
}

/// The justification graph of one round.
struct Graph<'a> {
    now: &'a Exploration,
    in_zone: Vec<bool>,
    /// For each unary operator; [`NONE`] if it is out of reach.
    supporters: Vec<u32>,
}

impl<'a> Graph<'a> {
    /// LM-cut settles a tie only when it must, and then for a precondition in the goal zone.
    fn new(task: &RelaxedTask, now: &'a Exploration, round: &CutRound) -> Self {
        let mut in_zone = vec![false; task.props.len()];
        round.goal_zone.iter().for_each(|&prop| in_zone[prop as usize] = true);
        let supporter = |unary: u32| {
            let recorded = now.unaries[unary as usize].supporter;
            let ties =
                |&prop: &u32| now.costs.get(recorded as usize) == Some(&now.costs[prop as usize]);
            let mut tied = task.preconditions[unary].iter().copied().filter(ties);
            tied.find(|&prop| in_zone[prop as usize]).unwrap_or(recorded)
        };
        let supporters = task.preconditions.ids().map(supporter).collect();
        Self { now, in_zone, supporters }
    }

    /// For each proposition, whether edges lead to it from the start without entering the goal zone.
    fn before_zone(&self, task: &RelaxedTask) -> Vec<bool> {
        let (mut is_reached, mut stack) =
            (vec![false; task.props.len()], self.now.initially_true.clone());
        while let Some(prop) = stack.pop() {
            if self.in_zone[prop as usize]
                || std::mem::replace(&mut is_reached[prop as usize], true)
            {
                continue;
            }
            let edges = task.precondition_of[prop].iter();
            let edges = edges.filter(|&&unary| self.supporters[unary as usize] == prop);
            stack.extend(edges.flat_map(|&unary| &task.effects[unary]));
        }
        is_reached
    }

    fn drawn(&self, steps: &Steps<'_>, cut: &[u32]) -> Option<Diagram> {
        let (supporters, in_zone) = (&self.supporters, &self.in_zone);
        let costs = &|unary: u32| self.now.unaries[unary as usize].cost;
        steps.justification_graph(&Justification { supporters, in_zone, costs, cut })
    }

    fn cost(&self, unary: u32) -> String {
        number(self.now.unaries[unary as usize].cost)
    }
}

impl Steps<'_> {
    fn hmax(&mut self, now: &Exploration, before: Option<&Exploration>, conclusion: &str) {
        let (names, cost) = (&self.names, |prop: u32| now.costs[prop as usize]);
        let has_fallen = |prop: u32| before.is_some_and(|it| it.costs[prop as usize] > cost(prop));
        let rows =
            table(["Fact", "h-max", "Cheapest achiever"], &names.props, has_fallen, |prop| {
                let achiever = match now.best_achievers[prop as usize] {
                    _ if cost(prop).is_infinite() => "out of reach".into(),
                    NONE => "true at the start".into(),
                    unary => self.action(unary),
                };
                [names.prop(prop), number(cost(prop)), achiever]
            });
        let instruction = "A fact costs the least, over its achievers, of the action's cost plus \
                           its most expensive precondition.";
        let finding = format!("The goal's h-max is {}, {conclusion}.", number(cost(GOAL)));
        self.push("h-max", instruction, rows, finding);
    }

    fn supporter(&self, graph: &Graph<'_>, unary: u32) -> String {
        match graph.supporters[unary as usize] {
            NONE => "out of reach".into(),
            supporter => self.names.prop(supporter),
        }
    }

    fn supporters(&mut self, graph: &Graph<'_>) {
        let names = &self.names;
        let has_choice = |unary| names.preconditions(unary).len() > 1;
        let priced = |prop: u32| {
            format!("{} ({})", names.prop(prop), number(graph.now.costs[prop as usize]))
        };
        let headings = ["Action", "Preconditions (h-max)", "Supporter"];
        let rows = table(headings, &names.unaries, has_choice, |unary| {
            let preconditions = list(names.preconditions(unary), ", ", priced);
            [self.action(unary), preconditions, self.supporter(graph, unary)]
        });
        let instruction = "An action's supporter is its precondition of highest h-max. A tie may \
                           be broken either way.";
        self.push("the supporters", instruction, rows, String::new());
    }

    fn justification(&mut self, graph: &Graph<'_>) {
        let (names, in_zone) = (&self.names, |prop: u32| graph.in_zone[prop as usize]);
        let edge = |unary| {
            let (from, cost) = (self.supporter(graph, unary), graph.cost(unary));
            format!("{} ({cost}) from {from}", self.action(unary))
        };
        let rows = table(["Fact", "Edges into it", "Zone"], &names.props, in_zone, |prop| {
            let mut achievers = names.achievers(prop);
            achievers.retain(|&unary| {
                graph.supporters[unary as usize] != NONE && self.repeats[unary as usize].is_finite()
            });
            let zone = if in_zone(prop) { "goal" } else { "" };
            [names.prop(prop), list(achievers, ", ", edge), zone.into()]
        });
        let instruction = "Draw an edge from each action's supporter to each fact that it adds. \
                           The goal zone is the facts from which edges of cost 0 lead to the goal.";
        let zone = names.props(names.props.iter().copied().filter(|&prop| in_zone(prop)));
        self.push("the justification graph", instruction, rows, format!("Goal zone: {zone}."));
    }

    fn cut_rows(&self, graph: &Graph<'_>, round: &CutRound, cut: &[u32]) -> Rows {
        let is_cheapest = |unary: u32| graph.now.unaries[unary as usize].cost == round.cost;
        table(["Action", "From", "Into the goal zone", "Cost"], cut, is_cheapest, |unary| {
            let inside = self.names.effects(unary).filter(|&prop| graph.in_zone[prop as usize]);
            [
                self.action(unary),
                self.supporter(graph, unary),
                self.names.props(inside),
                graph.cost(unary),
            ]
        })
    }

    fn cut(&mut self, graph: &Graph<'_>, round: &CutRound) {
        let mut cut = round.cut.clone();
        cut.retain(|&unary| self.repeats[unary as usize].is_finite());
        cut.sort_unstable();
        let (rows, diagram) = (self.cut_rows(graph, round, &cut).given(0), graph.drawn(self, &cut));
        let instruction = "The cut is the actions that add a fact of the goal zone and need none. \
                           It is a landmark, and counts the cost of its cheapest action.";
        let actions = list(cut.iter().copied(), " or ", |unary| self.action(unary));
        let mut finding = format!("Every plan uses {actions}. That counts {}.", number(round.cost));
        let before_zone = graph.before_zone(self.task);
        cut.retain(|&unary| !before_zone[graph.supporters[unary as usize] as usize]);
        if !cut.is_empty() {
            finding += &format!(
                " Some courses leave out {}, to which the only way is through the goal zone.",
                list(cut, " and ", |unary| self.action(unary))
            );
        }
        self.push("the cut", instruction, rows, finding);
        self.illustrate(diagram);
    }

    fn remaining(&mut self, before: &Exploration, round: &CutRound, total: f64) {
        let costs = |unary: u32| [before, &round.after].map(|it| it.unaries[unary as usize].cost);
        let mut actions = self.names.unaries.clone();
        actions.retain(|&unary| self.names.is_action(unary));
        let has_fallen = |unary| costs(unary)[1] < costs(unary)[0];
        let rows = table(["Action", "Before", "After"], &actions, has_fallen, |unary| {
            let [before, after] = costs(unary).map(number);
            [self.action(unary), before, after]
        });
        let mut instruction =
            "Take the cut's cost off each of its actions, and add it to h.".to_owned();
        if !self.task.is_strips() {
            instruction += " The rows of one action share its cost.";
        }
        self.push(
            "the remaining costs",
            &instruction,
            rows,
            format!("So far h is {}.", number(total)),
        );
    }
}
