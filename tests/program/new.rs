use crate::Sandbox;

#[test]
fn the_template_solves_and_is_never_written_over() {
    let sandbox = Sandbox::new();
    sandbox.run("new camp/v1.2").exits(0).prints("v1.2.goap");
    sandbox.run("solve camp/v1.2.goap").exits(0).prints("optimal");
    sandbox.write("mine.goap", "precious").run("new mine.goap").exits(2).complains("exists");
    assert_eq!(sandbox.read("mine.goap"), "precious");
}

#[test]
fn a_copy_of_each_listed_scenario_searches_as_the_original_does() {
    let sandbox = Sandbox::new();
    let list = sandbox.run("list --json").exits(0).json();
    let scenarios = list["scenarios"].as_array().unwrap();
    assert!(scenarios.len() >= 7);
    for name in scenarios.iter().map(|scenario| scenario["name"].as_str().unwrap()) {
        sandbox.run(&format!("new my-{name} --from {name}")).exits(0);
        let copied = sandbox.read(&format!("my-{name}.goap"));
        let path = format!("{}/domains/{name}.goap", env!("CARGO_MANIFEST_DIR"));
        let whole = std::fs::read_to_string(path).unwrap();
        let statements = |text: &str| {
            let starts = text.lines().filter(|line| line.starts_with(char::is_alphabetic));
            starts.filter(|line| !line.starts_with("lesson ")).count()
        };
        assert!(!copied.contains("\nlesson "), "{name}");
        assert_eq!(statements(&copied), statements(&whole), "{name} loses only its lessons");
        let [original, copy] = [name, &format!("my-{name}.goap")]
            .map(|task| sandbox.run(&format!("solve {task} --max-iterations 20 --json")).json());
        assert!(original["generated"].is_number(), "{original}");
        assert_eq!(original["generated"], copy["generated"], "{name}");
    }
}

#[test]
fn a_wrapped_file_in_the_way_stops_the_whole_copy() {
    let sandbox = Sandbox::new();
    sandbox.write("boo-problem.pddl", "precious");
    sandbox.run("new boo --from ghost").exits(2).complains("boo-problem.pddl` already exists");
    assert!(!sandbox.path("boo.goap").exists());
}
