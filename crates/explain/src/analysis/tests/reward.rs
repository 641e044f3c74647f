//! `maximize`, against brute force over a model that shares nothing with the planner.

use std::collections::BTreeMap;

use crate::analysis::{Searcher, validate};
use crate::limits::{GaveUp, Halt, Limits};
use crate::planner::{GroundTask, SolveReport, SolveStatus, Solver};
use crate::source::Source;
use crate::testing::{Dice, ground_task, seeds, start, task};

const FACTS: usize = 4;
const TANK: i32 = 4;

/// Which facts hold, and the fuel.
type State = ([bool; FACTS], i32);

struct Move {
    needs: Vec<(usize, bool)>,
    makes: Vec<(usize, bool)>,
    /// `None` fills the tank.
    burns: Option<i32>,
    /// Points for certain, for each unit of fuel in the tank, and if the first fact holds.
    scores: [i32; 3],
}

struct Game {
    moves: Vec<Move>,
    goal: (usize, bool),
    /// What a unit of fuel adds to the metric.
    fuel_price: i32,
}

impl Game {
    fn random(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        // Without refills or deletes, the rewards often use something up.
        let (refills, deletes) = (dice.pick(&[0.0, 0.2]), dice.pick(&[0.0, 0.4]));
        let moves = (0..5).map(|_| {
            let mut makes = vec![(dice.roll(0..=FACTS - 1), !dice.chance(deletes))];
            let other = (dice.roll(0..=FACTS - 1), dice.chance(0.5));
            let needs = [(makes[0].0, !makes[0].1), other].into_iter();
            let needs =
                needs.zip([0.7, 0.4]).filter(|it| dice.chance(it.1)).map(|it| it.0).collect();
            makes.extend((other.0 != makes[0].0 && dice.chance(deletes)).then_some(other));
            let burns = (!dice.chance(refills)).then(|| dice.pick(&[0, 0, 1, 2]));
            let scores = [&[-3, -1, 0, 2, 5][..], &[0, 0, 0, 0, 1, -1], &[0, 0, 0, 2, -2]];
            Move { needs, makes, burns, scores: scores.map(|choices| dice.pick(choices)) }
        });
        let moves = moves.collect();
        Self {
            moves,
            goal: (dice.roll(0..=FACTS - 1), dice.chance(0.9)),
            fuel_price: dice.pick(&[0, 0, 1, -1]),
        }
    }

    fn text(&self) -> String {
        let literal = |&(fact, holds): &(usize, bool)| match holds {
            true => format!("(p{fact})"),
            false => format!("(not (p{fact}))"),
        };
        let actions = self.moves.iter().enumerate().map(|(number, it)| {
            let [needs, makes] =
                [&it.needs, &it.makes].map(|all| String::from_iter(all.iter().map(literal)));
            let (enough, fuel) = match it.burns {
                Some(units) => (format!("(>= (fuel) {units})"), format!("(decrease (fuel) {units})")),
                None => (String::new(), format!("(assign (fuel) {TANK})")),
            };
            let [certain, rate, bonus] = it.scores;
            let by_fuel = if rate == 0 { "0".into() } else { format!("(* {rate} (fuel))") };
            format!(
                "(:action m{number} :precondition (and {needs} {enough}) :effect (and {makes} {fuel}
                   (increase (score) (+ {certain} {by_fuel})) (when (p0) (increase (score) {bonus}))))\n"
            )
        });
        format!(
            "(define (domain d) (:predicates (p0) (p1) (p2) (p3)) (:functions (fuel) (score))\n{})
             (define (problem t) (:domain d) (:init (= (fuel) {TANK}) (= (score) 0)) (:goal {})
               (:metric maximize (+ (score) (* {} (fuel)))))",
            String::from_iter(actions),
            literal(&self.goal),
            self.fuel_price
        )
    }

    fn successors(&self, (facts, fuel): State) -> impl Iterator<Item = (State, i32)> {
        self.moves.iter().filter_map(move |it| {
            let (mut next, left) = (facts, it.burns.map_or(TANK, |units| fuel - units));
            it.makes.iter().for_each(|&(fact, holds)| next[fact] = holds);
            let points = it.scores[0] + it.scores[1] * fuel + it.scores[2] * i32::from(facts[0]);
            let applies = left >= 0 && it.needs.iter().all(|&(fact, holds)| facts[fact] == holds);
            applies.then_some(((next, left), points))
        })
    }

    /// The highest metric, which may be infinite. `None` if there is no plan.
    fn best(&self) -> Option<f64> {
        // Bellman-Ford: what still rises after a round for each state has no bound.
        let (mut scores, states) = (BTreeMap::from([(([false; FACTS], TANK), 0.0_f64)]), 80);
        for round in 0..2 * states {
            let before = scores.clone();
            for (&state, score) in &before {
                for (next, points) in self.successors(state) {
                    let known = scores.entry(next).or_insert(f64::NEG_INFINITY);
                    let score = score + f64::from(points);
                    if score > *known {
                        *known = if round < states { score } else { f64::INFINITY };
                    }
                }
            }
            if scores == before {
                break;
            }
        }
        let goals = scores.iter().filter(|((facts, _), _)| facts[self.goal.0] == self.goal.1);
        goals.map(|((_, fuel), score)| score + f64::from(self.fuel_price * fuel)).reduce(f64::max)
    }
}

