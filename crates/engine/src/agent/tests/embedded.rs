//! An agent as a game would use it.

use crate::agent::{Agent, Event, Executor, Percepts, Status, Step};
use crate::{Action, Cost, Task};

const GUARD: &str = "
    type door = north, south
    var noise = false
    var alarm = 0 in 0..1
    check Alert = noise
    mode Search { when Alert }
    mode Patrol
    goal Quiet { satisfaction not Alert }
    action Check(door) { cost if door == north then 2 else 3; then not Alert }
    learn { after 1; rate 1 }";

#[derive(Default)]
struct Game {
    noise: bool,
    alarm: f64,
    is_north_locked: bool,
    is_clumsy: bool,
    /// What it says of the north door.
    toll: Option<Cost>,
    log: Vec<String>,
}

struct Legs;

impl Executor<Game> for Legs {
    fn planning_cost(&mut self, game: &Game, action: Action<'_>) -> Cost {
        game.toll.filter(|_| action.arguments().eq(["north"])).unwrap_or(Cost::AsWritten)
    }

    fn can_execute(&mut self, game: &Game, step: &Step<'_>) -> bool {
        !(game.is_north_locked && step.action().arguments().eq(["north"]))
    }

    fn execute(&mut self, game: &mut Game, step: &Step<'_>) -> Status {
        game.log.extend(step.is_new().then(|| format!("begin {}", step.action())));
        match step.elapsed() {
            _ if game.is_clumsy => Status::Failed,
            4.0.. => Status::Done,
            _ => Status::Running,
        }
    }

    fn cancel(&mut self, game: &mut Game, step: &Step<'_>) {
        game.log.push(format!("cancel {}", step.action()));
    }
}

fn guard() -> (Agent<Game>, Game) {
    let task = Task::from_scenario(GUARD).unwrap();
    let (noise, alarm) = (task.variable("noise").unwrap(), task.variable("alarm").unwrap());
    let senses = move |game: &Game, percepts: &mut Percepts<'_>| {
        percepts.set(&alarm, game.alarm);
        if game.noise {
            percepts.set_for(&noise, true, 1.0);
        }
    };
    let agent = Agent::new(&task, Legs).unwrap().with_sensor(senses).with_seed(1);
    (agent, Game { noise: true, ..Game::default() })
}

fn reasons(agent: &mut Agent<Game>, game: &mut Game) -> Vec<String> {
    let reason =
        |event| if let Event::Invalidated { reason, .. } = event { Some(reason) } else { None };
    agent.tick(game, 0.5).unwrap().into_iter().filter_map(reason).collect()
}

#[test]
fn it_acts_in_the_time_of_the_game_and_learns_from_it() {
    let (mut agent, mut game) = guard();
    let events = (0..9).flat_map(|_| agent.tick(&mut game, 0.5).unwrap());
    let told: Vec<_> = events.map(|event| event.to_string()).collect();
    let wanted = [
        "Quiet: Check(north) (cost 2)",
        "Check(north) took 4.0 s, expected 2.0",
        "Quiet done in 1 step",
        "Quiet: Check(north) (cost 4)",
    ];
    assert_eq!(told, wanted);
    assert_eq!(
        (agent.mode(), agent.goal(), agent.plan().count()),
        (Some("Search"), Some("Quiet"), 1)
    );
}

#[test]
fn a_percept_that_is_not_renewed_goes_stale_and_the_step_is_cancelled() {
    let (mut agent, mut game) = guard();
    reasons(&mut agent, &mut game);
    game.noise = false;
    assert_eq!([0; 3].map(|_| reasons(&mut agent, &mut game).join("")), ["", "", "mode_change"]);
    assert_eq!(game.log, ["begin Check(north)", "cancel Check(north)"]);
}

#[test]
fn the_game_can_interrupt_refuse_and_fail() {
    let (mut agent, mut game) = guard();
    reasons(&mut agent, &mut game);
    agent.interrupt();
    game.is_north_locked = true;
    assert_eq!(reasons(&mut agent, &mut game), ["interrupted", "cannot_execute"]);
    game.is_clumsy = true;
    assert_eq!(reasons(&mut agent, &mut game), ["step_failed"]);
    assert_eq!(game.log, ["begin Check(north)", "cancel Check(north)", "begin Check(south)"]);
}

#[test]
fn a_mistake_of_the_game_is_an_error_after_which_the_agent_lives_on() {
    let (mut agent, mut game) = guard();
    game.toll = Some(Cost::Exactly(-1.0));
    assert!(agent.tick(&mut game, 0.5).unwrap_err().to_string().contains("Check(north)"));
    game.toll = None;
    assert!(agent.tick(&mut game, f64::NAN).is_err());
    agent.interrupt();
    let events = std::thread::spawn(move || agent.tick(&mut game, 0.5)).join().unwrap();
    assert!(matches!(events.unwrap()[..], [.., Event::Planned { .. }]));
    assert!(Agent::new(&Task::builtin("soldier").unwrap(), Legs).is_err());
}

fn told(agent: &mut Agent<Game>, game: &mut Game) -> Vec<String> {
    agent.tick(game, 0.5).unwrap().iter().map(Event::to_string).collect()
}

#[test]
fn a_number_out_of_range_is_clamped_and_reported_once() {
    for (reported, fate) in
        [(2.0, "clamped to 1"), (f64::NEG_INFINITY, "clamped to 0"), (f64::NAN, "left out")]
    {
        let (mut agent, mut game) = guard();
        game.alarm = reported;
        let report = format!("a sensor gave alarm the value {reported}, which was {fate}");
        assert_eq!(told(&mut agent, &mut game), [&report, "Quiet: Check(north) (cost 2)"]);
        assert!(told(&mut agent, &mut game).is_empty());
        game.alarm = 0.5;
        assert!(told(&mut agent, &mut game).is_empty());
        game.alarm = reported;
        assert_eq!(told(&mut agent, &mut game), [report]);
    }
}

#[test]
fn the_game_can_price_or_veto_an_action_before_it_is_planned() {
    for (toll, plan) in [
        (Cost::Exactly(0.25), "Quiet: Check(north) (cost 0.3)"),
        (Cost::Exactly(5.0), "Quiet: Check(south) (cost 3)"),
        (Cost::Veto, "Quiet: Check(south) (cost 3)"),
    ] {
        let (mut agent, mut game) = guard();
        game.toll = Some(toll);
        assert_eq!(told(&mut agent, &mut game), [plan]);
    }
}
