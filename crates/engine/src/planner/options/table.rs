//! Every search option. The parser, the flags, their help and the `o` menu all read this table.

use std::ops::RangeInclusive;

use super::SearchOptions;
use crate::search::{Duplicates, GoalTest, Order, Strategy, Ties};
use crate::source::Diagnostic;

pub struct SearchOption {
    /// As it is typed after a colon.
    pub name: &'static str,
    /// Its row in the `o` menu, or empty for none.
    pub title: &'static str,
    pub about: &'static str,
    pub form: Form,
}

type Apply = fn(&mut SearchOptions);

pub enum Form {
    Word(Apply),
    /// A word that turns something off, with what that does while it is on.
    Negation(Apply, &'static str),
    /// `name=value`. Each value comes with what it does, and the first is the default.
    Choice(&'static [(&'static str, &'static str, Apply)]),
    Number(Number),
}

/// `name=N`
pub struct Number {
    pub(super) read: fn(&mut SearchOptions, &str) -> Result<(), Diagnostic>,
    /// `None` unless it is in force.
    pub value: fn(&SearchOptions) -> Option<f64>,
    /// What the menu asks for, the answer that it offers, and a hint.
    pub prompt: [&'static str; 3],
}

const fn word(
    name: &'static str,
    title: &'static str,
    about: &'static str,
    apply: Apply,
) -> SearchOption {
    SearchOption { name, title, about, form: Form::Word(apply) }
}

pub const SEARCHES: &[SearchOption] = &[
    word("astar", "A*", "the lowest g + h first", |it| it.rules.strategy = Strategy::ASTAR),
    SearchOption {
        name: "weight",
        title: "weighted A*",
        about: "the lowest g + w × h first",
        form: Form::Number(Number {
            read: |it, text| {
                weight(text).map(|w| it.rules.strategy = Strategy::AStar { weight: w })
            },
            value: |it| match it.rules.strategy {
                Strategy::AStar { weight } if weight != 1.0 => Some(weight),
                _ => None,
            },
            prompt: [
                "The weight of h",
                "2",
                "Above 1 the search is greedier, and its plan may cost more.",
            ],
        }),
    },
    word("greedy", "greedy", "the lowest h first", |it| it.rules.strategy = Strategy::Greedy),
    word("bfs", "breadth-first", "the shallowest first", |it| {
        it.rules.strategy = Strategy::BreadthFirst;
    }),
    word("dfs", "depth-first", "the deepest first", |it| it.rules.strategy = Strategy::DepthFirst),
    word("iddfs", "iterative deepening", "depth-first, with a rising bound on the depth", |it| {
        it.rules.strategy = Strategy::IterativeDeepening;
    }),
    word("idastar", "IDA*", "depth-first, with a rising bound on f", |it| {
        it.rules.strategy = Strategy::IdaStar;
    }),
    SearchOption {
        name: "beam",
        title: "beam search",
        about: "only the best few nodes of each depth",
        form: Form::Number(Number {
            read: |it, text| {
                whole(text, "beam width", 1..=BILLION).map(|n| it.rules.beam = Some(n))
            },
            value: |it| it.rules.beam.map(f64::from),
            prompt: ["The width of the beam", "2", "Nodes go by f or, after greedy search, by h."],
        }),
    },
    word("hill", "hill-climbing", "to the best successor, while h falls", |it| {
        it.rules.strategy = Strategy::HillClimbing;
    }),
    word("ehc", "enforced climbing", "breadth-first to a lower h, and afresh from there", |it| {
        it.rules.strategy = Strategy::EnforcedHillClimbing;
    }),
    word(
        "bidirectional",
        "bidirectional",
        "the lowest g first, from the start and the goal",
        |it| {
            it.rules.strategy = Strategy::Bidirectional;
        },
    ),
    word("rbfs", "recursive best-first", "one path, with f backed up from what it forgets", |it| {
        it.rules.strategy = Strategy::Rbfs;
    }),
    word("lrta", "LRTA*", "walk to the best neighbour, and learn h", |it| {
        it.rules.strategy = Strategy::Lrta;
    }),
    word("iw", "", "each width in turn", |it| it.rules.strategy = Strategy::Width(None)),
    SearchOption {
        name: "iw",
        title: "iterated width",
        about: "breadth-first over novel states only",
        form: Form::Number(Number {
            read: |it, text| {
                let width = whole(text, "width", 1..=Strategy::MAX_WIDTH);
                width.map(|width| it.rules.strategy = Strategy::Width(Some(width)))
            },
            value: |it| match it.rules.strategy {
                Strategy::Width(width) => width.map(f64::from),
                _ => None,
            },
            prompt: ["The width", "", "1, 2 or 3. Leave it empty to try each in turn."],
        }),
    },
];

/// These vary a search, and each is also a flag.
pub const SWITCHES: &[SearchOption] = &[
    word("quick", "", "find some plan as soon as possible, whatever it costs", |it| {
        *it = it.quick();
    }),
    SearchOption {
        name: "ties",
        title: "ties",
        about: "which of two nodes of equal f goes first",
        form: Form::Choice(&[
            ("h", "the lower h wins, then the older node", |it| it.rules.ties = Ties::H),
            ("fifo", "the older node wins", |it| it.rules.ties = Ties::Fifo),
            ("lifo", "the newer node wins", |it| it.rules.ties = Ties::Lifo),
            ("name", "alphabetical order", |it| it.rules.ties = Ties::Name),
        ]),
    },
    SearchOption {
        name: "duplicates",
        title: "duplicates",
        about: "when the best-cost map is consulted",
        form: Form::Choice(&[
            ("push", "push only new and cheaper successors", |it| {
                it.rules.duplicates = Duplicates::Push;
            }),
            ("pop", "push all, and skip duplicates when popped", |it| {
                it.rules.duplicates = Duplicates::Pop;
            }),
            ("path", "tree search that avoids its own path", |it| {
                it.rules.duplicates = Duplicates::Path;
            }),
            ("keep", "tree search that drops nothing", |it| it.rules.duplicates = Duplicates::Keep),
        ]),
    },
    SearchOption {
        name: "goal-test",
        title: "goal-test",
        about: "when a node is tested for the goal",
        form: Form::Choice(&[
            ("pop", "test a node when it is popped", |it| it.rules.goal_test = GoalTest::Pop),
            ("push", "test it early, when pushed", |it| it.rules.goal_test = GoalTest::Push),
        ]),
    },
    SearchOption {
        name: "order",
        title: "order",
        about: "the order in which successors are tried",
        form: Form::Choice(&[
            ("written", "try successors as the task has them", |it| {
                it.rules.order = Order::Written;
            }),
            ("name", "try successors alphabetically", |it| it.rules.order = Order::Name),
            ("reverse", "try the last written first", |it| it.rules.order = Order::Reverse),
        ]),
    },
    SearchOption {
        name: "depth",
        title: "depth limit",
        about: "make no node deeper than this",
        form: Form::Number(Number {
            read: |it, text| whole(text, "depth", 0..=BILLION).map(|n| it.rules.depth = Some(n)),
            value: |it| it.rules.depth.map(f64::from),
            prompt: ["The depth limit", "", "The start has depth 0. Leave it empty for no limit."],
        }),
    },
    SearchOption {
        name: "below",
        title: "",
        about: "cut off every node that costs this much or more",
        form: Form::Number(Number {
            read: |it, text| cost(text).map(|cost| it.rules.below = Some(cost)),
            value: |it| it.rules.below,
            prompt: [""; 3],
        }),
    },
    word("lazy", "lazy", "evaluate h only on popping", |it| it.rules.lazy = true),
    word("preferred", "preferred", "take turns with a queue of helpful actions", |it| {
        it.rules.preferred = true;
    }),
    word("alternate", "", "take turns with the queues of the quick search", |it| {
        it.rules.alternate = true;
    }),
    SearchOption {
        name: "no-reopen",
        title: "reopening",
        about: "never put a closed state back on the open list",
        form: Form::Negation(|it| it.rules.reopen = false, "a cheaper path reopens a closed state"),
    },
    SearchOption {
        name: "no-prune",
        title: "pruning",
        about: "keep the actions and variables that cannot affect the goal",
        form: Form::Negation(|it| it.prune = false, "drop what cannot affect the goal"),
    },
    word("buckets", "buckets", "count nearby numbers as equal", |it| it.buckets = true),
    word("sequential", "", "run each durative action as one step, and schedule afterwards", |it| {
        it.sequential = true;
    }),
    word("backward", "backwards", "search from the goal, over sets of conditions", |it| {
        it.backward = true;
    }),
];

/// Only for after a colon, where it overrides `--backward`.
const FORWARD: SearchOption =
    word("forward", "", "search from the start", |it| it.backward = false);

pub fn all_options() -> impl Iterator<Item = &'static SearchOption> {
    SEARCHES.iter().chain(SWITCHES).chain([&FORWARD])
}

impl SearchOption {
    /// Each way to type it, with what that does. A number's is `name=N`, and does nothing.
    pub fn spellings(&self) -> Vec<(String, Apply)> {
        let name = self.name;
        match self.form {
            Form::Word(apply) | Form::Negation(apply, _) => vec![(name.into(), apply)],
            Form::Choice(all) => all.iter().map(|it| (format!("{name}={}", it.0), it.2)).collect(),
            Form::Number(_) => vec![(format!("{name}=N"), |_| {})],
        }
    }

    /// As it is typed, if it is in force and is not the default.
    pub fn spelt(&self, options: &SearchOptions) -> Option<String> {
        if let Form::Number(number) = &self.form {
            return (number.value)(options).map(|value| format!("{}={value}", self.name));
        }
        let changes = |before: SearchOptions, apply: Apply| {
            let mut after = before;
            apply(&mut after);
            after != before
        };
        let is_in_force = |apply| changes(Default::default(), apply) && !changes(*options, apply);
        self.spellings().into_iter().find(|it| is_in_force(it.1)).map(|it| it.0)
    }
}

const BILLION: u32 = 1_000_000_000;

fn weight(text: &str) -> Result<f64, Diagnostic> {
    text.parse().ok().filter(|weight| (0.0..=1e6).contains(weight)).ok_or_else(|| {
        Diagnostic::error(format!("`{text}` is not a weight"))
            .with_help("give a number from 0 to 1000000, such as 1.5")
    })
}

fn cost(text: &str) -> Result<f64, Diagnostic> {
    text.parse().ok().filter(|cost| (0.0..f64::INFINITY).contains(cost)).ok_or_else(|| {
        Diagnostic::error(format!("`{text}` is not a cost")).with_help("give a number, such as 12")
    })
}

fn whole(text: &str, noun: &str, range: RangeInclusive<u32>) -> Result<u32, Diagnostic> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        Diagnostic::error(format!("`{text}` is not a {noun} from {least} to {most}"))
            .with_help("give a whole number, such as 2")
    })
}
