//! Measures the heap that A* and IDA* need on ever deeper eight-puzzles, and prints a Markdown table.
//!
//!     cargo bench --bench memory
//!
//! IDA*'s memory should follow the length of the plan, however many nodes it expands.
#![allow(unsafe_code, reason = "an allocator has no safe spelling")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::error::Error;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use goapscope::{Planner, Task, Value};

/// The cells in reading order, with 0 for the blank. The last is as far from solved as any.
const BOARDS: [&str; 4] = ["312568047", "387125460", "724506831", "806547231"];
const CELLS: [&str; 9] = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"];

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Measured;

// SAFETY: every call is passed on unchanged, and counting neither allocates nor panics.
unsafe impl GlobalAlloc for Measured {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Measured = Measured;

/// The plan's length, and the cells for the work, the nodes held and the most that the heap grew.
fn measure(task: &Task, board: &str, search: &str) -> Result<(f64, String), Box<dyn Error>> {
    let variable = |tile| match tile {
        '0' => task.variable("blank"),
        _ => task.variable(&format!("pos({tile})")),
    };
    let variables = board.chars().map(variable).collect::<Result<Vec<_>, _>>()?;
    let mut planner = Planner::with_heuristic(task, search)?;
    planner.start_from(&Vec::from_iter(variables.iter().zip(CELLS.map(Value::Name))))?;

    let before = HELD.load(Relaxed);
    PEAK.store(before, Relaxed);
    let moves = planner.solve()?.plan().ok_or("the puzzle has no plan")?.cost();
    let (kilobytes, counters) = ((PEAK.load(Relaxed) - before) as f64 / 1e3, planner.counters());
    Ok((moves, format!("{} | {} | {kilobytes:.1}", counters.expanded, counters.most_held)))
}

fn main() -> Result<(), Box<dyn Error>> {
    let task = Task::builtin("eight-puzzle")?;
    println!("| Moves | h | A*: expanded | held | kB | IDA*: expanded | held | kB |");
    println!("|--:|---|--:|--:|--:|--:|--:|--:|");
    let rows = BOARDS.map(|board| (board, "domain")).into_iter().chain([(BOARDS[2], "goal-count")]);
    for (board, heuristic) in rows {
        let (moves, astar) = measure(&task, board, heuristic)?;
        let (same, idastar) = measure(&task, board, &format!("{heuristic}:idastar"))?;
        assert_eq!(moves, same, "both are optimal");
        println!("| {moves} | `{heuristic}` | {astar} | {idastar} |");
    }
    Ok(())
}
