//! A bar for each number and, where there is room, its values along the plan.

use ratatui::layout::{Constraint, Layout, Rect};

use super::tone;
use crate::explain::{Phrase, SearchViewModel, Tone};
use crate::model::{Gauge, World};
use crate::search::NodeId;
use crate::source::text::number;
use crate::tui::widgets::Canvas;

const RIGHTWARDS: [&str; 9] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"];
const UPWARDS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const TALLEST_COURSE: u16 = 4;

pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    gauges: &[Gauge],
    view_model: &SearchViewModel,
    world: &World,
    path: &[NodeId],
) {
    if gauges.len() > area.height.max(1).into() {
        let shelves = gauges.chunks(area.height.max(1).into());
        let areas =
            Layout::horizontal(shelves.clone().map(|_| Constraint::Fill(1))).spacing(3).split(area);
        return shelves
            .zip(areas.iter())
            .for_each(|(some, &area)| draw(canvas, area, some, view_model, world, path));
    }
    let (task, timeline) = (view_model.task(), &view_model.timeline);
    let widest =
        |width: &dyn Fn(&Gauge) -> usize| gauges.iter().map(width).max().unwrap_or(0) as u16 + 1;
    let left =
        widest(&|gauge| canvas.spell(&Phrase::from(&gauge.heading)).width()).min(area.width / 3);
    let right = widest(&|gauge| {
        number(gauge.range.1).len().max(number(task.value(&gauge.value, world)).len())
    });
    let width = area.width.saturating_sub(left + right);
    let share = (area.height / gauges.len().max(1) as u16).max(1);
    for (gauge, top) in gauges.iter().zip((area.y..area.bottom()).step_by(share.into())) {
        let (value, row) = (task.value(&gauge.value, world), Rect { y: top, height: 1, ..area });
        canvas.text(Rect { width: left, ..row }, &Phrase::from(&gauge.heading));
        canvas.text_right(row, &Tone::Strong.of(number(value)));
        canvas.text(
            Rect { x: area.x + left, width, ..row },
            &bar(gauge, value, width.into(), canvas.is_ascii()),
        );

        let packed = |&node: &NodeId| {
            task.value(&gauge.value, &timeline.run().space.values(timeline.nodes().state(node)))
        };
        let course: Vec<_> =
            path[path.len().saturating_sub(width.into())..].iter().map(packed).collect();
        // A node does not hold its tallies, nor what pruning dropped.
        if course.len() > 1 && course.last() == Some(&value) {
            let height = (share - 1 - u16::from(share > 2)).min(TALLEST_COURSE);
            let area = Rect::new(area.x + left, top + 1, width, height);
            canvas.lines(area, &columns(gauge, &course, area));
            canvas.text(
                Rect { y: top + height, width: left * height.min(1), ..row },
                &Tone::Faint.of("steps"),
            );
        }
    }
}

/// How many eighths of `cells` a value fills.
fn eighths(gauge: &Gauge, value: f64, cells: usize) -> usize {
    let (low, high) = gauge.range;
    (((value - low) / (high - low)).clamp(0.0, 1.0) * (cells * 8) as f64).round() as usize
}

pub fn bar(gauge: &Gauge, value: f64, width: usize, is_ascii: bool) -> Phrase {
    let filled = eighths(gauge, value, width);
    let mark =
        gauge.mark.map(|mark| (eighths(gauge, mark, width) / 8).min(width.saturating_sub(1)));
    let cell = |at: usize| match filled.saturating_sub(at * 8).min(8) {
        _ if mark == Some(at) => Tone::Strong.of("│"),
        0 => Tone::Faint.of(if is_ascii { "." } else { "·" }),
        part => tone(gauge.colour).of(RIGHTWARDS[part]),
    };
    (0..width).map(cell).fold(Phrase::default(), |bar, cell| bar + cell)
}

/// A column for each step, from the top row down.
fn columns(gauge: &Gauge, course: &[f64], area: Rect) -> Vec<Phrase> {
    let (height, thickness) =
        (usize::from(area.height), (usize::from(area.width) / course.len()).clamp(1, 2));
    let row = |row: usize| {
        let cell = |&value: &f64| {
            UPWARDS[eighths(gauge, value, height).max(1).saturating_sub(row * 8).min(8)]
        };
        Tone::Faint.of(course.iter().map(|value| cell(value).repeat(thickness)).collect::<String>())
    };
    (0..height).rev().map(row).collect()
}
