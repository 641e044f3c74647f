use super::{Purpose, expression, read, value};
use crate::goap::setting;
use crate::model::Task;
use crate::source::Source;

fn task() -> Task {
    let text = "type town = Ash, Birch, Cedar
        type tile = 1, 2
        var at = Birch
        var rank = low of low, high
        var hp = 7; var max-hp = 10; var sum = 3; var g = 4; var armed = true
        var pos(tile) { 1 = Ash, 2 = Cedar }
        table size(town) { Ash = 10, Birch = 20 }
        define bigger(than: town) = count(t in town: size(t) > size(than))
        action Rest { then hp += 1 }
        goal healed: hp >= max-hp";
    read(text).unwrap()
}

fn assert_values(cases: &[(&str, &str)]) {
    let task = task();
    for (text, expected) in cases {
        assert_eq!(value(&task, text), *expected, "{text}");
    }
}

#[test]
fn arithmetic_binds_as_at_school() {
    assert_values(&[
        ("1 + 2 * 3", "7"),
        ("10 - 4 - 3", "3"),
        ("10 - 4 + 3", "9"),
        ("24 / 4 / 2 * 3", "9"),
        ("(1 + 2) × 3", "9"),
        ("-hp + - - 2", "-5"),
        ("-1 % 3", "2"),
        ("1_000 + 1e3 + .5", "2 000.5"),
        ("min(3, hp, 5) + max(1) + abs(-2) + floor(1.5) + ceil(1.5) + sqrt(16)", "13"),
        ("0.1 + 0.1 + 0.1 == 0.3", "true"),
    ]);
}

#[test]
fn logic_binds_not_then_and_then_or() {
    assert_values(&[
        ("true or false and false", "true"),
        ("not hp > 9 and armed", "true"),
        ("!armed || hp ≠ 7 && true", "false"),
        ("armed == false", "false"),
        ("if hp > 9 then 1 else if armed then 2 else 3", "2"),
    ]);
}

#[test]
fn members_are_ordered_and_may_be_numbers() {
    assert_values(&[
        ("Ash < at and at < Cedar", "true"),
        ("rank >= high", "false"),
        ("pos(2) == Cedar", "true"),
    ]);
}

#[test]
fn aggregates_range_over_types() {
    assert_values(&[
        ("sum(t in town where t != Cedar: size(t))", "30"),
        ("count(a in town, b in town: a < b)", "3"),
        ("count(t in town where t > at)", "1"),
        ("max(t in town where false: 5)", "0"),
        ("all(t in tile: pos(t) != at)", "true"),
        ("any(t in tile: pos(t) == at)", "false"),
    ]);
}

#[test]
fn a_definition_does_not_capture_its_callers_parameters() {
    assert_values(&[("sum(t in town where t != Cedar: bigger(t))", "1"), ("not healed", "true")]);
}

#[test]
fn what_is_undefined_is_neither_true_nor_false() {
    let cases = ["size(Cedar)", "1 / 0", "sqrt(-1)", "size(Cedar) > 0", "not size(Cedar) > 0"];
    assert_values(&cases.map(|text| (text, "undefined")));
}

#[test]
fn names_ignore_case_and_hold_hyphens() {
    assert_values(&[("MAX-HP - HP", "3"), ("sum + sum(t in tile: 1)", "5"), ("Max(`hp`, 1)", "7")]);
}

#[test]
fn backticks_tell_a_variable_from_a_meter() {
    let task = task();
    let reads = |text| {
        expression(&task, &Source::new("filter", text), Purpose::Filter).unwrap().symbols().len()
    };
    assert_eq!(["g > 1 and Rest or reopened", "`g` > 1"].map(reads), [0, 1]);
}

#[test]
fn a_goal_counts_each_member_of_all() {
    let (task, text) = (task(), "armed and all(t in town where t != Ash: at != t)");
    let goal = crate::goap::goal(&task, &Source::new("--goal", text)).unwrap();
    let shown = goal.conjuncts().into_iter().map(|part| task.show_expr(part, &Default::default()));
    assert_eq!(shown.collect::<Vec<_>>(), ["armed", "at ≠ Birch", "at ≠ Cedar"]);
}

#[test]
fn a_setting_names_a_variable_and_a_value() {
    let task = task();
    let (variable, value) = setting(&task, &Source::new("--set", "POS(2) = birch")).unwrap();
    assert_eq!(
        (task.show_variable(&variable), task.show_value(None, value)),
        ("pos(2)".into(), "Birch".into())
    );
}

#[test]
fn a_member_that_is_a_number_is_its_value_beside_one() {
    let text = "type size = 5, 2, 10\nvar big = 5 of size\nvar small = 2 of size
        var x = 4\naction Grow(by: size) { when by < x; then x += by }\ngoal x >= 11";
    let task = read(text).unwrap();
    for (text, expected) in [
        ("big + small", "7"),
        ("sum(s in size: s)", "17"),
        ("big > x", "true"),
        ("x > small", "true"),
        ("small < 2.5", "true"),
        ("big > 1 + 1", "true"),
        // Members of one type compare as they are listed, even where one is written out.
        ("big < small", "true"),
        ("big < 2", "true"),
    ] {
        assert_eq!(value(&task, text), expected, "{text}");
    }
    assert_eq!(super::outcome(task), "Grow(2) Grow(5) = 2");
}
