//! Every public item of the first release, with the type that it had. This file only ever grows:
//! if a line of it stops compiling, so has somebody's game.

use std::fmt::{Debug, Display};
use std::path::PathBuf;
use std::time::Duration;

use goapscope::agent::{Agent, Event, Executor, Percepts, Sensor, Status, Step};
use goapscope::{
    Action, Budget, Counters, Diagnostic, Error, Node, Outcome, Plan, Planner, Severity, State,
    Stop, Task, Value, Variable,
};

type Fallible<T> = Result<T, Error>;

#[test]
fn the_traits_stand() {
    fn shared<T: Clone + Debug + Send + Sync>() {}
    fn plain<T: Copy + Debug + PartialEq>() {}
    fn shown<T: Display>() {}
    fn sent<T: Send>() {}
    fn error<T: std::error::Error + Send + Sync + 'static>() {}
    let _ = [shared::<Task>, shared::<Plan>, shared::<Outcome>, shared::<Stop>, shared::<Budget>];
    let _ = [shared::<Variable>, shared::<Event>, shared::<Diagnostic>, shared::<Error>];
    let _ = [plain::<Counters>, plain::<Status>, plain::<Severity>, plain::<Value<'_>>];
    let _ = [shown::<Stop>, shown::<Variable>, shown::<Event>, shown::<Action<'_>>];
    let _ = [sent::<Planner>, sent::<&Planner>, sent::<Agent<()>>, error::<Error>];
    assert_eq!(Counters::default().iterations, 0);
}

#[test]
fn a_planner_is_used_as_it_was() -> Fallible<()> {
    let _: fn(PathBuf) -> Fallible<Task> = Task::open;
    let _: fn(PathBuf, PathBuf) -> Fallible<Task> = Task::open_pddl;
    let _: fn(&str, &str) -> Fallible<Task> = Task::from_pddl;
    let task: Task = Task::builtin("roads")?;
    let (warnings, at): (&[Diagnostic], Variable) = (task.warnings(), task.variable("at")?);
    assert!(warnings.is_empty());

    let own = at.clone();
    let estimate = move |state: &State<'_>| {
        let read: (bool, Option<f64>) = (state.holds(&own), state.number(&own));
        read.1.unwrap_or(read.0.into())
    };
    let planners = [
        Planner::new(&task)?,
        Planner::with_heuristic(&task, "zero")?,
        Planner::with_estimate(&task, estimate)?,
    ];
    for mut planner in planners {
        planner.start_from(&[(&at, Value::Name("Ash"))])?;
        let _: Option<Outcome> = planner.step()?;
        let node: Node<'_> = planner.current().expect("one was popped");
        let (g, f, action): (f64, f64, Option<Action<'_>>) = (node.g(), node.f(), node.action());
        assert!(g <= f && action.is_none());
        assert_eq!(node.state().and_then(|state| state.name(&at)), Some("Ash"));

        let budget = Budget::default().iterations(1).time(Duration::MAX).megabytes(64);
        assert!(
            matches!(planner.solve_within(budget)?, Outcome::Stopped(stop) if stop.can_resume())
        );
        let outcome = planner.solve()?;
        assert!(matches!(outcome, Outcome::Solved(_) | Outcome::Unsolvable));
        let plan: Plan = outcome.plan().expect("there is a road");
        let (cost, _): (f64, bool) = (plan.cost(), plan.is_optimal());
        let first = plan.actions().next().expect("it has steps");
        assert_eq!((cost, first.name(), first.arguments().len()), (14.0, "Go", 2));
        let Counters { iterations, expanded, generated, reopened, states, .. } = planner.counters();
        let _: [u64; 5] = [iterations, expanded, generated, reopened, states];
    }
    let values = [Value::from(true), Value::from(1.0), Value::from(1), Value::from("a")];
    assert_eq!(
        values,
        [Value::Truth(true), Value::Number(1.0), Value::Number(1.0), Value::Name("a")]
    );
    Ok(())
}

#[test]
fn a_mistake_is_read_as_it_was() {
    let error: Error = Task::from_scenario("goal nothing").unwrap_err();
    let mistake: &Diagnostic = &error.diagnostics()[0];
    assert_ne!(mistake.severity(), Severity::Warning);
    assert_eq!(
        (mistake.severity(), mistake.line(), mistake.column()),
        (Severity::Error, Some(1), Some(6))
    );
    let _: (&str, Option<&str>, Option<&str>) = (mistake.message(), mistake.help(), mistake.file());
}

struct Belly(Variable);

impl Sensor<f64> for Belly {
    fn sense(&mut self, hunger: &f64, percepts: &mut Percepts<'_>) {
        percepts.set(&self.0, *hunger);
        percepts.set_for(&self.0, *hunger, 1.0);
    }
}

struct Paws;

impl Executor<f64> for Paws {
    fn can_execute(&mut self, _: &f64, step: &Step<'_>) -> bool {
        step.action().name() == "Eat"
    }

    fn execute(&mut self, hunger: &mut f64, step: &Step<'_>) -> Status {
        match (step.is_new(), step.elapsed()) {
            (true, _) => Status::Running,
            (_, 9.0..) => Status::Failed,
            _ => {
                *hunger = 0.0;
                Status::Done
            }
        }
    }

    fn cancel(&mut self, _: &mut f64, _: &Step<'_>) {}
}

#[test]
fn an_agent_is_used_as_it_was() -> Fallible<()> {
    let _: fn(&mut Agent<f64>, PathBuf) -> Fallible<()> = Agent::load_learned;
    let _: fn(&Agent<f64>, PathBuf) -> Fallible<()> = Agent::save_learned;
    let task = Task::from_scenario(
        "var hunger = 0 in 0..1; goal Fed { satisfaction 1 - hunger }; action Eat { then hunger = 0 }",
    )?;
    let mut agent =
        Agent::new(&task, Paws)?.with_sensor(Belly(task.variable("hunger")?)).with_seed(1);
    let (mut hunger, mut told) = (0.9, Vec::new());
    for tick in 0..3 {
        for event in agent.tick(&mut hunger, 1.0)? {
            told.push(match event {
                Event::Planned { goal, steps, cost, satisfaction, plan_ms, .. } => {
                    format!("{goal} {steps:?} {cost} {satisfaction} {}", plan_ms >= 0.0)
                }
                Event::Stepped { step, estimated_s, actual_s, error_s, .. } => {
                    format!("{step} {estimated_s} {actual_s} {error_s}")
                }
                Event::Invalidated { goal, step, steps_total, reason, why, .. } => {
                    format!("{goal} {step} {steps_total} {reason} {}", !why.is_empty())
                }
                Event::Completed { goal, steps_total, steps_executed, .. } => {
                    format!("{goal} {steps_total} {steps_executed}")
                }
                other => other.to_string(),
            });
        }
        if tick == 0 {
            assert_eq!((agent.mode(), agent.goal(), agent.plan().count()), (None, Some("Fed"), 1));
            agent.interrupt();
        }
    }
    let planned = r#"Fed ["Eat"] 1 1 true"#;
    assert_eq!(told, [planned, "Fed 1 1 interrupted true", planned, "Eat 1 2 1", "Fed 1 1"]);
    Ok(())
}
