//! The list of search options.

use super::tuning::{Tunes, reverse};
use crate::explain::Tone;
use crate::planner::{SearchConfig, SearchOptions};
use crate::search::Strategy;
use crate::source::Error;
use crate::tui::popups::{Menu, MenuItem, Prompt};
use crate::tui::shell::Context;

/// A name, the option as it is typed after a colon, and what it does.
type Row = (&'static str, &'static str, &'static str);

const SEARCHES: [Row; 4] = [
    ("A*", "astar", "the lowest g + h first"),
    ("greedy", "greedy", "the lowest h first"),
    ("breadth-first", "bfs", "the shallowest first"),
    ("depth-first", "dfs", "the deepest first"),
];

const VARIANTS: [Row; 6] = [
    ("ties: h", "ties=h", "the lower h wins, then the older node"),
    ("ties: fifo", "ties=fifo", "the older node wins"),
    ("ties: lifo", "ties=lifo", "the newer node wins"),
    ("ties: name", "ties=name", "alphabetical order"),
    ("duplicates: push", "duplicates=push", "push only new and cheaper successors"),
    ("duplicates: pop", "duplicates=pop", "push all, and skip duplicates when popped"),
];

type Flag = fn(&mut SearchOptions) -> &mut bool;

const SWITCHES: [(&str, Flag, &str); 3] = [
    ("reopening", |it| &mut it.rules.reopen, "a cheaper path reopens a closed state"),
    ("pruning", |it| &mut it.prune, "drop what cannot affect the goal"),
    ("buckets", |it| &mut it.buckets, "nearby numbers count as equal"),
];

pub fn ask_for_options<V: Tunes>(view: &mut V, cx: &mut Context<'_>) {
    let now = view.config().settings;
    let cells = |name: &str, about: &str| [Tone::Strong.of(name), about.into()];
    let state = |name: &str, is_on| format!("{name}: {}", if is_on { "on" } else { "off" });
    let leading_to = |settings: SearchOptions, cells| {
        MenuItem::new(cells, move |view: &mut V, cx| retune(view, settings, cx))
    };
    let pick = |(name, option, about): Row| {
        let settings = now.with_option(option).expect("the rows name real options");
        leading_to(settings, cells(name, about)).current(settings == now)
    };
    let switch = |(name, flag, about): (&str, Flag, &str)| {
        let mut settings = now;
        let is_on = *flag(&mut settings);
        *flag(&mut settings) = !is_on;
        leading_to(settings, cells(&state(name, is_on), about))
    };
    let is_weighted = matches!(now.rules.strategy, Strategy::AStar { weight } if weight != 1.0);
    let weighted = cells("weighted A*…", "the lowest g + w × h first");
    let backwards =
        cells(&state("backwards", now.backward), "from the goal, over sets of conditions");
    let has_buckets = view.setup().task().symbols.iter().any(|symbol| symbol.bucket.is_some());

    let mut choices = Vec::from(SEARCHES.map(pick));
    choices.insert(1, MenuItem::new(weighted, ask_for_weight::<V>).current(is_weighted));
    choices.extend(VARIANTS.map(pick));
    choices.extend(SWITCHES.into_iter().filter(|it| it.0 != "buckets" || has_buckets).map(switch));
    choices.push(MenuItem::new(backwards, reverse::<V>));
    cx.open(Menu::new("Search options", choices));
}

fn retune<V: Tunes>(view: &mut V, settings: SearchOptions, cx: &mut Context<'_>) {
    view.retune(SearchConfig::new(&view.config().heuristic, settings), cx);
}

fn ask_for_weight<V: Tunes>(_: &mut V, cx: &mut Context<'_>) {
    let submit = |view: &mut V, text: &str, cx: &mut Context<'_>| {
        let settings = view.config().settings.with_option(&format!("weight={text}"));
        let settings = settings.map_err(|it| Error::from(it).summary())?;
        retune(view, settings, cx);
        Ok(())
    };
    let hint = "Above 1 the search is greedier, and its plan may be dearer.";
    cx.open(Prompt::new("The weight of h", submit).with_text("2").with_hint(hint));
}
