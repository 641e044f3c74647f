//! Choosing a heuristic and the search's switches, in the explorer and the comparison alike.

use super::Setup;
use crate::explain::{Phrase, Tone};
use crate::planner::{Contestant, Settings};
use crate::search::{Duplicates, Strategy, Ties};
use crate::tui::popups::{Choice, Chooser, Prompt};
use crate::tui::shell::{Binding, Context, View};

/// A view with a contestant that can be swapped for another.
pub trait Tunes: View {
    fn setup(&self) -> &Setup;

    fn contestant(&self) -> &Contestant;

    fn retune(&mut self, contestant: Contestant, cx: &mut Context<'_>);
}

pub fn tuning_bindings<V: Tunes>() -> [Binding<V>; 3] {
    let choose = |view: &mut V, cx: &mut Context<'_>| {
        ask_for_heuristic(view, "Choose a heuristic", V::retune, cx)
    };
    [
        Binding::new("h", "choose a heuristic, or type one", choose).footer("heuristic"),
        Binding::new(
            "o",
            "search options: A*'s relatives, ties, reopening, duplicates",
            ask_for_options,
        )
        .footer("options"),
        Binding::new("r", "reverse: search backwards from the goal, or forwards again", reverse),
    ]
}

/// The answer keeps the search options now in force.
pub fn ask_for_heuristic<V: Tunes>(
    view: &V,
    title: &str,
    then: fn(&mut V, Contestant, &mut Context<'_>),
    cx: &mut Context<'_>,
) {
    let Contestant { heuristic, settings, .. } = view.contestant().clone();
    let named = view.setup().problem.heuristics().into_iter().map(|known| {
        let (cells, is_current) =
            ([Tone::Strong.of(&known.name), known.about.into()], known.name == heuristic);
        let choose = move |view: &mut V, cx: &mut Context<'_>| {
            then(view, Contestant::new(&known.name, settings), cx)
        };
        Choice::new(cells, choose).current(is_current)
    });
    let mut choices: Vec<_> = named.collect();
    let submit = move |view: &mut V, text: &str, cx: &mut Context<'_>| {
        let typed = Contestant::parse(text, settings).map_err(|error| error.summary())?;
        view.setup().problem.recipe(&typed.heuristic).map_err(|error| error.summary())?;
        then(view, Contestant::new(&typed.heuristic, typed.settings), cx);
        Ok(())
    };
    let prompt =
        Prompt::new("A heuristic", submit).with_hint("A name or an expression, as after -H.");
    let cells = [Tone::Accent.of("other…"), "type an expression over the task's variables".into()];
    choices.push(Choice::new(cells, |_: &mut V, cx| cx.open(prompt)));
    cx.open(Chooser::new(title, choices));
}

fn retune<V: Tunes>(view: &mut V, settings: Settings, cx: &mut Context<'_>) {
    view.retune(Contestant::new(&view.contestant().heuristic, settings), cx);
}

fn reverse<V: Tunes>(view: &mut V, cx: &mut Context<'_>) {
    let Contestant { heuristic, settings, .. } = view.contestant();
    let settings = Settings { backward: !settings.backward, ..*settings };
    let usable = view.setup().problem.usable(heuristic, &settings);
    if usable != heuristic {
        cx.notify(format!("{heuristic} reads a state, so {usable} stands in for it."));
    }
    view.retune(Contestant::new(usable, settings), cx);
}

fn ask_for_options<V: Tunes>(view: &mut V, cx: &mut Context<'_>) {
    let now = view.contestant().settings;
    let cells = |group: &str, name: &str, about: &str| {
        [Tone::Faint.of(group), Tone::Strong.of(name), Phrase::from(about)]
    };
    let option = |group, name, about, edit: fn(&mut Settings)| {
        let mut edited = now;
        edit(&mut edited);
        (
            Choice::new(cells(group, name, about), move |view: &mut V, cx| {
                retune(view, edited, cx)
            }),
            edited == now,
        )
    };
    let switch = |(choice, _): (Choice, bool), is_on| (choice, is_on);
    let is_weighted = matches!(now.rules.strategy, Strategy::AStar { weight } if weight != 1.0);
    let mut options = vec![
        option("Search", "A*", "the lowest g + h first", |s| s.rules.strategy = Strategy::ASTAR),
        (
            Choice::new(
                cells("", "weighted A*…", "the lowest g + w × h first"),
                ask_for_weight::<V>,
            ),
            is_weighted,
        ),
        option("", "greedy", "the lowest h first", |s| s.rules.strategy = Strategy::Greedy),
        option("", "breadth-first", "the shallowest first", |s| {
            s.rules.strategy = Strategy::BreadthFirst
        }),
        option("", "depth-first", "the deepest first", |s| s.rules.strategy = Strategy::DepthFirst),
        (
            Choice::new(
                cells("", "backwards", "on or off: from the goal, over sets of conditions"),
                reverse::<V>,
            ),
            now.backward,
        ),
        option("Ties", "h", "the lower h, then the older", |s| s.rules.ties = Ties::H),
        option("", "fifo", "the older", |s| s.rules.ties = Ties::Fifo),
        option("", "lifo", "the newer", |s| s.rules.ties = Ties::Lifo),
        option("", "name", "alphabetical order", |s| s.rules.ties = Ties::Name),
        option("Duplicates", "on push", "push only new and cheaper successors", |s| {
            s.rules.duplicates = Duplicates::Push
        }),
        option("", "on pop", "push all, and skip duplicates when popped", |s| {
            s.rules.duplicates = Duplicates::Pop
        }),
        switch(
            option("On or off", "reopening", "a cheaper path reopens a closed state", |s| {
                s.rules.reopen ^= true
            }),
            now.rules.reopen,
        ),
        switch(
            option("", "pruning", "drop what cannot affect the goal", |s| s.prune ^= true),
            now.prune,
        ),
    ];
    if view.setup().task().symbols.iter().any(|symbol| symbol.bucket.is_some()) {
        options.push(switch(
            option("", "buckets", "nearby numbers count as equal", |s| s.buckets ^= true),
            now.buckets,
        ));
    }
    let choices = options.into_iter().map(|(choice, is_on)| choice.current(is_on));
    cx.open(Chooser::new("Search options", choices.collect()));
}

fn ask_for_weight<V: Tunes>(_: &mut V, cx: &mut Context<'_>) {
    let submit = |view: &mut V, text: &str, cx: &mut Context<'_>| {
        let mut settings = view.contestant().settings;
        settings.rules.strategy = Settings::weighted(text)
            .map_err(|mistake| crate::source::Error::from(mistake).summary())?;
        retune(view, settings, cx);
        Ok(())
    };
    let hint = "Above 1 the search is greedier, and its plan may be dearer.";
    cx.open(Prompt::new("The weight of h", submit).with_text("2").with_hint(hint));
}
