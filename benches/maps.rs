//! A* on a large map beside the `pathfinding` crate's, and how soon a stroke is answered.
//!
//!     cargo bench --profile dist --bench maps
//!
//! Only that profile optimises the peer's generic code, which is compiled here, as much as the
//! engine. The maps are rooms of 64 by 64 cells with a door in each wall, crossed corner to corner.

mod support;
#[path = "../tests/program/terminal.rs"]
#[allow(dead_code, reason = "the tests use more of it")]
mod terminal;

use std::time::Instant;

use goapscope::{Planner, Task};
use terminal::Terminal;

const ROUNDS: usize = 7;
/// The peer's costs are whole numbers, with the same √2 as ours.
const LENGTHS: [u64; 2] = [1 << 28, 379_625_063];

fn rooms(side: usize) -> Vec<Vec<u8>> {
    let is_wall = |along: usize, across: usize| {
        across % 64 == 63 && along % 64 != (along / 64 * 23 + across / 64 * 37) % 63
    };
    let cell = |x, y| if is_wall(x, y) || is_wall(y, x) { b'#' } else { b'.' };
    (0..side).map(|y| (0..side).map(|x| cell(x, y)).collect()).collect()
}

fn scenario(rows: &[Vec<u8>], [x, y]: [usize; 2]) -> String {
    let rows = rows.iter().map(|row| format!("\"{}\"\n", String::from_utf8_lossy(row)));
    format!("terrain {{ neighbours 8; from 0, 0; to {x}, {y}\n{}}}", String::from_iter(rows))
}

fn peer(rows: &[Vec<u8>], goal: (i32, i32)) -> f64 {
    let is_free =
        |x: i32, y: i32| rows.get(y as usize).and_then(|it| it.get(x as usize)) == Some(&b'.');
    let moves = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
    let successors = |&(x, y): &(i32, i32)| {
        let open = moves.into_iter().filter(move |(dx, dy)| {
            is_free(x + dx, y + dy) && is_free(x + dx, y) && is_free(x, y + dy)
        });
        open.map(move |(dx, dy)| ((x + dx, y + dy), LENGTHS[usize::from(dx * dy != 0)]))
    };
    let octile = |&(x, y): &(i32, i32)| {
        let (dx, dy) = (u64::from(x.abs_diff(goal.0)), u64::from(y.abs_diff(goal.1)));
        dx.abs_diff(dy) * LENGTHS[0] + dx.min(dy) * LENGTHS[1]
    };
    let (_, cost) =
        pathfinding::prelude::astar(&(0, 0), successors, octile, |it| *it == goal).unwrap();
    cost as f64 / LENGTHS[0] as f64
}

/// The median of some rounds in milliseconds, and the last result.
fn timed<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let mut rounds = Vec::from_iter((0..ROUNDS).map(|_| {
        let (started, result) = (Instant::now(), work());
        (started.elapsed().as_secs_f64() * 1e3, result)
    }));
    rounds.sort_by(|a, b| a.0.total_cmp(&b.0));
    rounds.swap_remove(ROUNDS / 2)
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rooms.goap");
    println!(
        "{:>6}{:>10}{:>11}{:>9}{:>16}{:>7}",
        "side", "load ms", "search ms", "peak MB", "pathfinding ms", "ratio"
    );
    for side in [512, 1619] {
        let (rows, far) = (rooms(side), side - 2);
        std::fs::write(&path, scenario(&rows, [far, far])).unwrap();
        let (loading, task) = timed(|| Task::open(&path).unwrap());
        let (ours, cost) =
            timed(|| Planner::new(&task).unwrap().solve().unwrap().plan().unwrap().cost());
        let peak = support::peak_megabytes(std::process::id()).unwrap_or(f64::NAN);
        let (theirs, their_cost) = timed(|| peer(&rows, (far as i32, far as i32)));
        assert_eq!(cost, their_cost);
        println!(
            "{side:>6}{loading:>10.1}{ours:>11.1}{peak:>9.0}{theirs:>16.1}{:>7.2}",
            ours / theirs
        );
    }

    // With no heuristic, each stroke is followed by a search of nearly every cell.
    std::fs::write(&path, scenario(&vec![vec![b'.'; 60]; 30], [59, 29])).unwrap();
    let words = [env!("CARGO_BIN_EXE_goapscope"), "rooms.goap", "-H", "zero"];
    let mut terminal = Terminal::start(&words, folder.path(), (160, 48));
    terminal.shows("Iteration 0").send("d").shows("expanded 1 799").drain();
    let mut counts = ["expanded 1 798", "expanded 1 799"].into_iter().cycle();
    let (stroke, ()) = timed(|| _ = terminal.send(" ").shows(counts.next().unwrap()));
    println!(
        "A stroke on 60 by 30 cells, from the key to the finished search on screen: {stroke:.1} ms"
    );
}
