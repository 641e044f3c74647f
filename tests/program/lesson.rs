use crate::Sandbox;

#[test]
fn lessons_are_listed_and_print_as_notes() {
    let sandbox = Sandbox::new();
    sandbox.run("lesson").exits(0).prints("reopening").prints("A better heuristic means less work");
    sandbox.run("lesson ASTAR").exits(0).prints("8. A* stops when it pops the goal: cost 14.");
}

#[test]
fn a_copy_of_a_scenario_keeps_its_lessons() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.goap", include_str!("../../domains/soldier.goap"));
    sandbox.run("lesson goap --from mine.goap").exits(0).prints("Nobody scripted this soldier.");
    sandbox.run("lesson astar --from mine.goap").exits(2).complains("there are goap, backward");
}

#[test]
fn a_wrong_name_gets_a_way_out() {
    let sandbox = Sandbox::new();
    sandbox.run("lesson reopenin").exits(2).complains("did you mean `reopening`?");
    sandbox.run("lesson roads").exits(2).complains("goapscope lesson --from roads");
    sandbox.run("lesson --from stairs.goap").exits(2).complains("has no lessons");
}

#[test]
fn a_lesson_exports_as_slides_with_its_captions_and_its_answers() {
    let sandbox = Sandbox::new();
    sandbox.run("lesson replanning -o class.html").exits(0);
    let deck = sandbox.read("class.html");
    assert_eq!(deck.matches("<section>").count(), 5 + 2 * 2);
    let words = ["pull needs pet", "Nobody wrote a rule", "When does an agent replan?", "dither"];
    assert!(words.iter().all(|words| deck.replace('\u{a0}', " ").contains(words)), "{deck}");
    sandbox.run("lesson landmarks -o cuts.html").exits(0);
    assert!(sandbox.read("cuts.html").contains('✂'));
}

#[test]
fn a_stored_lesson_with_every_statement_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("class.goap", include_str!("../formats/scenario-2/lesson.goap"));
    sandbox.run("lesson all --from class.goap").exits(0).prints("✓ It rests");
    sandbox.run("lesson all --from class.goap -o all.html").exits(0);
}
