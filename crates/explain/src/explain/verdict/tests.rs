use super::*;
use crate::limits::Limits;
use crate::testing::{ground_task, start, task};

#[test]
fn a_lost_optimum_is_blamed_on_its_true_cause() {
    let ground_task = ground_task(&task(
        "var wood = 0 in 0..50
             action Chop { then wood += 1 }
             action Buy { cost 2.0001; then wood += 50 }
             goal wood >= 2
             heuristic signed = 2 - wood
             heuristic steep = 9 * max(0, 2 - wood)",
    ));
    let told = |config| {
        let results = ["zero", config].map(|config| {
            let mut run = start(&ground_task, config);
            let ending = run.advance(&Limits::default());
            RunResult::of(&run, &ending).unwrap()
        });
        verdict(&results)[0].to_string()
    };
    assert!(told("signed").contains("2.0001 against 2: h is negative at its goal"));
    assert!(told("steep").contains("it overestimates"));
    assert!(told("steep:greedy").contains("greedy search ignores"));
}
