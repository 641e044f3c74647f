//! A table of any length, of which only the visible rows are ever made.

use std::ops::Range;

use ratatui::layout::{Margin, Rect};

use super::{Canvas, Scroll, fit, state_columns};
use crate::explain::{Align, ColumnRole, Heading, Phrase, Table, Tone};
use crate::tui::theme::Chrome;

/// A column that would be cut narrower than this is dropped.
const NARROWEST: usize = 6;
/// However little room there is, a column of words may take this much before others get any.
pub(super) const FAIR_SHARE: usize = 20;
/// In less room than this, columns may stand closer.
pub(super) const NARROW: usize = 60;
/// The gaps are narrowed if that lets this many leading columns fit.
const ESSENTIAL: usize = 6;
/// A longer fraction stands out alone, since zeros to match it would push other columns out.
const MOST_PADDED: usize = 6;
/// In the margin, beside whatever has more to show.
const MORE: &str = "›";

/// A table's length, and the row to keep in view while none is selected.
#[derive(Clone, Copy)]
pub struct TableRows {
    len: usize,
    home: usize,
    has_headings: bool,
    /// From this row on, rows are always wrapped, not cut.
    wraps_from: Option<usize>,
}

impl TableRows {
    pub fn new(len: usize) -> Self {
        Self { len, home: 0, has_headings: true, wraps_from: None }
    }

    /// Keeps this row in view while none is selected.
    pub fn following(self, home: usize) -> Self {
        Self { home, ..self }
    }

    /// Wraps the rows from this one on. Earlier ones are wrapped when selected, or if there is room.
    /// A row of one cell is a paragraph across all the columns.
    pub fn wrapping(self, from: usize) -> Self {
        Self { wraps_from: Some(from), ..self }
    }

    fn body(self, area: Rect) -> Rect {
        let skip = u16::from(self.has_headings && area.height > 1);
        Rect { y: area.y + skip, height: area.height - skip, ..area }
    }

    pub fn without_headings(self) -> Self {
        Self { has_headings: false, ..self }
    }
}

impl Canvas<'_> {
    /// Asks `read` for the rows in view. State columns are chosen to fit, and other columns that
    /// do not fit are dropped from the right.
    pub fn table(
        &mut self,
        area: Rect,
        scroll: &Scroll,
        rows: TableRows,
        read: impl FnOnce(Range<usize>) -> Table,
    ) {
        let visible = scroll.show_rows(rows.body(area), rows.len, rows.home);
        self.offered_rows(area, scroll, rows, visible.clone(), read(visible));
    }

    /// `table` holds the `visible` rows.
    fn offered_rows(
        &mut self,
        area: Rect,
        scroll: &Scroll,
        rows: TableRows,
        visible: Range<usize>,
        mut table: Table,
    ) {
        let first = visible.start;
        let body = rows.body(area);
        let titles = table.headings.iter_mut().map(|heading| &mut heading.title);
        titles.chain(table.rows.iter_mut().flatten()).for_each(|cell| *cell = self.spell(cell));
        let is_paragraph = |row: &[Phrase]| rows.wraps_from.is_some() && row.len() == 1;
        let paragraphs = table.rows.iter_mut().map(|row| is_paragraph(row).then(|| row.remove(0)));
        let paragraphs: Vec<_> = paragraphs.collect();
        align_decimals(&mut table);
        let room = usize::from(area.width);
        let states = state_columns::choose(&mut table, room, &mut scroll.columns.borrow_mut());
        let spans = match states.gap {
            Some(gap) => place_with_gap(&table, room, gap, widest_lead(room)),
            None if rows.wraps_from.is_some() => place_columns(&table, room, widest_lead(room)),
            None => place_columns(&table, room, widest_words(room)),
        };
        if body.y > area.y {
            let titles: Vec<_> = table.headings.iter().map(title).collect();
            self.row(area, &table, &spans, &titles);
            self.margin(area, states.hides_columns.then_some(Tone::Faint));
        }
        let wanted = scroll.selected().unwrap_or(rows.home).min(rows.len.saturating_sub(1));
        let cells = |index: usize| table.rows.get(index - first).map_or(&[][..], |it| it);
        let mut lines: Vec<_> = visible.map(|index| (index, None)).collect();
        if let Some(from) = rows.wraps_from {
            let height = usize::from(body.height);
            let wrap = |index: usize| match paragraphs.get(index - first) {
                Some(Some(text)) => {
                    let may_fill = scroll.selected() == Some(index) || index + 1 == rows.len;
                    let most = if may_fill { height } else { (height / 2).max(2) };
                    (fit::cut_lines(fit::hang(Phrase::default(), text, 2, room), most), true)
                }
                _ => {
                    let must = index >= from || scroll.selected() == Some(index);
                    (wrapped(cells(index), &table.headings, &spans, room), must)
                }
            };
            lines = unfold(&lines, height, wanted, &wrap);
        }
        for (line, (index, text)) in body.rows().zip(&lines) {
            match text {
                Some(text) => self.text(line, text),
                None => self.row(line, &table, &spans, cells(*index)),
            }
            let has_more = states.has_more.get(index - first) == Some(&true);
            self.margin(line, has_more.then_some(Tone::Notice));
            if scroll.selected() == Some(*index) {
                self.shade(line.outer(Margin::new(1, 0)), Chrome::Selection);
                self.selection = Some(Phrase::join(cells(*index).iter().cloned(), " "));
            }
        }
        if let Some((top, last)) = lines.first().zip(lines.last()) {
            self.scrollbar(body, top.0..last.0 + 1, rows.len);
        }
        scroll.show_lines(lines.iter().map(|line| line.0).collect());
    }

    fn margin(&mut self, line: Rect, mark: Option<Tone>) {
        if let Some(tone) = mark.filter(|_| !line.is_empty()) {
            self.text(Rect { x: line.right(), width: 1, ..line }, &tone.of(MORE));
        }
    }

    /// A table without headings, whose columns are aligned left. `cells` gives a row by its index.
    pub fn list(
        &mut self,
        area: Rect,
        scroll: &Scroll,
        rows: TableRows,
        cells: impl Fn(usize) -> Vec<Phrase>,
    ) {
        self.table(area, scroll, rows.without_headings(), |visible| {
            Table::plain(visible.map(cells))
        });
    }

    /// A table whose rows are all at hand. It keeps the row `home` in view while none is selected.
    pub fn whole_table(&mut self, area: Rect, scroll: &Scroll, table: &Table, home: usize) {
        let rows = TableRows::new(table.rows.len()).following(home).wrapping(usize::MAX);
        self.table(area, scroll, rows, |visible| Table {
            headings: table.headings.clone(),
            rows: table.rows[visible].to_vec(),
        });
    }

    fn row(&mut self, line: Rect, table: &Table, spans: &[Range<usize>], cells: &[Phrase]) {
        for ((span, heading), cell) in spans.iter().zip(&table.headings).zip(cells) {
            let area = Rect { x: line.x + span.start as u16, width: span.len() as u16, ..line };
            match heading.align {
                Align::Left => self.text(area, cell),
                Align::Right | Align::Number => drop(self.text_right(area, cell)),
            }
        }
    }
}

