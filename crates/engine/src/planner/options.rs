//! The options that follow a heuristic's colon: reading them, checking them and spelling them.

use std::ops::RangeInclusive;

use crate::search::{Duplicates, GoalTest, Order, SearchRules, Strategy, Ties};
use crate::source::{Diagnostic, did_you_mean, nearest};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SearchOptions {
    pub rules: SearchRules,
    pub prune: bool,
    pub buckets: bool,
    /// Search by regression, from the goal.
    pub backward: bool,
    /// Whoever runs it is to look for cheaper plans afterwards. It is no option of one search.
    pub anytime: bool,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self {
            rules: SearchRules::default(),
            prune: true,
            buckets: false,
            backward: false,
            anytime: false,
        }
    }
}

type Apply = fn(&mut SearchOptions);

/// What may follow a colon, apart from [`NUMBERED`].
const OPTIONS: &[(&str, Apply)] = &[
    ("astar", |it| it.rules.strategy = Strategy::ASTAR),
    ("greedy", |it| it.rules.strategy = Strategy::Greedy),
    ("bfs", |it| it.rules.strategy = Strategy::BreadthFirst),
    ("dfs", |it| it.rules.strategy = Strategy::DepthFirst),
    ("iddfs", |it| it.rules.strategy = Strategy::IterativeDeepening),
    ("idastar", |it| it.rules.strategy = Strategy::IdaStar),
    ("hill", |it| it.rules.strategy = Strategy::HillClimbing),
    ("ehc", |it| it.rules.strategy = Strategy::EnforcedHillClimbing),
    ("iw", |it| it.rules.strategy = Strategy::Width(None)),
    ("lazy", |it| it.rules.lazy = true),
    ("preferred", |it| it.rules.preferred = true),
    ("alternate", |it| it.rules.alternate = true),
    ("quick", |it| *it = it.quick()),
    ("ties=h", |it| it.rules.ties = Ties::H),
    ("ties=fifo", |it| it.rules.ties = Ties::Fifo),
    ("ties=lifo", |it| it.rules.ties = Ties::Lifo),
    ("ties=name", |it| it.rules.ties = Ties::Name),
    ("no-reopen", |it| it.rules.reopen = false),
    ("duplicates=push", |it| it.rules.duplicates = Duplicates::Push),
    ("duplicates=pop", |it| it.rules.duplicates = Duplicates::Pop),
    ("duplicates=path", |it| it.rules.duplicates = Duplicates::Path),
    ("duplicates=keep", |it| it.rules.duplicates = Duplicates::Keep),
    ("goal-test=pop", |it| it.rules.goal_test = GoalTest::Pop),
    ("goal-test=push", |it| it.rules.goal_test = GoalTest::Push),
    ("order=written", |it| it.rules.order = Order::Written),
    ("order=name", |it| it.rules.order = Order::Name),
    ("order=reverse", |it| it.rules.order = Order::Reverse),
    ("no-prune", |it| it.prune = false),
    ("buckets", |it| it.buckets = true),
    ("backward", |it| it.backward = true),
    ("forward", |it| it.backward = false),
];

const NUMBERED: [&str; 5] = ["weight=N", "depth=N", "below=N", "beam=N", "iw=N"];

/// Searches of the textbooks that we lack: their usual spellings, name, and nearest relative here.
const LACKING: &[(&[&str], &str, &str)] = &[
    (&["rbfs"], "recursive best-first search", "idastar"),
    (&["sma", "smastar", "mastar"], "memory-bounded A*", "idastar"),
    (&["bidirectional", "bidir", "bibfs", "mm"], "bidirectional search", "backward"),
    (&["dfbnb", "bnb", "branchandbound"], "depth-first branch and bound", "idastar"),
    (&["annealing", "simulatedannealing", "sa"], "simulated annealing", "hill"),
    (&["genetic", "ga"], "genetic search", "beam=N"),
    (&["tabu"], "tabu search", "ehc"),
    (&["restarts", "randomrestart", "randomrestarts"], "hill-climbing with restarts", "ehc"),
    (&["mcts", "uct"], "Monte Carlo tree search", "greedy"),
    (&["lrta", "lrtastar", "rtastar"], "real-time search", "hill"),
    (&["dstar", "dstarlite", "lpastar"], "incremental search", "astar"),
    (&["jps"], "jump point search", "astar"),
    (&["bfws", "siw"], "width-based search other than IW", "iw"),
    (&["minimax", "alphabeta"], "adversarial search", "astar"),
];

