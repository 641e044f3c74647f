use crate::tui::testing::Harness;

const ORCHARD: &str = "(define (domain orchard) (:predicates (home) (ripe) (picked))
  (:functions (apples))
  (:action leave :precondition (not (home)) :effect (home))
  (:action wait :effect (ripe))
  (:action pick :precondition (and (ripe) (not (picked)))
    :effect (and (picked) (increase (apples) 3))))
(define (problem autumn) (:domain orchard) (:goal (home)) (:metric maximize (apples)))";

fn explore(text: &str, folder: &tempfile::TempDir) -> Harness {
    let path = folder.path().join("orchard.pddl");
    std::fs::write(&path, text).unwrap();
    Harness::explore(path.to_str().unwrap())
}

#[test]
fn the_search_goes_on_past_a_goal_while_more_can_be_earned() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = explore(&ORCHARD.replace("(:goal (home))", "(:goal (ripe))"), &folder);
    screen.press("Space Space").shows("another plan may earn more");
    screen.press("End").shows("for a metric of 3").shows("No open node");
}

#[test]
fn every_pane_can_show_a_reward_that_has_no_bound() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = explore(&ORCHARD.replace("(not (picked))", "(not (home))"), &folder);
    screen.press("End").shows("The reward has no bound").lacks("No open node");
    for _ in 0..4 {
        (0..12).for_each(|_| _ = screen.press("Tab").screen());
        screen.press("←");
    }
}
