//! What people type by mistake, and what they are told.

use super::{Purpose, expression, mistakes, read};
use crate::source::Source;

fn report(scenarios: &[&str]) -> String {
    scenarios.iter().map(|text| format!("{}\n", mistakes(text))).collect()
}

#[test]
fn slips_of_syntax() {
    let messages = report(&[
        "var a = true\naction Rest {\n  when a\n\naction Run {\n  when a\n}\ngoal a",
        "var hp = 1\ngoal max(hp, 2 > 3\nvar b = 2",
        "title “Pasted”\nvar hp = 5 – 1\n// note\ngoal hp ^ 2 > 1",
        "var money = 7,000",
        "var money = 7 500\nvar rate = 0,5\ngoal money > 1",
        "varr hp = 1\nAction Rest { precondition hp > 0; effect hp += 1 }\ngoal hp > 1",
        "var a = true\nvar b = true\naction Go {\n  when a, b\n  when a then b\n  then a and b\n  then a == false\n}\ngoal a",
        "var n = 0\naction Go {\n  cost: 2\n  then n++\n}\ngoal 0 < n < 9",
        "var n = 0\nvar m = 1 var k = 2\naction Go { cost 2 when n < 3 }\naction Stop { when n > 0 cost 2 n }\ngoal n > 2 n",
        "var hp = 1\nvar won = false\ngoal fit = hp >= 80\ngoal Win = won\ngoal hp = woon",
        "title My game\nvar if = 1\ngoal",
        "(define (domain d))",
        "",
    ]);
    insta::assert_snapshot!(messages);
}

#[test]
fn wrong_names_and_sorts() {
    let messages = report(&[
        "var health = 1\nvar armed = false\naction Rest {\n  when helth < 5\n  when health\n  then armed += 1\n  cost armed\n}\ngoal health-1 > 0",
        "type place = camp, cave\nvar at = camp\naction Go(plase) { then at = cafe }\ngoal at == cafe or at(1)",
        "var at = camp\ngoal at == cave",
        "var hp = 1\nvar HP = 2\nconst top = hp\ntally time = 0\naction Go { when time < 3; then top = 1 }\ngoal hp > 1\ngoal hp > 2",
        "var hp = 120 in 0..100\nvar n = 0\naction A { cost -1 }\naction B { then n = 0, n += 1 }\ngoal n > 0",
        "define low = hp < 3\nvar hp = 5\ngoal low",
        "var a = true\naction Go { then armed }\ngoal a",
        "var a = true\ngoal a\nheuristic mine = 1\ndefault heuristic mien\ncompare zero, hff:gredy",
        "pddl \"nowhere.pddl\"\ncolumn money(alice)",
    ]);
    insta::assert_snapshot!(messages);
}

#[test]
fn mistakes_in_graphs_and_grids() {
    let messages = report(&[
        "graph from S to G {\n  S - A 3\n  A G 2\n  S -- G 4\n  S-B 1\n}",
        "graph from S to G {\n  S -> A -3\n  New York -> G 2\n}",
        "graph from S to Z {\n  S <-> A 3\n}",
        "graph from S to A {\n  S <-> A 3\n  A -> S 4\n}",
        "graph {\n  S -> A 3\n}",
        "graph from S to G { S -> A 3; A -> G 1 }\nheuristic h { S = 3, G = 0 }\nheuristic k { S = 3, B = 1 }\nheuristic m { S 3 }\npicture map { S G }",
        "grid cell {\n  \"S..\"\n  \".G\"\n}\ngoal true",
        "grid cell {\n  \"S.S\"\n  wall a1 <-> c1\n  var at = \"S\"\n}\ngoal at == a1",
    ]);
    insta::assert_snapshot!(messages);
}

#[test]
fn mistakes_in_pictures_and_lessons() {
    let messages = report(&[
        "goal true\npicture board { trail at }",
        "var hp = 1\ngoal true\npicture gauge { \"HP\" = hp in 0..9 }",
        "var hp = 1\ngoal true\npicture gauges {\n  \"HP\" pink = hp in 0..9\n  \"HP\" = hp\n}",
        "grid cell { \"..\" }\ngoal true\npicture board {\n  draw \"ab\" on a1\n  draw \"x\" on 3 + 4\n}",
        "goal true\nlesson one \"One\" {\n  at 1.5\n  focus tree\n  say Hello\n}\nlesson two \"Two\" { say \"Hi\"; at 3 }",
    ]);
    insta::assert_snapshot!(messages);
}

