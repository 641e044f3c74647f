use crate::Sandbox;

#[test]
fn a_mistake_in_the_flags_is_json_under_json() {
    for (arguments, word) in [
        ("solve stairs.goap --time-limt 3", "--time-limit"),
        ("solve stairs.goap --time-limit -1", "seconds"),
        ("solve stairs.goap --ties best", "fifo"),
        ("solve stairs.goap -H lmcat", "lmcut"),
        ("solve stairs.goap -H :greedy", "empty"),
        ("solve stairs.goap -H sum(a:b", "never closed"),
        ("solve", "no task"),
        ("solve a b c", "not 3"),
        ("compare missing.pddl", "missing.pddl"),
        ("-H zero solve stairs.goap", "belongs after"),
        ("slove stairs.goap", "solve"),
    ] {
        let report = Sandbox::new().run(&format!("{arguments} --json")).exits(2).json();
        assert_eq!((&report["format"], &report["status"]), (&1.into(), &"error".into()));
        assert!(report["diagnostics"][0].to_string().contains(word), "{arguments}: {report}");
    }
}

#[test]
fn a_path_is_a_file_even_when_it_is_named_like_a_command() {
    let sandbox = Sandbox::new();
    sandbox.write("solve", crate::sandbox::STAIRS).run("./solve").exits(0).prints("Cost 4");
}

#[test]
fn help_goes_to_standard_output() {
    Sandbox::new().run("-h").exits(0).prints("compare").prints("Exit codes");
}

#[test]
fn completions_and_the_man_page_know_the_flags_of_every_command() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        sandbox.run(&format!("completions {shell}")).exits(0).prints("max-iterations");
    }
    sandbox.run("man").exits(0).prints(".TH goapscope 1").prints("GOAPSCOPE NEW").prints("from");
}
