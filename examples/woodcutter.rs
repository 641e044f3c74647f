//! A game of its own, with an agent in it: a woodcutter keeps a fire alive.

use goapscope::agent::{Agent, Executor, Percepts, Sensor, Status, Step};
use goapscope::{Error, Task, Variable};

const WOODCUTTER: &str = "
    var fire = 1 in 0..1
    var logs = 0 in 0..3

    goal Warm { satisfaction fire }
    learn

    action Chop  { cost 2; then logs += 1 }
    action Stoke { cost 1; when logs > 0; then logs -= 1, fire = 1 }
";

struct Camp {
    fire: f64,
    logs: i32,
    is_raining: bool,
}

struct Eyes {
    fire: Variable,
    logs: Variable,
}

impl Sensor<Camp> for Eyes {
    fn sense(&mut self, camp: &Camp, percepts: &mut Percepts<'_>) {
        percepts.set(&self.fire, camp.fire);
        percepts.set(&self.logs, camp.logs);
    }
}

struct Hands;

impl Executor<Camp> for Hands {
    fn can_execute(&mut self, camp: &Camp, step: &Step<'_>) -> bool {
        !(camp.is_raining && step.action().name() == "Chop")
    }

    fn execute(&mut self, camp: &mut Camp, step: &Step<'_>) -> Status {
        match step.action().name() {
            // Chopping takes longer than the scenario thinks, as the agent will find out.
            "Chop" if step.elapsed() < 5.0 => return Status::Running,
            "Chop" => camp.logs += 1,
            _ => (camp.logs, camp.fire) = (camp.logs - 1, 1.0),
        }
        Status::Done
    }
}

fn main() -> Result<(), Error> {
    let task = Task::from_scenario(WOODCUTTER)?;
    let eyes = Eyes { fire: task.variable("fire")?, logs: task.variable("logs")? };
    let mut woodcutter = Agent::new(&task, Hands)?.with_sensor(eyes);
    let mut camp = Camp { fire: 1.0, logs: 0, is_raining: false };
    for second in 0..90 {
        camp.fire = (camp.fire - 0.04).max(0.0);
        camp.is_raining = (22..26).contains(&second);
        for event in woodcutter.tick(&mut camp, 1.0)? {
            println!("{second:2} s  {event}");
        }
    }
    Ok(())
}
