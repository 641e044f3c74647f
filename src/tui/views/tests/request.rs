//! One request is one search, whoever runs it. `tests/program/requests.rs` adds the command line.

use std::any::Any;

use crate::agent::mind::{CompiledAgent, PlanningOptions};
use crate::agent::world::Simulation;
use crate::limits::{Halt, Limits};
use crate::load::Request;
use crate::planner::conflicts::AGENT;
use crate::planner::{SearchRequest, SolveReport};
use crate::testing::{Dice, SETTLER, random_request, seeds};
use crate::tui::Start;
use crate::tui::testing::Harness;
use crate::tui::views::comparison::ComparisonView;
use crate::tui::views::explorer::Explorer;
use crate::{Budget, Counters, Error, Planner, Task};

const ITERATIONS: u64 = 150;

/// The work and the plan, or else the refusal.
type Answer = Result<(Counters, Option<Vec<String>>), String>;

fn library(task: &Task, label: &str) -> Answer {
    let mut planner = Planner::with_heuristic(task, label).map_err(|error| error.summary())?;
    let plan = planner.solve_within(Budget::default().iterations(ITERATIONS)).unwrap().plan();
    let lines = |plan: crate::Plan| plan.actions().map(|it| it.to_string()).collect();
    Ok((planner.counters(), plan.map(lines)))
}

fn agent(task: &Task, label: &str) -> Answer {
    let limits = Limits { iterations: Some(ITERATIONS), ..Limits::default() };
    let compile = || {
        let request = SearchRequest::parse(label, Default::default())?;
        CompiledAgent::new(task.0.clone(), &PlanningOptions { request, limits })
    };
    let mut world = Simulation::new(compile().map_err(|it: Halt| it.into_error().summary())?, 1);
    world.run_tick().unwrap();
    let call = world.mind.planning_call.unwrap();
    let plan = call.outcome().map(|it| it.1.steps.iter().map(|step| task.0.show_call(&step.0)));
    Ok((call.goal_searches[0].counters, plan.map(Iterator::collect)))
}

fn screen(start: Start, label: &str) -> Result<SolveReport, String> {
    let mut screen = Harness::launch(start, |launch| {
        launch.configs = vec![label.into(), "zero".into()];
        launch.limits.iterations = Some(ITERATIONS);
    });
    let top = screen.press("End").app.layers().last().map(|it| &**it as &dyn Any);
    if let Some(timeline) = top.and_then(<dyn Any>::downcast_ref).map(Explorer::timeline) {
        Ok(timeline.run().report(timeline.ending().unwrap()).unwrap())
    } else if let Some(standings) =
        top.and_then(<dyn Any>::downcast_ref).map(ComparisonView::standings)
    {
        Ok(standings.unwrap().swap_remove(0).report)
    } else {
        Err(screen.app.into_exit_error().as_ref().map(Error::summary).unwrap())
    }
}

#[test]
fn every_front_end_runs_the_same_search_or_refuses_in_the_same_words() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settler.goap");
    std::fs::write(&path, SETTLER).unwrap();
    let (task, mut refused) = (Task::from_scenario(SETTLER).unwrap(), 0);
    let file = || Request::Files(vec![path.clone()]);
    let squeezed = |answer: Answer| {
        let squeeze = |step: &String| String::from_iter(step.chars().filter(|c| c.is_alphabetic()));
        answer.map(|(work, plan)| (work, plan.map(|it| Vec::from_iter(it.iter().map(squeeze)))))
    };
    for seed in 0..seeds(60) {
        let (heuristic, options) = random_request(&mut Dice::new(seed));
        let label = options.iter().fold(heuristic.to_owned(), |label, it| label + ":" + it);
        let expected = squeezed(library(&task, &label));
        refused += u64::from(expected.is_err());
        for start in [Start::Explorer(file()), Start::Comparison(file())] {
            let answer = screen(start, &label).map(|report| (report.counters, report.plan));
            assert_eq!(squeezed(answer), expected, "{label}");
        }
        match squeezed(agent(&task, &label)) {
            Err(refusal) if refusal.contains(&format!("does not go with {AGENT}")) => {}
            // An agent's tables are built for any start, with less effort.
            Ok(_) if ["pdb", "potential"].contains(&heuristic) => assert!(expected.is_ok()),
            answer => assert_eq!(answer, expected, "{label}"),
        }
    }
    assert!(0 < refused && refused < seeds(60) * 2 / 3, "{refused}");
}