/// Other names for searches that we have.
const SYNONYMS: &[(&[&str], &str)] = &[
    (&["ids", "iterativedeepening"], "iddfs"),
    (&["ida", "idastar"], "idastar"),
    (&["astar"], "astar"),
    (&["ucs", "dijkstra", "uniformcost"], "zero:astar"),
    (&["gbfs", "bestfirst"], "greedy"),
    (&["dls", "depthlimited"], "dfs:depth=N"),
    (&["tree", "treesearch"], "duplicates=keep"),
    (&["hc", "hillclimbing"], "hill"),
    (&["enforcedhillclimbing"], "ehc"),
];

impl SearchOptions {
    /// With the options of one label, which may override these but not contradict one another.
    pub fn with_options(mut self, options: &[String]) -> Result<Self, Diagnostic> {
        let mut chosen: Option<(&str, Strategy)> = None;
        for option in options {
            self = self.with_option(option)?;
            let strategy = self.rules.strategy;
            if !Self::names_a_strategy(option) {
                continue;
            }
            // Among the best-first searches the last has always won, and stored labels may rely on it.
            if let Some((earlier, other)) = chosen.replace((option, strategy))
                && other != strategy
                && !(other.is_best_first() && strategy.is_best_first())
            {
                let message = format!("`{earlier}` and `{option}` are different searches");
                return Err(Diagnostic::error(message).with_help("give one of them"));
            }
        }
        let asks_for_map = options.iter().any(|option| option == "duplicates=push");
        if asks_for_map && self.rules.implies_tree_search() {
            return Err(contradiction("duplicates=push", &self.rules.has_no_map()));
        }
        self.check().map(|()| self)
    }

    /// With another search, and those of these options that go with it. Also returns the rest.
    pub fn with_search(self, search: &str) -> Result<(Self, Vec<String>), Diagnostic> {
        let is_beam = |option: &str| option.starts_with("beam=");
        let (mut options, mut left_out) = (Self::default().with_option(search)?, Vec::new());
        if is_beam(search) && self.rules.strategy == Strategy::Greedy {
            options.rules.strategy = Strategy::Greedy;
        }
        for option in self.spelt() {
            if !is_beam(&option) && !Self::names_a_strategy(&option) {
                match options.with_options(std::slice::from_ref(&option)) {
                    Ok(more) => options = more,
                    Err(_) => left_out.push(option),
                }
            }
        }
        Ok((options, left_out))
    }

    fn names_a_strategy(option: &str) -> bool {
        [Strategy::ASTAR, Strategy::Greedy].into_iter().any(|strategy| {
            let rules = SearchRules { strategy, ..SearchRules::default() };
            let after = Self { rules, ..Self::default() }.with_option(option);
            after.is_ok_and(|after| after.rules.strategy != strategy)
        })
    }

    /// An option, as it is typed, that contradicts the rest, and why.
    pub fn conflict(&self) -> Option<(&'static str, String)> {
        let why = match self.rules {
            _ if !self.backward => return self.rules.conflict(),
            SearchRules { strategy: Strategy::Width(_), .. } => {
                "`iw` needs states to find novelty in"
            }
            _ if self.is_quick() => "`quick` needs a relaxed plan from a state",
            SearchRules { preferred: true, .. } => "`preferred` needs a relaxed plan from a state",
            SearchRules { alternate: true, .. } => "`alternate` needs states to find landmarks in",
            _ => return self.rules.conflict(),
        };
        Some(("backward", format!("{why}, and a backward search has only conditions")))
    }

    pub fn check(&self) -> Result<(), Diagnostic> {
        let Some((option, why)) = self.conflict() else { return Ok(()) };
        let SearchRules { lazy, preferred, alternate, .. } = self.rules;
        let is_part = lazy && preferred && alternate && Self::QUICK.contains(&option);
        Err(contradiction(if is_part { "quick" } else { option }, &why))
    }

