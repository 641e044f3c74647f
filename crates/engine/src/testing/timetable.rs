//! Small random tasks with whole durations, and a brute force over their start times that shares
//! no code with the planner. Facts are bits, and the clock ticks in thirds.

use rustc_hash::FxHashSet;

use super::Dice;

const FACTS: usize = 5;
const TICKS: u32 = 3;
const MOST_RUNNING: usize = 3;

/// The facts that are wanted or made false, and those that are wanted or made true.
type Literals = [u8; 2];

#[derive(Clone, Copy, Default)]
struct Instant {
    needs: Literals,
    makes: Literals,
}

struct Job {
    /// The shortest and the longest.
    duration: [u32; 2],
    start: Instant,
    invariant: Literals,
    end: Instant,
}

pub struct Timetable {
    jobs: Vec<Job>,
    /// Each at a time of its own.
    literals: Vec<(u32, Literals)>,
    start: u8,
    goal: Literals,
}

/// The facts, and each running job with the ticks that it has left.
type State = (u8, Vec<(usize, u32)>);

impl Timetable {
    pub fn random(seed: u64) -> Self {
        let dice = &mut Dice::new(seed);
        let mut jobs = Vec::from_iter((0..3).map(|_| Job::random(dice)));
        // Chance alone seldom makes one job's start or end bear on another's invariant.
        let kind = dice.roll(0..=5);
        for (one, other) in [(0, 1), (1, 0)].into_iter().take(dice.roll(1..=2)) {
            let [start, end] = [jobs[one].start.makes, jobs[one].end.makes];
            jobs[other].invariant =
                [start, [end[1], end[0]]].get(kind).copied().unwrap_or(jobs[other].invariant);
        }
        let times = [[1, 3], [2, 4], [0, 2]][dice.roll(0..=2)];
        let times = Vec::from_iter(times.into_iter().take(dice.pick(&[0, 0, 0, 1, 2])));
        let literals = times.into_iter().map(|time| (time, literals(dice, 1..=1, 0.5))).collect();
        let made = jobs.iter().fold(0, |all, it| all | it.end.makes[1]);
        let goal = [
            0,
            (0..2).fold(0, |all, _| all | 1 << dice.roll(0..=FACTS - 1)) & made
                | made & made.wrapping_neg(),
        ];
        Self {
            jobs,
            literals,
            start: dice.roll(0..=31) as u8 & !goal[1] | dice.roll(0..=31) as u8 & !made,
            goal,
        }
    }

    pub fn text(&self) -> String {
        let job = |(name, it): (usize, &Job)| {
            let duration = match it.duration {
                [least, most] if least < most => {
                    format!("(and (>= ?duration {least}) (<= ?duration {most}))")
                }
                [fixed, _] => format!("(= ?duration {fixed})"),
            };
            let conditions = [
                ("at start", it.start.needs),
                ("over all", it.invariant),
                ("at end", it.end.needs),
            ];
            let effects = [("at start", it.start.makes), ("at end", it.end.makes)];
            let timed = |parts: &[(&str, Literals)]| {
                String::from_iter(parts.iter().map(|it| spelt(it.0, it.1)))
            };
            let (conditions, effects) = (timed(&conditions), timed(&effects));
            format!(
                "(:durative-action a{name} :parameters () :duration {duration}\n  :condition (and {conditions})\n  :effect (and {effects}))\n"
            )
        };
        let jobs = String::from_iter(self.jobs.iter().enumerate().map(job));
        let timed =
            String::from_iter(self.literals.iter().map(|it| spelt(&format!("at {}", it.0), it.1)));
        let (start, goal) = (spelt("and", [0, self.start]), spelt("and", self.goal));
        format!(
            "(define (domain d) (:predicates (p0) (p1) (p2) (p3) (p4))\n{jobs})
(define (problem t) (:domain d) (:init {start} {timed}) (:goal (and {goal})))"
        )
    }

    /// The makespan of some plan that ends a whole unit before `bound`, the separations aside.
    pub fn least_makespan_under(&self, bound: f64) -> Option<u32> {
        let last_literal = self.literals.last().map_or(0, |it| it.0 * TICKS + 1);
        let (mut layer, mut seen) = (vec![(self.start, Vec::new())], FxHashSet::default());
        for tick in 0..(bound - 1e-6).ceil() as u32 * TICKS {
            let mut next = Vec::new();
            for state in &layer {
                self.advance(state, tick, &mut next);
            }
            let later = self.literals.iter().filter(|it| it.0 * TICKS > tick);
            let is_goal = |it: &State| {
                holds(self.goal, later.clone().fold(it.0, |facts, it| made(it.1, facts)))
            };
            if next.iter().any(|it| it.1.is_empty() && is_goal(it)) {
                return Some(tick / TICKS);
            }
            next.retain(|it| seen.insert((it.clone(), tick.min(last_literal))));
            layer = next;
        }
        None
    }

