//! Steps A* along the built-in roads, and prints each node as it is popped.

use goapscope::{Error, Planner, Task};

fn main() -> Result<(), Error> {
    let task = Task::builtin("roads")?;
    let (mut planner, at) = (Planner::new(&task)?, task.variable("at")?);
    loop {
        let outcome = planner.step()?;
        if let Some(node) = planner.current() {
            let town = node.state().and_then(|state| state.name(&at)).unwrap_or("?");
            println!("{town:6} g {:2}  f {:2}", node.g(), node.f());
        }
        if let Some(outcome) = outcome {
            println!("{outcome:?}\n{:?}", planner.counters());
            return Ok(());
        }
    }
}
