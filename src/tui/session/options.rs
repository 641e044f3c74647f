//! The list of search options: the searches, and then the switches that vary them.

use super::mistakes::Mistakes;
use super::tuning::{Tunes, reverse};
use crate::explain::{Phrase, Tone};
use crate::planner::{SearchConfig, SearchOptions};
use crate::search::{SearchRules, Strategy};
use crate::source::{Diagnostic, Error};
use crate::tui::popups::{Menu, MenuItem, Prompt};
use crate::tui::shell::Context;

/// A name, the option as it is typed after a colon, and what it does. An option that ends in `=`
/// is one of [`NUMBERS`].
const SEARCHES: [(&str, &str, &str); 11] = [
    ("A*", "astar", "the lowest g + h first"),
    ("weighted A*…", "weight=", "the lowest g + w × h first"),
    ("greedy", "greedy", "the lowest h first"),
    ("breadth-first", "bfs", "the shallowest first"),
    ("depth-first", "dfs", "the deepest first"),
    ("iterative deepening", "iddfs", "depth-first, with a rising bound on the depth"),
    ("IDA*", "idastar", "depth-first, with a rising bound on f"),
    ("beam search…", "beam=", "only the best few nodes of each depth"),
    ("hill-climbing", "hill", "to the best successor, while h falls"),
    ("enforced climbing", "ehc", "breadth-first to a lower h, and afresh from there"),
    ("iterated width…", "iw=", "breadth-first over novel states only"),
];

/// An option, the title of its prompt, the number on offer, and a hint.
const NUMBERS: [(&str, &str, &str, &str); 3] = [
    (
        "weight=",
        "The weight of h",
        "2",
        "Above 1 the search is greedier, and its plan may be dearer.",
    ),
    ("beam=", "The width of the beam", "2", "Nodes go by f or, after greedy search, by h."),
    ("iw=", "The width", "", "1, 2 or 3. Leave it empty to try each in turn."),
];

/// An option that has several values, each with what it does.
struct Choice {
    name: &'static str,
    values: &'static [(&'static str, &'static str)],
}

const CHOICES: [Choice; 4] = [
    Choice {
        name: "ties",
        values: &[
            ("h", "the lower h wins, then the older node"),
            ("fifo", "the older node wins"),
            ("lifo", "the newer node wins"),
            ("name", "alphabetical order"),
        ],
    },
    Choice {
        name: "duplicates",
        values: &[
            ("push", "push only new and cheaper successors"),
            ("pop", "push all, and skip duplicates when popped"),
            ("path", "tree search that avoids its own path"),
            ("keep", "tree search that drops nothing"),
        ],
    },
    Choice {
        name: "goal-test",
        values: &[("pop", "test a node when it is popped"), ("push", "test it early, when pushed")],
    },
    Choice {
        name: "order",
        values: &[
            ("written", "try successors as the task has them"),
            ("name", "try successors alphabetically"),
            ("reverse", "try the last written first"),
        ],
    },
];

type Flag = fn(&mut SearchOptions) -> &mut bool;

const SWITCHES: [(&str, Flag, &str); 5] = [
    ("lazy", |it| &mut it.rules.lazy, "evaluate h only on popping"),
    ("preferred", |it| &mut it.rules.preferred, "take turns with a queue of helpful actions"),
    ("reopening", |it| &mut it.rules.reopen, "a cheaper path reopens a closed state"),
    ("pruning", |it| &mut it.prune, "drop what cannot affect the goal"),
    ("buckets", |it| &mut it.buckets, "nearby numbers count as equal"),
];

pub fn ask_for_options<V: Tunes>(view: &mut V, cx: &mut Context<'_>) {
    let now = view.config().settings;
    let state = |name: &str, is_on| format!("{name}: {}", if is_on { "on" } else { "off" });
    let search = |(name, option, about): (&str, &'static str, &str)| {
        MenuItem::new(cells(name, about), move |view: &mut V, cx| choose_search(view, option, cx))
            .current(option == search_of(now.rules))
    };
    let switch = |(name, flag, about): (&str, Flag, &str)| {
        let mut settings = now;
        let is_on = *flag(&mut settings);
        *flag(&mut settings) = !is_on;
        leading_to::<V>(cells(&state(name, is_on), about), settings.check().map(|()| settings))
    };
    let depth = now.rules.depth.map_or("none".into(), |depth| depth.to_string());
    let depth = cells(&format!("depth limit: {depth}…"), "make no node deeper than this");
    let backwards =
        cells(&state("backwards", now.backward), "from the goal, over sets of conditions");
    let has_buckets = view.setup().task().symbols.iter().any(|symbol| symbol.bucket.is_some());

    let mut items = Vec::from(SEARCHES.map(search));
    items.extend(CHOICES.iter().map(|choice| choice.item::<V>(now)));
    items.push(MenuItem::new(depth, ask_for_depth::<V>));
    items.extend(SWITCHES.into_iter().filter(|it| it.0 != "buckets" || has_buckets).map(switch));
    items.push(MenuItem::new(backwards, reverse::<V>));
    cx.open(Menu::new("Search options", items));
}

