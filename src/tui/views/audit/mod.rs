//! The audit's screen: the verdicts, the plot, and a witness that opens in the explorer.

mod job;
mod plot;
#[cfg(test)]
mod tests;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};

pub use self::job::AuditJob;
pub use self::plot::draw_plot;
use super::explorer::Explorer;
use super::workbench::Workbench;
use crate::analysis::audit::{Audit, Witness};
use crate::explain::{Phrase, Tone};
use crate::model::Binary;
use crate::planner::{SearchConfig, SearchRequest};
use crate::source::text::numbers_apart;
use crate::tui::playback::Plays;
use crate::tui::session::{Reload, Setup, Tunes, ask_for_heuristic, prepare};
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::widgets::{Canvas, Frame, Motion, Scroll, beside, rows};

/// Shown where there is room.
const DEFINITIONS: [&str; 2] = [
    "Admissible: h is never above the true cost, so A* finds the cheapest plan.",
    "Consistent: h falls by at most a step's cost, and is 0 at a goal, so A* never reopens a state.",
];

pub struct AuditView {
    setup: Setup,
    config: SearchConfig,
    audit_job: AuditJob,
    reload: Reload<SearchConfig>,
    /// The index of the witness shown, modulo their number.
    turns: usize,
    scroll: Scroll,
}

impl AuditView {
    pub fn new(setup: Setup, config: SearchConfig) -> Self {
        let audit_job = AuditJob::start(&setup, &config);
        Self {
            setup,
            config,
            audit_job,
            reload: Reload::default(),
            turns: 0,
            scroll: Scroll::default(),
        }
    }

    /// The key that opens it on another view's heuristic.
    pub fn binding<V: Tunes + Plays>() -> KeyBinding<V> {
        let open = |view: &mut V, cx: &mut Context<'_>| {
            view.interrupt();
            cx.open(Self::new(view.setup().clone(), view.config().clone()));
        };
        KeyBinding::new("a", "audit the heuristic: is it admissible? consistent?", open)
            .footer("audit")
    }

    fn witnesses(&self) -> Vec<(&'static str, &Witness)> {
        self.audit_job.findings.as_ref().map(Audit::witnesses).unwrap_or_default()
    }

    fn witness(&self) -> Option<(&'static str, &Witness)> {
        let all = self.witnesses();
        all.get(self.turns.checked_rem(all.len())?).copied()
    }

    fn turn(&mut self, cx: &mut Context<'_>) {
        if self.witnesses().len() < 2 {
            cx.notify("There is no other witness.");
        }
        (self.turns, self.scroll) = (self.turns + 1, Scroll::default());
    }

    fn explore(&mut self, cx: &mut Context<'_>) {
        let Some((_, witness)) = self.witness() else {
            return cx.notify("No violation has been found, so there is no witness.");
        };
        let (setup, config) = (self.setup.clone(), self.config.clone());
        let (start, audited_h) = (witness.world.clone(), witness.h());
        let [h, bound] =
            numbers_apart(witness.h(), Binary::Add.apply(witness.cost, witness.next_h()));
        let advice = format!("h is {h} here, and should be at most {bound}.");
        let work =
            move || Explorer::new(setup.with_start(&start, "from the witness")?, &config.again());
        prepare(cx, "Starting the search", work, move |explorer, cx| {
            // Grounding from here can leave out actions that a built-in heuristic had counted.
            let is_same = explorer.view_model.timeline.run().search.initial_h() == audited_h;
            let caveat = "From this start, h differs from the audit's.";
            cx.notify(if is_same { &advice } else { caveat });
            cx.open(explorer);
        });
    }

    fn escape(&mut self, cx: &mut Context<'_>) {
        if !self.audit_job.stop() {
            cx.back();
        }
    }

    fn draw_verdicts(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let inside = canvas.pane(area, Frame::new("Verdict"));
        let mut paragraphs = self.audit_job.verdicts();
        paragraphs.extend(self.audit_job.findings.iter().flat_map(Audit::remarks));
        let fits_spaced = |paragraphs: &[Phrase]| {
            canvas.wrap(paragraphs, inside.width).len() + paragraphs.len()
                <= usize::from(inside.height) + 1
        };
        let taught =
            [paragraphs.clone(), DEFINITIONS.map(|text| Tone::Faint.of(text)).into()].concat();
        let paragraphs = if fits_spaced(&taught) { taught } else { paragraphs };
        let is_airy = fits_spaced(&paragraphs);
        let spaced = paragraphs.into_iter().flat_map(|p| [Some(p), is_airy.then(Phrase::default)]);
        canvas.paragraphs(inside, &Vec::from_iter(spaced.flatten()));
    }

    fn draw_witness(&self, (kind, witness): (&str, &Witness), canvas: &mut Canvas<'_>, area: Rect) {
        let count = self.witnesses().len();
        let note = format!("witness {} of {count}", self.turns % count + 1);
        let note = Tone::Faint.of(if count > 1 { &note } else { "" });
        let inside = canvas.pane(area, Frame::new(kind).note(note));
        let sentence = canvas.wrap(std::slice::from_ref(&witness.sentence), inside.width);
        let [top, rest] = Layout::vertical([Length(sentence.len() as u16), Fill(1)]).areas(inside);
        canvas.lines(top, &sentence);
        // The state in question sits in the middle, between how it was reached and what follows.
        let home = witness.depth + usize::from(rest.height) / 2;
        canvas.whole_table(rest, &self.scroll, &witness.table, home);
    }
}