/// A row by its index, or one line of it if it is wrapped.
type Line = (usize, Option<Phrase>);

/// The lines of a row that would be cut, or none if it fits. A last cell that has fair room wraps
/// under itself. Otherwise the whole row is a paragraph.
fn wrapped(
    cells: &[Phrase],
    headings: &[Heading],
    spans: &[Range<usize>],
    room: usize,
) -> Vec<Phrase> {
    let fits = |at: usize| cells[at].width() <= spans.get(at).map_or(0, Range::len);
    let (start, text, indent) = match (0..cells.len()).find(|&at| !fits(at)) {
        None => return Vec::new(),
        Some(at)
            if at + 1 == cells.len() && spans.get(at).is_some_and(|it| it.len() >= room / 2) =>
        {
            let lead = |line: Phrase, at: usize| match headings[at].align {
                Align::Left => line.padded(spans[at].start) + cells[at].clone(),
                _ => line.padded(spans[at].end - cells[at].width()) + cells[at].clone(),
            };
            let start = (0..at).fold(Phrase::default(), lead).padded(spans[at].start);
            // Giving up its padding may save a line.
            let parts = cells[at].parts();
            let parts = parts.map(|(tone, text)| {
                tone.of(if text.starts_with("   ") && text.trim().is_empty() { "  " } else { text })
            });
            let tight = Phrase::join(parts, "");
            (
                start,
                if tight.width() <= spans[at].len() { tight } else { cells[at].clone() },
                spans[at].start,
            )
        }
        Some(_) => {
            let mut cells = Vec::from_iter(cells.iter().filter(|cell| !cell.is_empty()).cloned());
            let last = cells.pop().unwrap_or_default();
            let lead = Phrase::join(cells, " ");
            // The last cell gets a line of its own, unless it fits beside the others.
            let is_beside = lead.width() < 4 || lead.width() + 1 + last.width() <= room;
            let lead = lead.padded(if is_beside { 0 } else { room });
            (Phrase::default(), if lead.is_empty() { last } else { lead + " " + last }, 4)
        }
    };
    fit::hang(start, &text, indent, room)
}

