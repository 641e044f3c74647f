//! The working of h in a popup: its result, and then its steps one at a time.

use ratatui::layout::Rect;

use super::Explorer;
use crate::explain::{Phrase, Tone, Working, working_table};
use crate::export::write_working;
use crate::heuristics::Step;
use crate::sort::StableSort;
use crate::source::text::{number, plural};
use crate::tui::picture::diagram;
use crate::tui::popups::{Menu, MenuItem, Prompt};
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::widgets::{Canvas, Frame, Motion, Scroll};

/// The popup keeps its size from step to step, up to this.
const LARGEST: (usize, usize) = (110, 36);
/// A popup is no place for a list of thousands. The pane scrolls through all of it.
const MOST_ROWS: usize = 500;

pub struct WorkingPopup {
    title: String,
    working: Working,
    /// 0 is the result, and the steps follow.
    page: usize,
    scroll: Scroll,
}

impl Explorer {
    pub(super) fn estimate_title(&self) -> String {
        let node = self.inspection.node;
        format!("Why h is {} at {}", number(self.timeline().h(node)), self.view_model.name(node))
    }

    pub fn working(&self) -> Working {
        let (timeline, node) = (self.timeline(), self.inspection.node);
        let world = self.view_model.formatter.world();
        Working::new(timeline.run(), node, timeline.h(node), world)
    }

    pub(super) fn open_working(&self, cx: &mut Context<'_>) {
        let (title, working) = (self.estimate_title(), self.working());
        cx.open(WorkingPopup { title, working, page: 0, scroll: Scroll::default() });
    }
}

/// The two rows of a menu that export a working. `working` is called once one is chosen.
pub fn working_items<V: View>(working: fn(&V) -> Working) -> [MenuItem; 2] {
    let choices = [
        ("working", "How h is worked out at this node, as Markdown", "md", false),
        ("blank working", "The same tables left blank, to be filled in", "worksheet.md", true),
    ];
    choices.map(|(name, about, extension, is_blank)| {
        MenuItem::new([Tone::Strong.of(name), about.into()], move |view: &mut V, cx| {
            let working = working(view);
            let write = move |out: &mut dyn std::io::Write| write_working(&working, is_blank, out);
            cx.open(Prompt::save_as("Export to", extension, write));
        })
    })
}

impl WorkingPopup {
    fn step(&self) -> Option<&Step> {
        self.working.steps.get(self.page.checked_sub(1)?)
    }

    fn turn_to(&mut self, page: usize) {
        (self.page, self.scroll) = (page.min(self.working.steps.len()), Scroll::default());
    }

    fn forwards(&mut self, cx: &mut Context<'_>) {
        if self.working.steps.is_empty() {
            cx.notify("This is all of its working. hmax, hadd, hff and lmcut have steps.");
        }
        self.turn_to(self.page + 1);
    }

    /// The pages on which a round begins.
    fn rounds(&self) -> impl Iterator<Item = usize> {
        let steps = &self.working.steps;
        (1..=steps.len())
            .filter(|&page| page == 1 || steps[page - 1].round != steps[page - 2].round)
    }

    fn next_round(&mut self, _: &mut Context<'_>) {
        let page = self.rounds().find(|&page| page > self.page);
        self.turn_to(page.unwrap_or(usize::MAX));
    }

    fn previous_round(&mut self, _: &mut Context<'_>) {
        let page = self.rounds().take_while(|&page| page < self.page).last();
        self.turn_to(page.unwrap_or(0));
    }

    fn ask_to_export(&mut self, cx: &mut Context<'_>) {
        let items = working_items(|popup: &Self| popup.working.clone());
        cx.open(Menu::new("Export the working as Markdown", items.into()));
    }

    fn result(&self, canvas: &Canvas<'_>, width: u16) -> Vec<Phrase> {
        let Working { result, steps, .. } = &self.working;
        let mut lines = canvas.wrap(&[Tone::H.of("h") + " = " + &result.summary], width);
        if !steps.is_empty() {
            let offer = format!(" works it out, in {}.", plural(steps.len(), "step"));
            lines.push(Tone::Accent.of("Space") + Tone::Faint.of(offer));
        }
        let mut table = working_table(result, &[]);
        table.rows.truncate(MOST_ROWS);
        lines.extend((!table.rows.is_empty()).then(Phrase::default));
        [lines, canvas.wrap_table(&table, width)].concat()
    }
}

/// Where the rows do not all fit, the marked ones come first.
pub fn step_lines(step: &Step, canvas: &Canvas<'_>, inside: Rect) -> Vec<Phrase> {
    let mut words = vec![Tone::Faint.of(&step.instruction)];
    words.extend((!step.answer.summary.is_empty()).then(|| Tone::Strong.of(&step.answer.summary)));
    let (mut lines, mut table) =
        (canvas.wrap(&words, inside.width), working_table(&step.answer, &step.is_marked));
    let (width, room) =
        (inside.width.into(), usize::from(inside.height).saturating_sub(lines.len()));
    lines.extend(step.diagram.iter().flat_map(|it| diagram::lines(it, canvas, width, room)));
    let rows = canvas.wrap_table(&table, inside.width);
    if lines.len() + rows.len() < inside.height.into() {
        lines.push(Phrase::default());
    } else if lines.len() + rows.len() > inside.height.into() {
        table.rows.stable_sort_by_key(|row| row[0].parts().all(|(tone, _)| tone == Tone::Plain));
        return [lines, canvas.wrap_table(&table, inside.width)].concat();
    }
    [lines, rows].concat()
}

impl View for WorkingPopup {
    fn is_popup(&self) -> bool {
        true
    }

    fn bindings() -> Vec<KeyBinding<Self>> {
        type Bind = KeyBinding<WorkingPopup>;
        let mut table = vec![
            Bind::new("Space →", "next step of the working", Self::forwards).footer("step"),
            Bind::new("←", "previous step", |it, _| it.turn_to(it.page.saturating_sub(1)))
                .footer("back"),
            Bind::new("Tab", "next round or layer", Self::next_round).footer("round"),
            Bind::new("Shift-Tab", "previous round or layer", Self::previous_round),
            Bind::new("Home", "the result", |it, _| it.turn_to(0)),
            Bind::new("End", "the last step", |it, _| it.turn_to(usize::MAX)),
            Bind::new("x", "export as Markdown, filled in or blank", Self::ask_to_export)
                .footer("export"),
            Bind::new("Esc Enter", "close", |_, cx| cx.close()).footer("close"),
        ];
        table.extend(scroll_bindings());
        table
    }

    fn scroll(&mut self, motion: Motion) {
        self.scroll.go(motion);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let Some(step) = self.step() else {
            let lines = self.result(canvas, area.width.saturating_sub(4).min(LARGEST.0 as u16));
            let width = lines.iter().map(Phrase::width).fold(self.title.len(), usize::max);
            let inside = canvas.popup(area, (width, lines.len()), Frame::new(&self.title));
            return canvas.scrolled(inside, &self.scroll, &lines);
        };
        let inside = canvas.popup(area, LARGEST, step_frame(&self.working, self.page));
        canvas.scrolled(inside, &self.scroll, &step_lines(step, canvas, inside));
    }
}

/// `page` counts the steps from 1.
pub fn step_frame(working: &Working, page: usize) -> Frame {
    let (Step { round, title, .. }, count) = (&working.steps[page - 1], working.steps.len());
    let place = format!("{} · step {page} of {count}", working.heuristic);
    Frame::new(format!("{round}: {title}")).note(Tone::Faint.of(place))
}
