//! The packed space against the task as written.

use super::{ForwardSpace, Space, Successors};
use crate::ground::Relevant;
use crate::model::{Role, Variable};
use crate::testing::{self, Flavour, explored_tasks, random_task};

#[test]
fn every_state_has_the_successors_that_the_model_gives_it() {
    for (text, task, truth) in explored_tasks(testing::seeds(60)) {
        let ground = testing::ground_task(&task).ground;
        let space = ForwardSpace::new(ground.clone(), Relevant::everything(&ground), false);
        let pack = |world: usize| space.clone().with_start(&truth.worlds[world]).start().to_vec();
        let mut successors = Successors::default();
        for (at, world) in truth.worlds.iter().enumerate() {
            let state = pack(at);
            assert_eq!(space.is_goal(&state), task.is_goal(world), "{text}");
            let is_state = |(variable, _): &(&Variable, f64)| {
                task.symbols[variable.symbol].role != Role::Tally
            };
            for (Variable { symbol, args }, value) in world.iter().filter(is_state) {
                assert_eq!(task.read(&space.values(&state), *symbol, args), value, "{text}");
            }

            space.successors(&state, &mut successors).unwrap();
            let found: Vec<_> = successors
                .iter_mut()
                .map(|(edge, next)| {
                    space.complete(next);
                    (&ground.operators[edge.operator].call, edge.cost, next.to_vec())
                })
                .collect();
            let expected: Vec<_> =
                truth.edges[at].iter().map(|(call, cost, to)| (call, *cost, pack(*to))).collect();
            assert_eq!(found, expected, "{text}");
        }
    }
}

#[test]
fn facts_that_exclude_one_another_share_a_field() {
    let ground_task = testing::ground_task(&random_task(Flavour::Tokens, 0));
    assert!(ground_task.ground.variables.facts.len() >= 70);
    assert_eq!(testing::start(&ground_task, "zero:no-prune").space.start().len(), 1);
}
