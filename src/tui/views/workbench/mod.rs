//! The workbench: write a heuristic, and see it raced and audited beside the earlier tries.

mod completion;
mod editor;
mod field;
mod screen;
#[cfg(test)]
mod tests;
mod trial;

use ratatui::layout::{Position, Rect};

use self::editor::{DERIVE_KEY, FormulaEditor};
use self::trial::HeuristicTrial;
use super::audit::AuditView;
use super::comparison::ComparisonView;
use super::explorer::Explorer;
use crate::goap::{self, Purpose};
use crate::heuristics::BuiltIn;
use crate::model::Task;
use crate::planner::{HeuristicSpec, SearchConfig};
use crate::source::Source;
use crate::tui::app::App;
use crate::tui::platform::{KeyCode, KeyPress};
use crate::tui::playback::Plays;
use crate::tui::popups::Palette;
use crate::tui::session::{Reload, Setup, Tunes};
use crate::tui::shell::{Context, KeyBinding, Layer, View};
use crate::tui::widgets::{Canvas, Scroll};

type FormulaAction = fn(&mut Workbench, SearchConfig, &mut Context<'_>);

pub struct Workbench {
    setup: Setup,
    editor: FormulaEditor,
    /// The first is the heuristic that the workbench was opened on, and the one to beat.
    trials: Vec<HeuristicTrial>,
    scroll: Scroll,
    reload: Reload,
    /// The action to take on the formula once its check has finished.
    pending: Option<FormulaAction>,
}

impl Workbench {
    /// The key that opens it on another view's heuristic.
    pub fn binding<V: Tunes + Plays>() -> KeyBinding<V> {
        let open = |view: &mut V, cx: &mut Context<'_>| {
            view.interrupt();
            Self::open_on(view, cx);
        };
        KeyBinding::new("e", "edit a heuristic, then race and audit it", open).footer("edit h")
    }

    pub fn open_on<V: Tunes>(view: &mut V, cx: &mut Context<'_>) {
        let (setup, baseline) = (view.setup().clone(), view.config().clone());
        let mut editor =
            FormulaEditor::new(setup.clone(), baseline.clone(), &formula(setup.task(), &baseline));
        let is_derived = matches!(baseline.spec, HeuristicSpec::BuiltIn(BuiltIn::Potential));
        if is_derived && !baseline.settings.backward {
            editor.derive();
        }
        let trials = vec![HeuristicTrial::start(&setup, baseline)];
        cx.open(Self {
            setup,
            editor,
            trials,
            scroll: Scroll::at(0),
            reload: Reload::default(),
            pending: None,
        });
    }

    /// Tries the first heuristic and the last again on the task as it now is, and keeps the field.
    fn start_over(&mut self) {
        let Ok(baseline) = self.setup.carried_over(&self.trials[0].config.request) else { return };
        let last =
            self.trials[1..].last().and_then(|it| self.setup.resolve(&it.config.request).ok());
        self.editor = FormulaEditor::new(self.setup.clone(), baseline.clone(), self.editor.text());
        let start = |config| HeuristicTrial::start(&self.setup, config);
        self.trials = [baseline].into_iter().chain(last).map(start).collect();
        self.scroll = Scroll::at(self.trials.len() - 1);
    }

    fn selected(&self) -> usize {
        self.scroll.selected().unwrap_or(0)
    }

    fn queue(&mut self, action: FormulaAction) {
        self.pending = Some(action);
    }

    fn try_out(&mut self, config: SearchConfig, _: &mut Context<'_>) {
        let mut tries = self.trials.split_off(1);
        tries.retain(|trial| trial.config.label != config.label);
        tries.iter_mut().for_each(HeuristicTrial::stop);
        tries.push(HeuristicTrial::start(&self.setup, config));
        self.trials.extend(tries);
        self.scroll.select(Some(self.trials.len() - 1));
    }

    /// Selects an earlier try, and puts it back in the field.
    fn recall(&mut self, by: isize) {
        let row = self.selected().saturating_add_signed(by).min(self.trials.len() - 1);
        if by == 0 || row != self.selected() {
            self.scroll.select(Some(row));
            self.editor.set_text(&formula(self.setup.task(), &self.trials[row].config));
        }
    }

    fn explore(&mut self, config: SearchConfig, cx: &mut Context<'_>) {
        Explorer::open(self.setup.clone(), config.again(), cx, |_, _| {});
    }

    fn race(&mut self, config: SearchConfig, cx: &mut Context<'_>) {
        let mut setup = self.setup.clone();
        setup.flags.configs = vec![self.trials[0].config.full_label(), config.full_label()];
        ComparisonView::open(setup, 0, cx);
    }

    fn audit(&mut self, config: SearchConfig, cx: &mut Context<'_>) {
        cx.open(AuditView::new(self.setup.clone(), config));
    }
}

