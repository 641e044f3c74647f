//! Rows that tell states apart.

use std::any::Any;

use crate::testing::{Flavour, random_text, seeds};
use crate::tui::testing::Harness;
use crate::tui::views::explorer::{Explorer, Pane};

fn explore_text(text: &str, folder: &tempfile::TempDir) -> Harness {
    let name = if text.trim_start().starts_with('(') { "task.pddl" } else { "task.goap" };
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    Harness::explore_with(path.to_str().unwrap(), "zero")
}

/// The states on screen in a list, each with the text that follows its node's own columns.
fn visible_states(ui: &Harness, pane: Pane, last_own: &str) -> Vec<(Vec<u64>, String)> {
    let top = ui.app.layers().last().map(|top| &**top as &dyn Any);
    let Some(explorer) = top.and_then(<dyn Any>::downcast_ref::<Explorer>) else { return vec![] };
    let area = explorer.layout.area_of(pane).unwrap();
    let line =
        |y| String::from_iter((area.x + 1..area.right() - 1).map(|x| ui.buffer[(x, y)].symbol()));
    let headings = line(area.y + 1);
    let start =
        headings.find(last_own).unwrap_or_else(|| panic!("{}", ui.screen())) + last_own.len();
    let mut scroll = explorer.layout.scroll(pane).clone();
    let mut rows = Vec::new();
    for y in area.y + 2..area.bottom() {
        if scroll.click((area.x + 2, y).into()) {
            let row = scroll.selected().unwrap();
            let node = explorer.listed(pane, row..row + 1)[0];
            let state = explorer.timeline().nodes().state(node).to_vec();
            rows.push((state, line(y).chars().skip(start).collect()));
        }
    }
    rows
}

#[test]
fn different_states_look_different_unless_marked() {
    let (folder, mut pairs, mut marked) = (tempfile::tempdir().unwrap(), 0, 0);
    for flavour in [&Flavour::ALL[..], &[Flavour::NoRepeats]].concat() {
        for seed in 0..seeds(6) {
            let text = random_text(flavour, seed);
            let mut ui = explore_text(&text, &folder);
            for (size, keys) in
                [((160, 48), "Space Space"), ((160, 48), "g 9 Enter"), ((80, 24), "Space")]
            {
                ui.resize(size.0, size.1).press(keys);
                let mut rows = visible_states(&ui, Pane::BestCost, "status");
                // The longest statuses are wider than their heading, and say nothing of the state.
                rows.iter_mut()
                    .for_each(|row| row.1 = row.1.trim_start_matches(char::is_alphabetic).into());
                for (a, b) in rows.iter().flat_map(|a| rows.iter().map(move |b| (a, b))) {
                    let is_marked = a.1.ends_with('›');
                    assert!(a.0 == b.0 || a.1 != b.1 || is_marked, "{text}\n{}", ui.screen());
                    pairs += usize::from(a.0 != b.0);
                    // Under `no-repeats` states also differ by their last action, which has no column.
                    let can_differ = size.0 == 160 && flavour != Flavour::NoRepeats;
                    marked += usize::from(a.0 != b.0 && a.1 == b.1 && can_differ);
                }
            }
        }
    }
    assert!(pairs > 500 && marked * 20 < pairs, "{marked} of {pairs} pairs are marked");
}

#[test]
fn a_mutex_group_is_headed_by_what_its_facts_share() {
    let text = "(define (domain hands) (:predicates (at ?b ?r) (carry ?b ?g) (free ?g) (ball ?b) (room ?r))
        (:action pick :parameters (?b ?r ?g) :precondition (and (at ?b ?r) (free ?g))
          :effect (and (carry ?b ?g) (not (at ?b ?r)) (not (free ?g))))
        (:action drop :parameters (?b ?r ?g) :precondition (and (carry ?b ?g) (room ?r))
          :effect (and (at ?b ?r) (free ?g) (not (carry ?b ?g)))))
      (define (problem p) (:domain hands) (:objects red blue green hall shed left)
        (:init (at red hall) (at blue hall) (at green hall) (free left) (room hall) (room shed))
        (:goal (and (at red shed) (at blue shed) (at green shed))))";
    let folder = tempfile::tempdir().unwrap();
    let mut ui = explore_text(text, &folder);
    ui.press("Space z").shows("red   blue  green").shows("left  hall  hall").lacks("free left");
}

#[test]
fn facts_are_named_where_they_differ_between_the_rows() {
    let mut ui = Harness::explore_with("soldier", "zero");
    ui.lacks("differ in").press("Space z").shows("Scout        enemy_seen");
    // Every row in view has scouted, so that tells nothing.
    ui.press("Space /").type_text("enemy_seen").press("Enter").shows("has_rifle");
    assert!(!ui.screen().contains("enemy_seen,") && !ui.screen().contains(", enemy_seen"));
}
