//! The `o` menu: the searches, and then the switches that vary them.

use super::mistakes::Mistakes;
use super::tuning::{Tunes, reverse};
use crate::explain::{Phrase, Tone};
use crate::planner::{Form, Number, SEARCHES, SWITCHES, SearchOption, SearchOptions};
use crate::search::Strategy;
use crate::source::{Diagnostic, Error};
use crate::tui::popups::{Menu, MenuItem, Prompt};
use crate::tui::shell::Context;

pub fn ask_for_options<V: Tunes>(view: &mut V, cx: &mut Context<'_>) {
    let now = view.config().settings;
    let has_buckets = view.setup().task().symbols.iter().any(|symbol| symbol.bucket.is_some());
    let is_listed =
        |it: &&SearchOption| !it.title.is_empty() && (it.name != "buckets" || has_buckets);
    let current = match now.rules.strategy {
        _ if now.rules.beam.is_some() => "beam",
        Strategy::ASTAR => "astar",
        _ => SEARCHES.iter().find(|it| it.spelt(&now).is_some()).map_or("", |it| it.name),
    };
    let searches =
        SEARCHES.iter().filter(is_listed).map(|it| search::<V>(it).current(it.name == current));
    let switches = SWITCHES.iter().filter(is_listed).map(|it| switch::<V>(it, now));
    cx.open(Menu::new("Search options", searches.chain(switches).collect()));
}

fn cells(name: &str, about: &str) -> [Phrase; 2] {
    [Tone::Strong.of(name), about.into()]
}

fn search<V: Tunes>(option: &'static SearchOption) -> MenuItem {
    let submit = move |view: &mut V, number: &str, cx: &mut Context<'_>| {
        let typed =
            if number.is_empty() { option.name } else { &format!("{}={number}", option.name) };
        let (settings, left_out) = view.config().settings.with_search(typed).map_err(summary)?;
        if !left_out.is_empty() {
            let left_out = left_out.join(", ");
            cx.notify(format!("Left out, as it does not go with this search: {left_out}."));
        }
        view.retune(view.config().under(settings), cx);
        Ok(())
    };
    match option.form {
        Form::Number(Number { prompt: [title, offer, hint], .. }) => {
            let ask = move |_: &mut V, cx: &mut Context<'_>| {
                cx.open(Prompt::new(title, submit).with_text(offer).with_hint(hint));
            };
            MenuItem::new(cells(&format!("{}…", option.title), option.about), ask)
        }
        _ => MenuItem::new(cells(option.title, option.about), move |view: &mut V, cx| {
            submit(view, "", cx).expect("the rows name real searches");
        }),
    }
}

/// A row that shows the value in force, and changes it.
fn switch<V: Tunes>(option: &'static SearchOption, now: SearchOptions) -> MenuItem {
    let SearchOption { name, title, about, .. } = *option;
    let is_given = option.spelt(&now).is_some();
    let state =
        |is_on, about| cells(&format!("{title}: {}", if is_on { "on" } else { "off" }), about);
    let toggled =
        || if is_given { Ok(now.without(name)) } else { now.with_options(&[name.into()]) };
    match option.form {
        Form::Word(_) if name == "backward" => MenuItem::new(state(is_given, about), reverse::<V>),
        Form::Word(_) => leading_to::<V>(state(is_given, about), toggled()),
        Form::Negation(_, about) => leading_to::<V>(state(!is_given, about), toggled()),
        Form::Choice(values) => {
            let resolved = SearchOptions { rules: now.rules.resolved(), ..now };
            let (mut items, mut row) = (Vec::new(), cells(title, ""));
            for (value, about, _) in values {
                let typed = format!("{name}={value}");
                let is_current = resolved.with_option(&typed).is_ok_and(|it| it == resolved);
                if is_current {
                    row = cells(&format!("{title}: {value}…"), about);
                }
                let item = leading_to::<V>(cells(value, about), now.with_options(&[typed]));
                items.push(item.current(is_current));
            }
            MenuItem::new(row, move |_: &mut V, cx| cx.open(Menu::new(title, items)))
        }
        Form::Number(Number { value, prompt: [question, _, hint], .. }) => {
            let submit = move |view: &mut V, text: &str, cx: &mut Context<'_>| {
                let typed = (!text.is_empty()).then(|| format!("{name}={text}"));
                let settings = now.without(name).with_options(typed.as_slice()).map_err(summary)?;
                view.retune(view.config().under(settings), cx);
                Ok(())
            };
            let old = value(&now).map(|it| it.to_string());
            let row = cells(&format!("{title}: {}…", old.as_deref().unwrap_or("none")), about);
            let prompt = Prompt::new(question, submit).with_text(&old.unwrap_or_default());
            MenuItem::new(row, move |_: &mut V, cx| cx.open(prompt.with_hint(hint)))
        }
    }
}

/// A row that changes the options, or says why they cannot be had.
fn leading_to<V: Tunes>(
    cells: [Phrase; 2],
    settings: Result<SearchOptions, Diagnostic>,
) -> MenuItem {
    MenuItem::new(cells, move |view: &mut V, cx| match settings {
        Ok(settings) => view.retune(view.config().under(settings), cx),
        Err(refusal) => cx.open(Mistakes::new("That did not work", vec![refusal])),
    })
}

fn summary(refusal: Diagnostic) -> String {
    Error::from(refusal).summary()
}
