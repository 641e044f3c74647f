use super::*;
use crate::limits::Limits;
use crate::testing::{ground_task, start, task};

const CABIN: &str = "
    var wood = 0
    var debt = 0
    var rest = 0 in 0..3
    var axe = false
    action Borrow { when not axe; then axe }
    action Chop { when axe and rest >= 1; then wood += 2, rest -= 1, debt -= 1 }
    action Nap { then rest += 1 }
    goal axe and wood >= 1000 and debt <= 0 - 3";

fn told(config: &str, iterations: u64) -> String {
    let mut run = start(&ground_task(&task(CABIN)), config);
    let limits = Limits { iterations: Some(iterations), ..Limits::default() };
    let ending = run.advance(&limits);
    Unfinished::of(&run, &ending).lines().map(|line| format!("{line}\n")).collect()
}

#[test]
fn a_limit_says_how_far_the_search_got() {
    let cases = [("zero", 200), ("hmax", 0), ("hff-steps:quick", 50)];
    insta::assert_snapshot!(cases.map(|(it, n)| format!("{it}\n{}", told(it, n))).concat());
}

#[test]
fn a_bound_is_never_rounded_up() {
    assert_eq!(no_plan_under(2.0 / 3.0).to_string(), "No plan costs less than 0.666.");
    assert_eq!(no_plan_under(4.35).to_string(), "No plan costs less than 4.35.");
}
