use std::sync::Arc;

use crate::analysis::action_graph::ActionGraph;
use crate::analysis::{check, validate, why_no_plan};
use crate::limits::{Halt, Limit, Limits, stop_after};
use crate::load::{Request, builtins, load};
use crate::planner::{GroundTask, Run, Termination};
use crate::source::Source;
use crate::testing;

fn start(task: &GroundTask, label: &str) -> Result<Run, Halt> {
    testing::try_start(task, label)
}

fn ground(text: &str) -> GroundTask {
    GroundTask::new(testing::task(text)).unwrap()
}

fn limit<T>(result: Result<T, Halt>) -> Option<Limit> {
    result
        .err()
        .map(|halt| if let Halt::Stopped(limit) = halt { limit } else { panic!("{halt:?}") })
}

/// Unfinished results must neither panic nor pass for a mistake or an answer.
#[test]
fn work_can_be_stopped_at_any_point_from_parsing_to_explaining() {
    for name in builtins::NAMES {
        let work = || {
            let task = Arc::new(load(&Request::Builtin((*name).into()))?);
            let ground_task = GroundTask::new(task.clone())?;
            check(&ground_task.ground);
            start(&ground_task, "lmcut")?;
            ActionGraph::new(&task).map(drop)
        };
        let units = (1..25).map(|power| 1.6_f64.powi(power) as usize);
        let stops = units.filter(|&units| limit(stop_after(units, work)).is_some()).count();
        assert!(stops > 10, "{name}");
    }
}

#[test]
fn explanations_and_validation_stop_too() {
    let text = testing::switches(6).replace("goal ", "goal not on(s1) and ");
    let mut run = start(&ground(&text), "zero").unwrap();
    assert!(matches!(run.advance(&Limits::default()), Termination::Unsolvable));
    assert_eq!(limit(stop_after(1, || Ok(why_no_plan(&run)))), Some(Limit::Time));
    let plan = Source::new("plan", "(Flip s1)");
    let replay = || Ok(validate(&run.space.ground().task, &plan)?);
    assert_eq!(limit(stop_after(1, replay)), Some(Limit::Time));
}
