//! Random tasks and a brute-force oracle, for the property tests of every stage.

mod brute_force;
pub mod homework;
mod oracle;
mod random;
mod random_durative;
mod random_request;
mod random_scenario;
mod real;
mod timetable;

use std::sync::{Arc, OnceLock};

pub use brute_force::BruteForce;
pub use random::{Dice, Flavour, random_task, random_text};
pub use random_durative::durative_text;
pub use random_request::{SETTLER, random_request};
pub use real::Real;
pub use timetable::Timetable;

use crate::limits::{Halt, Limits};
use crate::load::{Request, load};
use crate::model::{Task, exact};
use crate::planner::{Caller, GroundTask, Run, SearchConfig, SearchRequest, Solver, Termination};
use crate::source::{Diagnostic, Error, Source};

/// Reads PDDL if the text starts with a parenthesis, and otherwise a scenario.
pub fn task(text: &str) -> Arc<Task> {
    let read = match text.trim_start().starts_with('(') {
        true => crate::pddl::read(&[Source::new("test.pddl", text)]),
        false => crate::goap::read(&Source::new("test.goap", text), &|_| {
            Err(Diagnostic::error("no files").into())
        }),
    };
    Arc::new(read.unwrap_or_else(|error| panic!("{error}\n{text}")))
}

pub fn built_in(name: &str) -> Arc<Task> {
    Arc::new(load(&Request::Builtin(name.into())).unwrap_or_else(|error| panic!("{error}")))
}

pub fn ground_task(task: &Arc<Task>) -> GroundTask {
    GroundTask::new(task.clone()).unwrap()
}

/// `label` is as it would be typed after `-H`, or empty for the default.
pub fn config(ground_task: &GroundTask, label: &str) -> Result<SearchConfig, Error> {
    let request =
        SearchRequest::given(Some(label).filter(|it| !it.is_empty()), Default::default())?;
    ground_task.resolve(&request, Caller::Explorer)
}

pub fn try_start(ground_task: &GroundTask, label: &str) -> Result<Run, Halt> {
    ground_task.start(config(ground_task, label)?, &mut ())
}

pub fn start(ground_task: &GroundTask, label: &str) -> Run {
    try_start(ground_task, label).unwrap()
}

pub fn anytime(ground_task: &GroundTask, label: &str) -> Solver {
    let mut first = start(ground_task, label);
    first.config.settings.anytime = true;
    Solver::new(first)
}

/// Runs to the end and returns the plan's cost, once the reference interpreter has replayed it.
pub fn solve(run: &mut Run) -> Option<f64> {
    let goal = match run.advance(&Limits::default()) {
        Termination::Solved(goal) => goal,
        Termination::Unsolvable => return None,
        other => panic!("the search ended with {other:?}"),
    };
    let task = &run.space.ground().task;
    let (plan, mut world) = (run.plan(goal), task.start());
    let steps = plan.iter().map(|call| {
        task.apply(&mut world, call).unwrap_or_else(|_| panic!("a step does not apply"))
    });
    let cost = steps.fold(0.0, exact::add);
    assert!(task.is_goal(&world) && !(task.no_repeats && plan.windows(2).any(|it| it[0] == it[1])));
    assert_eq!(cost, run.search.nodes().g(goal));
    Some(cost)
}

/// A small random task, with its text and its whole state space.
pub type Explored = (String, Arc<Task>, Arc<BruteForce>);

pub fn explored_tasks(seeds: u64) -> impl Iterator<Item = Explored> {
    Flavour::ALL.into_iter().flat_map(move |flavour| explored(flavour, seeds))
}

pub fn explored_with_no_repeats(seeds: u64) -> impl Iterator<Item = Explored> {
    explored_tasks(seeds).chain(explored(Flavour::NoRepeats, seeds))
}

/// Leaves out tasks with too many states. The first seeds, which many tests try, are explored once.
pub fn explored(flavour: Flavour, seeds: u64) -> impl Iterator<Item = Explored> {
    static CACHE: [[OnceLock<Option<Explored>>; 60]; Flavour::ALL.len() + 1] =
        [const { [const { OnceLock::new() }; _] }; _];
    (0..seeds).filter_map(move |seed| {
        let explore = || {
            let text = random_text(flavour, seed);
            let task = task(&text);
            BruteForce::explore(&task).map(|truth| (text, task, Arc::new(truth)))
        };
        let cached = CACHE[flavour as usize].get(seed as usize);
        cached.map_or_else(explore, |cached| cached.get_or_init(explore).clone())
    })
}

/// How many seeds a property test tries. `GOAPSCOPE_SEEDS=5000` asks for a longer hunt.
pub fn seeds(usually: u64) -> u64 {
    std::env::var("GOAPSCOPE_SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(usually)
}

/// A task whose every expansion is wide, and has as many landmarks as it has switches.
pub fn switches(count: usize) -> String {
    let names: Vec<_> = (0..count).map(|n| format!("s{n}")).collect();
    format!(
        "type switch = {}\nvar on(switch) = false\n\
         action Flip(s: switch) {{ then on(s) }}\ngoal all(s in switch: on(s))\n",
        names.join(", ")
    )
}
