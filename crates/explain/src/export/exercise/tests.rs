//! Each variant is read back from its scenario, and searched by a plain A* that shares nothing with
//! the engine.

use std::collections::BTreeMap;

use super::*;
use crate::testing;

fn exercise(search: &str, trap: Option<Trap>) -> Exercise {
    let request = Exercise::search(search, SearchOptions::default()).unwrap();
    Exercise { title: "Test".into(), nodes: 9, seed: 7, trap, request }
}

/// A problem as its file has it.
struct Problem {
    edges: BTreeMap<(char, char), u32>,
    h: BTreeMap<char, u32>,
}

/// A way of running A*, right or wrong.
#[derive(Clone, Copy)]
struct Student {
    reopens: bool,
    stops_early: bool,
    /// From an entry's h, its age and its name.
    tie: fn(u32, usize, char) -> (i64, usize),
}

const CAREFUL: Student =
    Student { reopens: true, stops_early: false, tie: |h, age, _| (h.into(), age) };

impl Problem {
    fn read(scenario: &str) -> Self {
        let letter = |word: &str| word.chars().next().unwrap();
        let lines = scenario
            .lines()
            .map(|line| Vec::from_iter(line.split([' ', ',']).filter(|it| !it.is_empty())));
        let mut problem = Self { edges: BTreeMap::new(), h: BTreeMap::new() };
        for words in lines {
            for three in words.windows(3).filter(|three| three[1] == "=") {
                problem.h.insert(letter(three[0]), three[2].parse().unwrap());
            }
            if let [from, "->", to, cost] = words[..] {
                problem.edges.insert((letter(from), letter(to)), cost.parse().unwrap());
            }
        }
        problem
    }

    fn successors(&self, node: char) -> impl Iterator<Item = (char, u32)> {
        self.edges
            .iter()
            .filter(move |(ends, _)| ends.0 == node)
            .map(|(ends, &cost)| (ends.1, cost))
    }

    fn true_cost(&self, node: char) -> Option<u32> {
        let onwards =
            self.successors(node).filter_map(|(next, cost)| Some(cost + self.true_cost(next)?));
        if node == 'G' { Some(0) } else { onwards.min() }
    }

    fn is_admissible(&self) -> bool {
        self.h.iter().all(|(&node, &h)| self.true_cost(node).is_none_or(|truth| h <= truth))
    }

    fn is_consistent(&self) -> bool {
        self.edges.iter().all(|((from, to), cost)| self.h[from] <= cost + self.h[to])
    }

    /// The nodes expanded, and the cost.
    fn solve(&self, student: Student) -> (String, u32) {
        let (mut open, mut best) = (vec![('S', 0, 0)], BTreeMap::from([('S', 0)]));
        let (mut expanded, mut age) = (String::new(), 0);
        loop {
            open.sort_by_key(|&(node, g, age)| {
                (g + self.h[&node], (student.tie)(self.h[&node], age, node))
            });
            let (node, g, _) = open.remove(0);
            if node == 'G' {
                return (expanded, g);
            }
            expanded.push(node);
            for (next, cost) in self.successors(node) {
                if next == 'G' && student.stops_early {
                    return (expanded, g + cost);
                }
                let is_barred = !student.reopens && expanded.contains(next);
                if !is_barred && best.get(&next).is_none_or(|&old| g + cost < old) {
                    age += 1;
                    best.insert(next, g + cost);
                    open.retain(|entry| entry.0 != next);
                    open.push((next, g + cost, age));
                }
            }
        }
    }
}

/// Checks what holds of any exercise, and returns its problems.
fn problems(trap: Option<Trap>) -> Vec<Problem> {
    let exercise = exercise("", trap);
    let variants = exercise.variants(testing::seeds(12) as usize).unwrap();
    let problems = Vec::from_iter(variants.iter().map(|it| Problem::read(&exercise.scenario(it))));
    for (at, (variant, problem)) in variants.iter().zip(&problems).enumerate() {
        let Answer { expanded, cost, iterations, .. } = variant.answer.clone();
        assert_eq!(problem.solve(CAREFUL), (expanded, cost.unwrap()));
        assert_eq!(
            (iterations, problem.edges.len()),
            (variants[0].answer.iterations, problems[0].edges.len())
        );
        assert!(problems[..at].iter().all(|other| other.edges != problem.edges));
        assert!(variants[..at].iter().all(|other| other.answer != variant.answer));
    }
    problems
}

