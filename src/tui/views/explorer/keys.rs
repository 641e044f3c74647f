//! The explorer's keys, in the order of its footer and its help.

use super::Explorer;
use crate::tui::playback::{Plays, playback_bindings};
use crate::tui::session::{Tunes, tuning_bindings};
use crate::tui::shell::{AS_ABOVE, Binding, Context};
use crate::tui::views::audit::Auditor;
use crate::tui::views::comparison::Comparison;
use crate::tui::views::debugging::{ByHand, GraphView, WhatIfView, WhyNotView};
use crate::tui::views::quiz::Quiz;
use crate::tui::views::workbench::Workbench;
use crate::tui::views::{export, lesson};
use crate::tui::widgets::scroll_bindings;

type Key = Binding<Explorer>;

pub const LEGEND: &[(&str, &str)] = &[
    ("▶", "the node that will be popped next"),
    ("+ ✓", "new in this iteration"),
    ("↓", "a cheaper path to a state that is still open"),
    ("↺", "a cheaper path to a closed state, which reopens it"),
    ("=", "a state that is already known, at no greater cost"),
    ("×", "stale: a cheaper path has been found, so it will be skipped"),
    ("∅", "a dead end: h is infinite"),
    ("✗", "an action that does not apply"),
    ("✓p", "searching backwards: a condition that the start already meets"),
    ("○ ●", "in the tree: open, and closed"),
];

pub fn bindings() -> Vec<Key> {
    let mut table = playback_bindings();
    table.extend([
        Key::new(".", "one line of the algorithm forwards or back", Explorer::next_line),
        Key::new(",", AS_ABOVE, |explorer, _| explorer.previous_line()),
        Key::new("c", "compare heuristics side by side", compare)
            .footer("compare")
            .section("The search"),
    ]);
    table.extend(tuning_bindings());
    table.extend([
        Key::new("t", "show or hide the search tree", |e, _| e.toggle_tree())
            .footer("tree")
            .section("Panes"),
        Key::new("Tab", "next or previous pane, hidden ones too", |e, _| e.deck.cycle(1))
            .footer("pane"),
        Key::new("Shift-Tab", AS_ABOVE, |e, _| e.deck.cycle(-1)),
        Key::new("z", "zoom the pane", |e, _| e.deck.is_zoomed ^= true).footer("zoom"),
        Key::new(
            "Enter",
            "inspect the selected row; in the tree, fold or unfold it",
            Explorer::enter,
        ),
        Key::new("*", "fold or unfold the whole tree", Explorer::toggle_whole_tree),
        Key::new("v", "show or hide the scenario's picture", Explorer::toggle_picture),
    ]);
    table.extend(scroll_bindings());
    table.push(Key::new("Esc", "stop, unzoom, deselect, or go back", escape));
    table.extend([
        Key::new(
            "w",
            "why is this node not expanded yet? why is there no plan?",
            Explorer::ask_why,
        )
        .footer("why")
        .section("Questions"),
        Key::new("/", "filter the lists by an expression", Explorer::ask_for_filter),
        Key::new("b", "set a breakpoint", Explorer::ask_for_breakpoint),
        Key::new("!", "the task's errors and warnings", |e, cx| {
            e.reload.open_diagnostics(&e.setup, cx)
        }),
    ]);
    table.extend([
        Key::new("l", "guided lessons", |e, cx| lesson::choose::<Explorer>(&e.setup, cx))
            .footer("lessons")
            .section("In class"),
        Key::new("u", "quiz: predict each step", Quiz::open).footer("quiz"),
    ]);
    table.extend(tools());
    table
}

/// Keys that open another view on this task, this contestant or the inspected node.
fn tools() -> Vec<Key> {
    vec![
        Auditor::binding(),
        Workbench::binding(),
        export::trace_binding(),
        Key::new("i", "what if: change the start, the goal or a cost", |e, cx| {
            e.interrupt();
            WhatIfView::open(&e.setup, e.config(), cx);
        })
        .footer("what if")
        .section("Debugging a plan"),
        Key::new("n", "why not this action?", |e, cx| {
            e.interrupt();
            WhyNotView::open(&e.setup, None, cx);
        })
        .footer("why not"),
        Key::new("m", "make the moves yourself from this node, or walk a plan file", |e, cx| {
            e.interrupt();
            ByHand::open(e, cx);
        })
        .footer("by hand"),
        Key::new("A", "the action graph: what the goal needs in this state", |e, cx| {
            e.interrupt();
            GraphView::open(e, cx);
        })
        .footer("graph"),
    ]
}

fn compare(explorer: &mut Explorer, cx: &mut Context<'_>) {
    explorer.interrupt();
    let mut setup = explorer.setup.clone();
    setup.flags.configs.clear();
    Comparison::open(setup, cx);
}

/// Undoes one thing, the most pressing first.
fn escape(explorer: &mut Explorer, cx: &mut Context<'_>) {
    if explorer.interrupt()
        || explorer.reload.dismiss()
        || std::mem::take(&mut explorer.deck.is_zoomed)
    {
    } else if explorer.selected.is_some() || explorer.filter.take().is_some() {
        explorer.select(None);
    } else if explorer.deck.shows_tree {
        explorer.toggle_tree();
    } else {
        cx.back();
    }
}
