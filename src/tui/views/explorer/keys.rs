//! The explorer's keys, in the order of its footer and its help.

use super::{Explorer, Pane};
use crate::tui::playback::{Plays, playback_bindings};
use crate::tui::session::tuning_bindings;
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, KeyBinding};
use crate::tui::views::audit::AuditView;
use crate::tui::views::comparison::ComparisonView;
use crate::tui::views::debugging::{ByHandView, GraphView, WhatIfView, WhyNotView};
use crate::tui::views::quiz::Quiz;
use crate::tui::views::workbench::Workbench;
use crate::tui::views::{draw, export, lesson};

type Bind = KeyBinding<Explorer>;

pub const LEGEND: &[(&str, &str)] = &[
    ("▶", "the node that will be popped next"),
    ("+ ✓", "new in this iteration"),
    ("↓", "a cheaper path to a state that is still open"),
    ("↺", "a cheaper path to a closed state, which reopens it"),
    ("=", "a state that is already known, at no greater cost"),
    ("×", "stale: a cheaper path has been found, so it will be skipped"),
    ("B* (7)", "a node in the preferred queue; an h that a lazy search has taken from the parent"),
    ("∅", "a dead end: h is infinite"),
    ("✗", "an action that does not apply"),
    ("differ in", "the true facts of a row that some other row in view lacks"),
    ("Goal 1/2", "under the panes: how many of the goal's conditions hold in this node"),
    ("›", "more to show: hidden columns, or a row that only looks like another. z zooms"),
    ("✓p", "searching backwards: a condition that the start already meets"),
    ("B‹", "searching both ways: a node on the goal's side"),
    ("○ ●", "in the tree: open, and closed"),
];

pub fn bindings() -> Vec<Bind> {
    let [line, pane] = ["one line of the algorithm forwards or back", "next or previous pane"];
    let mut table = playback_bindings();
    table.extend([
        Bind::new(".", "one line of the algorithm forwards", Explorer::next_line).group(line),
        Bind::new(",", "one line of the algorithm back", |it, _| it.previous_line()).group(line),
        Bind::new("c", "compare heuristics side by side", compare)
            .footer("compare")
            .section("The search"),
    ]);
    table.extend(tuning_bindings());
    table.push(Bind::new(
        "f",
        "find some plan quickly, and then a cheaper one",
        Explorer::find_plan,
    ));
    table.extend([
        Bind::new("t", "show or hide the search tree", |e, _| e.toggle_tree())
            .footer("tree")
            .section("Panes"),
        Bind::new("Tab", "next pane", |e, _| e.layout.cycle(1)).group(pane).footer("pane"),
        Bind::new("Shift-Tab", "previous pane", |e, _| e.layout.cycle(-1)).group(pane),
        Bind::new("z", "zoom the pane", |e, _| e.layout.is_zoomed ^= true).footer("zoom"),
        Bind::new(
            "Enter",
            "inspect the selected row, or the working of h; fold a branch",
            Explorer::enter,
        ),
        Bind::new("*", "fold or unfold the whole tree", Explorer::toggle_whole_tree),
        Bind::new("v", "show or hide the picture", Explorer::toggle_picture),
    ]);
    table.extend(Pane::bindings());
    table.extend(scroll_bindings());
    table.push(Bind::new("Esc", "stop, unzoom, deselect, or go back", escape));
    table.extend([
        Bind::new(
            "w",
            "why is this node not expanded yet? why is there no plan?",
            Explorer::ask_why,
        )
        .footer("why")
        .section("Questions"),
        Bind::new("/", "filter the lists by an expression", Explorer::ask_for_filter),
        Bind::new("b", "set a breakpoint", Explorer::ask_for_breakpoint),
        Bind::new("!", "the task's errors and warnings", |e, cx| {
            e.reload.open_diagnostics(&e.setup, cx)
        }),
    ]);
    table.extend([
        Bind::new("l", "guided lessons", |e, cx| lesson::choose::<Explorer>(&e.setup, None, cx))
            .footer("lessons")
            .section("In class"),
        Bind::new("u", "quiz: predict each step", Quiz::open).footer("quiz"),
        Bind::new("M", "mark your own order of expansion, or your own model", super::marking::open),
        Bind::new("d D", "draw on the grid or the graph", |e, cx| {
            e.interrupt();
            draw::open(&e.setup, vec![e.asked.clone()], e.position(), cx);
        }),
    ]);
    table.extend(tools());
    table
}

/// Keys that open another view on this task, this search configuration or the inspected node.
fn tools() -> Vec<Bind> {
    vec![
        AuditView::binding(),
        Workbench::binding(),
        export::trace_binding(),
        Bind::new("i", "what if: change the start, the goal or a cost", |e, cx| {
            e.interrupt();
            WhatIfView::open(&e.setup, &e.timeline().run().config, cx);
        })
        .footer("what if")
        .section("Debugging a plan"),
        Bind::new("n", "why not this action?", |e, cx| {
            e.interrupt();
            WhyNotView::open(&e.setup, None, cx);
        })
        .footer("why not"),
        Bind::new("m", "make the moves yourself from this node, or walk a plan file", |e, cx| {
            e.interrupt();
            ByHandView::open(e, cx);
        })
        .footer("by hand"),
        Bind::new("A", "the action graph: what the goal needs in this state", |e, cx| {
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
    ComparisonView::open(setup, 0, cx);
}

/// Undoes one thing, the most pressing first.
fn escape(explorer: &mut Explorer, cx: &mut Context<'_>) {
    if explorer.interrupt()
        || explorer.stop_improving()
        || explorer.reload.dismiss()
        || std::mem::take(&mut explorer.layout.is_zoomed)
    {
    } else if explorer.selected.is_some() || explorer.filter.take().is_some() {
        explorer.select(None);
    } else if explorer.layout.shows_tree {
        explorer.toggle_tree();
    } else {
        cx.back();
    }
}