impl Tunes for AuditView {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn config(&self) -> &SearchConfig {
        &self.config
    }

    fn retune(&mut self, request: SearchRequest, cx: &mut Context<'_>) {
        match self.setup.resolve(&request) {
            Ok(config) => *self = Self::new(self.setup.clone(), config),
            Err(refusal) => cx.notify(Tone::Bad.of(refusal.summary())),
        }
    }
}

impl View for AuditView {
    fn bindings() -> Vec<KeyBinding<Self>> {
        type Bind = KeyBinding<AuditView>;
        let choose = |it: &mut Self, cx: &mut Context<'_>| {
            ask_for_heuristic(it, "Audit a heuristic", Self::retune, cx);
        };
        let mut table = vec![
            Bind::new("Enter", "open the witness in the explorer", Self::explore).footer("explore"),
            Bind::new("Tab", "the other witness", Self::turn).footer("witness"),
            Bind::new("h", "audit another heuristic", choose).footer("heuristic"),
            Bind::new("e", "edit this one in the workbench", Workbench::open_on).footer("edit"),
            Bind::new("Esc", "stop checking, or go back", Self::escape).footer("back"),
        ];
        table.extend(scroll_bindings());
        table
    }

    fn scroll(&mut self, motion: Motion) {
        self.scroll.go(motion);
    }

    fn legend(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("✓", "proved on every reachable state"),
            ("✗", "refuted; in the table, the state where h is too high"),
            ("?", "no violation so far, but not every state was checked"),
            ("×", "in the plot: a state above the diagonal, where h is too high"),
        ]
    }

    fn click(&mut self, at: Position, _: &mut Context<'_>) {
        self.scroll.click(at);
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        let request = self.config.request.clone();
        let resolve = move |setup: &Setup| Ok(setup.carried_over(&request)?);
        if let Some(config) = self.reload.poll(&mut self.setup, cx, resolve) {
            *self = Self::new(self.setup.clone(), config);
        }
        self.audit_job.poll(cx);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let title = format!("Audit of {}", self.config.heuristic);
        let remarks = vec![Tone::Notice.of(&self.setup.remark)];
        let body = canvas.header(area, &title, remarks, self.audit_job.status(), Vec::new());
        let witness = self.witness();
        let [top, bottom] =
            if witness.is_some() { rows(body, [Fill(6), Fill(5)]) } else { [body, Rect::ZERO] };
        let [verdicts, plot] = beside(top, [Fill(3), Fill(4)]);
        self.draw_verdicts(canvas, verdicts);
        draw_plot(self.audit_job.findings.as_ref(), canvas, plot);
        witness.into_iter().for_each(|witness| self.draw_witness(witness, canvas, bottom));
        self.reload.draw_plain(canvas, body);
    }
}
