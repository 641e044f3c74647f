//! h² against its definition, and its weakened forms against the true costs.

use super::{H2, PairTask};
use crate::ground::{Cond, FactId, StateReader};
use crate::heuristics::Heuristic;
use crate::limits;
use crate::source::text::number;
use crate::space::{ForwardSpace, Space};
use crate::testing::{self, BruteForce, Flavour, explored_tasks, random_task};

type Literal = (FactId, bool);

fn literals(conditions: &[Cond]) -> Option<Vec<Literal>> {
    let literal = |part: &Cond| match *part {
        Cond::Fact(fact, holds) => Some((fact, holds)),
        _ => None,
    };
    conditions.iter().flat_map(Cond::conjuncts).map(literal).collect()
}

/// The equation of the paper, iterated until nothing changes. `None` for a goal that is constant.
fn by_definition(space: &ForwardSpace, state: &[u64]) -> Option<f64> {
    let (ground, view) = (space.ground(), space.layout().view(state));
    let all: Vec<_> = FactId::all(ground.variables.facts.len())
        .flat_map(|it| [(it, false), (it, true)])
        .collect();
    let pairs = |set: &[Literal]| {
        Vec::from_iter(set.iter().flat_map(|&a| set.iter().map(move |&b| [a, b])))
    };
    let holds = |pair: [Literal; 2]| pair.iter().all(|&(fact, value)| view.fact(fact) == value);
    let initial = |pair| (pair, if holds(pair) { 0.0 } else { f64::INFINITY });
    let mut costs: rustc_hash::FxHashMap<_, _> = pairs(&all).into_iter().map(initial).collect();
    let cost_of = |costs: &rustc_hash::FxHashMap<_, f64>, set: &[Literal]| {
        pairs(set).iter().map(|pair| costs[pair]).fold(0.0, f64::max)
    };
    loop {
        let before = costs.clone();
        for &id in space.operators() {
            let (operator, effects) = (&ground.operators[id], &ground.operators[id].effects);
            let adds = effects.iter().flat_map(|it| &it.adds).map(|&fact| (fact, true));
            let deletes = effects.iter().flat_map(|it| &it.deletes).map(|&fact| (fact, false));
            let made: Vec<_> = adds.chain(deletes).collect();
            for [a, b] in pairs(&all).into_iter().filter(|[a, _]| made.contains(a)) {
                let mut needed = literals(std::slice::from_ref(&operator.precondition))?;
                if !made.contains(&b) && made.contains(&(b.0, !b.1)) {
                    continue;
                }
                needed.extend((!made.contains(&b)).then_some(b));
                let cost = costs[&[a, b]].min(cost_of(&costs, &needed) + space.least_cost(id));
                costs.extend([([a, b], cost), ([b, a], cost)]);
            }
        }
        if costs == before {
            return Some(cost_of(&costs, &literals(space.goals())?));
        }
    }
}

#[test]
fn it_is_the_textbook_value_on_strips() {
    let (mut compared, mut above_hmax) = (0, 0);
    let random = (0..testing::seeds(40)).map(|seed| random_task(Flavour::Strips, seed));
    for (seed, task) in random.chain([testing::built_in("soldier")]).enumerate() {
        let space = testing::start(&testing::ground_task(&task), "zero:no-prune").space;
        let mut h2 = H2::new(&space).unwrap();
        for state in BruteForce::explore(&task).unwrap().packed(&space).iter().take(8) {
            let Some(expected) = by_definition(&space, state) else { continue };
            assert_eq!(h2.estimate(state), expected, "seed {seed}");
            compared += 1;
            above_hmax += usize::from(expected > h2.task.relaxed.hmax(state));
        }
    }
    assert!(compared > 50 && above_hmax > 5, "{compared} {above_hmax}");
}

#[test]
fn with_few_facts_paired_it_lies_between_hmax_and_the_truth() {
    for (text, task, truth) in explored_tasks(testing::seeds(12)) {
        let space = testing::start(&testing::ground_task(&task), "zero:no-prune").space;
        let mut weakest_first =
            [1, 3, 5, 1024].map(|most| H2::over(PairTask::new(&space, most).unwrap()).unwrap());
        for (state, &true_cost) in truth.packed(&space).iter().zip(&truth.costs_to_goal).take(20) {
            let mut values = vec![weakest_first[0].task.relaxed.hmax(state)];
            values.extend(weakest_first.iter_mut().map(|h2| h2.estimate(state)));
            values.push(true_cost);
            assert!(values.is_sorted() && values[0] == values[1], "{values:?}\n{text}");
        }
        for h2 in &mut weakest_first {
            let (h, summary) = (h2.estimate(space.start()), h2.explain(space.start()).summary);
            assert!(
                summary.starts_with(&number(h)) || summary.contains("h-max"),
                "{summary}\n{text}"
            );
        }
    }
}

#[test]
fn it_sees_that_a_delete_must_be_undone() {
    let text = "var clean = true\nvar fed = false\n\
                action Cook { cost 2; then fed, not clean }\naction Wash { cost 3; then clean }\n\
                goal fed and clean";
    let ground_task = testing::ground_task(&testing::task(text));
    let h = |name| testing::start(&ground_task, name).search.initial_h();
    assert_eq!(["hmax", "lmcut", "h2", "h2:backward"].map(h), [2.0, 2.0, 5.0, 5.0]);
    let run = testing::start(&ground_task, "h2");
    let working = run.search.heuristic().explain(run.space.start());
    assert_eq!(working.rows, [["5", "fed and clean", "Wash (3)"], ["2", "fed", "Cook (2)"]]);
}

#[test]
fn an_interrupted_estimate_goes_on_from_where_it_stopped() {
    let space = testing::start(&testing::ground_task(&testing::built_in("blocks")), "zero").space;
    let mut h2 = H2::new(&space).unwrap();
    let expected = h2.estimate(space.start());
    let mut attempts =
        std::iter::repeat_with(|| limits::stop_after(1, || Ok(h2.estimate(space.start()))));
    assert!(attempts.next().unwrap().is_err());
    assert_eq!(attempts.take(1000).find_map(Result::ok), Some(expected));
}

#[test]
fn a_large_task_is_weakened_and_says_so() {
    let run = testing::start(&testing::ground_task(&testing::task(&testing::switches(20))), "zero");
    let mut h2 = H2::over(PairTask::new(&run.space, 8).unwrap()).unwrap();
    assert_eq!(h2.estimate(run.space.start()), 2.0);
    assert!(h2.explain(run.space.start()).summary.ends_with("only 7 facts are paired"));
}
