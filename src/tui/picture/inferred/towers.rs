//! Things that rest on things, with the goal's towers beside them where there is room.

use ratatui::layout::Rect;
use rustc_hash::FxHashMap;

use super::Painter;
use crate::explain::structure::Item;
use crate::explain::{Phrase, Tone};
use crate::tui::picture::Viewport;
use crate::tui::widgets::Canvas;

/// A table or a peg, and its towers from the bottom up. An empty tower keeps a place free.
struct Stand {
    name: Phrase,
    towers: Vec<Vec<Item>>,
    is_goal: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    /// Drawn as towers of its own.
    Beside,
    /// An arrow from each thing to where it should be.
    Arrows,
    /// A star on each thing that is not there yet.
    Stars,
}

#[derive(Clone, Copy)]
struct Style {
    goal: Goal,
    /// Each thing has a place of its own on a table, so that no other tower shifts when it moves.
    keeps_places: bool,
    /// How much wider a thing is than one of the next smaller size.
    taper: i32,
    brevity: usize,
}

/// From the fullest to the narrowest.
fn styles() -> impl Iterator<Item = Style> {
    use Goal::*;
    let kept =
        [(Beside, 2), (Arrows, 2), (Beside, 1), (Arrows, 1), (Stars, 1)].map(|it| (it, true));
    let all = kept.into_iter().chain([((Arrows, 0), false), ((Stars, 0), false)]);
    all.flat_map(|((goal, taper), keeps_places)| {
        [0, 2].map(|brevity| Style { goal, keeps_places, taper, brevity })
    })
}