/// Keeps the wanted row within `height` lines. `wrap` gives a row's lines, and whether it must have
/// them even if other rows then do not fit.
fn unfold(
    rows: &[Line],
    height: usize,
    wanted: usize,
    wrap: &dyn Fn(usize) -> (Vec<Phrase>, bool),
) -> Vec<Line> {
    let parts: Vec<_> = rows.iter().map(|row| (row.0, wrap(row.0))).collect();
    let has_room = parts.iter().map(|it| it.1.0.len().max(1)).sum::<usize>() <= height;
    let mut lines = Vec::new();
    for (index, (parts, must)) in parts {
        if parts.is_empty() || !(has_room || must) {
            lines.push((index, None));
        } else {
            lines.extend(parts.into_iter().map(|part| (index, Some(part))));
        }
    }
    while lines.get(height).is_some_and(|it| it.0 <= wanted) && lines[0].0 < wanted {
        let first = lines[0].0;
        lines.retain(|line| line.0 != first);
    }
    if height > 0 && lines.get(height).is_some_and(|next| next.0 == lines[height - 1].0) {
        lines[height - 1].1 = lines[height - 1].1.take().map(|text| text + Tone::Faint.of(" …"));
    }
    lines.truncate(height);
    lines
}

/// How wide a column of words may be while others are short of room.
pub(super) fn widest_words(room: usize) -> usize {
    (room / 2).max(FAIR_SHARE)
}

/// The width of a column of words before columns that can give way: state columns, or a last one that wraps.
pub(super) fn widest_lead(room: usize) -> usize {
    widest_words(room * 4 / 3)
}

fn title(heading: &Heading) -> Phrase {
    let is_plain = heading.title.parts().all(|(tone, _)| tone == Tone::Plain);
    if is_plain { heading.title.toned(Tone::Faint) } else { heading.title.clone() }
}

/// Pads fractions with zeros, so that the decimal points of a column line up.
fn align_decimals(table: &mut Table) {
    let decimals = |cell: &Phrase| {
        let text = cell.to_string();
        let is_number =
            text.replace(' ', "").parse::<f64>().is_ok_and(f64::is_finite) && !text.contains('e');
        is_number.then(|| text.split_once('.').map_or(0, |(_, fraction)| fraction.len()))
    };
    for column in (0..table.headings.len()).filter(|&at| table.headings[at].align != Align::Left) {
        let all = table.rows.iter().filter_map(|row| decimals(row.get(column)?));
        let most = all.filter(|&has| has <= MOST_PADDED).max().unwrap_or(0);
        for cell in table.rows.iter_mut().filter_map(|row| row.get_mut(column)) {
            let Some(has) = decimals(cell).filter(|&has| has < most) else { continue };
            let tone = cell.parts().last().map_or(Tone::Plain, |(tone, _)| tone);
            let point = if has == 0 { "." } else { "" };
            *cell = std::mem::take(cell) + tone.of(point.to_owned() + &"0".repeat(most - has));
        }
    }
}

/// Columns stand two cells apart, unless that would cut into the first few.
fn place_columns(table: &Table, room: usize, widest: usize) -> Vec<Range<usize>> {
    let essential: Vec<_> = table.widths().into_iter().take(ESSENTIAL).collect();
    let needed = essential.iter().map(|width| width + 2).sum::<usize>().saturating_sub(3);
    place_with_gap(table, room, if needed > room && room < NARROW { 1 } else { 2 }, widest)
}

/// Where each column that fits goes. Words may be cut short, but numbers never are.
fn place_with_gap(table: &Table, room: usize, gap: usize, widest: usize) -> Vec<Range<usize>> {
    let widths = table.widths();
    let is_tight = widths.iter().map(|width| width + 2).sum::<usize>() > room + 2;
    let (mut spans, mut x) = (Vec::new(), 0);
    for (column, (heading, &wanted)) in table.headings.iter().zip(&widths).enumerate() {
        let left = room.saturating_sub(x);
        let is_last = column + 1 == widths.len();
        let width = match heading.align {
            _ if heading.role == ColumnRole::Lead => {
                let later = table.headings.iter().zip(&widths).skip(column + 1);
                let numbers =
                    later.take_while(|(it, _)| it.align != Align::Left && it.role.is_fixed());
                wanted.min(left.saturating_sub(numbers.map(|(_, width)| width + gap).sum()))
            }
            Align::Left if is_tight && !is_last => wanted.min(widest).min(left),
            _ => wanted.min(left),
        };
        if width < wanted && (heading.align != Align::Left || width < NARROWEST) {
            break;
        }
        spans.push(x..x + width);
        // A first column of one-character marks gets a narrow gap.
        let is_marks = column == 0 && wanted <= 1 && heading.title.is_empty();
        x += width + if is_marks { 1 } else { gap };
    }
    spans
}
