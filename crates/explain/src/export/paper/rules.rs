//! The conventions of a search in words, so that a worksheet has exactly one right answer.

use super::states::StateNames;
use crate::heuristics::{BuiltIn, Guarantee};
use crate::planner::{HeuristicSpec, Run};
use crate::search::{Duplicates, GoalTest, Merit, NodeId, Order, SearchRules, Strategy, Ties};
use crate::source::text::{number, plural};
use crate::timeline::Timeline;

/// Whether h orders or bounds the search.
pub fn looks_at_h(strategy: Strategy) -> bool {
    strategy.is_informed() || matches!(strategy, Strategy::IdaStar | Strategy::EnforcedHillClimbing)
}

fn is_formula(spec: &HeuristicSpec) -> bool {
    matches!(spec, HeuristicSpec::Formula(..))
}

pub struct Conventions {
    pub rules: SearchRules,
    /// The heuristic, if the student needs it.
    pub heuristic: Option<HeuristicSpec>,
    pub names: StateNames,
    is_backward: bool,
    /// Whether h counts towards `below`.
    counts_h: bool,
    /// Under branch and bound, whether h is admissible.
    bounds_rewards: Option<bool>,
}

impl Conventions {
    pub fn of(run: &Run) -> Self {
        let (rules, is_backward) = (run.search.rules(), run.backward.is_some());
        // Even an uninformed search drops the dead ends that a built-in heuristic finds.
        let heuristic = Some(run.config.spec.clone()).filter(|spec| match spec {
            HeuristicSpec::BuiltIn(BuiltIn::Zero) => false,
            _ => !is_formula(spec) || looks_at_h(rules.strategy),
        });
        let names = StateNames::of(run);
        let counts_h = heuristic.is_some() && run.search.counts_h_towards_cost();
        let is_admissible = run.search.heuristic().guarantee() != Guarantee::None;
        let bounds_rewards = run.maximising.as_ref().map(|_| is_admissible);
        Self { rules, heuristic, names, is_backward, counts_h, bounds_rewards }
    }

    /// What orders the open list and what a bound is tested on, as the node had them when pushed.
    pub fn score(&self, timeline: &Timeline, node: NodeId) -> String {
        let SearchRules { strategy, beam, depth, .. } = self.rules;
        let (g, h) = (timeline.g(node), timeline.history().h(node));
        let [f, g, h] = [strategy.f(g, h), g, h].map(number);
        let cost = match strategy {
            Strategy::Rbfs if timeline.f(node) > strategy.f(timeline.g(node), timeline.h(node)) => {
                Some(format!("f {}", number(timeline.f(node))))
            }
            Strategy::AStar { .. } | Strategy::IdaStar | Strategy::Bidirectional
                if self.heuristic.is_none() =>
            {
                Some(format!("g {g}"))
            }
            Strategy::AStar { weight: 1.0 }
            | Strategy::IdaStar
            | Strategy::Rbfs
            | Strategy::Lrta => Some(format!("{g} + {h} = {f}")),
            Strategy::AStar { weight } => Some(format!("{g} + {} × {h} = {f}", number(weight))),
            _ => looks_at_h(strategy).then(|| format!("h {h}")),
        };
        let shows_depth = !strategy.is_informed() || beam.is_some() || depth.is_some();
        let depth = shows_depth.then(|| format!("depth {}", timeline.depth(node)));
        Vec::from_iter(depth.into_iter().chain(cost)).join(", ")
    }

