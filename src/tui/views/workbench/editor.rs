//! The formula being typed, checked after every key.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use super::completion::{candidates, last_word, vocabulary};
use super::field::WrappedField;
use crate::explain::{Phrase, Tone};
use crate::limits::Halt;
use crate::planner::{SearchConfig, SearchRequest};
use crate::source::text::number;
use crate::source::{Error, Severity};
use crate::tui::platform::{Job, KeyPress};
use crate::tui::session::Setup;
use crate::tui::shell::Context;
use crate::tui::widgets::{Canvas, TextField};

/// A browser keeps Ctrl-G for itself.
pub const DERIVE_KEY: &str = if cfg!(target_family = "wasm") { "Alt-G" } else { "Ctrl-G" };
/// The mark under a mistake, two rows of remark, and the completions.
const ROWS_BELOW: u16 = 4;
const MOST_OFFERED: usize = 40;

/// A formula that can be run, and how it works out at the start.
type CheckedFormula = Result<(SearchConfig, Phrase), Halt>;

pub struct FormulaEditor {
    setup: Setup,
    /// Has the search options that every formula runs under.
    base: SearchConfig,
    input: TextField,
    vocabulary: Vec<String>,
    /// While Tab cycles: the word that was typed, and how many candidates have been tried.
    cycle: Option<(String, usize)>,
    /// Grounding a formula can take long, so even this is kept off the keys' thread.
    checking: Option<Job<CheckedFormula>>,
    checked: Option<CheckedFormula>,
    /// The derived bound, on its way to the field. Any edit cancels it.
    deriving: Option<Job<Result<String, Halt>>>,
}

impl FormulaEditor {
    pub fn new(setup: Setup, base: SearchConfig, text: &str) -> Self {
        let (vocabulary, input) = (vocabulary(&setup.ground_task), TextField::default());
        let (cycle, checking, checked, deriving) = Default::default();
        let mut editor =
            Self { setup, base, input, vocabulary, cycle, checking, checked, deriving };
        editor.set_text(text);
        editor
    }

    pub fn text(&self) -> &str {
        self.input.text()
    }

    pub fn set_text(&mut self, text: &str) {
        (self.input, self.cycle) = (TextField::new(text), None);
        self.check();
    }

    /// Replaces the text with the formula that `potential` derives, once that is ready.
    pub fn derive(&mut self) {
        let (ground_task, limits) = (self.setup.ground_task.clone(), self.setup.flags.limits);
        let work =
            move || limits.untimed().within(|| Ok(ground_task.derived_bound()?.expression()));
        self.deriving = Some(Job::start(work));
    }

    /// Says whether the key was one for editing.
    pub fn type_key(&mut self, key: KeyPress) -> bool {
        let before = self.input.text().to_owned();
        if !self.input.type_key(key) {
            return false;
        }
        self.cycle = None;
        if self.input.text() != before {
            self.check();
        }
        true
    }

    pub fn paste(&mut self, text: &str) {
        self.input.insert(text, 0);
        self.cycle = None;
        self.check();
    }

    /// Finishes the word before the cursor or, straight after that, tries the next candidate.
    pub fn complete(&mut self) {
        let (word, tried) = self.cycle.take().unwrap_or_else(|| (self.word(), 0));
        let all = Vec::from_iter(candidates(&self.vocabulary, &word));
        let Some(next) = tried.checked_rem(all.len()).map(|place| all[place]) else { return };
        let old = tried.checked_sub(1).map_or(&word, |last| all[last % all.len()]);
        self.input.insert(next, old.chars().count());
        self.cycle = Some((word, tried + 1));
        self.check();
    }

    fn word(&self) -> String {
        last_word(&self.input.before_cursor()).into()
    }

