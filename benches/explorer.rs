//! What the explorer's history costs, measured on the real program through a pseudo-terminal.
//!
//!     cargo bench --bench explorer -- DOMAIN PROBLEM -H blind
//!
//! The arguments are those of `goapscope solve`, and the search should take well over a hundred
//! iterations. `GOAPSCOPE` names another binary to measure. Memory is read from Linux's `/proc`.

mod support;
#[path = "../tests/program/terminal.rs"]
#[allow(dead_code, reason = "the tests use more of it")]
mod terminal;

use std::time::{Duration, Instant};
use std::{env, thread};

use terminal::{DOWN, END, LEFT, Terminal};

const ROUNDS: usize = 3;
const PRESSES: usize = 40;
const SIZE: (u16, u16) = (160, 48);

fn main() {
    let program = env::var("GOAPSCOPE").unwrap_or_else(|_| env!("CARGO_BIN_EXE_goapscope").into());
    let given: Vec<_> = env::args().skip(1).filter(|word| word != "--bench").collect();
    let mut task: Vec<_> = given.iter().map(String::as_str).collect();
    if task.is_empty() {
        task = vec!["millionaire-pddl", "-H", "zero"];
    }
    let start = |command: &[&str]| {
        Terminal::start(
            &[&[&*program], command, &task].concat(),
            &env::current_dir().unwrap(),
            SIZE,
        )
    };

    let rounds: Vec<_> = (0..ROUNDS).map(|_| [solve(&start), explore(&start)]).collect();
    let [headless, recorded] =
        [0, 1].map(|who| [0, 1].map(|what| median(rounds.iter().map(|round| round[who][what]))));
    println!("{:<22}{:>10}{:>10}{:>8}", "To the end", "solve", "explorer", "ratio");
    for (what, name) in ["seconds", "peak megabytes"].into_iter().enumerate() {
        println!(
            "{name:<22}{:>10.2}{:>10.2}{:>8.2}",
            headless[what],
            recorded[what],
            recorded[what] / headless[what]
        );
    }

    let mut terminal = start(&[]);
    let early = latencies(terminal.shows("Iteration 0").send("g100\r").shows("Iteration 100"));
    terminal.send(END).shows("a goal. The plan");
    let late = 1_000_000.min(iteration(terminal.screen()) - 2 * PRESSES);
    let after =
        latencies(terminal.send(&format!("g{late}\r")).until(|screen| iteration(screen) == late));
    println!("\n{:<22}{:>10}{late:>10}{:>8}", "Median ms at iteration", 100, "ratio");
    for (what, name) in ["step", "step back", "scroll"].into_iter().enumerate() {
        println!(
            "{name:<22}{:>10.2}{:>10.2}{:>8.2}",
            early[what],
            after[what],
            after[what] / early[what]
        );
    }
    terminal.send("q").finish();
}

/// Seconds from start to exit, and peak megabytes.
fn solve(start: &impl Fn(&[&str]) -> Terminal) -> [f64; 2] {
    let (started, mut terminal, mut peak) = (Instant::now(), start(&["solve"]), 0.0);
    while terminal.child.try_wait().unwrap().is_none() {
        peak = megabytes(&terminal).unwrap_or(peak);
        thread::sleep(Duration::from_millis(2));
    }
    [started.elapsed().as_secs_f64(), peak]
}

/// Seconds from start to the plan on screen, and peak megabytes.
fn explore(start: &impl Fn(&[&str]) -> Terminal) -> [f64; 2] {
    let (started, mut terminal) = (Instant::now(), start(&[]));
    terminal.shows("Iteration 0").send(END).shows("a goal. The plan");
    [started.elapsed().as_secs_f64(), megabytes(&terminal).unwrap_or(f64::NAN)]
}

/// Milliseconds from a key to the first of the new frame, for each of the three keys.
fn latencies(terminal: &mut Terminal) -> [f64; 3] {
    [" ", LEFT, DOWN].map(|key| {
        median((0..PRESSES).map(|_| {
            terminal.drain();
            let pressed = Instant::now();
            terminal.send(key).read(pressed + Duration::from_secs(10));
            pressed.elapsed().as_secs_f64() * 1e3
        }))
    })
}

fn iteration(screen: &vt100::Screen) -> usize {
    let text = screen.contents();
    let count = text.split("Iteration ").nth(1).and_then(|rest| rest.split(['·', '\n']).next());
    count.and_then(|count| count.replace(' ', "").parse().ok()).unwrap_or(0)
}

fn megabytes(terminal: &Terminal) -> Option<f64> {
    support::peak_megabytes(terminal.child.process_id()?)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