#[test]
fn mistakes_in_expressions() {
    let task = read("type town = Ash, Elm; var at = Ash; var money = 1; var health = 2; action Sleep {}; goal true").unwrap();
    let numbers = [
        "",
        "money-health",
        "mony / 2",
        "max(money, 1",
        "money > 3",
        "g + 1",
        "abs(1, 2)",
        "sum(t in towns: 1)",
        "2 money",
        "money +",
    ];
    let filters = ["money", "Slep", "at == Oak", "f >= 60 &"];
    let cases = numbers
        .map(|text| (text, Purpose::Number))
        .into_iter()
        .chain(filters.map(|text| (text, Purpose::Filter)));
    let explain = |(text, purpose)| {
        format!("{}\n", expression(&task, &Source::new("-H", text), purpose).unwrap_err())
    };
    insta::assert_snapshot!(cases.map(explain).collect::<String>());
}

#[test]
fn a_colon_in_a_table_of_estimates_is_not_taken_for_an_edge() {
    let text = "graph from S to G { S -> G 1 }\nheuristic h { S: 1, G: 0 }";
    let error = mistakes(text).to_string();
    assert!(error.contains("write `=` in place of `:`"), "{error}");
}

#[test]
fn advice_leads_to_what_was_meant() {
    let messages = report(&[
        "var joy = 0\ngoal maximize joy",
        "var joy = 0\ngoal minimise(joy)",
        "var joy = 0\nmaximize joy\ngoal joy > 1",
        "var a = true\nvar b = true\ngoal a b",
        "var a = true\nvar b = true\ngoal a implies b",
        "var a = false, b = true\ngoal a and b",
        "var a = false  b = true\ngoal a and b",
        "var a = true\ngoal a var b = 0\naction Go { then b += 1 }",
        "var a = 0\nvar b = 0\naction Go { then a += 1 b += 1 }\ngoal a > 1",
        "var a = 0\naction Go { set a = 1 }\naction Do { then set a = 1 }\ngoal a > 0",
    ]);
    insta::assert_snapshot!(messages);
}

#[test]
fn one_cause_gives_one_message() {
    for line in ["// note", "action A# { pre hp > 0 }", "action A# { when helth > 0 }"] {
        let lines = (0..30).map(|n| line.replace('#', &n.to_string()) + "\n");
        let error = mistakes(&format!("var hp = 1\ngoal hp > 1\n{}", String::from_iter(lines)));
        assert_eq!(error.diagnostics.len(), 1, "{error}");
        assert!(error.to_string().contains("also on lines 4, 5, 6, 7, 8 and 24 more"), "{error}");
    }
}

#[test]
fn a_syntax_error_hides_no_mistake_in_another_action() {
    for broken in ["when (hp > 0 }", "when hp > 0", "when hp > 0 } }", "when hp & 1 }", "} // note"]
    {
        let text =
            format!("var hp = 1\naction A {{ {broken}\naction B {{ when pH > 0 }}\ngoal hp > 1");
        let error = mistakes(&text);
        assert!(error.diagnostics.len() == 2 && error.to_string().contains("name `pH`"), "{error}");
    }
}

#[test]
fn a_lesson_that_could_not_be_shown_is_refused() {
    let agent = "var hp = 1 in 0..1\ncheck Low = hp < 0.5\ngoal Well { satisfaction hp }\n\
        action Rest { then hp = 1 }\ndisturbance trap { then hp = 0 }\n";
    for (lines, words) in [
        ("disturb trap", "no agent here to disturb"),
        ("agent seed 1; disturb trip", "did you mean `trap`"),
        ("agent seed 1; disturb Low = true", "in the agent's mind"),
        ("agent seed 1; switch eyes", "sensor"),
        ("agent seed 1; at end", "`end` is not a tick"),
        ("agent seed 1; at 1_000_000", "as far as 100000"),
        ("agent seed 1; focus open", "pane"),
        ("agent seed 1; working 2", "only the explorer"),
        ("read \"nowhere\"", "do not have this text"),
        ("ask \"Why?\" { wrong \"a\"; wrong \"b\" }", "one right answer"),
    ] {
        let error =
            super::mistakes(&format!("{agent}lesson one \"One\" {{ {lines}\nsay \"So.\" }}"));
        assert!(error.to_string().contains(words), "{lines}: {error}");
    }
}
