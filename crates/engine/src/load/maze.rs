//! The `.lay` mazes of Berkeley's Pacman projects, read by writing the scenario that they stand for.
//!
//! As in those projects, the moves are tried in the order North, South, East, West. With one piece
//! of food the task is to reach it, and with more, to eat them all.

use std::sync::Arc;

use crate::goap::{self, Setting};
use crate::model::Task;
use crate::source::text::{number, plural};
use crate::source::{Diagnostic, Error, Source, Span};

const MOST_SQUARES: usize = 250_000;
const LEGEND: &str =
    "a maze has `%` for a wall, `P` for the start, `.` for food and spaces between";
/// A move names both its cells. One without parameters would ground in quadratic time, and could
/// not be searched backwards.
const MOVES: [(&str, &str); 4] = [
    ("North", "row(to) < row(from)"),
    ("South", "row(to) > row(from)"),
    ("East", "col(to) > col(from)"),
    ("West", "col(to) < col(from)"),
];

const REACH: &str = r#"
goal at == food
label at
heuristic manhattan "steps to the food, ignoring walls" = distance(at, food)
define across = col(at) - col(food)
define down = row(at) - row(food)
heuristic euclidean "the straight line to the food" = sqrt(across * across + down * down)
"#;

const EAT_ALL: &str = r#"
goal all(c in cell where had_food(c): not food(c))
heuristic manhattan "steps to the farthest food, ignoring walls" =
  max(c in cell where had_food(c) and food(c): distance(at, c))
column "Food" = count(c in cell where had_food(c): food(c))
"#;

pub fn read(source: &Arc<Source>, settings: &[Setting]) -> Result<Task, Error> {
    let maze = Maze::read(source)?;
    let scenario = Source::new(format!("{} (as a scenario)", source.name), maze.scenario());
    let no_files = |_: &str| Err(Diagnostic::error("a maze names no other file").into());
    let mut task = goap::read_with(&scenario, &no_files, settings)?;
    // The maze is the file to watch, and gives the task its title.
    task.sources.insert(0, source.clone());
    task.warnings.extend(maze.first_ignored.map(|span| {
        span.warning("ghosts and capsules play no part in a search, so their cells are open floor")
            .with_help("`goapscope new mine --from pacman` writes a maze in which they matter")
    }));
    task.warnings.extend(maze.first_overhang.map(|span| {
        span.warning("this lies past the end of the first row, so it is no part of the maze")
            .with_help("Berkeley's reader ignores it too; to keep it, make every row this long")
    }));
    Ok(task)
}

#[derive(Default)]
struct Maze {
    /// As a `grid` draws them.
    rows: Vec<String>,
    start: Option<Span>,
    food: usize,
    first_ignored: Option<Span>,
    /// The first cells to be cut off a long row that are not all walls.
    first_overhang: Option<Span>,
}

impl Maze {
    /// Blanks around a row, and empty lines, mean nothing. The first row sets the width.
    fn read(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let mut maze = Self::default();
        let span_of = |part: &str| source.span_of(part);
        let lines = || source.text.lines().map(str::trim).filter(|line| !line.is_empty());
        for line in lines() {
            let end = maze.rows.first().and_then(|first| line.char_indices().nth(first.len()));
            let (line, overhang) = line.split_at(end.map_or(line.len(), |(at, _)| at));
            if overhang.contains(|c| c != '%') {
                maze.first_overhang.get_or_insert_with(|| span_of(overhang));
            }
            let width = line.chars().count();
            if (maze.rows.len() + 1) * width > MOST_SQUARES {
                let message = format!("a maze has at most {} cells", number(MOST_SQUARES as f64));
                return Err(span_of(line).error(message).with_help("use a smaller one"));
            }
            let squares = line.split_inclusive(|_| true).map(|square| maze.square(span_of(square)));
            let row = squares.collect::<Result<String, _>>()?;
            if let Some(first) = maze.rows.first().filter(|first| first.len() != width) {
                let cells = plural(width, "cell");
                let message = format!("this row has {cells}, and the first has {}", first.len());
                let help = "make every row as long as the first, with a wall at each end";
                return Err(span_of(line).error(message).with_help(help));
            }
            maze.rows.push(row);
        }
        let lacks = |what| {
            span_of(lines().next().unwrap_or(&source.text[..0])).error(what).with_help(LEGEND)
        };
        match maze {
            Self { start: None, .. } => Err(lacks("this maze has no start")),
            Self { food: 0, .. } => Err(lacks("this maze has no food, so there is no goal")),
            _ => Ok(maze),
        }
    }

    fn square(&mut self, span: Span) -> Result<char, Diagnostic> {
        match span.text() {
            "%" => Ok('#'),
            // A web page or a word processor turns spaces into the kind that does not break.
            " " | "\u{a0}" => Ok(' '),
            "." => {
                self.food += 1;
                Ok('.')
            }
            "P" | "p" => match self.start.replace(span.clone()) {
                Some(first) => Err(span
                    .error("this maze has a second start")
                    .with_label(&first, "the first")
                    .with_help("keep one `P`")),
                None => Ok('P'),
            },
            "G" | "g" | "o" | "O" | "1" | "2" | "3" | "4" => {
                self.first_ignored.get_or_insert(span);
                Ok(' ')
            }
            "\t" => {
                Err(span.error("a tab has no certain width").with_help("use a space for each cell"))
            }
            other => {
                let message = format!("`{}` means nothing in a maze", other.escape_debug());
                Err(span.error(message).with_help(LEGEND))
            }
        }
    }

    fn scenario(&self) -> String {
        let (food, eating, drawn, goal) = match self.food {
            1 => ("const food = \".\"", "", "food", REACH),
            _ => (
                "var food(cell) = \".\"; table had_food(cell) = \".\"",
                ", not food(to)",
                "food(cell)",
                EAT_ALL,
            ),
        };
        let rows = String::from_iter(self.rows.iter().map(|row| format!("  \"{row}\"\n")));
        let moves = String::from_iter(MOVES.map(|(name, test)| {
            format!(
                "action {name}(from: cell, to: cell) {{\n  \
                 when at == from and next(from, to) and {test}\n  then at = to{eating}\n}}\n"
            )
        }));
        // Berkeley counts x and y from 0, at the bottom left.
        let height = self.rows.len();
        format!(
            r#"format 1
grid cell {{
{rows}  var at = "P"; {food}
}}
{moves}
column "x" = col(at) - 1
column "y" = {height} - row(at)
{goal}
default heuristic manhattan
compare zero, manhattan
picture board {{
  trail at
  draw "P" yellow on at as "Pacman"
  draw "●" white on {drawn} as "food"
}}
"#
        )
    }
}

#[cfg(test)]
mod tests;
