//! What a projector's 80 by 24 must never cut or confuse.

use crate::load::builtins;
use crate::tui::testing::Harness;

fn explore_text(text: &str) -> (Harness, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("task.goap");
    std::fs::write(&path, text).unwrap();
    (Harness::explore(path.to_str().unwrap()), folder)
}

#[test]
fn the_first_steps_say_what_the_scores_are_and_the_goal_is_always_shown() {
    let mut ui = Harness::explore("roads");
    ui.shows("h: domain")
        .shows("g 0 is the cost so far, and h 9 estimates")
        .shows("Goal: ✗ at = Holt");
    ui.press("Space").shows("next, with the lowest f 10 = g 3 + h 7");
    ui.press("End").shows("Goal: ✓ at = Holt").shows("No plan is cheaper");
    Harness::explore("millionaire")
        .shows("Goal 1/2: ✗ money ≥ 1 000 000")
        .press("5 z")
        .shows("✓ health");
    for (name, _) in builtins::tasks().iter().filter(|it| !it.1.behaviour.is_agent()) {
        Harness::explore(name).press("Space Space Space Space").shows(" Goal");
    }
}

#[test]
fn a_step_of_up_to_sixty_columns_is_whole_beside_its_g() {
    for width in (8..=60).step_by(4) {
        let name = "W".repeat(width - "(b1)".len());
        let (mut ui, _folder) = explore_text(&format!(
            "grid cell {{ \"@..\"; \"...\"; var at = \"@\" }}\n\
             action {name}(to: cell) {{ cost 125; when next(at, to); then at = to }}\ngoal at == c2"
        ));
        let screen = ui.press("Space Space").screen();
        let step = screen.lines().filter_map(|line| line.split_once(&format!("1 {name}(")));
        let step =
            step.chain(screen.lines().filter_map(|line| line.split_once(&format!("1  {name}("))));
        let rest = Vec::from_iter(step.last().expect(&screen).1.split_whitespace());
        assert!(rest[0].ends_with(')') && rest[1] == "125", "{screen}");
    }
}

#[test]
fn a_graph_with_no_room_for_its_costs_lists_its_edges_from_the_search_outwards() {
    let roads = (0..20).map(|n| format!("Town{n} <-> Town{} {}", (n + 1) % 20, 100 + n));
    let lanes = (0..10).map(|n| format!("Town{n} -> Town{} {}", n + 7, 300 + n));
    let edges = Vec::from_iter(roads.chain(lanes)).join("; ");
    let (mut ui, _folder) = explore_text(&format!("graph from Town0 to Town10 {{ {edges} }}"));
    ui.press("Space").shows("[Town0]─100─(Town1)").shows("─300▶(Town7)").shows("─119─(Town19)");
}
