//! The brush for a grid.

use super::{DrawView, Tool};
use crate::explain::{Phrase, Tone};
use crate::goap::drawing::{Edited, Fill, TerrainStroke};
use crate::load::{self, WhatIf};
use crate::model::{Square, Task, Terrain};
use crate::tui::popups::Prompt;
use crate::tui::session::Setup;
use crate::tui::shell::{Context, KeyBinding};

type Draw = DrawView<TerrainTool>;

#[derive(Default)]
pub struct TerrainTool {
    /// Its place among [`Draw::brushes`].
    brush: usize,
    hold: Option<Hold>,
    /// Whether the stroke under way has changed the text yet.
    has_marked: bool,
    fills: u64,
}

enum Hold {
    Brush(char),
    /// The start or the goal, with the text and the ends from before it was picked up.
    End(usize, String, [Square; 2]),
}

fn ends(task: &Task) -> [Square; 2] {
    let both = task
        .terrain
        .as_ref()
        .map(|it| [it.position, it.goal].map(|end| it.locate(end, &task.initial)));
    both.unwrap_or_default().map(Option::unwrap_or_default)
}

/// The scenario, with its ends where `--from` and `--to` have put them.
pub fn text_of(setup: &Setup) -> Edited {
    let source = &setup.task().terrain.as_ref().expect("it has one").span.source;
    let mut written = ends(&load::load_text(source, WhatIf::default()).map_err(|it| it.summary())?);
    let given = setup.request().map(|it| it.changes().route.ends).unwrap_or_default();
    let mut text = source.text.clone();
    for end in (0..2).filter(|&end| given[end].is_some() && setup.flags.draft.version() == 0) {
        let at = ends(setup.task())[end];
        text = TerrainStroke::MoveEnd(end, at).apply(&text, written)?;
        written[end] = at;
    }
    Ok(text)
}

impl Draw {
    fn terrain(&self) -> &Terrain {
        self.task().terrain.as_ref().expect("a text without one is never shown")
    }

    /// A wall, each kind of cell that the text declares, and then digits.
    fn brushes(&self) -> Vec<(char, u32)> {
        let kinds = self.terrain().surfaces.iter().filter(|it| !"#. SG1".contains(it.mark));
        [('#', 0)].into_iter().chain(kinds.map(|it| (it.mark, it.cost))).collect()
    }

    fn brush(&self) -> (char, u32) {
        let all = self.brushes();
        all[self.tool.brush % all.len()]
    }

    fn apply(&mut self, stroke: &TerrainStroke, continues: bool, cx: &mut Context<'_>) -> bool {
        self.stroke(stroke.apply(&self.text(), ends(self.task())), continues, cx)
    }

    fn dab(&mut self, cx: &mut Context<'_>) {
        self.is_pen_down = false;
        match self.tool.hold {
            Some(Hold::End(..)) => _ = self.tool.let_go(),
            _ => {
                TerrainTool::press(self, vec![self.cursor], cx);
                self.tool.hold.take_if(|it| matches!(it, Hold::Brush(_)));
                self.is_pen_down = self.tool.hold.is_some();
            }
        }
    }

    fn toggle_pen(&mut self, cx: &mut Context<'_>) {
        self.is_pen_down = !self.tool.let_go();
        if self.is_pen_down {
            TerrainTool::press(self, vec![self.cursor], cx);
        }
    }

    fn ask_for_seed(&mut self, title: &str, fill: fn(u64) -> Fill, cx: &mut Context<'_>) {
        let submit = move |view: &mut Self, seed: &str, cx: &mut Context<'_>| {
            view.tool.fills = seed.parse().map_err(|_| "Type a whole number, such as 7.")?;
            view.apply(&TerrainStroke::Fill(fill(view.tool.fills)), false, cx);
            Ok(())
        };
        let prompt =
            Prompt::new(title, submit).with_text(&self.tool.fills.wrapping_add(1).to_string());
        cx.open(prompt.with_hint("The same seed gives the same walls."));
    }

    fn zoom(&mut self, steps: i32) {
        let renderer = self.searches.lanes[self.searches.focus].renderer.as_mut();
        self.camera.zoom = renderer.map_or(0, |it| {
            it.zoom(steps);
            it.camera.zoom
        });
        self.move_cursor(self.cursor);
    }
}

