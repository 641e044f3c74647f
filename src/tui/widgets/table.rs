//! A table of any length, of which only the visible rows are ever made.

use std::ops::Range;

use ratatui::layout::{Margin, Rect};

use super::{Canvas, Scroll};
use crate::explain::{Align, Heading, Phrase, Table, Tone};
use crate::tui::shell::Chrome;

/// A column that would be cut narrower than this is dropped.
const NARROWEST: usize = 6;
/// However little room there is, a column of words may take this much before others get any.
const FAIR_SHARE: usize = 20;
/// The gaps are narrowed if that lets this many leading columns fit.
const ESSENTIAL: usize = 6;

/// A table's length, and the row to keep in view while none is selected.
#[derive(Clone, Copy)]
pub struct TableRows {
    len: usize,
    home: usize,
    has_headings: bool,
}

impl TableRows {
    pub fn new(len: usize) -> Self {
        Self { len, home: 0, has_headings: true }
    }

    /// Keeps this row in view while none is selected.
    pub fn following(self, home: usize) -> Self {
        Self { home, ..self }
    }

    pub fn without_headings(self) -> Self {
        Self { has_headings: false, ..self }
    }

    fn body(self, area: Rect) -> Rect {
        let skip = u16::from(self.has_headings && area.height > 1);
        Rect { y: area.y + skip, height: area.height - skip, ..area }
    }
}

impl Canvas<'_> {
    /// Asks `read` for the rows in view. Columns that do not fit are dropped from the right.
    pub fn table(
        &mut self,
        area: Rect,
        scroll: &Scroll,
        rows: TableRows,
        read: impl FnOnce(Range<usize>) -> Table,
    ) {
        let visible = scroll.show_rows(rows.body(area), rows.len, rows.home);
        self.visible_rows(area, scroll, rows, visible.clone(), read(visible));
    }

    fn visible_rows(
        &mut self,
        area: Rect,
        scroll: &Scroll,
        rows: TableRows,
        visible: Range<usize>,
        mut table: Table,
    ) {
        let body = rows.body(area);
        let titles = table.headings.iter_mut().map(|heading| &mut heading.title);
        titles.chain(table.rows.iter_mut().flatten()).for_each(|cell| *cell = self.spell(cell));
        align_decimals(&mut table);
        let spans = place_columns(&table, area.width.into());
        if body.y > area.y {
            let titles: Vec<_> = table.headings.iter().map(title).collect();
            self.row(area, &table, &spans, &titles);
        }
        for ((line, cells), index) in body.rows().zip(&table.rows).zip(visible.clone()) {
            self.row(line, &table, &spans, cells);
            if scroll.selected() == Some(index) {
                self.shade(line.outer(Margin::new(1, 0)), Chrome::Selection);
            }
        }
        self.scrollbar(body, visible.start, rows.len);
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
        self.table(area, scroll, TableRows::new(table.rows.len()).following(home), |visible| {
            Table { headings: table.headings.clone(), rows: table.rows[visible].to_vec() }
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
        let most =
            table.rows.iter().filter_map(|row| decimals(row.get(column)?)).max().unwrap_or(0);
        for cell in table.rows.iter_mut().filter_map(|row| row.get_mut(column)) {
            let Some(has) = decimals(cell).filter(|&has| has < most) else { continue };
            let tone = cell.parts().last().map_or(Tone::Plain, |(tone, _)| tone);
            let point = if has == 0 { "." } else { "" };
            *cell = std::mem::take(cell) + tone.of(point.to_owned() + &"0".repeat(most - has));
        }
    }
}

/// Columns stand two cells apart, unless that would cut into the first few.
fn place_columns(table: &Table, room: usize) -> Vec<Range<usize>> {
    let essential: Vec<_> = table.widths().into_iter().take(ESSENTIAL).collect();
    let needed = essential.iter().map(|width| width + 2).sum::<usize>().saturating_sub(3);
    place_with_gap(table, room, if needed > room && room < 60 { 1 } else { 2 })
}

/// Where each column that fits goes. Words may be cut short, but numbers never are.
fn place_with_gap(table: &Table, room: usize, gap: usize) -> Vec<Range<usize>> {
    let widths = table.widths();
    let is_tight = widths.iter().map(|width| width + 2).sum::<usize>() > room + 2;
    let (mut spans, mut x) = (Vec::new(), 0);
    for (column, (heading, &wanted)) in table.headings.iter().zip(&widths).enumerate() {
        let left = room.saturating_sub(x);
        let is_last = column + 1 == widths.len();
        let width = match heading.align {
            Align::Left if is_tight && !is_last => wanted.min((room / 2).max(FAIR_SHARE)).min(left),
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
