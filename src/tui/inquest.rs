//! What the screens that question a task share: work in the background, and plans side by side.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::session::Setup;
use super::shell::{Context, Job};
use super::widgets::{Canvas, Frame, Motion, Rows, Scroll, columns, rows};
use crate::analysis::{Searcher, Unanswered};
use crate::explain::{Phrase, Table, Tone, no_answer};
use crate::ground::Halt;

/// An answer that is being searched for on another thread. Dropping it stops the search.
pub enum Pending<T> {
    Working(Job<Result<T, Unanswered>>),
    Done(T),
    /// With a sentence that says why.
    Failed(Phrase),
}

impl<T: Send + 'static> Pending<T> {
    pub fn start(
        setup: &Setup,
        work: impl FnOnce(Searcher<'_>) -> Result<T, Unanswered> + Send + 'static,
    ) -> Self {
        let limits = setup.order.allowance.limits();
        Self::Working(Job::start(move |progress| work(Searcher { limits, progress })))
    }

    /// Call this on every tick. It says so once, when the work ends.
    pub fn poll(&mut self, cx: &mut Context<'_>) -> bool {
        let Self::Working(job) = self else { return false };
        let Some(result) = job.poll(cx) else { return false };
        *self = match result {
            Ok(answer) => Self::Done(answer),
            Err(Unanswered::Limit(limit)) => Self::Failed(no_answer(limit)),
            Err(Unanswered::Halted(Halt::Failed(error))) => {
                Self::Failed(Tone::Bad.of(error.summary()))
            }
            Err(Unanswered::Halted(Halt::Cancelled)) => Self::Failed("Stopped.".into()),
        };
        true
    }

    /// The answer, or else what to say in its place.
    pub fn get(&self) -> Result<&T, Phrase> {
        match self {
            Self::Working(_) => Err(Tone::Faint.of("Searching…")),
            Self::Done(answer) => Ok(answer),
            Self::Failed(reason) => Err(reason.clone()),
        }
    }
}

/// Up to two plans, which scroll together.
#[derive(Default)]
pub struct Plans {
    tables: Vec<(String, Table)>,
    widest: usize,
    scrolls: [Scroll; 2],
}

impl Plans {
    pub fn new(tables: Vec<(String, Table)>) -> Self {
        let width =
            |(_, table): &(String, Table)| table.widths().iter().map(|width| width + 2).sum();
        Self { widest: tables.iter().map(width).max().unwrap_or(0), tables, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    pub fn scroll(&mut self, motion: Motion) {
        self.scrolls.iter_mut().for_each(|scroll| scroll.go(motion));
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, is_focused: bool) {
        let height = |(_, table): &(String, Table)| Fill(table.rows.len().min(12) as u16 + 3);
        let places = match &self.tables[..] {
            [] => {
                canvas.pane(area, Frame::default());
                return;
            }
            [_] => [area; 2],
            _ if self.widest + 4 <= usize::from(area.width) / 2 => columns(area, [Fill(1); 2]),
            [first, second, ..] => rows(area, [height(first), height(second)]),
        };
        for (((title, table), scroll), place) in self.tables.iter().zip(&self.scrolls).zip(places) {
            let inside = canvas.pane(place, Frame::new(title).focused(is_focused));
            canvas.table(inside, scroll, Rows::new(table.rows.len()), |visible| Table {
                headings: table.headings.clone(),
                rows: table.rows[visible].to_vec(),
            });
        }
    }
}

/// Draws the header and, at the bottom, the words. Returns the room between them.
pub fn draw_surround(
    canvas: &mut Canvas<'_>,
    area: Rect,
    setup: &Setup,
    (name, remark): (&str, Phrase),
    words: &[Phrase],
) -> Rect {
    let lines = canvas.wrap(words, area.width.saturating_sub(2));
    let least = if words.is_empty() { 0 } else { 2 };
    let height = lines.len().max(least).min(usize::from(area.height) / 3) as u16;
    let [header, body, bar] = Layout::vertical([Length(1), Fill(1), Length(height)]).areas(area);
    let title = setup.title();
    canvas.header(
        header.inner(Margin::new(1, 0)),
        title,
        vec![remark],
        Tone::Strong.of(name),
        Vec::new(),
    );
    canvas.lines(bar.inner(Margin::new(1, 0)), &lines);
    body
}

/// These screens search from the task's own start, so they would not match a search that begins
/// elsewhere. Says so, if that is the case.
pub fn is_refused(setup: &Setup, cx: &mut Context<'_>) -> bool {
    let begins_elsewhere = setup.start() != setup.task().start();
    if begins_elsewhere {
        cx.notify("That works only on a search from the task's own start.");
    }
    begins_elsewhere
}
