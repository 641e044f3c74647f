//! The agent view, driven by its keys.

use std::time::Duration;

use crate::load::Request;
use crate::tui::testing::Harness;
use crate::tui::{AgentFlags, Start};

fn open(scenario: &str, agent: AgentFlags) -> Harness {
    Harness::launch(Start::Agent(Request::from_arguments(vec![scenario.into()]), agent), |_| {})
}

fn at(scenario: &str, ticks: u64) -> Harness {
    open(scenario, AgentFlags { seed: Some(1), ticks, learned: None })
}

#[test]
fn both_agents_at_both_sizes() {
    for (scenario, ticks) in [("adventurer", 150), ("hero", 8)] {
        let mut view = at(scenario, ticks);
        insta::assert_snapshot!(format!("{scenario}_80x24"), view.screen());
        insta::assert_snapshot!(format!("{scenario}_160x48"), view.resize(160, 48).screen());
    }
}

#[test]
fn a_tick_is_told_stage_by_stage() {
    let mut view = at("adventurer", 0);
    view.shows("Tick 0").press(".").shows("[sense]").shows("Tick 1");
    view.press(". .")
        .shows("[choose]")
        .shows("SURVIVE insists most: 0.38 against 0.35 for GAIN_XP");
    view.press(".").shows("SURVIVE got a plan in 4 pops").shows("SURVIVE: proposed");
    view.press(".").shows("[gate]").shows("It needs 0.50").press(",").shows("[plan]");
    view.press("Space").shows("Tick 1").lacks("[").press("←").shows("Tick 0");
}

#[test]
fn going_back_shows_what_going_forwards_did() {
    for scenario in ["adventurer", "hero"] {
        let mut view = at(scenario, 30);
        let mut screens = vec![view.screen()];
        screens.extend((0..40).map(|_| view.press("Space").screen()));
        screens
            .iter()
            .rev()
            .skip(1)
            .for_each(|screen| assert_eq!(&view.press("←").screen(), screen));
        assert_eq!(&view.press("g").type_text("70").press("Enter").screen(), &screens[40]);
    }
}

#[test]
fn it_plays_and_runs_to_the_next_event() {
    let mut view = at("adventurer", 1);
    view.press("End").shows("Tick 20 ").shows("rest took").press("End").shows("Tick 21 ");
    view.press("Home End")
        .shows("Tick 1 ")
        .press("p")
        .wait(Duration::from_millis(500))
        .shows("Tick 2 ");
}

#[test]
fn a_disturbance_kills_the_plan_and_another_forms() {
    let mut view = at("hero", 8);
    view.resize(160, 48)
        .press("d")
        .click("Take the weapon away")
        .shows("finds out in its next tick");
    view.press(". . . . .").shows("Stocked: dropped").shows("Hunt needs HasWeapon");
    view.press("Space").shows("FetchWeapon").lacks("Stocked: dropped");
    let after = view.press("Space Space").screen();
    assert_eq!(view.press("Home g").type_text("11").press("Enter").screen(), after);
    view.press("d").click("Send a wolf").press("Space").shows("[Combat]").shows("− NeedsFood");
}

#[test]
fn a_value_can_be_changed_and_a_sensor_switched_off() {
    let mut view = at("hero", 1);
    view.press("d Enter").type_text("hunger = 7").press("Enter").shows("out of range").press("Esc");
    view.press("d Enter")
        .type_text("HasFood = true")
        .press("Enter")
        .shows("for itself")
        .press("Esc");
    view.press("d")
        .click("Switch stats off")
        .press("d Enter")
        .type_text("hunger = 0.9")
        .press("Enter");
    view.press("Space").shows("stats off").shows("(believes 0.30)").shows("✗ NeedsFood");
}

#[test]
fn the_explorer_repeats_the_planning_call_and_escape_returns() {
    let mut view = at("adventurer", 0);
    view.press("Enter").shows("Nothing has been planned yet");
    let before = view.press("Space").screen();
    view.press("Enter")
        .shows("SURVIVE, tick 1")
        .shows("Iteration 0")
        .press("End")
        .shows("Iteration 4");
    assert_eq!(view.press("Esc").screen(), before);
}

#[test]
fn a_rejected_plan_shows_at_the_gate_and_in_the_explorer() {
    let mut view = open("adventurer", AgentFlags { seed: Some(2), ..AgentFlags::default() });
    view.resize(160, 48).press("d").click("Mana at the margin").press("Space");
    view.shows("< 0.50  wander, acquire, pull, defeat").shows("after the gate rejected");
    let screen = view.screen();
    let pops = screen.split("Enter shows ").nth(1).and_then(|rest| rest.split(' ').next()).unwrap();
    view.press("Enter End").shows(&format!("Iteration {pops} "));
}

#[test]
fn what_is_learned_on_screen_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("learned.json");
    let agent = AgentFlags { seed: Some(1), ticks: 25, learned: Some(path.clone()) };
    let mut view = open("adventurer", agent);
    view.wait(Duration::from_secs(3));
    assert!(std::fs::read_to_string(&path).unwrap().contains("rest"));
    view.press("End End q");
    assert!(std::fs::read_to_string(&path).unwrap().contains("pull"));
}

#[test]
fn a_last_save_that_fails_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let learned = Some(folder.path().join("learned.json"));
    let mut view = open("adventurer", AgentFlags { seed: Some(1), ticks: 25, learned });
    folder.close().unwrap();
    view.wait(Duration::from_secs(3)).shows("cannot").press("q");
    let error = view.app.into_exit_error().expect("an error to report");
    assert!(error.diagnostics[0].message().contains("learned.json"));
}

#[test]
fn an_action_that_only_the_world_can_enable_is_not_warned_of() {
    at(concat!(env!("CARGO_MANIFEST_DIR"), "/domains/hero.goap"), 0).lacks("warning");
}

#[test]
fn the_picker_opens_an_agent_in_this_view() {
    let mut picker = Harness::launch(Start::Picker, |_| {});
    picker
        .resize(80, 40)
        .click("The hero")
        .press("Enter")
        .shows("Tick 0")
        .press("Esc")
        .shows("Choose a scenario");
}

#[test]
fn every_pane_draws_at_every_size() {
    let gardener = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/scenario-1/agent.goap");
    for scenario in ["adventurer", "hero", gardener] {
        let mut view = at(scenario, 130);
        for (width, height) in [(1, 1), (3, 40), (6, 7), (30, 4), (69, 20), (70, 9), (200, 60)] {
            view.resize(width, height);
            (0..8).for_each(|_| _ = view.press("Tab J z z"));
        }
        view.shows("Goals");
    }
}