    /// Every way in which one instant can go: what is due happens, and any jobs start.
    fn advance(&self, (facts, running): &State, tick: u32, next: &mut Vec<State>) {
        let literals = self.literals.iter().filter(|it| it.0 * TICKS == tick);
        let mut due =
            Vec::from_iter(literals.map(|it| Instant { makes: it.1, ..Instant::default() }));
        due.extend(running.iter().filter(|it| it.1 == 1).map(|it| self.jobs[it.0].end));
        let going = Vec::from_iter(running.iter().filter(|it| it.1 > 1).map(|it| (it.0, it.1 - 1)));
        let mut ways = vec![(due, going)];
        for (id, job) in self.jobs.iter().enumerate().filter(|it| holds(it.1.start.needs, *facts)) {
            for (instants, running) in
                ways.clone().into_iter().filter(|it| it.1.len() < MOST_RUNNING)
            {
                let way = |ticks| {
                    (
                        [&instants[..], &[job.start]].concat(),
                        [&running[..], &[(id, ticks)]].concat(),
                    )
                };
                ways.extend((job.duration[0] * TICKS..=job.duration[1] * TICKS).map(way));
            }
        }
        for (instants, mut running) in ways {
            let is_free = |(at, it): (usize, &Instant)| {
                instants[..at].iter().all(|other| !it.disturbs(other) && !other.disturbs(it))
            };
            let after = instants.iter().fold(*facts, |facts, it| made(it.makes, facts));
            if instants.iter().all(|it| holds(it.needs, *facts))
                && instants.iter().enumerate().all(is_free)
                && running.iter().all(|it| holds(self.jobs[it.0].invariant, after))
            {
                running.sort_unstable();
                next.push((after, running));
            }
        }
    }
}

impl Job {
    fn random(dice: &mut Dice) -> Self {
        let mut start =
            Instant { needs: literals(dice, 0..=1, 0.8), makes: literals(dice, 0..=1, 0.7) };
        let mut end =
            Instant { needs: literals(dice, 0..=1, 0.8), makes: literals(dice, 1..=2, 0.7) };
        if dice.chance(0.6) {
            end.needs = [0, 0];
        }
        if dice.chance(0.4) {
            end.makes[0] |= start.makes[1] & !end.makes[1];
        }
        if dice.chance(0.6) {
            let lock = 1 << dice.roll(0..=FACTS - 1);
            start.needs = [start.needs[0] & !lock, start.needs[1] | lock];
            start.makes = [start.makes[0] | lock, start.makes[1] & !lock];
            end.makes[1] |= if dice.chance(0.6) { lock & !end.makes[0] } else { 0 };
        }
        let least = dice.roll(1..=3) as u32;
        let duration = [least, least + u32::from(dice.chance(0.1))];
        Self { duration, start, invariant: literals(dice, 0..=1, 0.85), end }
    }
}

impl Instant {
    fn disturbs(&self, other: &Self) -> bool {
        (self.makes[0] | self.makes[1]) & (other.needs[0] | other.needs[1]) != 0
            || self.makes[0] & other.makes[1] != 0
    }
}

fn literals(dice: &mut Dice, count: std::ops::RangeInclusive<usize>, positive: f64) -> Literals {
    let mut literals = [0, 0];
    for _ in 0..dice.roll(count) {
        let (fact, side) = (1 << dice.roll(0..=FACTS - 1), usize::from(dice.chance(positive)));
        literals[side] |= fact & !literals[1 - side];
    }
    literals
}

fn holds(literals: Literals, facts: u8) -> bool {
    facts & literals[0] == 0 && facts & literals[1] == literals[1]
}

fn made(literals: Literals, facts: u8) -> u8 {
    facts & !literals[0] | literals[1]
}

/// Each literal inside a form that opens with some words.
fn spelt(words: &str, literals: Literals) -> String {
    let facts = |side: usize| (0..FACTS).filter(move |fact| literals[side] >> fact & 1 == 1);
    let all =
        facts(1).map(|it| format!("(p{it})")).chain(facts(0).map(|it| format!("(not (p{it}))")));
    all.map(|literal| format!("({words} {literal}) ")).collect()
}
