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
