use serde_json::json;

use crate::Sandbox;

#[test]
fn only_an_overestimate_is_a_definite_no() {
    let sandbox = Sandbox::new();
    for (arguments, code, verdicts) in [
        ("roads -H domain", 0, json!([true, true])),
        ("roads -H inconsistent", 0, json!([true, false])),
        ("roads -H overestimate", 1, json!([false, false])),
        ("endless.goap -H zero --max-iterations 50", 0, json!([null, null])),
        ("endless.goap -H zero --time-limit 0.5", 0, json!([null, null])),
        ("endless.goap -H zero --memory-limit 1", 0, json!([null, null])),
    ] {
        let report = sandbox.run(&format!("audit {arguments} --json")).exits(code).json();
        assert_eq!(json!([report["admissible"], report["consistent"]]), verdicts, "{arguments}");
        assert_eq!(report["witness"].is_object(), verdicts[1] == false, "{arguments}");
    }
}

#[test]
fn a_witness_gives_the_state_the_way_to_it_and_the_cheaper_plan() {
    let sandbox = Sandbox::new();
    let report = sandbox.run("audit stairs.goap -H hasty --json").exits(1).json();
    let expected = json!({"kind": "overestimate", "state": {"floor": 0, "called": true},
        "path": ["(Call)"], "h": 20, "steps": ["(Ride)"], "cost": 3, "next_h": 0});
    assert_eq!(report["witness"], expected);
    let ran = sandbox.run("audit stairs.goap -H hasty").exits(1);
    ran.prints("After step 1, h is 20, but a plan from there costs 3: Ride.");
}

#[test]
fn manhattan_distance_is_proved_on_every_state_of_the_eight_puzzle() {
    let ran = Sandbox::new().run("audit eight-puzzle -H domain").exits(0);
    ran.prints("Admissible: never too high in any of the 181 440 states").prints("✓ Consistent");
}
