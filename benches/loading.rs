//! Reads and grounds ever larger PDDL tasks, and prints a Markdown table of time and memory.
//!
//!     cargo bench --bench loading
//!
//! Each task is ten times the last, so the figures for each kilobyte should stay level. It needs
//! GNU time.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use color_eyre::eyre::{Result, ensure};

const RUNS: usize = 3;
const SIZES: [usize; 3] = [500, 5_000, 50_000];

/// A large problem: a van on a ring of towns, with a toll on each road.
fn many_objects(towns: usize) -> String {
    let (mut objects, mut roads) = (String::new(), String::new());
    for (from, to) in (0..towns).map(|town| (town, (town + 1) % towns)) {
        let _ = write!(objects, "town{from} ");
        let _ = writeln!(
            roads,
            "(road town{from} town{to}) (= (toll town{from} town{to}) {})",
            from % 7
        );
    }
    format!(
        "(define (domain ring) (:requirements :typing :action-costs) (:types town)
  (:predicates (at ?t - town) (road ?a ?b - town)) (:functions (toll ?a ?b - town) (total-cost))
  (:action drive :parameters (?a ?b - town) :precondition (and (at ?a) (road ?a ?b))
    :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (toll ?a ?b)))))
(define (problem tour) (:domain ring) (:objects {objects} - town)
  (:init (at town0) {roads}) (:goal (at town9)) (:metric minimize (total-cost)))"
    )
}

/// A large domain, as compilers write them: a predicate and an action for each town.
fn many_actions(towns: usize) -> String {
    let (mut predicates, mut actions) = (String::new(), String::new());
    for (from, to) in (0..towns).map(|town| (town, (town + 1) % towns)) {
        let _ = write!(predicates, "(at{from}) ");
        let effect = format!("(and (not (at{from})) (at{to}))");
        let _ = writeln!(actions, "(:action go{from} :precondition (at{from}) :effect {effect})");
    }
    format!(
        "(define (domain ring) (:predicates {predicates}) {actions})
(define (problem tour) (:domain ring) (:init (at0)) (:goal (at9)))"
    )
}

/// The seconds and peak megabytes of `goapscope check`.
fn measure(task: &Path) -> Result<(f64, f64)> {
    let mut command = Command::new("time");
    command.args(["--format=%M", env!("CARGO_BIN_EXE_goapscope"), "check"]).arg(task);
    let started = Instant::now();
    let output = command.output()?;
    let (seconds, printed) = (started.elapsed().as_secs_f64(), String::from_utf8(output.stderr)?);
    ensure!(output.status.success(), "{printed}");
    Ok((seconds, printed.trim().parse::<f64>()? / 1024.0))
}

fn main() -> Result<()> {
    color_eyre::install()?;
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("task.pddl");
    println!("| Task | File, kB | Time, ms | µs per kB | Peak, MB |\n|---|--:|--:|--:|--:|");
    for (name, write) in [("objects", many_objects as fn(_) -> _), ("actions", many_actions)] {
        for size in SIZES {
            let text = write(size);
            std::fs::write(&file, &text)?;
            let mut runs = (0..RUNS).map(|_| measure(&file)).collect::<Result<Vec<_>>>()?;
            runs.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (kilobytes, (seconds, peak)) = (text.len() as f64 / 1e3, runs[0]);
            let (millis, rate) = (seconds * 1e3, seconds * 1e6 / kilobytes);
            println!("| {size} {name} | {kilobytes:.0} | {millis:.1} | {rate:.0} | {peak:.0} |");
        }
    }
    Ok(())
}
