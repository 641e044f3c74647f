//! The agent view's keys, in the order of its footer and its help.

use std::sync::Arc;

use super::{AgentView, disturb};
use crate::agent::mind::PlanningCall;
use crate::explain::{Phrase, Tone};
use crate::planner::GroundTask;
use crate::tui::playback::{Plays, playback_bindings};
use crate::tui::popups::{Menu, MenuItem};
use crate::tui::session::prepare;
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, KeyBinding};
use crate::tui::views::explorer::Explorer;

type Bind = KeyBinding<AgentView>;

pub const LEGEND: &[(&str, &str)] = &[
    ("@ ×", "the agent, and where it is walking to"),
    ("·", "a cell that it can see; a mark elsewhere is a thing that it cannot"),
    ("♪ ~ ?", "where it places a thing that it hears, smells or remembers"),
    ("✓ ✗ −", "a fact that is true, is false, or is switched off by the mode"),
    ("▶ ✓", "the goal that is pursued, and a goal that is met"),
    ("∅ …", "a goal that got no plan, and one that insists far more but has no `interrupts`"),
    ("│ ▲", "under the rollouts: the mean that a plan needs, and the mean that it got"),
    ("* !", "in the log: what the world did, and what you did"),
];

pub fn bindings() -> Vec<Bind> {
    let mut table = playback_bindings();
    table.retain(|key| key.hint.key_list() != "End >");
    (table[0].hint.name, table[0].hint.footer) = ("one tick forwards", Some("tick"));
    table[1].hint.name = "one tick back";
    let by_stage = [
        Bind::new(".", "one stage of the loop forwards", |it, _| step_stage(it, 1)).footer("stage"),
        Bind::new(",", "one stage back", |it, _| step_stage(it, -1)),
    ];
    table.splice(2..2, by_stage);
    table.extend([
        Bind::new("d", "disturb the world, or switch a sensor off", disturb::ask).footer("disturb"),
        Bind::new("Enter", "open the last planning call in the explorer", explore).footer("search"),
        Bind::new("End n >", "run to the next entry in the log", |it, cx| it.go_to(usize::MAX, cx))
            .footer("next event"),
        Bind::new("Tab", "next pane; its number focuses one at once", |view, _| cycle(view, 1))
            .footer("pane"),
        Bind::new("Shift-Tab", "previous pane", |view, _| cycle(view, -1)),
        Bind::new("z", "zoom the pane", |view, _| view.layout.toggle_zoom()).footer("zoom"),
        Bind::new("!", "the scenario's errors and warnings", |view, cx| {
            view.reload.open_diagnostics(&view.setup, cx)
        }),
    ]);
    table.extend(scroll_bindings());
    table.push(Bind::new("Esc", "stop, unzoom, or go back", |view, cx| {
        if !(view.interrupt() || view.reload.dismiss() || view.layout.unzoom_or_unfocus()) {
            cx.back();
        }
    }));
    table
}

fn step_stage(view: &mut AgentView, change: i64) {
    view.interrupt();
    let position = view.mind().position.saturating_add_signed(change);
    view.record_to(position);
    view.show(position, true);
}

fn cycle(view: &mut AgentView, change: isize) {
    view.layout.cycle(view.history.now.mind.compiled.behaviour(), change);
}

/// Asks which search, if more than one goal was tried.
fn explore(view: &mut AgentView, cx: &mut Context<'_>) {
    view.interrupt();
    let Some(record) = view.mind().planning_call.clone() else {
        return cx.notify("Nothing has been planned yet. Space runs a tick.");
    };
    if record.goal_searches.len() == 1 {
        return open_explorer(view, record, 0, cx);
    }
    let goals = &view.mind().compiled.behaviour().goals;
    let choices = record.goal_searches.iter().enumerate().map(|(index, search)| {
        let cells = [Phrase::from(&goals[search.goal].name), Tone::Faint.of(search.summary())];
        let record = record.clone();
        MenuItem::new(cells, move |view: &mut AgentView, cx| open_explorer(view, record, index, cx))
    });
    cx.open(Menu::new("Which search?", choices.collect()));
}

fn open_explorer(view: &AgentView, record: Arc<PlanningCall>, index: usize, cx: &mut Context<'_>) {
    let (setup, compiled) = (view.setup.clone(), view.mind().compiled.clone());
    let work = move || {
        let search = &record.goal_searches[index];
        let task = Arc::new(record.as_task(&compiled.task, search.goal));
        let remark = format!("{}, tick {}", task.behaviour.goals[search.goal].name, record.tick);
        let mut setup = setup.with_ground_task(GroundTask::for_any_start(task)?, remark);
        setup.flags.limits.iterations = compiled.limits.iterations;
        setup.flags.rejections = search.rejected_nodes;
        Explorer::new(setup, &compiled.goals[search.goal].config_of(search).again())
    };
    prepare(cx, "Starting the search", work, |explorer, cx| cx.open(explorer));
}
