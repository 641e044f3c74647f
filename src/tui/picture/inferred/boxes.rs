//! Things in places, as boxes within boxes. With less room, what a thing holds is in
//! parentheses after it.

use ratatui::layout::Rect;

use super::Painter;
use crate::explain::structure::Item;
use crate::explain::{Phrase, Tone};
use crate::sort::StableSort;
use crate::source::text::plural;
use crate::tui::widgets::{Canvas, truncate};

/// Some lines that stay together.
pub type Block = Vec<Phrase>;

/// The least inside of a place's box, and the most that is worth having more columns for.
const SMALLEST: (usize, usize) = (9, 1);
const AMPLE: (usize, usize) = (34, 6);
/// Holders within holders are followed this far.
const DEEPEST: usize = 6;

impl Painter<'_> {
    /// Each place keeps its box whatever is in it. If they are too many, the empty ones go.
    pub fn draw_boxes(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let (roots, room) =
            (&self.scene.structure.placing.roots, (area.width.into(), area.height.into()));
        let (width, height): (usize, usize) = room;
        let inside = |columns: usize| {
            (
                (width / columns).saturating_sub(2),
                (height / roots.len().div_ceil(columns)).saturating_sub(2),
            )
        };
        let merit =
            |&columns: &usize| inside(columns).0.min(AMPLE.0) * inside(columns).1.min(AMPLE.1);
        let fits =
            |&columns: &usize| inside(columns).0 >= SMALLEST.0 && inside(columns).1 >= SMALLEST.1;
        let Some(columns) = (1..=roots.len().min(width)).filter(fits).max_by_key(merit) else {
            let occupied = roots.iter().copied().filter(|&it| {
                self.scene.inside(it).next().is_some() || self.scene.on(it).is_some()
            });
            let (occupied, last) = (Vec::from_iter(occupied), height.saturating_sub(1));
            let mut lines = self.fitted(&occupied, (width, last));
            let empty = roots.len() - occupied.len();
            lines.extend(
                (empty > 0)
                    .then(|| Tone::Faint.of(format!("and {}", plural(empty, "empty place")))),
            );
            return canvas.lines(area, &lines);
        };
        let (across, down) = inside(columns);
        let down = down.min(AMPLE.1.max(self.scene.structure.placing.things.len()));
        for (index, &place) in roots.iter().enumerate() {
            let mut lines = self.contents(place, (across, down));
            lines.resize(down, Phrase::default());
            let mut titles =
                self.ever_briefer().map(|it| self.spell(Tone::Accent.of(it.name(place))));
            let title = titles.find(|title| title.width() <= across);
            let title =
                title.unwrap_or_else(|| canvas.fitted(&Tone::Accent.of(self.name(place)), across));
            let (x, y) = (index % columns * (across + 2), index / columns * (down + 2));
            let place =
                Rect::new(area.x + x as u16, area.y + y as u16, across as u16 + 2, down as u16 + 2);
            canvas.lines(place, &framed(title, lines, across));
        }
    }

    /// What is in a place or stacked on it, in the fullest form that fits.
    pub fn contents(&self, place: Item, room: (usize, usize)) -> Vec<Phrase> {
        self.fitted(&Vec::from_iter(self.scene.inside(place).chain(self.scene.on(place))), room)
    }

    fn fitted(&self, items: &[Item], (width, height): (usize, usize)) -> Vec<Phrase> {
        let laid_out = |painter: Self, is_boxed: bool, items: &[Item]| {
            let blocks = items.iter().flat_map(|&it| painter.blocks(it, is_boxed, width, DEEPEST));
            Some(shelved(blocks.collect(), width)).filter(|lines| {
                lines.len() <= height && lines.iter().all(|line| line.width() <= width)
            })
        };
        if items.len() <= width * height {
            let mut forms = self.ever_briefer().flat_map(|it| [(it, true), (it, false)]);
            if let Some(lines) = forms.find_map(|(it, is_boxed)| laid_out(it, is_boxed, items)) {
                return lines;
            }
        }
        // What has just moved is the last to be left out.
        let briefest = self.ever_briefer().last().unwrap_or(*self);
        let mut items = items.to_vec();
        let moved: Vec<_> =
            self.scene.moved.iter().flat_map(|&it| self.scene.around(it).chain([it])).collect();
        items.stable_sort_by_key(|item| !moved.contains(item));
        let with_first = |count: usize| {
            let blocks =
                items[..count].iter().flat_map(|&it| briefest.blocks(it, false, width, DEEPEST));
            let more = vec![Tone::Accent.of(format!(
                "+{}",
                items[count..].iter().map(|&it| self.scene.count(it)).sum::<usize>()
            ))];
            shelved(blocks.chain([more]).collect(), width)
        };
        let counts = Vec::from_iter(1..items.len().min(width * height));
        let lines = with_first(counts.partition_point(|&count| with_first(count).len() <= height));
        lines.iter().take(height).map(|line| self.spell(truncate(line, width))).collect()
    }

    /// A thing with all that it holds.
    pub fn blocks(&self, thing: Item, is_boxed: bool, width: usize, depth: usize) -> Vec<Block> {
        let (scene, label) = (self.scene, self.tag(thing) + self.wish(thing));
        let placing = &scene.structure.placing;
        if scene.on(thing).is_some() && scene.inside(thing).next().is_none() {
            let brick = |&it: &Item| {
                Tone::Faint.of("[") + self.tag(it) + Tone::Faint.of("]") + self.wish(it)
            };
            return vec![scene.tower(thing).iter().rev().map(brick).collect()];
        }
        let is_bare = placing.stackable.contains(&thing) && scene.inside(thing).next().is_none();
        if is_bare || !placing.holders.contains(&thing) {
            return vec![vec![label]];
        }
        let inner = width.saturating_sub(if is_boxed { 2 } else { 0 });
        let blocks: Vec<_> = match depth.checked_sub(1) {
            Some(depth) => (scene.inside(thing).chain(scene.on(thing)))
                .flat_map(|it| self.blocks(it, is_boxed, inner, depth))
                .collect(),
            None => vec![vec![self.spell(Tone::Accent.of("…"))]],
        };
        if is_boxed {
            let lines = shelved(blocks, inner);
            let across = lines.iter().chain([&label]).map(Phrase::width).max().unwrap_or(0);
            return vec![framed(label, lines, across)];
        }
        // What is itself held lists its load after a colon, as `left: ball1` does in a robot.
        let is_held = depth < DEEPEST;
        if blocks.is_empty() {
            return vec![vec![if is_held { label + Tone::Faint.of(": empty") } else { label }]];
        }
        let words = Vec::from_iter(blocks.iter().flatten().cloned());
        let line = match is_held {
            true => label.clone() + Tone::Faint.of(": ") + Phrase::join(words, " "),
            false => {
                label.clone()
                    + Tone::Faint.of(" (")
                    + Phrase::join(words, ", ")
                    + Tone::Faint.of(")")
            }
        };
        if line.width() <= width && blocks.iter().all(|block| block.len() == 1) {
            return vec![vec![line]];
        }
        let load = shelved(blocks, width.saturating_sub(1)).into_iter();
        let heading = label + Tone::Faint.of(":");
        vec![[heading].into_iter().chain(load.map(|it| Phrase::from(" ") + it)).collect()]
    }
}

fn framed(title: Phrase, lines: Vec<Phrase>, across: usize) -> Block {
    let edge = |text: &str| Tone::Faint.of(text);
    let rule = edge(&"─".repeat(across.saturating_sub(title.width())));
    let sides = lines.into_iter().map(|line| edge("│") + line.padded(across) + edge("│"));
    let bottom = edge(&format!("╰{}╯", "─".repeat(across)));
    [edge("╭") + title + rule + edge("╮")].into_iter().chain(sides).chain([bottom]).collect()
}

/// Blocks side by side, standing on shelves of this width.
pub fn shelved(blocks: Vec<Block>, width: usize) -> Vec<Phrase> {
    let (mut lines, mut shelf, mut used) = (Vec::new(), Block::new(), 0);
    for block in blocks {
        let across = block.iter().map(Phrase::width).max().unwrap_or(0);
        if used + across > width {
            lines.append(&mut shelf);
            used = 0;
        }
        while shelf.len() < block.len() {
            shelf.insert(0, Phrase::default());
        }
        for (line, part) in shelf.iter_mut().rev().zip(block.into_iter().rev()) {
            *line = std::mem::take(line).padded(used) + part;
        }
        used += across + 1;
    }
    lines.append(&mut shelf);
    lines
}
