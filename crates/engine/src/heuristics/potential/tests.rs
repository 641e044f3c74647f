use super::*;
use crate::planner::GroundTask;
use crate::testing::{self, explored_tasks, ground_task, solve, start};

fn potential(task: &GroundTask) -> (Arc<ForwardSpace>, Potential) {
    let space = start(task, "zero").space;
    let potential = Potential::new(&space).unwrap();
    (space, potential)
}

#[test]
fn the_printed_formula_has_the_same_values() {
    let mut informed = 0;
    for (text, task, truth) in explored_tasks(testing::seeds(24)) {
        let task = ground_task(&task);
        let (space, mut derived) = potential(&task);
        let expression = derived.expression();
        let spec = task.spec(&expression).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let mut pasted = spec.build(&space).unwrap();
        for state in truth.packed(&space) {
            let (found, wanted) = (pasted.estimate(&state), derived.estimate(&state));
            assert!(
                (found - wanted).abs() <= wanted * 1e-9,
                "{found}, {wanted}: {expression}\n{text}"
            );
        }
        informed += usize::from(expression != "0");
    }
    assert!(informed > 15, "{informed}");
}

#[test]
fn it_beats_the_millionaires_own_rate() {
    let task = ground_task(&testing::built_in("millionaire"));
    let mut run = start(&task, "potential");
    assert_eq!((solve(&mut run), run.suboptimality_reason()), (Some(91.0), None));
    assert!(run.search.counters().expanded < 5_762, "{:?}", run.search.counters());
    let working = run.search.heuristic().explain(run.space.start());
    assert!(working.rows.iter().any(|row| row[2] == "Sleep buys 20 health for 3"), "{working:?}");
}

const CRAFTING: &str = "var wood = 0\nvar planks = 0\nvar lit = false\n\
    action Chop { cost 2; then wood += 3 }\n\
    action Saw { when wood >= 2; then wood -= 2, planks += 1 }\n\
    action Light { cost 0.5; then lit }\ngoal planks >= 6 and lit";

#[test]
fn it_prices_a_stock_that_only_preconditions_keep_above_zero() {
    let (_, derived) = potential(&ground_task(&testing::task(CRAFTING)));
    let formula = "max(0, 7 / 3 * (6 - planks) - 2 / 3 * wood + (if not lit then 0.5 else 0), \
        (6 - planks) + (if not lit then 0.5 else 0))";
    assert_eq!(derived.expression(), formula);
}

#[test]
fn a_solvers_answer_is_checked_before_it_is_believed() {
    let (_, derived) = potential(&ground_task(&testing::task(CRAFTING)));
    let (task, numbers, right) = (&derived.task, &derived.numbers, &derived.formulas[0].prices);
    let certify = |factor: f64| {
        let off = |all: &[f64]| Vec::from_iter(all.iter().map(|&it| right.price(it) * factor));
        Prices::certified(task, numbers, &off(&right.values), &off(&right.shortfalls))
    };
    assert!(certify(1.0 + 1e-13).as_ref() == Some(&**right));
    assert!(certify(1.1).is_none() && certify(f64::INFINITY).is_none());
    let lowered = derived.formula(certify(1.0 + 1e-6).unwrap());
    assert!((14.499..=14.5).contains(&derived.value(&lowered, task.space.start())));
}

#[test]
fn a_task_too_large_to_price_is_not_said_to_have_no_prices() {
    let rows = format!("\"{}\"\n", " ".repeat(40)).repeat(38);
    let [first, last] = ["S", "E"].map(|mark| format!("\"{mark:40}\"\n"));
    let (space, derived) = potential(&ground_task(&testing::task(&format!(
        "grid cell {{\n{first}{rows}{last} var at = \"S\"; const exit = \"E\"\n}}
         action Go(a: cell, b: cell) {{ when at == a and next(a, b); then at = b }}
         goal at == exit"
    ))));
    assert_eq!((derived.is_zero(), derived.gave_up()), (true, Some(TOO_LARGE)));
    assert!(format!("{:?}", derived.explain(space.start())).contains("too large"));
    assert_eq!(potential(&ground_task(&testing::task(CRAFTING))).1.gave_up(), None);
}