#[test]
fn without_a_trap_the_heuristic_is_consistent() {
    assert!(problems(None).iter().all(Problem::is_consistent));
}

#[test]
fn a_student_who_never_reopens_pays_more() {
    for problem in problems(Some(Trap::Reopening)) {
        assert!(problem.is_admissible() && !problem.is_consistent());
        assert!(problem.solve(Student { reopens: false, ..CAREFUL }).1 > problem.solve(CAREFUL).1);
    }
}

#[test]
fn a_student_who_tests_the_goal_early_pays_more() {
    for problem in problems(Some(Trap::EarlyGoal)) {
        assert!(
            problem.solve(Student { stops_early: true, ..CAREFUL }).1 > problem.solve(CAREFUL).1
        );
    }
}

#[test]
fn a_student_who_trusts_a_star_to_be_optimal_is_wrong() {
    for problem in problems(Some(Trap::Overestimate)) {
        assert!(
            !problem.is_admissible() && problem.true_cost('S').unwrap() < problem.solve(CAREFUL).1
        );
    }
}

#[test]
fn a_student_with_any_other_rule_for_ties_expands_in_another_order() {
    type Tie = fn(u32, usize, char) -> (i64, usize);
    let rules: [Tie; 3] =
        [|_, age, _| (0, age), |_, age, _| (-(age as i64), 0), |_, age, name| (name as i64, age)];
    for problem in problems(Some(Trap::Ties)) {
        let right = problem.solve(CAREFUL).0;
        assert!(rules.iter().all(|&tie| problem.solve(Student { tie, ..CAREFUL }).0 != right));
    }
}

/// If this changes, a teacher can no longer make last term's sheets again.
#[test]
fn a_seed_always_gives_the_same_variants_and_a_larger_count_adds_to_them() {
    let exercise = exercise("", Some(Trap::EarlyGoal));
    let second = |count| exercise.scenario(&exercise.variants(count).unwrap()[1]);
    assert_eq!(second(2), second(3));
    insta::assert_snapshot!(second(2));
}

#[test]
fn every_search_gets_an_exercise_whose_file_gives_the_listed_answer() {
    let searches = "zero :greedy :bfs:goal-test=push :dfs :dfs:depth=2 :iddfs :idastar :beam=2 :hill :ehc \
                    :iw=1 :lazy :duplicates=keep :weight=1.5:order=reverse";
    for (search, nodes) in searches.split(' ').zip([6, 9, 12, 20].into_iter().cycle()) {
        let exercise = Exercise { nodes, ..exercise(search, None) };
        let variants = exercise.variants(1).unwrap();
        let ground_task = testing::ground_task(&testing::task(&exercise.scenario(&variants[0])));
        let mut run = testing::start(&ground_task, "");
        run.advance(&Default::default());
        assert_eq!(run.search.counters().iterations, variants[0].answer.iterations, "{search}");
        let expanded =
            Vec::from_iter(variants[0].answer.expanded.chars().map(String::from)).join(" ");
        let answers = String::from_utf8(exercise.answers(&variants).unwrap()).unwrap();
        assert!(answers.contains(&format!("<b>Expanded:</b> {expanded}</p>")), "{search}");
    }
}

#[test]
fn a_search_that_needs_more_than_a_table_of_estimates_is_refused_by_name() {
    for option in ["backward", "quick", "preferred", "alternate", "below=9"] {
        let refusal = Exercise::search(&format!(":{option}"), SearchOptions::default()).err();
        let expected = format!("`{}` does not go with an exercise", option.trim_end_matches("=9"));
        assert!(format!("{refusal:?}").contains(&expected), "{refusal:?}");
    }
}

#[test]
fn a_trap_that_cannot_arise_is_refused() {
    for (search, trap) in [(":greedy", Trap::Reopening), ("zero", Trap::Overestimate)] {
        assert!(exercise(search, Some(trap)).variants(1).is_err(), "{search}");
    }
}