impl Painter<'_> {
    pub fn draw_towers(&self, canvas: &mut Canvas<'_>, mut area: Rect) {
        let placing = &self.scene.structure.placing;
        if !placing.hands.is_empty() && area.height > 1 {
            let held = |&hand: &Item| {
                let held =
                    self.scene.inside(hand).flat_map(|it| self.blocks(it, false, 0, 1)).flatten();
                Tone::Faint.of(format!("{}: ", self.name(hand))) + Phrase::join(held, " ")
            };
            canvas.text(area, &Phrase::join(placing.hands.iter().map(held), "   "));
            (area.y, area.height) = (area.y + 1, area.height - 1);
        }
        let plan = |style: Style| {
            let painter = Self { brevity: style.brevity, ..*self };
            let (stands, pitch) = (painter.stands(style), painter.pitch(style));
            let width = stands.iter().map(|it| it.width(pitch) + 1).sum::<i32>() - 1;
            (style, stands, pitch, width)
        };
        let fitting = styles().map(plan).find(|it| it.3 <= area.width.into());
        let Some((style, stands, pitch, width)) = fitting.or_else(|| styles().last().map(plan))
        else {
            return;
        };
        let painter = Self { brevity: style.brevity, ..*self };

        // Bricks have outlines if even a tower of them all would fit.
        let storey = if 2 * placing.things.len() + 2 <= area.height.into() { 2 } else { 1 };
        let tallest = stands.iter().flat_map(|it| &it.towers).map(Vec::len).max().unwrap_or(0);
        let room = usize::from(area.height).saturating_sub(2);
        let floor = (storey * tallest).max(room.min(storey * placing.things.len())) as i32;
        let (mut bricks, mut bases, mut left) = (Vec::new(), Vec::new(), 0);
        for stand in &stands {
            let margin = (stand.width(pitch) - pitch * stand.towers.len() as i32) / 2;
            for (tower, column) in stand.towers.iter().zip(0..) {
                let x = left + margin + column * pitch;
                let spot = |(&it, level): (&Item, i32)| {
                    (it, (x, floor - 1 - level * storey as i32), stand.is_goal)
                };
                bricks.extend(tower.iter().zip(0..).map(spot));
            }
            bases.push((left, stand));
            left += stand.width(pitch) + 1;
        }
        let focus =
            bricks.iter().find(|it| self.scene.moved.contains(&it.0)).map_or((0, floor), |it| it.1);
        let mut viewport = Viewport::new(canvas, area, (width, floor + 2), focus);
        for (x, stand) in bases {
            let rule = if stand.is_goal { "┄" } else { "━" }.repeat(stand.width(pitch) as usize);
            viewport.put(
                (x, floor),
                Tone::Faint,
                &if self.is_ascii { "=".repeat(rule.chars().count()) } else { rule },
            );
            viewport.centre((x + stand.width(pitch) / 2, floor + 1), &stand.name);
        }
        let (widest, largest) =
            (painter.widest_name(), placing.sizes.values().max().map_or(0, |&it| it as i32));
        for (index, &(thing, (x, y), is_goal)) in bricks.iter().enumerate() {
            let size = placing.sizes.get(&thing).map_or(0, |&size| size as i32);
            let (x, inside) =
                (x + (largest - size) * style.taper / 2, widest + 2 + style.taper * size);
            let has_moved = !is_goal && self.scene.moved.contains(&thing);
            let (tone, edge) = match (is_goal, has_moved) {
                (true, _) => (Tone::H, Tone::Faint),
                (_, true) => (Tone::Notice, Tone::Notice),
                _ => (Tone::Strong, Tone::Accent),
            };
            let [open, close] = if storey == 2 { ["│", "│"] } else { ["[", "]"] };
            viewport.put((x, y), edge, open);
            viewport.put((x + 1 + inside, y), edge, close);
            let name = self.spell(tone.of(painter.name(thing)));
            viewport.write((x + 1 + (inside - name.width() as i32) / 2, y), &name);
            viewport.put((x + 1, y), tone, if has_moved { "▸" } else { "" });
            match self.scene.destinations.get(&thing).filter(|_| !is_goal) {
                Some((_, true)) => viewport.put((x + inside, y), Tone::Good, "✓"),
                Some(_) if style.goal == Goal::Stars => viewport.put((x + inside, y), Tone::H, "★"),
                Some(_) if style.goal == Goal::Arrows => {
                    viewport.write((x + inside + 2, y), &painter.wish(thing))
                }
                _ => {}
            }
            if storey == 2 {
                let is_covered =
                    placing.sizes.is_empty() && bricks.get(index + 1).is_some_and(|it| it.1.0 == x);
                let [open, close] = if is_covered { ["├", "┤"] } else { ["┌", "┐"] };
                viewport.put(
                    (x, y - 1),
                    edge,
                    &[open, &"─".repeat(inside as usize), close].concat(),
                );
            }
        }
        viewport.mark_edges();
    }

    fn widest_name(&self) -> i32 {
        let things = self.scene.structure.placing.things.iter();
        things.map(|&it| self.spell(self.name(it).into()).width()).max().unwrap_or(0) as i32
    }

    /// The distance between towers, which is the same in every state.
    fn pitch(&self, style: Style) -> i32 {
        let structure = self.scene.structure;
        let wanted = structure.wanted.keys().filter_map(|&fact| structure.placement(fact));
        let wish = |holder| self.spell(format!("→{}", self.name(holder)).into()).width() as i32;
        let wishes = wanted.filter(|_| style.goal == Goal::Arrows).map(|it| wish(it.holder)).max();
        let gap = i32::from(structure.placing.roots.iter().any(|root| root.object().is_none()));
        let largest = structure.placing.sizes.values().max().map_or(0, |&size| size as i32);
        self.widest_name() + 4 + style.taper * largest + wishes.map_or(0, |it| it + gap)
    }

    fn stands(&self, style: Style) -> Vec<Stand> {
        let (scene, placing) = (self.scene, &self.scene.structure.placing);
        let stand = |&root: &Item| {
            let tower_on_table = |&thing: &Item| match scene.around(thing).next() == Some(root) {
                true => Some(scene.tower(thing)),
                false => style.keeps_places.then(Vec::new),
            };
            let towers = match root {
                Item::Object(_) => vec![scene.tower(root).split_off(1)],
                Item::Predicate(_) => placing.things.iter().filter_map(tower_on_table).collect(),
            };
            let is_short = root.object().is_none() || scene.structure.name(root).len() <= 8;
            let name = if is_short { scene.structure.name(root) } else { self.name(root) };
            Stand { name: self.spell(Tone::Faint.of(name)), towers, is_goal: false }
        };
        let mut stands: Vec<_> =
            placing.roots.iter().filter(|it| !placing.hands.contains(it)).map(stand).collect();
        if style.goal == Goal::Beside {
            stands.extend(self.goal_stands());
        }
        stands
    }

    /// A stand for each tower that the goal asks for, named for what it should be on.
    fn goal_stands(&self) -> Vec<Stand> {
        let (things, wanted) = (&self.scene.structure.placing.things, &self.scene.destinations);
        let wish = |thing: &Item| wanted.get(thing).map(|it| it.0);
        let stacked = things.iter().filter_map(wish).filter(|it| it.is_stacked);
        let above: FxHashMap<_, _> = stacked.map(|it| (it.holder, it.thing)).collect();
        let stand = |thing: &Item| {
            let name = match wish(thing).map(|it| it.holder) {
                None if above.contains_key(thing) => "goal".into(),
                Some(root) if !things.contains(&root) => format!("goal: {}", self.name(root)),
                _ => return None,
            };
            let tower = std::iter::successors(Some(*thing), |it| above.get(it).copied()).collect();
            Some(Stand { name: self.spell(Tone::H.of(name)), towers: vec![tower], is_goal: true })
        };
        things.iter().filter_map(stand).collect()
    }
}

impl Stand {
    fn width(&self, pitch: i32) -> i32 {
        (pitch * self.towers.len() as i32).max(self.name.width() as i32)
    }
}