/// The report of one search, or of the anytime search, and whether it found a loop that earns.
fn solve(ground_task: &GroundTask, config: &str, iterations: u64) -> (SolveReport, bool) {
    let limits = Limits { iterations: Some(iterations), ..Limits::default() };
    let mut solver = Solver::new(start(ground_task, config));
    solver.first.config.settings.anytime = config.ends_with("quick");
    let ending = solver.finish(&limits, &mut |_| true);
    (solver.report(&ending).unwrap(), solver.best().earning_loop().is_some())
}

#[test]
fn the_best_plan_is_that_of_brute_force_and_no_other_is_called_optimal() {
    const COMPLETE: [&str; 5] =
        ["lmcut", "zero:duplicates=pop", "hmax", "potential", "hff-steps:quick"];
    const OTHERS: [&str; 7] = [
        "hff",
        "blind:bfs",
        "hmax:idastar",
        "zero:iddfs",
        "hmax:lazy",
        "hff:greedy",
        "gap:goal-test=push",
    ];
    let mut kinds = [0; 3];
    for seed in 0..seeds(60) {
        let game = Game::random(seed);
        let (text, best) = (game.text(), game.best());
        let ground_task = ground_task(&task(&text));
        let is_unbounded = best == Some(f64::INFINITY);
        kinds[best.map_or(0, |_| 1 + usize::from(is_unbounded))] += 1;
        let long = COMPLETE.map(|config| (config, 20_000));
        for (config, iterations) in long
            .into_iter()
            .chain(OTHERS.map(|it| (it, 200)))
            .chain([("lmcut", 2), ("hff:quick", 5)])
        {
            let (report, found_loop) = solve(&ground_task, config, iterations);
            let context = format!("{config} gave {report:?} against {best:?}\n{text}");
            if let Some(plan) = &report.plan {
                let checked = validate(ground_task.task(), &Source::new("plan", plan.concat()));
                let checked = checked.unwrap();
                assert!(checked.flaw.is_none(), "{context}");
                assert_eq!((Some(checked.cost), checked.metric), (report.cost, report.metric));
            }
            let at_start = f64::from(game.fuel_price * TANK);
            assert!(
                report.metric <= best && (!report.optimal || report.metric == best),
                "{context}"
            );
            assert!(
                report.lower_bound.zip(best).is_none_or(|(it, best)| it <= at_start - best),
                "{context}"
            );
            assert!(report.status != SolveStatus::Unsolvable || best.is_none(), "{context}");
            assert!(!found_loop || is_unbounded, "{context}");
            if iterations > 200 {
                let is_answered = report.optimal || report.status == SolveStatus::Unsolvable;
                assert!(if is_unbounded { found_loop } else { is_answered }, "{context}");
            }
        }
    }
    assert!(kinds.iter().all(|&count| count >= 3), "{kinds:?}");
}

fn market(actions: &str, goal: &str) -> GroundTask {
    ground_task(&task(&format!(
        "(define (domain market) (:predicates (done)) (:functions (money) (hours)) {actions})
         (define (problem p) (:domain market) (:init (= (money) 0) (= (hours) 1000))
           (:goal {goal}) (:metric maximize (money)))"
    )))
}

#[test]
fn a_number_that_only_helps_may_grow_on_a_loop() {
    let work = "(:action work :effect (increase (money) 2))";
    let buy = |test| {
        format!(
            "{work} (:action buy :precondition ({test} (money) 6) :effect (and (done) (decrease (money) 5)))"
        )
    };
    let endless = market(&buy(">="), "(done)");
    let (report, found_loop) = solve(&endless, "lmcut", 100);
    assert!(found_loop && !report.optimal && report.metric == Some(1.0), "{report:?}");
    let best = Searcher { limits: Limits::default() }.best(&endless.ground);
    assert!(matches!(best, Err(Halt::GaveUp(GaveUp::Unbounded))));

    // The states have no end here either, but no goal has more than 6.
    for goal in ["(and (done) (<= (money) 6))", "(and (done) (>= (- 6 (money)) 0))"] {
        let (report, found_loop) = solve(&market(&buy(">="), goal), "hff:quick", 300);
        assert!(!found_loop && !report.optimal && report.metric <= Some(6.0), "{report:?}");
    }
}

#[test]
fn what_rewards_use_up_gives_a_proof_without_listing_the_states() {
    let job = |name, hours, pay| {
        format!(
            "(:action {name} :precondition (>= (hours) {hours})
               :effect (and (decrease (hours) {hours}) (increase (money) {pay})))"
        )
    };
    let (report, _) =
        solve(&market(&(job("odd", 1, 1) + &job("steady", 20, 30)), "(and)"), "lmcut", 60);
    assert_eq!((report.metric, report.optimal), (Some(1500.0), true));

    let guests = String::from_iter((0..40).map(|number| format!("g{number} ")));
    let party = task(&format!(
        "(define (domain party) (:predicates (met ?g)) (:functions (friends))
           (:action snub :parameters (?g) :precondition (not (met ?g)) :effect (met ?g))
           (:action greet :parameters (?g) :precondition (not (met ?g))
             :effect (and (met ?g) (increase (friends) 1))))
         (define (problem p) (:domain party) (:objects {guests}) (:goal (forall (?g) (met ?g)))
           (:metric maximize (friends)))"
    ));
    let (report, _) = solve(&ground_task(&party), "blind", 50);
    assert_eq!((report.metric, report.optimal), (Some(40.0), true));
}
