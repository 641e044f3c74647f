//! A heuristic's graph as lines of text: columns of names, with straight edges between neighbours.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::lines::{RasterLine, glyphs};
use super::viewport::Point;
use crate::explain::{Phrase, Tone};
use crate::heuristics::{Diagram, DiagramColumn, DiagramNode, Emphasis};
use crate::tui::widgets::Canvas;

/// The room for the edges between two columns.
const GAP: Range<usize> = 5..20;
/// A label may be cut to this, so that three columns fit.
const SHORTEST_LABEL: usize = 10;

/// As many columns as fit, around the one that the step is about. `height` is only a wish.
pub fn lines(diagram: &Diagram, canvas: &Canvas<'_>, width: usize, height: usize) -> Vec<Phrase> {
    let longest = (width.saturating_sub(2 * GAP.start + 4) / 3).max(SHORTEST_LABEL);
    let natural = |cut: usize| {
        let label = |node: &DiagramNode| canvas.fitted(&tone(node).of(&node.label), cut);
        Vec::from_iter(diagram.columns.iter().map(|it| Vec::from_iter(it.nodes.iter().map(label))))
    };
    let widths = |labels: &[Vec<Phrase>]| {
        let column = |(labels, column): (&Vec<Phrase>, &DiagramColumn)| {
            labels.iter().map(Phrase::width).fold(column.title.len(), usize::max)
        };
        Vec::from_iter(labels.iter().zip(&diagram.columns).map(column))
    };
    let whole = window(diagram, &widths(&natural(usize::MAX)), width);
    let labels =
        natural(if whole.len() >= diagram.columns.len().min(3) { usize::MAX } else { longest });
    let widths = widths(&labels);
    let shown = window(diagram, &widths, width);
    let spare = width.saturating_sub(widths[shown.clone()].iter().sum::<usize>() + 4);
    let gap = (spare / (shown.len() - 1).max(1)).clamp(GAP.start, GAP.end) as i32;
    let tallest = shown.clone().map(|at| labels[at].len()).max().unwrap_or(0).max(1);
    let pitch = if 2 * tallest < height { 2 } else { 1 };
    let rows = (tallest - 1) * pitch + 1;
    let y = |column: usize, at: usize| {
        ((tallest - labels[column].len()) * pitch / 2 + at * pitch) as i32
    };

    let (mut cells, mut titles) = (FxHashMap::<Point, Phrase>::default(), Phrase::default());
    let (mut x, mut edges) = (if shown.start > 0 { 2 } else { 0 }, Vec::new());
    for at in shown.clone() {
        let (column, right) = (&diagram.columns[at], x + widths[at] as i32);
        titles = titles.padded(x as usize) + Tone::Faint.of(&column.title);
        let next = diagram.columns.get(at + 1).filter(|_| shown.contains(&(at + 1)));
        for (index, (node, label)) in column.nodes.iter().zip(&labels[at]).enumerate() {
            let leads_on =
                next.is_some_and(|it| it.nodes.iter().any(|to| to.from.contains(&index)));
            let rule = "─".repeat(if leads_on { widths[at] - label.width() } else { 0 });
            cells.insert((x, y(at, index)), label.clone() + canvas.spell(&Tone::Faint.of(rule)));
            for &from in node.from.iter().filter(|_| at > shown.start) {
                let line =
                    RasterLine::new((x - gap, y(at - 1, from)), (x - 1, y(at, index)), (0, 0));
                edges.push((line, diagram.columns[at - 1].nodes[from].emphasis == Emphasis::Cut));
            }
        }
        x = right + gap;
    }
    for (is_cut, tone) in [(false, Tone::Faint), (true, Tone::Bad)] {
        let alike = edges.iter().filter(|edge| edge.1 == is_cut).map(|edge| &edge.0);
        let drawn = glyphs(alike, is_cut, canvas.is_ascii());
        cells.extend(drawn.into_iter().map(|(cell, glyph)| (cell, canvas.spell(&tone.of(glyph)))));
    }
    let more = canvas.spell(&Tone::Accent.of("…"));
    cells.extend((shown.start > 0).then(|| ((0, rows as i32 / 2), more.clone())));
    cells.extend((shown.end < widths.len()).then(|| ((x - gap + 1, rows as i32 / 2), more)));
    let row = |y: i32| {
        let parts = (0..=x).filter_map(|x| Some((x as usize, cells.get(&(x, y))?)));
        parts.fold(Phrase::default(), |line, (x, part)| line.padded(x) + part.clone())
    };
    let titles = Some(titles).filter(|it| !it.to_string().trim().is_empty());
    let unseen = match diagram.columns[..shown.start].iter().map(cut_in).sum::<usize>() {
        0 => Phrase::default(),
        count => Tone::Notice.of(format!(" The cut has {count} more, to the left.")),
    };
    let legend = canvas.wrap(&[Tone::Faint.of(diagram.legend) + unseen], width as u16);
    titles.into_iter().chain((0..rows as i32).map(row)).chain(legend).collect()
}

/// The focus, and then the columns before it, and then those after. Facts are at both ends,
/// unless that would hide a part of the cut.
fn window(diagram: &Diagram, widths: &[usize], room: usize) -> Range<usize> {
    let focus = diagram.focus;
    let may_lead = |&at: &usize| at % 2 == focus % 2 || cut_in(&diagram.columns[at]) > 0;
    let fits = |it: &Range<usize>| {
        widths[it.clone()].iter().sum::<usize>() + GAP.start * (it.len() - 1) + 4 <= room
    };
    let start =
        (0..focus).filter(may_lead).find(|&start| fits(&(start..focus + 1))).unwrap_or(focus);
    start
        ..(focus + 1..widths.len() + 1)
            .step_by(2)
            .rfind(|&end| fits(&(start..end)))
            .unwrap_or(focus + 1)
}

fn cut_in(column: &DiagramColumn) -> usize {
    column.nodes.iter().filter(|node| node.emphasis == Emphasis::Cut).count()
}

fn tone(node: &DiagramNode) -> Tone {
    match node.emphasis {
        Emphasis::Plain => Tone::Plain,
        Emphasis::Faint => Tone::Faint,
        Emphasis::Goal => Tone::Accent,
        Emphasis::Cut => Tone::Bad,
    }
}
