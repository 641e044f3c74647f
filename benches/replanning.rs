//! Plans a second on `soldier`, through the library and through the `goap` crate.
//!
//!     cargo bench --bench replanning
//!
//! Every planner is given the start afresh and returns a plan, as in a game's loop.

use std::hint::black_box;
use std::time::{Duration, Instant};

use goapscope::{Error, Planner, Task, Value, Variable};

const ROUNDS: usize = 5;
const ROUND: Duration = Duration::from_millis(400);

/// The last is the goal.
const FACTS: [&str; 7] =
    ["enemy_seen", "has_rifle", "loaded", "in_cover", "has_grenade", "near_enemy", "enemy_down"];

/// The soldier's actions: name, cost, what each needs and what it does, with `!` for "not".
const ACTIONS: [(&str, f64, &str, &str); 9] = [
    ("Scout", 2.0, "!enemy_seen", "enemy_seen"),
    ("FindRifle", 3.0, "!has_rifle", "has_rifle"),
    ("Reload", 1.0, "has_rifle !loaded", "loaded"),
    ("TakeCover", 2.0, "!in_cover", "in_cover !near_enemy"),
    ("Shoot", 1.0, "enemy_seen loaded in_cover", "enemy_down !loaded"),
    ("FindGrenade", 6.0, "!has_grenade", "has_grenade"),
    ("ThrowGrenade", 2.0, "enemy_seen has_grenade", "enemy_down !has_grenade"),
    ("Charge", 4.0, "enemy_seen !near_enemy", "near_enemy !in_cover"),
    ("Stab", 5.0, "near_enemy", "enemy_down"),
];

/// From a start, with a bit for each fact, to the cost of a plan.
type Contestant<'a> = Box<dyn FnMut(usize) -> f64 + 'a>;

fn holds(start: usize, fact: usize) -> bool {
    start >> fact & 1 == 1
}

fn peer() -> Contestant<'static> {
    use goap::prelude::{Action, Goal, Planner, State};
    let literals = |text: &'static str| {
        text.split(' ').map(|word| (word.trim_start_matches('!'), !word.starts_with('!')))
    };
    let actions = ACTIONS.map(|(name, cost, needs, does)| {
        let action = literals(needs)
            .fold(Action::new(name).cost(cost), |it, (fact, holds)| it.requires(fact, holds));
        literals(does).fold(action, |it, (fact, holds)| it.sets(fact, holds)).build()
    });
    let goal = Goal::new("attack").requires("enemy_down", true).build();
    Box::new(move |start| {
        let state = FACTS
            .iter()
            .enumerate()
            .fold(State::new(), |it, (bit, fact)| it.set(fact, holds(start, bit)));
        Planner::new().plan(state.build(), &goal, &actions).expect("there is a plan").cost
    })
}

fn replan(planner: &mut Planner, facts: &[Variable], start: usize) -> f64 {
    let values: [_; FACTS.len()] =
        std::array::from_fn(|bit| (&facts[bit], Value::from(holds(start, bit))));
    planner.start_from(&values).expect("the values fit");
    planner.solve().expect("the task is sound").plan().expect("there is a plan").cost()
}

fn plans_a_second(plan: &mut Contestant<'_>) -> f64 {
    let (started, mut plans) = (Instant::now(), 0.0);
    while started.elapsed() < ROUND {
        (0..100).for_each(|_| _ = black_box(plan(black_box(0))));
        plans += 100.0;
    }
    plans / started.elapsed().as_secs_f64()
}

fn main() -> Result<(), Error> {
    let task = &Task::builtin("soldier")?;
    let facts = &FACTS.iter().map(|name| task.variable(name)).collect::<Result<Vec<_>, _>>()?;
    let kept = |heuristic| -> Result<Contestant<'_>, Error> {
        let mut planner = Planner::with_heuristic(task, heuristic)?;
        Ok(Box::new(move |start| replan(&mut planner, facts, start)))
    };
    let compiled_anew = |start| {
        replan(&mut Planner::with_heuristic(task, "goal-count").expect("it compiles"), facts, start)
    };
    let mut contestants = [
        ("`goap` 0.1.0, which counts unmet goals", peer()),
        ("goapscope, `goal-count`", kept("goal-count")?),
        ("goapscope, the scenario's `domain`", kept("domain")?),
        ("goapscope, `goal-count`, a new `Planner` for every plan", Box::new(compiled_anew)),
    ];
    for start in 0..1 << FACTS.len() {
        let costs = contestants.each_mut().map(|(_, plan)| plan(start));
        assert!(costs.iter().all(|&cost| cost == costs[0]), "from start {start}: {costs:?}");
    }

    // Taking turns spreads any change in the machine's speed over all of them.
    let rounds =
        [(); ROUNDS].map(|()| contestants.each_mut().map(|(_, plan)| plans_a_second(plan)));
    let median = |contestant: usize| {
        let mut rates = rounds.map(|round| round[contestant]);
        rates.sort_by(f64::total_cmp);
        rates[ROUNDS / 2]
    };
    println!("| Planner | Plans a second | Against `goap` |\n|---|--:|--:|");
    for (index, (name, _)) in contestants.iter().enumerate() {
        println!("| {name} | {:.0} | {:.1}× |", median(index), median(index) / median(0));
    }
    Ok(())
}
