//! Choosing a heuristic and the search's switches, in the explorer and the comparison alike.

use super::Setup;
use super::options::ask_for_options;
use crate::explain::Tone;
use crate::heuristics::BuiltIn;
use crate::planner::{SearchConfig, SearchOptions, SearchRequest, WantedHeuristic};
use crate::tui::popups::{Menu, MenuItem, Prompt};
use crate::tui::shell::{Context, KeyBinding, View};

/// A view whose search configuration can be swapped for another.
pub trait Tunes: View + Sized {
    fn setup(&self) -> &Setup;

    fn config(&self) -> &SearchConfig;

    fn retune(&mut self, request: SearchRequest, cx: &mut Context<'_>);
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
    then: fn(&mut V, SearchRequest, &mut Context<'_>),
    cx: &mut Context<'_>,
) {
    let SearchConfig { heuristic, settings, .. } = view.config().clone();
    let named = view.setup().ground_task.heuristics().into_iter().map(|known| {
        let (cells, is_current) =
            ([Tone::Strong.of(&known.name), known.about.into()], known.name == heuristic);
        let choose = move |view: &mut V, cx: &mut Context<'_>| {
            then(view, SearchRequest::new(WantedHeuristic::Written(known.name), settings), cx)
        };
        MenuItem::new(cells, choose).current(is_current)
    });
    let mut choices: Vec<_> = named.collect();
    let submit = move |view: &mut V, text: &str, cx: &mut Context<'_>| {
        let typed = SearchRequest::parse(text, settings).map_err(|error| error.summary())?;
        view.setup().resolve(&typed).map_err(|error| error.summary())?;
        then(view, SearchRequest::new(typed.heuristic, typed.settings), cx);
        Ok(())
    };
    let prompt =
        Prompt::new("A heuristic", submit).with_hint("A name or an expression, as after -H.");
    let cells = [Tone::Accent.of("other…"), "type an expression over the task's variables".into()];
    choices.push(MenuItem::new(cells, |_: &mut V, cx| cx.open(prompt)));
    cx.open(Menu::new(title, choices));
}

pub(super) fn reverse<V: Tunes>(view: &mut V, cx: &mut Context<'_>) {
    let now = view.config();
    let settings = SearchOptions { backward: !now.settings.backward, ..now.settings };
    let mut request = now.under(settings);
    if settings.backward && now.spec.has_formula() {
        request = SearchRequest::built_in(BuiltIn::LmCut, settings);
        cx.notify(format!("{} reads a state, so lmcut stands in for it.", now.heuristic));
    }
    view.retune(request, cx);
}
