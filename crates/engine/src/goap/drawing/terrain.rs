//! Strokes on a `terrain`.

use super::{Edited, Fill, append, remove, splice, statements, unreadable};
use crate::goap::statements::terrain::{ENDS, is_row};
use crate::goap::syntax::{Line, text};
use crate::model::Square;

#[derive(Clone, Debug)]
pub enum TerrainStroke {
    /// The start and the goal are left as they are.
    Paint(Vec<Square>, char),
    /// Of the start, 0, or of the goal, 1.
    MoveEnd(usize, Square),
    Fill(Fill),
    Diagonals(bool),
}

fn terrain_of(scenario: &str) -> Edited<Line> {
    let found = statements(scenario)?.into_iter().find(|it| it.starts_with("terrain"));
    found.ok_or(()).map_err(unreadable)
}

fn clause<'l>(terrain: &'l Line, word: &str) -> Option<&'l Line> {
    terrain.block().iter().find(|it| it.starts_with(word))
}

impl TerrainStroke {
    /// `ends` are where the text has the start and the goal.
    pub fn apply(&self, scenario: &str, ends: [Square; 2]) -> Edited {
        let (terrain, mut edited) = (terrain_of(scenario)?, scenario.to_owned());
        let written = terrain.block().iter().filter(|it| is_row(it)).map(|it| it.whole(text()));
        let written = written.collect::<Result<Vec<_>, _>>().map_err(unreadable)?;
        let mut rows = Vec::from_iter(written.iter().map(|it| Vec::from_iter(it.text.chars())));
        let size = [rows.first().map_or(0, Vec::len), rows.len()];
        let mut put = |[x, y]: Square, mark| {
            let cell = rows.get_mut(y as usize).and_then(|row| row.get_mut(x as usize));
            cell.map(|cell| std::mem::replace(cell, mark))
        };
        let mut edits = Vec::new();
        match *self {
            Self::Paint(ref squares, mark) => {
                squares.iter().filter(|it| !ends.contains(it)).for_each(|&at| _ = put(at, mark));
            }
            Self::Fill(fill) => {
                for (row, y) in fill.walls(size, ends).into_iter().zip(0..) {
                    let cells = row.into_iter().zip(0..).filter(|it| !ends.contains(&[it.1, y]));
                    cells.for_each(|(is_wall, x)| _ = put([x, y], if is_wall { '#' } else { '.' }));
                }
            }
            Self::MoveEnd(end, at) if at == ends[end] => {}
            Self::MoveEnd(end, at @ [x, y]) => {
                let (mark, word, name) = ENDS[end];
                match put(at, mark) {
                    None | Some('#') => return Err(format!("The {name} cannot stand in a wall.")),
                    _ if ends.contains(&at) => {
                        return Err("The start and the goal need a cell each.".into());
                    }
                    Some(under) if let Some(clause) = clause(&terrain, word) => {
                        put(at, under);
                        edits.push((clause.span().bytes(), format!("{word} {x}, {y}")));
                    }
                    // A mark stands on plain floor, so anything else is kept by a clause.
                    Some(under) if under != '.' && under != ' ' => {
                        put(at, under);
                        put(ends[end], '.');
                        let first = written[0].span.bytes().start;
                        edits.push((
                            first..first,
                            format!("{word} {x}, {y}{}", joint(scenario, first)),
                        ));
                    }
                    Some(_) => _ = put(ends[end], '.'),
                }
            }
            Self::Diagonals(are_allowed) => {
                let count = format!("neighbours {}", if are_allowed { 8 } else { 4 });
                match clause(&terrain, "neighbours").or_else(|| clause(&terrain, "neighbors")) {
                    Some(old) => edited.replace_range(old.span().bytes(), &count),
                    None => append(&mut edited, &terrain, &count),
                }
                if let Some(cut) = clause(&terrain_of(&edited)?, "cut").filter(|_| !are_allowed) {
                    remove(&mut edited, cut.span().bytes());
                }
            }
        }
        for (old, new) in
            written.iter().zip(rows).filter(|(old, new)| !old.text.chars().eq(new.iter().copied()))
        {
            let new = String::from_iter(new).replace('\\', "\\\\").replace('"', "\\\"");
            edits.push((old.span.bytes(), format!("\"{new}\"")));
        }
        splice(&mut edited, edits);
        Ok(edited)
    }
}

/// What parts a new line from the one that begins at `at`, and leaves that one indented as it is.
fn joint(text: &str, at: usize) -> String {
    let indent = &text[super::line_start(text, at)..at];
    if indent.trim().is_empty() { format!("\n{indent}") } else { "; ".into() }
}
