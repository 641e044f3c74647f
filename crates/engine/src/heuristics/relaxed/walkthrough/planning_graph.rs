//! The relaxed planning graph with costs (Bryce and Kambhampati, 2007): layers of facts and actions
//! until the goal is as cheap as it gets, and then, for h-FF, the extraction of a relaxed plan.

use indexmap::IndexMap;

use super::drawing::Layer;
use super::{Rows, Steps, table};
use crate::heuristics::Step;
use crate::heuristics::relaxed::Variant;
use crate::heuristics::relaxed::explore::{Combine, Exploration, NONE};
use crate::heuristics::relaxed::names::list;
use crate::heuristics::relaxed::task::{GOAL, NO_OPERATOR, RelaxedTask};
use crate::limits;
use crate::model::exact;
use crate::source::text::{number, plural};

pub fn planning_graph(task: &RelaxedTask, state: &[u64], variant: Variant) -> Vec<Step> {
    let combine = if variant == Variant::Max { Combine::Max } else { Combine::Sum };
    let mut start = Exploration::new(task);
    start.reset(task, state);
    if variant == Variant::Max {
        start.share_best_rates(task);
    }
    let mut finished = start.clone();
    let goal_cost = finished.run(task, combine, false);
    let subgoals = goal_cost.is_finite().then(|| subgoals(task, &finished.best_achievers));
    let last = subgoals.as_ref().map(|layers| layers[&GOAL]);

    let (mut steps, graph) = (Steps::new(task, &start), Graph { task, start: &start, combine });
    let (mut facts, mut before) = (graph.first_layer(), vec![f64::INFINITY; task.props.len()]);
    let (mut layer, mut layers) = (0, Vec::new());
    loop {
        steps.round = format!("Layer {layer}");
        let next = graph.next_layer(&facts);
        let cut_short =
            format!(". Later layers are not shown; in the end it costs {}", number(goal_cost));
        let ending = match last {
            Some(last) if last == layer => ", and no later layer makes it cheaper",
            None if next == facts => ". The next layer would be the same, so this is a dead end",
            _ if layer == steps.most_rounds() => &cut_short,
            _ => "",
        };
        steps.fact_layer(&facts, &before, ending);
        steps.illustrate(steps.layered_graph(&layers));
        if !ending.is_empty() || limits::spend(facts.len()).is_err() {
            break;
        }
        steps.action_layer(&graph, &facts, &before);
        let mut actions = steps.names.unaries.clone();
        actions.retain(|&unary| {
            let is_gain = |prop: u32| next[prop as usize] < facts[prop as usize];
            let gives =
                |prop: u32| is_gain(prop) && next[prop as usize] == graph.cost(unary, &facts);
            steps.names.is_action(unary) && steps.names.effects(unary).any(gives)
        });
        let actions = actions.into_iter().map(|unary| (unary, graph.cost(unary, &facts))).collect();
        layers.push(Layer { actions, before: facts.clone(), after: next.clone() });
        steps.illustrate(steps.layered_graph(&layers));
        (before, facts, layer) = (facts, next, layer + 1);
    }
    if let Some(subgoals) = subgoals.filter(|_| variant == Variant::Plan) {
        steps.extraction(&subgoals, &finished.best_achievers);
    }
    steps.steps
}

/// What the cheapest achievers need, from the goal back, each with the layer at which they give it.
fn subgoals(task: &RelaxedTask, best_achievers: &[u32]) -> IndexMap<u32, usize> {
    let (mut layers, mut stack) = (IndexMap::new(), vec![GOAL]);
    while let Some(&prop) = stack.last() {
        let unary = best_achievers[prop as usize];
        let needed = if unary == NONE { &[] } else { &task.preconditions[unary] };
        let waiting = stack.len();
        stack.extend(needed.iter().filter(|&prop| !layers.contains_key(prop)));
        if stack.len() == waiting {
            let is_action = unary != NONE && task.operator_of[unary as usize] != NO_OPERATOR;
            let below = needed.iter().map(|prop| layers[prop]).max().unwrap_or(0);
            layers.insert(prop, below + usize::from(is_action));
            stack.pop();
        }
    }
    layers
}

