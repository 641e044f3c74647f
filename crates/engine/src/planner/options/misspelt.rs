//! What to say of a word that is no option: another name for one, a search that we lack, or a slip.

use super::{SearchOption, SearchOptions, all_options};
use crate::source::{Diagnostic, did_you_mean, nearest};

/// Searches of the textbooks that we lack: their usual spellings, name, and nearest relative here.
const LACKING: &[(&[&str], &str, &str)] = &[
    (&["sma", "smastar", "mastar"], "memory-bounded A*", "rbfs"),
    (&["mm", "biastar"], "bidirectional search with a heuristic", "bidirectional"),
    (&["dfbnb", "bnb", "branchandbound"], "depth-first branch and bound", "idastar"),
    (&["annealing", "simulatedannealing", "sa"], "simulated annealing", "hill"),
    (&["genetic", "ga"], "genetic search", "beam=N"),
    (&["tabu"], "tabu search", "ehc"),
    (&["restarts", "randomrestart", "randomrestarts"], "hill-climbing with restarts", "ehc"),
    (&["mcts", "uct"], "Monte Carlo tree search", "greedy"),
    (&["rta", "rtastar"], "real-time search other than LRTA*", "lrta"),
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
    (&["bidir", "bibfs"], "zero:bidirectional"),
    (&["lrtastar"], "lrta"),
    (&["hc", "hillclimbing"], "hill"),
    (&["enforcedhillclimbing"], "ehc"),
];

/// What to say of a word that was given as a heuristic, if it is the name of a search.
pub fn mistaken_for_heuristic(word: &str) -> Option<Diagnostic> {
    let word = word.to_lowercase();
    let option = match synonym(&word) {
        None if SearchOptions::default().with_option(&word).is_err() => return lacking(&word),
        synonym => synonym.unwrap_or(&word),
    };
    let label = if option.starts_with("zero") { option.into() } else { format!("hff:{option}") };
    let help = format!("put it after a heuristic and a colon, as in `{label}`");
    Some(Diagnostic::error(format!("`{word}` names a search, not a heuristic")).with_help(help))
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

pub fn unknown(option: &str) -> Diagnostic {
    let all = Vec::from_iter(all_options().flat_map(SearchOption::spellings));
    let names = || all.iter().map(|(name, _)| &**name);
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