fn cells(name: &str, about: &str) -> [Phrase; 2] {
    [Tone::Strong.of(name), about.into()]
}

fn search_of(rules: SearchRules) -> &'static str {
    match rules.strategy {
        _ if rules.beam.is_some() => "beam=",
        Strategy::AStar { weight: 1.0 } => "astar",
        Strategy::AStar { .. } => "weight=",
        Strategy::Greedy => "greedy",
        Strategy::BreadthFirst => "bfs",
        Strategy::DepthFirst => "dfs",
        Strategy::IterativeDeepening => "iddfs",
        Strategy::IdaStar => "idastar",
        Strategy::HillClimbing => "hill",
        Strategy::EnforcedHillClimbing => "ehc",
        Strategy::Width(_) => "iw=",
    }
}

impl Choice {
    /// A row that shows the value in force, and opens a list of the others.
    fn item<V: Tunes>(&self, now: SearchOptions) -> MenuItem {
        let (name, resolved) = (self.name, SearchOptions { rules: now.rules.resolved(), ..now });
        let (mut items, mut row) = (Vec::new(), cells(name, ""));
        for (value, about) in self.values {
            let option = format!("{name}={value}");
            let is_current = resolved.with_option(&option).is_ok_and(|it| it == resolved);
            if is_current {
                row = cells(&format!("{name}: {value}…"), about);
            }
            let item = leading_to::<V>(cells(value, about), now.with_options(&[option]));
            items.push(item.current(is_current));
        }
        MenuItem::new(row, move |_: &mut V, cx| cx.open(Menu::new(name, items)))
    }
}

/// A row that changes the options, or says why they cannot be had.
fn leading_to<V: Tunes>(
    cells: [Phrase; 2],
    settings: Result<SearchOptions, Diagnostic>,
) -> MenuItem {
    MenuItem::new(cells, move |view: &mut V, cx| match settings {
        Ok(settings) => retune(view, settings, cx),
        Err(refusal) => cx.open(Mistakes::new("That did not work", vec![refusal])),
    })
}

fn retune<V: Tunes>(view: &mut V, settings: SearchOptions, cx: &mut Context<'_>) {
    view.retune(SearchConfig::new(&view.config().heuristic, settings), cx);
}

fn summary(refusal: Diagnostic) -> String {
    Error::from(refusal).summary()
}

fn choose_search<V: Tunes>(view: &mut V, option: &'static str, cx: &mut Context<'_>) {
    let submit = move |view: &mut V, number: &str, cx: &mut Context<'_>| {
        let typed =
            if (option, number) == ("iw=", "") { "iw" } else { &format!("{option}{number}") };
        let (settings, left_out) = view.config().settings.with_search(typed).map_err(summary)?;
        if !left_out.is_empty() {
            cx.notify(format!(
                "Left out, as it does not go with this search: {}.",
                left_out.join(", ")
            ));
        }
        retune(view, settings, cx);
        Ok(())
    };
    match NUMBERS.iter().find(|numbered| numbered.0 == option) {
        Some(&(_, title, offer, hint)) => {
            cx.open(Prompt::new(title, submit).with_text(offer).with_hint(hint));
        }
        None => submit(view, "", cx).expect("the rows name real searches"),
    }
}

fn ask_for_depth<V: Tunes>(view: &mut V, cx: &mut Context<'_>) {
    let submit = |view: &mut V, text: &str, cx: &mut Context<'_>| {
        let mut settings = view.config().settings;
        settings.rules.depth = None;
        if !text.is_empty() {
            settings = settings.with_option(&format!("depth={text}")).map_err(summary)?;
        }
        retune(view, settings, cx);
        Ok(())
    };
    let old = view.config().settings.rules.depth.map(|it| it.to_string()).unwrap_or_default();
    let hint = "The start has depth 0. Leave it empty for no limit.";
    cx.open(Prompt::new("The depth limit", submit).with_text(&old).with_hint(hint));
}