/// A declared heuristic as its author wrote it, where that fits on a line and reads as a formula.
fn formula(task: &Task, config: &SearchConfig) -> String {
    let is_meant = |name: &str| name.eq_ignore_ascii_case(&config.heuristic);
    let declared = task.heuristics.iter().find(|declared| is_meant(&declared.name));
    let written = declared.map(|declared| {
        let lines = declared.expr.span.text().lines().filter_map(|line| line.split('#').next());
        Vec::from_iter(lines.map(str::trim)).join(" ")
    });
    let reads = |text: &String| {
        !is_meant(text)
            && goap::expression(task, &Source::new("", &**text), Purpose::Number).is_ok()
    };
    written.filter(reads).unwrap_or_else(|| config.label.clone())
}

impl View for Workbench {
    fn bindings() -> Vec<KeyBinding<Self>> {
        type Bind = KeyBinding<Workbench>;
        // A browser keeps these Ctrl keys for itself.
        let [open, race, audit] = match cfg!(target_family = "wasm") {
            true => ["Alt-O", "Alt-R", "Alt-T"],
            false => ["Ctrl-O", "Ctrl-R", "Ctrl-T"],
        };
        vec![
            Bind::new("Enter", "race and audit the formula", |it, _| it.queue(Self::try_out))
                .footer("try"),
            Bind::new("Tab", "complete a name; again for the next", |it, _| it.editor.complete()),
            Bind::new(DERIVE_KEY, "start from the derived bound", |it, _| it.editor.derive()),
            Bind::new(open, "open it in the explorer", |it, _| it.queue(Self::explore))
                .footer("explore"),
            Bind::new(race, "race it on screen against the first", |it, _| it.queue(Self::race))
                .footer("race"),
            Bind::new(audit, "open its audit, with the witness", |it, _| it.queue(Self::audit))
                .footer("audit"),
            Bind::new("Esc", "go back", |_, cx| cx.back()).footer("back"),
            // A formula may hold a colon, but never a semicolon.
            Bind::new(";", Palette::NAME, |it, cx| {
                cx.open(Palette::new(&it.hints(), &App::global_hints()))
            })
            .footer("commands"),
            Bind::new("↑", "recall the try above", |it, _| it.recall(-1)).footer("recall"),
            Bind::new("↓", "recall the try below", |it, _| it.recall(1)),
        ]
    }

    fn legend(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("^", "where the mistake is"),
            ("? maybe", "no violation, but not every state was checked"),
        ]
    }

    /// No formula holds a question mark, so that key still opens the help.
    fn type_key(&mut self, key: KeyPress, _: &mut Context<'_>) -> bool {
        key.code != KeyCode::Char('?') && self.editor.type_key(key)
    }

    fn paste(&mut self, text: &str) -> bool {
        self.editor.paste(text);
        true
    }

    fn click(&mut self, at: Position, _: &mut Context<'_>) {
        if self.scroll.click(at) {
            self.recall(0);
        }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        if self.reload.follow(&mut self.setup, cx) {
            self.start_over();
        }
        if self.editor.poll(cx)
            && let Some(action) = self.pending.take()
        {
            match self.editor.config().cloned() {
                Some(config) => action(self, config, cx),
                None => cx.notify("Finish the formula first."),
            }
        }
        self.trials.iter_mut().for_each(|trial| trial.poll(cx));
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        screen::draw(self, canvas, area);
        self.reload.draw_plain(canvas, area);
    }
}