impl Tool for TerrainTool {
    const LEGEND: &'static [(&'static str, &'static str)] = &[
        ("S G", "the start and the goal, which can be dragged"),
        ("○ · ●", "an open cell, a closed one, and the path"),
        ("~ 5", "cells that cost more to enter"),
    ];

    fn bindings() -> Vec<KeyBinding<Draw>> {
        let bind = KeyBinding::<Draw>::new;
        let [end, zoom] =
            ["put the start or the goal at the cursor", "zoom in or out; the cursor pans"];
        vec![
            bind("Space", "paint or erase at the cursor; pick up S or G", Draw::dab)
                .footer("paint")
                .section("Drawing"),
            bind("b", "next brush: a wall, or a cell that costs more", |it, _| it.tool.brush += 1)
                .footer("brush"),
            bind("m", "fill it with a maze", |it, cx| {
                it.ask_for_seed("The maze's seed", Fill::Maze, cx)
            })
            .footer("maze"),
            bind("r", "fill it with random obstacles", |it, cx| {
                it.ask_for_seed("The obstacles' seed", Fill::Obstacles, cx)
            })
            .footer("obstacles"),
            bind("x Delete", "clear it", |it, cx| {
                _ = it.apply(&TerrainStroke::Fill(Fill::Floor), false, cx)
            })
            .footer("clear"),
            bind("n", "4 or 8 neighbours", |it, cx| {
                it.apply(&TerrainStroke::Diagonals(!it.terrain().moves.has_diagonals), false, cx);
            })
            .footer("diagonals"),
            bind("Enter", "pen down, to paint as the cursor moves, or up", Draw::toggle_pen),
            bind("s", "put the start here", |it, cx| {
                _ = it.apply(&TerrainStroke::MoveEnd(0, it.cursor), false, cx)
            })
            .group(end),
            bind("g", "put the goal here", |it, cx| {
                _ = it.apply(&TerrainStroke::MoveEnd(1, it.cursor), false, cx)
            })
            .group(end),
            bind("z", "zoom in", |it, _| it.zoom(1)).group(zoom).footer("zoom"),
            bind("Z", "zoom out", |it, _| it.zoom(-1)).group(zoom),
        ]
    }

    fn size(view: &Draw) -> Square {
        view.terrain().size
    }

    fn press(view: &mut Draw, squares: Vec<Square>, cx: &mut Context<'_>) {
        let (ends, (mark, _)) = (ends(view.task()), view.brush());
        let is_painted =
            |&at: &Square| view.terrain().surface(at).is_some_and(|it| it.mark == mark);
        view.tool.hold = Some(match ends.iter().position(|end| squares.contains(end)) {
            Some(end) => Hold::End(end, view.text(), ends),
            None => Hold::Brush(if squares.iter().all(is_painted) { '.' } else { mark }),
        });
        view.tool.has_marked = false;
        if matches!(view.tool.hold, Some(Hold::Brush(_))) {
            Self::drag(view, squares, cx);
        }
    }

    fn drag(view: &mut Draw, squares: Vec<Square>, cx: &mut Context<'_>) {
        let continues = view.tool.has_marked;
        view.tool.has_marked |= match &view.tool.hold {
            Some(Hold::Brush(mark)) => {
                view.apply(&TerrainStroke::Paint(squares, *mark), continues, cx)
            }
            Some(Hold::End(end, text, ends)) => {
                // Over a wall it waits, to come out on the other side.
                let is_free =
                    |at: &Square| view.terrain().floor(*at).is_some() && *at != ends[1 - end];
                let to = Some(view.cursor)
                    .filter(is_free)
                    .or_else(|| squares.into_iter().rfind(is_free));
                let moved = to.map(|to| TerrainStroke::MoveEnd(*end, to).apply(text, *ends));
                moved.is_some_and(|moved| view.stroke(moved, continues, cx))
            }
            None => false,
        };
    }

    fn release(view: &mut Draw, _: &mut Context<'_>) {
        view.tool.let_go();
    }

    fn let_go(&mut self) -> bool {
        self.hold.take().is_some()
    }

    /// What the pen has painted by keys stays.
    fn is_half_done(view: &Draw) -> bool {
        let is_dragged = view.pointer.is_some() || matches!(view.tool.hold, Some(Hold::End(..)));
        is_dragged && view.tool.hold.is_some() && view.tool.has_marked
    }

    fn guidance(view: &Draw) -> Phrase {
        let brush = match view.brush() {
            ('#', _) => "walls".into(),
            (mark, cost) => format!("{mark}, which costs {cost}"),
        };
        let [x, y] = view.cursor;
        let how = match &view.tool.hold {
            Some(Hold::End(..)) if view.is_pen_down => {
                "The arrows move it, and Space puts it down."
            }
            Some(_) if view.is_pen_down => "The arrows paint, and Enter lifts the pen.",
            _ => "Drag to paint, or to erase what the brush painted. Drag S or G to move it.",
        };
        Phrase::from(format!("At ({x},{y}). The brush paints "))
            + Tone::Strong.of(brush)
            + ". "
            + Tone::Faint.of(how)
    }
}
