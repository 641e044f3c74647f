//! Races a heuristic written in Rust against none at all.

use goapscope::{Error, Planner, Task};

const FARM: &str = "
var coins = 0
var hens = 0 in 0..3

action Forage {
  then coins += 2
}
action BuyHen {
  when coins >= 6 and hens < 3
  then coins -= 6, hens += 1
}
action SellEggs {
  then coins += 4 * hens
}
goal coins >= 100
";

fn main() -> Result<(), Error> {
    let task = Task::from_scenario(FARM)?;
    let coins = task.variable("coins")?;
    // No action earns more than 12.
    let own = Planner::with_estimate(&task, move |state| {
        (100.0 - state.number(&coins).unwrap_or(0.0)) / 12.0
    })?;
    for (name, mut planner) in [("zero", Planner::with_heuristic(&task, "zero")?), ("own", own)] {
        let cost = planner.solve()?.plan().map(|plan| plan.cost());
        println!("{name}: cost {cost:?} after {} expansions", planner.counters().expanded);
    }
    Ok(())
}
