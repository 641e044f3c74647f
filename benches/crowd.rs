//! 200 agents in one game: their memory, and the time of a frame.
//!
//!     cargo bench --bench crowd [-- SCENARIO FACT=true|false ...]
//!
//! Each step takes half a second, and about every two seconds the world undoes one of an agent's
//! goals, by one of the facts. In the first frame they all want a plan at once.

mod support;

use std::time::{Duration, Instant};

use goapscope::agent::{Agent, Event, Executor, Percepts, Status, Step};
use goapscope::{Budget, Error, Task};
use support::{peak_megabytes, workshop};

const AGENTS: usize = 200;
const FRAMES: usize = 3600;
const FRAME_SECONDS: f64 = 1.0 / 60.0;
const FRAME_BUDGET: Duration = Duration::from_millis(2);

struct Hands;

impl Executor<usize> for Hands {
    fn execute(&mut self, _frame: &mut usize, step: &Step<'_>) -> Status {
        if step.elapsed() < 0.5 { Status::Running } else { Status::Done }
    }
}

fn agent(
    task: &Task,
    heuristic: Option<&str>,
    upsets: &[(String, bool)],
    index: usize,
) -> Result<Agent<usize>, Error> {
    let look_up = |(name, holds): &(String, bool)| Ok((task.variable(name)?, *holds));
    let upsets = upsets.iter().map(look_up).collect::<Result<Vec<_>, Error>>()?;
    let sensor = move |frame: &usize, percepts: &mut Percepts<'_>| {
        let time = frame + 7 * index;
        if time.is_multiple_of(113) {
            let (fact, holds) = &upsets[time / 113 % upsets.len()];
            percepts.set(fact, *holds);
        }
    };
    let agent = heuristic
        .map_or_else(|| Agent::new(task, Hands), |it| Agent::with_heuristic(task, it, Hands));
    Ok(agent?.with_sensor(sensor))
}

/// The median, the 99th percentile and the longest frame in milliseconds, and the plans made.
fn play(agents: &mut [Agent<usize>], budget: Option<Duration>) -> Result<String, Error> {
    let (mut times, mut plans) = (Vec::new(), 0);
    for mut frame in 0..FRAMES {
        let started = Instant::now();
        // Taking turns to go first keeps the last from starving.
        agents.rotate_left(1);
        for agent in agents.iter_mut() {
            let left = budget.map_or(Duration::MAX, |all| all.saturating_sub(started.elapsed()));
            let events =
                agent.tick_within(&mut frame, FRAME_SECONDS, Budget::default().time(left))?;
            plans += events.iter().filter(|event| matches!(event, Event::Planned { .. })).count();
        }
        times.push(started.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    let [median, high, longest] = [FRAMES / 2, FRAMES * 99 / 100, FRAMES - 1].map(|at| times[at]);
    Ok(format!("{median:.2} | {high:.2} | {longest:.2} | {plans}"))
}

fn main() -> Result<(), Error> {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let load = || arguments.first().map_or_else(workshop, Task::open);
    let given = arguments.iter().filter_map(|it| it.split_once('='));
    let upsets: Vec<_> = match arguments.is_empty() {
        true => (0..10).map(|index| (format!("job{index}"), false)).collect(),
        false => given.map(|(fact, holds)| (fact.into(), holds == "true")).collect(),
    };
    println!("| Task | Heuristic | Budget | Median ms | 99 in 100 | Longest | Plans | Peak MB |");
    println!("|---|---|---|--:|--:|--:|--:|--:|");
    let shared = load()?;
    // The peak only rises, so the row that takes most memory comes last.
    for (is_shared, heuristic, budget) in [
        (true, None, Some(FRAME_BUDGET)),
        (true, Some("hff"), Some(FRAME_BUDGET)),
        (true, Some("shortfall"), Some(FRAME_BUDGET)),
        (false, Some("shortfall"), None),
    ] {
        let task = || if is_shared { Ok(shared.clone()) } else { load() };
        let crowd = (0..AGENTS).map(|index| agent(&task()?, heuristic, &upsets, index));
        let frames = play(&mut crowd.collect::<Result<Vec<_>, _>>()?, budget)?;
        let task = if is_shared { "shared" } else { "one each" };
        let heuristic = heuristic.map_or("default".into(), |it| format!("`{it}`"));
        let budget = budget.map_or("none".into(), |time| format!("{time:?}"));
        let peak = peak_megabytes(std::process::id()).unwrap_or(f64::NAN);
        println!("| {task} | {heuristic} | {budget} | {frames} | {peak:.0} |");
    }
    Ok(())
}
