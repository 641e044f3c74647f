use crate::tui::platform::Input;
use crate::tui::testing::Harness;

const FAILING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/scenario-2/failing.goap");

#[test]
fn a_student_checks_an_order_and_corrects_a_slip_in_it() {
    let mut ui = Harness::explore(FAILING);
    ui.press("M Enter").shows("beginning with S").type_text("S Q").press("Enter");
    ui.shows("there is no state called `Q`").press("Backspace").type_text("S").press("Enter");
    ui.shows("Wrong.").press("Esc").lacks("Wrong.");
}

#[test]
fn a_student_pastes_a_domain() {
    let domain = include_str!("../../../../../domains/pddl/blocks-domain.pddl");
    let mut ui = Harness::explore("blocks");
    ui.press("M ↓ Enter").send(&Input::Paste(domain.replace("(:action ", "(:action my-")));
    ui.settle().shows("Correct. The models behave alike").press("Esc M ↓ Enter");
    ui.type_text("missing.pddl").press("Enter").shows("there is no file");
}

#[test]
fn a_scenario_may_open_at_a_later_iteration() {
    Harness::explore(FAILING).shows("Iteration 2");
}
