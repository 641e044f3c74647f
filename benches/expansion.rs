//! Times one expansion in small and large mazes and graphs, and prints a Markdown table.
//!
//!     cargo bench --bench expansion
//!
//! An expansion should cost what its own actions cost, however large the rest of the task is.

use std::error::Error;
use std::fmt::Write;
use std::time::Instant;

use goapscope::{Planner, Task};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const RUNS: usize = 7;

/// A square maze with a wall in one cell of eight, to be crossed from corner to corner.
fn maze(side: usize) -> String {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut text = String::from("grid cell {\n");
    for row in 0..side {
        let mark = |column| match row + column {
            0 => 'S',
            steps if steps == 2 * side - 2 => 'E',
            steps if steps > 3 && steps < 2 * side - 5 && rng.random_bool(0.125) => '#',
            _ => '.',
        };
        let _ = writeln!(text, "\"{}\"", (0..side).map(mark).collect::<String>());
    }
    text + "var at = \"S\"\nconst exit = \"E\"\n}
action Step(from: cell, to: cell) { when at == from and next(from, to); then at = to }
goal at == exit
heuristic domain = distance(at, exit)\n"
}

/// A long road network: each node leads to the next, and to two of the hundred around it.
fn graph(nodes: usize) -> String {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut text = format!("graph from n0 to n{} {{\n", nodes - 1);
    for from in 0..nodes - 1 {
        let (behind, ahead) = (rng.random_range(1..50), rng.random_range(2..50));
        let ends = [from.checked_sub(behind), Some(from + 1), Some(from + ahead)];
        for to in ends.into_iter().flatten().filter(|&to| to < nodes) {
            let _ = writeln!(text, "n{from} -> n{to} {}", rng.random_range(1..10));
        }
    }
    text + "}\n"
}

/// The expansions, and the fewest nanoseconds that each took in a search on a fresh planner.
fn measure(task: &Task, heuristic: &str) -> Result<(u64, f64), Box<dyn Error>> {
    let mut best = (0, f64::INFINITY);
    for _ in 0..RUNS {
        let mut planner = Planner::with_heuristic(task, heuristic)?;
        let started = Instant::now();
        planner.solve()?.plan().ok_or("the task has no plan")?;
        let expanded = planner.counters().expanded;
        best = (expanded, best.1.min(started.elapsed().as_nanos() as f64 / expanded as f64));
    }
    Ok(best)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Task | h | Expanded, small | large | ns each, small | large | Ratio |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    let pairs = [
        ("maze, 100×100 and 500×500", [maze(100), maze(500)], &["zero", "domain"][..]),
        ("graph, 10,000 and 100,000 nodes", [graph(10_000), graph(100_000)], &["zero"]),
    ];
    for (name, [small, large], heuristics) in pairs {
        let (small, large) = (Task::from_scenario(&small)?, Task::from_scenario(&large)?);
        for heuristic in heuristics {
            let ((few, quick), (many, slow)) =
                (measure(&small, heuristic)?, measure(&large, heuristic)?);
            let ratio = slow / quick;
            println!(
                "| {name} | `{heuristic}` | {few} | {many} | {quick:.0} | {slow:.0} | {ratio:.2} |"
            );
        }
    }
    Ok(())
}