    /// With one of the options that may follow a colon.
    pub fn with_option(mut self, option: &str) -> Result<Self, Diagnostic> {
        let rules = &mut self.rules;
        match option.split_once('=') {
            Some(("weight", text)) => rules.strategy = weighted(text)?,
            Some(("depth", text)) => rules.depth = Some(whole(text, "depth", 0..=1_000_000_000)?),
            Some(("below", text)) => rules.below = Some(cost(text)?),
            Some(("beam", text)) => {
                rules.beam = Some(whole(text, "beam width", 1..=1_000_000_000)?);
            }
            Some(("iw", text)) => {
                let width = whole(text, "width", 1..=Strategy::MAX_WIDTH)?;
                rules.strategy = Strategy::Width(Some(width));
            }
            _ => {
                let known = OPTIONS.iter().find(|(name, _)| *name == option);
                known.ok_or_else(|| unknown(option))?.1(&mut self);
            }
        }
        Ok(self)
    }

    /// Every option that is not the default, as it is typed.
    pub(super) fn spelt(&self) -> Vec<String> {
        let changes = |before: Self, apply: &Apply| {
            let mut after = before;
            apply(&mut after);
            after != before
        };
        let in_force = OPTIONS
            .iter()
            .filter(|(_, apply)| changes(Self::default(), apply) && !changes(*self, apply));
        let mut options = Vec::from_iter(match self.rules.strategy {
            Strategy::AStar { weight } if weight != 1.0 => Some(format!("weight={weight}")),
            Strategy::Width(Some(width)) => Some(format!("iw={width}")),
            _ => None,
        });
        options.extend(in_force.map(|(name, _)| (*name).into()));
        options.retain(|it| !(self.is_quick() && Self::QUICK.contains(&it.as_str())));
        options.extend(self.rules.below.map(|cost| format!("below={cost}")));
        options.extend(self.rules.beam.map(|width| format!("beam={width}")));
        options.extend(self.rules.depth.map(|depth| format!("depth={depth}")));
        options
    }

    /// What to say of a word that was given as a heuristic, if it is the name of a search.
    pub(super) fn mistaken_for_heuristic(word: &str) -> Option<Diagnostic> {
        let word = word.to_lowercase();
        let option = match synonym(&word) {
            None if Self::default().with_option(&word).is_err() => return lacking(&word),
            synonym => synonym.unwrap_or(&word),
        };
        let label =
            if option.starts_with("zero") { option.into() } else { format!("hff:{option}") };
        let help = format!("put it after a heuristic and a colon, as in `{label}`");
        Some(Diagnostic::error(format!("`{word}` names a search, not a heuristic")).with_help(help))
    }
}

fn contradiction(option: &str, why: &str) -> Diagnostic {
    Diagnostic::error(format!("`{option}` does not go with this search: {why}"))
        .with_help(format!("leave out `{option}`, or choose another search"))
}

fn weighted(text: &str) -> Result<Strategy, Diagnostic> {
    let weight = text.parse().ok().filter(|weight| (0.0..=1e6).contains(weight));
    weight.map(|weight| Strategy::AStar { weight }).ok_or_else(|| {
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

/// `IDA*` and `ida-star` are both `idastar`.
fn is_among(word: &str, spellings: &[&str]) -> bool {
    spellings.contains(&&*word.replace(['-', '_', ' '], "").replace('*', "star"))
}

fn synonym(word: &str) -> Option<&'static str> {
    SYNONYMS.iter().find(|(spellings, _)| is_among(word, spellings)).map(|(_, option)| *option)
}

fn lacking(word: &str) -> Option<Diagnostic> {
    let (_, name, relative) = LACKING.iter().find(|(spellings, ..)| is_among(word, spellings))?;
    let message = format!("{name} (`{word}`) is not supported");
    Some(Diagnostic::error(message).with_help(format!("the nearest that is: `{relative}`")))
}

fn unknown(option: &str) -> Diagnostic {
    let names = || NUMBERED.into_iter().chain(OPTIONS.iter().map(|(name, _)| *name));
    let stem = |name: &str| name.split('=').next().map(String::from);
    let kin = Vec::from_iter(names().filter(|name| stem(name) == stem(option)));
    let help = match synonym(option).or_else(|| nearest(option, names())) {
        _ if !kin.is_empty() => format!("write {}", kin.join(" or ")),
        Some(name) => did_you_mean(name),
        None => format!("the options are {}", Vec::from_iter(names()).join(", ")),
    };
    let message = format!("`{option}` is not a search option");
    lacking(option).unwrap_or_else(|| Diagnostic::error(message).with_help(help))
}
