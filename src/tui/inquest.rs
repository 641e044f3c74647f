//! What the screens that question a task share: work in the background, and plans side by side.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::session::Setup;
use super::shell::{Context, Job};
use super::widgets::{Canvas, Frame, Motion, Rows, Scroll, columns, rows};
use crate::analysis::{Searcher, Unanswered};
use crate::explain::{Phrase, Table, Tone};
use crate::ground::Halt;
use crate::planner::Limits;

/// Two tables need this much to stand side by side.
const WIDE: u16 = 120;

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
            Err(Unanswered::Limit(limit)) => {
                Self::Failed(Tone::Notice.of("No answer") + format!(": the search {limit}."))
            }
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
    scrolls: [Scroll; 2],
}

impl Plans {
    pub fn new(tables: Vec<(String, Table)>) -> Self {
        Self { tables, ..Self::default() }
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
            _ if area.width >= WIDE => columns(area, [Fill(1); 2]),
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
    let title = &setup.task().presentation.title;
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

/// These screens search the task as written, so they would not match a search that has been given
/// another start, goal or costs in memory. Says so, if that is the case.
pub fn is_refused(setup: &Setup, cx: &mut Context<'_>) -> bool {
    if setup.request().is_none() {
        cx.notify("That works only in the explorer of a task as loaded.");
    }
    setup.request().is_none()
}