/// A layer of facts is the cost of each, which is infinite for one that is not in it.
struct Graph<'a> {
    task: &'a RelaxedTask,
    start: &'a Exploration,
    combine: Combine,
}

impl Graph<'_> {
    fn first_layer(&self) -> Vec<f64> {
        let mut facts = vec![f64::INFINITY; self.task.props.len()];
        self.start.initially_true.iter().for_each(|&prop| facts[prop as usize] = 0.0);
        self.settled(facts)
    }

    fn next_layer(&self, facts: &[f64]) -> Vec<f64> {
        self.settled(self.apply(self.task.preconditions.ids(), facts))
    }

    /// Disjunctions, axioms and the goal take no layer of their own.
    fn settled(&self, mut facts: Vec<f64>) -> Vec<f64> {
        loop {
            let next = self.apply(self.task.unaries_of[NO_OPERATOR as usize].clone(), &facts);
            if next == std::mem::replace(&mut facts, next.clone()) {
                return facts;
            }
        }
    }

    fn apply(&self, unaries: std::ops::Range<u32>, facts: &[f64]) -> Vec<f64> {
        let mut next = facts.to_vec();
        for unary in unaries {
            let cost = self.cost(unary, facts);
            for &prop in &self.task.effects[unary] {
                next[prop as usize] = cost.min(next[prop as usize]);
            }
        }
        next
    }

    fn cost(&self, unary: u32, facts: &[f64]) -> f64 {
        let costs = self.task.preconditions[unary].iter().map(|&prop| facts[prop as usize]);
        let own = self.start.unaries[unary as usize].cost;
        match self.combine {
            _ if own.is_infinite() || costs.clone().any(f64::is_infinite) => f64::INFINITY,
            Combine::Sum => costs.fold(own, exact::add),
            Combine::Max => exact::add(own, costs.fold(0.0, f64::max)),
        }
    }
}

fn change(now: f64, before: f64) -> String {
    match before {
        _ if now >= before => String::new(),
        f64::INFINITY => "new".into(),
        _ => format!("was {}", number(before)),
    }
}

