//! Choosing a heuristic and the search's switches, in the explorer and the comparison alike.

use super::Setup;
use super::options::ask_for_options;
use crate::explain::Tone;
use crate::planner::{SearchConfig, SearchOptions};
use crate::tui::popups::{Menu, MenuItem, Prompt};
use crate::tui::shell::{Context, KeyBinding, View};

/// A view whose search configuration can be swapped for another.
pub trait Tunes: View + Sized {
    fn setup(&self) -> &Setup;

    fn config(&self) -> &SearchConfig;

    fn retune(&mut self, config: SearchConfig, cx: &mut Context<'_>);
}

pub fn tuning_bindings<V: Tunes>() -> [KeyBinding<V>; 3] {
    let choose = |view: &mut V, cx: &mut Context<'_>| {
        ask_for_heuristic(view, "Choose a heuristic", V::retune, cx)
    };
    let options = "search options: IDA*, beams, hill-climbing, tree search, ties and more";
    [
        KeyBinding::new("h", "choose a heuristic, or type one", choose).footer("heuristic"),
        KeyBinding::new("o", options, ask_for_options).footer("options"),
        KeyBinding::new("r", "reverse: search backwards from the goal, or forwards again", reverse),
    ]
}

/// The answer keeps the search options now in force.
pub fn ask_for_heuristic<V: Tunes>(
    view: &V,
    title: &str,
    then: fn(&mut V, SearchConfig, &mut Context<'_>),
    cx: &mut Context<'_>,
) {
    let SearchConfig { heuristic, settings, .. } = view.config().clone();
    let named = view.setup().ground_task.heuristics().into_iter().map(|known| {
        let (cells, is_current) =
            ([Tone::Strong.of(&known.name), known.about.into()], known.name == heuristic);
        let choose = move |view: &mut V, cx: &mut Context<'_>| {
            then(view, SearchConfig::new(&known.name, settings), cx)
        };
        MenuItem::new(cells, choose).current(is_current)
    });
    let mut choices: Vec<_> = named.collect();
    let submit = move |view: &mut V, text: &str, cx: &mut Context<'_>| {
        let typed = SearchConfig::parse(text, settings).map_err(|error| error.summary())?;
        view.setup().ground_task.spec(&typed.heuristic).map_err(|error| error.summary())?;
        then(view, SearchConfig::new(&typed.heuristic, typed.settings), cx);
        Ok(())
    };
    let prompt =
        Prompt::new("A heuristic", submit).with_hint("A name or an expression, as after -H.");
    let cells = [Tone::Accent.of("other…"), "type an expression over the task's variables".into()];
    choices.push(MenuItem::new(cells, |_: &mut V, cx| cx.open(prompt)));
    cx.open(Menu::new(title, choices));
}

pub(super) fn reverse<V: Tunes>(view: &mut V, cx: &mut Context<'_>) {
    let SearchConfig { heuristic, settings, .. } = view.config();
    let settings = SearchOptions { backward: !settings.backward, ..*settings };
    let usable = view.setup().ground_task.usable(heuristic, &settings);
    if usable != heuristic {
        cx.notify(format!("{heuristic} reads a state, so {usable} stands in for it."));
    }
    view.retune(SearchConfig::new(usable, settings), cx);
}
