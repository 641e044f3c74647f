use super::*;
use crate::testing::{self, explored_tasks, seeds};

fn outline(text: &str) -> String {
    let task = testing::task(text);
    let (graph, start) = (ActionGraph::new(&task).unwrap(), task.start());
    let marks = graph.marks(&start);
    let rows = graph.outline(|node| graph.starts_open(node, &marks));
    (0..rows.len()).map(|row| format!("{}\n", graph.show_row(&rows, row, &marks, &start))).collect()
}

#[test]
fn a_scenario_shows_its_live_and_dead_branches() {
    insta::assert_snapshot!(outline(
        "var seen = true\nvar has_key = false\nvar open = false\nvar ammo = 0\nvar won = false
         action Unlock { when has_key; then open }
         action Ambush { cost 2; when seen and open; then won }
         action Shoot { cost 1 + ammo; when seen and ammo > 0; then won, ammo -= 2 }
         action Loot { when not won; then ammo += 1 }
         action Unload { then ammo = 0 }
         action Look { then seen }
         goal won and seen"
    ));
}

#[test]
fn pddl_shows_only_the_calls_that_fit_its_map() {
    insta::assert_snapshot!(outline(
        "(define (domain d) (:predicates (at ?r) (door ?a ?b))
           (:action go :parameters (?a ?b) :precondition (and (at ?a) (door ?a ?b))
             :effect (and (not (at ?a)) (at ?b))))
         (define (problem p) (:domain d) (:objects hall study attic) (:init (at hall) (door hall study))
           (:goal (and (at study) (at attic))))"
    ));
}

#[test]
fn nothing_that_can_come_about_is_marked_dead() {
    let mut dead = 0;
    for (text, task, truth) in explored_tasks(seeds(8)) {
        let graph = ActionGraph::new(&task).unwrap();
        let marks: Vec<_> = truth.worlds.iter().map(|world| graph.marks(world)).collect();
        for (state, world) in truth.worlds.iter().enumerate() {
            assert_eq!(marks[state][0] == NodeMark::Met, task.is_goal(world), "{text}");
            // Step by step, this keeps whatever is dead from ever being met.
            for (call, _, next) in &truth.edges[state] {
                let revived = marks[state]
                    .iter()
                    .zip(&marks[*next])
                    .position(|(now, then)| *now == NodeMark::Dead && *then != NodeMark::Dead);
                let label = revived.map(|node| &graph.graph[NodeIndex::new(node)].label);
                assert_eq!(label, None, "after {}\n{text}", task.show_call(call));
            }
        }
        dead += marks[0].iter().filter(|&&mark| mark == NodeMark::Dead).count();
    }
    assert!(dead > 10);
}

#[test]
fn an_achiever_that_a_range_blocks_is_still_shown() {
    insta::assert_snapshot!(outline(
        "var flour = 0 in 0..2\nvar loaves = 0 in 0..4\nvar coins = 0 in 0..5
         action Mill { then flour += 1 }
         action Bake { when flour >= 3; then flour -= 3, loaves += 1 }
         action Beg { then coins += 1 }
         goal loaves >= 1 and coins >= 9"
    ));
}

#[test]
fn what_an_actions_own_start_undoes_is_shown_as_written() {
    let shown = outline(
        "(define (domain d) (:predicates (cold) (hot))
           (:durative-action heat :duration (= ?duration 2) :condition (over all (cold))
             :effect (and (at start (not (cold))) (at end (hot)))))
         (define (problem p) (:init (cold)) (:goal (hot)))",
    );
    assert!(shown.contains("(cold) `over all`, which its own start undoes"), "{shown}");
}