    fn check(&mut self) {
        self.deriving = None;
        let (setup, settings) = (self.setup.clone(), self.base.settings);
        let text = self.input.text().to_owned();
        let work = move || {
            let run = setup.run(&SearchRequest::parse(text.trim(), settings)?)?;
            let working = run.search.heuristic().explain(run.search.space().start()).summary;
            let h = Phrase::from("At the start h is ") + Tone::H.of(number(run.search.initial_h()));
            Ok((run.config, h + Tone::Faint.of(format!(": {working}"))))
        };
        self.checking = (!self.input.text().trim().is_empty()).then(|| Job::start(work));
        self.checked = self.checked.take().filter(|_| self.checking.is_some());
    }

    /// Call this on every tick. It says whether the check has caught up with the text.
    pub fn poll(&mut self, cx: &mut Context<'_>) -> bool {
        if let Some(derived) = self.deriving.as_mut().and_then(|job| job.poll(cx)) {
            self.deriving = None;
            match derived {
                Ok(formula) => self.set_text(&formula),
                Err(halt) => cx.notify(halt.into_error().summary()),
            }
        }
        if let Some(checked) = self.checking.as_mut().and_then(|job| job.poll(cx)) {
            (self.checking, self.checked) = (None, Some(checked));
        }
        self.checking.is_none() && self.deriving.is_none()
    }

    /// `None` while the formula has a mistake.
    pub fn config(&self) -> Option<&SearchConfig> {
        self.checked.as_ref()?.as_ref().ok().map(|(config, _)| config)
    }

    pub fn status(&self) -> Phrase {
        match self.deriving {
            Some(_) => Tone::Faint.of("deriving a bound…"),
            None => Tone::Accent.of(DERIVE_KEY) + Tone::Faint.of(" derives one"),
        }
    }

    /// How many rows it takes to show all of the formula.
    pub fn height(&self, width: u16) -> usize {
        WrappedField::new(&self.input, width).len() + usize::from(ROWS_BELOW)
    }

    /// The field, the mark under a mistake, what there is to say, and last the completions.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let hint = "Type a formula over the task's names, or a heuristic's name.";
        let (mistake, remark) = match &self.checked {
            Some(Ok((_, working))) => (None, Tone::Good.of("✓ ") + working.clone()),
            Some(Err(Halt::Failed(error))) => {
                (self.place_of(error), Tone::Bad.of(format!("✗ {}", error.summary())))
            }
            _ => (None, Tone::Faint.of(hint)),
        };
        let rows = area.height.saturating_sub(ROWS_BELOW).max(1);
        let (mut lines, cursor) =
            WrappedField::new(&self.input, area.width).lines(rows.into(), mistake);
        lines.extend(canvas.wrap(&[remark], area.width));
        lines.resize(usize::from(area.height).saturating_sub(1).max(1), Phrase::default());
        lines.push(self.offers());
        canvas.lines(area, &lines);
        canvas.cursor = Some(Position::new(area.x + cursor.x, area.y + cursor.y));
    }

    fn place_of(&self, error: &Error) -> Option<Range<usize>> {
        let text = self.input.text();
        let first = error.diagnostics.iter().find(|found| found.severity == Severity::Error);
        // The span is in the trimmed text, unless it is in a file or the text has moved on.
        let span =
            first?.span.as_ref().filter(|it| text.trim_start().starts_with(&it.source.text))?;
        let (indent, bytes) = (text.len() - text.trim_start().len(), span.bytes());
        Some(indent + bytes.start..indent + bytes.end)
    }

    fn offers(&self) -> Phrase {
        let (word, tried) = self.cycle.clone().unwrap_or_else(|| (self.word(), 0));
        let count = candidates(&self.vocabulary, &word).count();
        let Some(chosen) = tried.saturating_sub(1).checked_rem(count) else {
            return Phrase::default();
        };
        let names = candidates(&self.vocabulary, &word).skip(chosen).take(MOST_OFFERED);
        Tone::Accent.of("Tab ") + Phrase::join(names.map(|name| Tone::Faint.of(name)), "  ")
    }
}