    pub fn sentences(&self, is_graph: bool) -> Vec<String> {
        let mut name = self.rules.to_string();
        if self.heuristic.is_none() && self.rules.strategy == Strategy::ASTAR {
            name = name.replace("A*", "uniform-cost");
        }
        let mut all =
            vec![format!("Search: {name}{}.", if self.is_backward { ", backward" } else { "" })];
        let mut add = |is_due: bool, sentence: &str| all.extend(is_due.then(|| sentence.into()));
        add(
            self.is_backward,
            "It begins at the goal. A node is a subgoal, the conditions still to achieve, and counts \
             as a goal if the start meets it. Its successors come of regressing it through each \
             action that achieves part of it.",
        );
        add(
            self.is_backward && !is_graph,
            "A subgoal whose conditions cannot hold together is left out.",
        );
        add(true, &format!("Pop {}; ties go to {}.", self.merit(), self.ties()));
        add(true, &format!("Try successors in {}.", self.order(is_graph)));
        add(true, self.duplicates());
        add(
            self.heuristic.as_ref().is_some_and(|spec| !is_formula(spec)),
            "A node whose h is ∞ is a dead end.",
        );
        all.extend(self.peculiarities());
        all.push(match self.rules.goal_test {
            _ if self.bounds_rewards == Some(true) => {
                "h is lowered by the most that can still be earned. Go on past a goal, until a \
                 popped f is no lower than the cheapest goal's g."
                    .into()
            }
            _ if self.bounds_rewards.is_some() => {
                "Go on past a goal, until the open list is empty. A loop that earns for ever makes \
                 g -∞; stop if such a path reaches a goal."
                    .into()
            }
            _ if self.rules.strategy == Strategy::Bidirectional => {
                "Stop at a pop, without expanding it, if the lowest g of the two sides add up to the best meeting or more, or one side is empty. Count the popped node, and no entry that is struck out.".into()
            }
            _ if self.rules.strategy == Strategy::Lrta => {
                "Leave out a successor whose h is ∞. A trial ends when a goal is popped, or at a dead end, whose h becomes ∞. If every state in reach has been walked through, there is no path that way: the key says when it notices. Stop after a trial that raised no h; otherwise push the start again.".into()
            }
            GoalTest::Pop => "Stop when a goal is popped; it is not expanded.".into(),
            GoalTest::Push => "Stop as soon as a goal is pushed.".into(),
        });
        all.extend(self.names.convention());
        all
    }

    fn merit(&self) -> String {
        match (self.rules.strategy.merit(), self.rules.strategy) {
            (_, Strategy::Rbfs) => "the node of lowest f".into(),
            (_, Strategy::Lrta) => "the node of lowest f = g + h".into(),
            (Merit::LowestF, _) if self.heuristic.is_none() => "the node of lowest g".into(),
            (Merit::LowestF, Strategy::AStar { weight }) if weight != 1.0 => {
                format!("the node of lowest f = g + {} × h", number(weight))
            }
            (Merit::LowestF, _) => "the node of lowest f = g + h".into(),
            (Merit::LowestH, _) => "the node of lowest h".into(),
            (Merit::Shallowest, _) => "the shallowest node".into(),
            (Merit::Deepest, _) => "the deepest node".into(),
        }
    }

