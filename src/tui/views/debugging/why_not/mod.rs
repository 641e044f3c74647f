//! Why not this action? Moving to an action in the list asks about it.

#[cfg(test)]
mod tests;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Position, Rect};

use super::{BackgroundSearch, Plans, draw_chrome};
use crate::analysis::why_not::{Subject, WhyNot};
use crate::explain::{Phrase, Tone};
use crate::planner::FoundPlan;
use crate::source::Error;
use crate::tui::popups::Prompt;
use crate::tui::session::Reload;
use crate::tui::session::Setup;
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::widgets::{Canvas, Frame, Motion, Scroll, TableRows, beside, rows};

/// An action with more ground actions than this is listed only by its name.
const MOST_CALLS: usize = 60;

pub struct WhyNotView {
    setup: Setup,
    subjects: Vec<Subject>,
    list: Scroll,
    /// The row that `answer` is about.
    asked: Option<usize>,
    answer: BackgroundSearch<(Vec<Phrase>, WhyNot)>,
    /// Kept from the first answer, to save the later ones a search.
    optimum: Option<FoundPlan>,
    plans: Plans,
    is_on_plans: bool,
    reload: Reload,
}

impl WhyNotView {
    pub fn open(setup: &Setup, subject: Option<Subject>, cx: &mut Context<'_>) {
        cx.open(Self::new(setup, subject));
    }

    fn new(setup: &Setup, subject: Option<Subject>) -> Self {
        let mut view = Self {
            reload: Reload::default(),
            subjects: subjects(setup),
            setup: setup.clone(),
            list: Scroll::at(0),
            asked: None,
            answer: BackgroundSearch::Failed("This task has no actions.".into()),
            optimum: None,
            plans: Plans::default(),
            is_on_plans: false,
        };
        subject.into_iter().for_each(|subject| view.select(subject));
        view
    }

    fn select(&mut self, subject: Subject) {
        let row = self.subjects.iter().position(|listed| *listed == subject).unwrap_or_else(|| {
            let row =
                self.subjects.partition_point(|listed| listed.actions[0] <= subject.actions[0]);
            self.subjects.insert(row, subject);
            row
        });
        self.list.select(Some(row));
        self.asked = None;
    }

    fn ask_for_name(&mut self, cx: &mut Context<'_>) {
        let submit = |view: &mut Self, text: &str, _: &mut Context<'_>| {
            let subject = Subject::parse(view.setup.task(), text);
            view.select(subject.map_err(|mistake| Error::from(mistake).summary())?);
            Ok(())
        };
        let hint = "An action's name, with or without its arguments.";
        cx.open(Prompt::new("Why not", submit).with_hint(hint));
    }

    fn row(&self, subject: &Subject) -> Vec<Phrase> {
        let is_used = self.optimum.as_ref().is_some_and(|plan| subject.is_in(&plan.steps));
        let indent = if subject.args.is_empty() { "" } else { "  " };
        let name = Phrase::from(indent) + subject.name(self.setup.task());
        vec![Tone::Good.of(if is_used { "✓" } else { " " }), name]
    }
}

/// Each action, followed by its reachable ground actions.
fn subjects(setup: &Setup) -> Vec<Subject> {
    let (task, operators) = (setup.task(), &setup.ground_task.ground.operators);
    let mut subjects = Vec::new();
    for action in task.action_ids().filter(|&id| task.actions[id].fixed_time.is_none()) {
        let own = &operators[operators.partition_point(|o| o.call.action < action)..];
        let own = &own[..own.partition_point(|o| o.call.action == action)];
        let calls: Vec<_> =
            own.chunk_by(|a, b| a.call == b.call).map(|same| &same[0].call).collect();
        let calls = calls.iter().filter(|call| calls.len() <= MOST_CALLS && !call.args.is_empty());
        let any = Subject::new(task, action, Default::default());
        let calls =
            Vec::from_iter(calls.map(|it| Subject { args: it.args.clone(), ..any.clone() }));
        subjects.extend([any].into_iter().chain(calls));
    }
    subjects
}

impl View for WhyNotView {
    fn bindings() -> Vec<KeyBinding<Self>> {
        let mut table = scroll_bindings();
        table[0].hint.footer = Some("next action");
        table.extend([
            KeyBinding::new("/", "type an action", Self::ask_for_name).footer("type one"),
            KeyBinding::new("Tab", "scroll the actions, or the plans", |view: &mut Self, _| {
                view.is_on_plans ^= true
            })
            .footer("pane"),
            KeyBinding::new("Esc", "back to the explorer", |_, cx| cx.close()).footer("back"),
        ]);
        table
    }

    fn scroll(&mut self, motion: Motion) {
        if self.is_on_plans { self.plans.scroll(motion) } else { self.list.go(motion) }
    }

    fn legend(&self) -> &'static [(&'static str, &'static str)] {
        &[("✓", "an action that the best plan uses"), ("− +", "a step that the other plan lacks")]
    }

    fn click(&mut self, at: Position, _: &mut Context<'_>) {
        self.is_on_plans = !self.list.click(at);
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        let old = self.setup.task().clone();
        if self.reload.follow(&mut self.setup, cx) {
            let name = self.asked.and_then(|row| self.subjects.get(row)).map(|it| it.name(&old));
            let subject = name.and_then(|name| Subject::parse(self.setup.task(), &name).ok());
            *self = Self::new(&self.setup, subject);
        }
        let row = self.list.selected();
        let unasked = row.filter(|_| row != self.asked).and_then(|row| self.subjects.get(row));
        if let Some(subject) = unasked.cloned() {
            let (ground, optimum) = (self.setup.ground_task.ground.clone(), self.optimum.clone());
            self.answer = BackgroundSearch::start(&self.setup, move |searcher| {
                WhyNot::ask(&ground, subject, optimum, searcher)
                    .map(|answer| (answer.sentences(), answer))
            });
            (self.asked, self.plans) = (row, Plans::default());
        }
        if self.answer.poll(cx)
            && let Ok((_, answer)) = self.answer.get()
        {
            (self.optimum, self.plans) = (answer.optimum.clone(), Plans::new(answer.tables()));
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let words =
            self.answer.get().map_or_else(|reason| vec![reason], |(words, _)| words.clone());
        let body = draw_chrome(canvas, area, &self.setup, "Why not?", &[]);
        let [list, side] = beside(body, [Length((body.width * 3 / 10).min(36)), Fill(1)]);
        let inside = canvas.pane(list, Frame::new("Why not…").focused(!self.is_on_plans));
        let count = TableRows::new(self.subjects.len()).wrapping(usize::MAX);
        canvas.list(inside, &self.list, count, |row| self.row(&self.subjects[row]));
        let lines = canvas.wrap(&words, side.width.saturating_sub(4));
        let [answer, plans] = match self.plans.is_empty() {
            true => [side, Rect::ZERO],
            false => rows(side, [Length(lines.len().max(2) as u16 + 2), Fill(1)]),
        };
        let inside = canvas.pane(answer, Frame::new("The answer"));
        canvas.lines(inside, &lines);
        self.plans.draw(canvas, plans, self.is_on_plans);
        self.reload.draw_plain(canvas, area);
    }
}
