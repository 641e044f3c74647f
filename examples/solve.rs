//! Loads a task and prints its plan: `cargo run --example solve -- [FILE | DOMAIN PROBLEM]`.

use goapscope::{Error, Outcome, Planner, Task};

fn main() {
    if let Err(error) = solve() {
        eprint!("{error}");
        std::process::exit(2);
    }
}

fn solve() -> Result<(), Error> {
    let task = match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => Task::builtin("millionaire-pddl")?,
        [file] => Task::open(file)?,
        [domain, problem, ..] => Task::open_pddl(domain, problem)?,
    };
    match Planner::with_heuristic(&task, "lmcut")?.solve()? {
        Outcome::Solved(plan) => {
            plan.actions().for_each(|action| println!("{action}"));
            println!("cost {}, optimal: {}", plan.cost(), plan.is_optimal());
        }
        other => println!("{other:?}"),
    }
    Ok(())
}