    fn ties(&self) -> &'static str {
        let h_counts = (self.heuristic.is_some() || self.rules.strategy == Strategy::Lrta)
            && self.rules.strategy.merit() == Merit::LowestF;
        match self.rules.ties {
            _ if self.rules.strategy == Strategy::Rbfs => {
                "the deeper, and then to the successor that was tried first"
            }
            Ties::H if h_counts => "the lower h, and then to the one pushed first",
            Ties::H | Ties::Fifo => "the one pushed first",
            Ties::Lifo => "the one pushed last",
            Ties::Name if self.goes_by_action() => {
                "the action that comes first in the alphabet, and then to the one pushed first"
            }
            Ties::Name => {
                "the name that comes first in the alphabet, and then to the one pushed first"
            }
        }
    }

    /// Whether a node goes by its number, for want of a name.
    pub fn is_numbered(&self) -> bool {
        matches!(self.names, StateNames::Numbered)
    }

    fn goes_by_action(&self) -> bool {
        !matches!(self.names, StateNames::Own)
    }

    fn order(&self, is_graph: bool) -> String {
        let written = if is_graph {
            "the edges as listed"
        } else {
            "the actions, and then of their arguments, as listed"
        };
        match self.rules.order {
            Order::Written => format!("the order of {written}"),
            Order::Reverse => format!("the reverse order of {written}"),
            Order::Name if self.goes_by_action() && !is_graph => {
                "the alphabetical order of their actions".into()
            }
            Order::Name => "alphabetical order".into(),
        }
    }

    fn duplicates(&self) -> &'static str {
        let rules = self.rules;
        match (rules.duplicates, rules.takes_cheaper_path(false), rules.takes_cheaper_path(true)) {
            (Duplicates::Keep, ..) => "Push every one: there is no closed list.",
            (Duplicates::Path, ..) => {
                "Push each that is not already on its own path: there is no closed list."
            }
            (Duplicates::Pop, _, true) => {
                "Push every one. Skip a popped node whose state is closed, unless its path is cheaper."
            }
            (Duplicates::Pop, ..) => "Push every one. Skip a popped node whose state is closed.",
            (Duplicates::Push, false, _) => {
                "Push only those whose state has not been pushed before."
            }
            (Duplicates::Push, true, true) => {
                "Push each whose state is new or reached more cheaply than before; a closed state is \
                 then reopened. Strike out an entry that is outdone, and skip it when it is popped."
            }
            (Duplicates::Push, true, false) => {
                "Push each whose state is new, or open and reached more cheaply; a closed state is \
                 never reopened. Strike out an entry that is outdone, and skip it when it is popped."
            }
        }
    }

    /// What this search adds to best-first search.
    fn peculiarities(&self) -> impl Iterator<Item = String> {
        let SearchRules { strategy, depth, beam, lazy, preferred, .. } = self.rules;
        let novelty = |size: &str| {
            format!(
                "Push a successor only if it is novel: the first to make true some set of at most {size}."
            )
        };
        let own = match strategy {
            Strategy::IterativeDeepening => Some(
                "The bound is 0 at first. A popped node at that depth is cut off, unless it is a goal. \
                 When the open list runs out, raise the bound by 1 and push the start again."
                    .into(),
            ),
            Strategy::IdaStar => Some(
                "The bound is the start's f at first. A popped node whose f = g + h is over the bound \
                 is cut off, even if it is a goal. When the open list runs out, raise the bound to the \
                 lowest f that was cut off, and push the start again."
                    .into(),
            ),
            Strategy::HillClimbing => Some(
                "On popping a node, drop the rest of the open list. Give up if it is no goal and its h \
                 is not below its parent's."
                    .into(),
            ),
            Strategy::EnforcedHillClimbing => Some(
                "The bound is the start's h at first. When a popped node's h is below the bound, that h \
                 becomes the bound, and all other nodes are forgotten before it is expanded."
                    .into(),
            ),
            Strategy::Bidirectional => Some(
                "Push the start, and then each goal, marked ‹. A marked node's successors are the states with a step into it, among those that the start can reach. The two sides have lists of their own states. A state that both have is a meeting, which costs the sum of its two g.".into(),
            ),
            Strategy::Rbfs => Some(
                "A successor's f is g + h, or its parent's f if that is more. When a popped node is shallower than some open ones, drop those, and push their ancestor at its depth again, with the lowest f among them.".into(),
            ),
            Strategy::Lrta => Some(
                "On popping a node, drop the rest of the open list. After pushing its successors, raise its h to the least cost + h among them, and use that h from then on.".into(),
            ),
            Strategy::Width(Some(width)) => Some(novelty(&plural(width as usize, "fact"))),
            Strategy::Width(None) => Some(
                novelty("as many facts as the bound")
                    + " The bound is 1 at first. If the open list runs out after a successor was not \
                       novel, forget all, raise the bound by 1 and push the start again.",
            ),
            _ => None,
        };
        let beam = beam.map(|width| {
            format!(
                "Finish one depth before the next. On popping the first node of a depth, keep only the \
                 best {width} of that depth, it included, and forget the rest.{}",
                if self.rules.is_tree_search() { "" } else { " A state that was kept at an earlier depth is not taken up again." }
            )
        });
        let depth = depth.map(|depth| {
            format!("A popped node at depth {depth} is cut off, unless it is a goal.")
        });
        let lazy = lazy.then(|| {
            "A node is pushed with its parent's h, and gets its own when it is popped.".into()
        });
        let preferred = preferred.then(|| {
            "A successor by an action of its parent's relaxed plan is preferred, and also waits in a \
             second queue. Pop from whichever queue has had fewer turns, the full one on a tie."
                .into()
        });
        let alternate = self.rules.alternate.then(|| {
            "Queues in other orders take turns too, and progress earns the preferred queues extra \
             turns, so the key names the queue of each such pop."
                .into()
        });
        let below = self.rules.below.map(|cost| {
            format!(
                "A popped node is cut off, even if it is a goal, once its {} reaches {}.",
                if self.counts_h { "g + h" } else { "g" },
                number(cost)
            )
        });
        [own, beam, depth, below, lazy, preferred, alternate].into_iter().flatten()
    }
}