impl Steps<'_> {
    fn fact_layer(&mut self, facts: &[f64], before: &[f64], ending: &str) {
        let has_changed = |prop: u32| facts[prop as usize] < before[prop as usize];
        let rows = table(["Fact", "Cost", "Change"], &self.names.props, has_changed, |prop| {
            let (now, before) = (facts[prop as usize], before[prop as usize]);
            [self.names.prop(prop), number(now), change(now, before)]
        });
        let instruction = match self.steps.len() {
            1 => "The first layer is what holds at the start, at cost 0. Any other fact costs ∞.",
            _ => {
                "Keep every fact, and add those that the last layer's actions give, each at its \
                  lowest cost so far."
            }
        };
        let finding = match facts[GOAL as usize] {
            f64::INFINITY => format!("The goal is not in this layer{ending}."),
            cost if ending.is_empty() => {
                format!("The goal costs {} here, but a later layer may do better.", number(cost))
            }
            cost => format!("The goal costs {} here{ending}.", number(cost)),
        };
        self.push("the facts", instruction, rows, finding);
    }

    fn action_layer(&mut self, graph: &Graph<'_>, facts: &[f64], before: &[f64]) {
        let (names, mut actions) = (&self.names, self.names.unaries.clone());
        actions.retain(|&unary| names.is_action(unary));
        let has_changed = |unary| graph.cost(unary, facts) < graph.cost(unary, before);
        let rows = table(["Action", "Cost", "Working", "Gives"], &actions, has_changed, |unary| {
            let (cost, mut needed) = (graph.cost(unary, facts), names.preconditions(unary));
            if cost.is_infinite() {
                needed.retain(|&prop| facts[prop as usize].is_infinite());
                let lack = format!("lacks {}", names.props(needed));
                return [self.action(unary), number(cost), lack, String::new()];
            }
            let (own, term) =
                (graph.start.unaries[unary as usize].cost, |it: u32| number(facts[it as usize]));
            let working = match graph.combine {
                _ if needed.is_empty() => number(own),
                Combine::Max if needed.len() > 1 => {
                    format!("{} + max({})", number(own), list(needed, ", ", term))
                }
                _ => format!("{} + {}", number(own), list(needed, " + ", term)),
            };
            [self.action(unary), number(cost), working, names.props(names.effects(unary))]
        });
        let instruction = format!(
            "An action is in the layer once all its preconditions are. It gives its facts at its \
             own cost plus {}.",
            match graph.combine {
                Combine::Sum => "those of its preconditions",
                Combine::Max => "that of its most expensive precondition",
            }
        );
        self.push("the actions", &instruction, rows, String::new());
    }

    fn extraction(&mut self, subgoals: &IndexMap<u32, usize>, best_achievers: &[u32]) {
        self.round = "Extraction".into();
        let mut plan = Plan::default();
        let last = subgoals[&GOAL];
        let mut by_layer = vec![Vec::new(); last + 1];
        for (&prop, &layer) in subgoals.iter().rev() {
            if self.names.resolve(prop) == Some(prop) && layer > 0 {
                by_layer[layer].push(prop);
            }
        }
        for (layer, props) in by_layer.iter().enumerate().skip(1).rev() {
            for unary in props.iter().map(|&prop| best_achievers[prop as usize]) {
                plan.add(self.task.operator_of[unary as usize], self.repeats[unary as usize]);
            }
            if last - layer >= self.most_rounds() {
                continue;
            }
            let headings = ["Subgoal", "Cheapest achiever", "New subgoals"];
            let rows = table(
                headings,
                props,
                |_| false,
                |prop| {
                    let unary = best_achievers[prop as usize];
                    let mut needed = self.names.preconditions(unary);
                    needed.retain(|&prop| !self.names.holds(prop));
                    [self.names.prop(prop), self.action(unary), self.names.props(needed)]
                },
            );
            let instruction = "Choose the cheapest achiever of each subgoal that reached its \
                               lowest cost in this layer. Its preconditions become subgoals, \
                               unless they hold at the start.";
            let chosen =
                list(&plan.0, ", ", |(&owner, &times)| self.task.show_repeated(owner, times));
            self.push(
                &format!("layer {layer}"),
                instruction,
                rows.given(0),
                format!("Chosen so far: {chosen}."),
            );
        }
        let (rows, cost) = plan.priced(self.task);
        let instruction = "Add up the costs of the chosen actions. One that was chosen for several \
                           subgoals counts once.";
        let finding = format!(
            "The relaxed plan has {}, and h = {}.",
            plural(plan.0.len(), "action"),
            number(cost)
        );
        self.push("the relaxed plan", instruction, rows.given(0), finding);
    }
}

/// The operators chosen, the last to be applied first, and how often each is.
#[derive(Default)]
struct Plan(IndexMap<u32, f64>);

impl Plan {
    fn add(&mut self, owner: u32, repeats: f64) {
        if owner != NO_OPERATOR {
            let times = self.0.entry(owner).or_default();
            *times = times.max((repeats - 1e-6).ceil());
        }
    }

    fn priced(&self, task: &RelaxedTask) -> (Rows, f64) {
        let cost = |owner: u32| exact::multiply(self.0[&owner], task.costs[owner as usize]);
        let owners: Vec<_> = self.0.keys().rev().copied().collect();
        let row = |owner| [task.show_repeated(owner, self.0[&owner]), number(cost(owner))];
        let total = owners.iter().map(|&owner| cost(owner)).fold(0.0, exact::add);
        (table(["Action", "Cost"], &owners, |_| false, row), total)
    }
}
