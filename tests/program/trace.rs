use std::io::Read;
use std::process::{Command, Stdio};

use crate::Sandbox;
use crate::sandbox::Ran;

#[test]
fn a_reader_that_has_seen_enough_ends_an_endless_trace_quietly() {
    let sandbox = Sandbox::new();
    for format in ["jsonl", "posthoc", "dot", "csv", "markdown", "worksheet", "html"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_goapscope"));
        command.args([
            "trace",
            "endless.goap",
            "-H",
            "zero",
            "--time-limit",
            "60",
            "--format",
            format,
        ]);
        command.current_dir(sandbox.folder()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(0).stderr, "", "{format}");
    }
}

#[test]
fn a_trace_cut_short_is_still_a_whole_document() {
    let ran = Sandbox::new().run("trace roads --format posthoc --max-iterations 2");
    assert_eq!(ran.exits(3).complains("2 iterations").json()["version"], "1.4.0");
}

#[test]
fn the_name_of_the_file_suggests_the_format() {
    let sandbox = Sandbox::new();
    for (name, opening) in
        [("a.dot", "digraph"), ("a.md", "# Answer key"), ("a.worksheet.md", "# Work")]
    {
        assert_eq!(sandbox.run(&format!("trace roads -o {name}")).exits(0).stdout, "");
        assert!(sandbox.read(name).starts_with(opening), "{name}");
    }
}

#[test]
fn a_deck_has_a_frame_for_each_iteration_and_no_key_bar() {
    let sandbox = Sandbox::new();
    sandbox.write("a.goap", "title \"<b>x</b>\"\ngraph from S to G { S -> A; A -> G }");
    sandbox.run("trace a.goap -o a.html").exits(0);
    let deck = sandbox.read("a.html");
    assert_eq!(deck.matches("<section>").count(), 4);
    assert!(deck.contains("Iteration 3") && deck.contains("&lt;b&gt;x&lt;/b&gt;"));
    assert!(!["<b>", "quit", "quiz", "src=", "href="].iter().any(|text| deck.contains(text)));
}

#[test]
fn a_dash_is_standard_output() {
    Sandbox::new().run("trace roads --format dot -o -").exits(0).prints("digraph");
}

#[test]
fn verbose_adds_a_line_for_each_iteration_and_changes_nothing_else() {
    let ran = Sandbox::new().run("solve roads -v --json").exits(0);
    assert_eq!(ran.json()["iterations"], ran.stderr.lines().count());
    ran.complains("   1 expand Ash: f=9 g=0 h=9, pushed 3, open 3\n");
}

#[test]
fn a_comparison_exports_plain_numbers_and_inert_text() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("compare stairs.goap --heuristic=-1+1001 -H zero --format csv").exits(0);
    ran.prints("\n'-1+1001,4,2,1000,");
    let ran = sandbox.run("compare stairs.goap -H 2*0 -H hasty --format markdown").exits(0);
    ran.prints("| 2\\*0 | 4 | 2 |").prints("\n- hasty found a dearer plan");
}

#[test]
fn the_working_of_h_is_written_filled_in_or_blank() {
    let sandbox = Sandbox::new();
    let key = sandbox.run("trace soldier -H lmcut --working").exits(0);
    key.prints("Every plan uses Shoot or ThrowGrenade or Stab.").prints("h = 9: 1 + 1 + 3");
    sandbox.run("trace soldier -H lmcut --working -o cuts.worksheet.md").exits(0);
    let sheet = sandbox.read("cuts.worksheet.md");
    assert!(sheet.starts_with("# Worksheet: lmcut") && sheet.ends_with("h =\n"), "{sheet}");
    assert!(!sheet.contains("Every plan uses"), "{sheet}");
    sandbox.run("trace soldier -H h2:backward --working").exits(0).prints("Subgoal");
    sandbox.run("trace soldier --working --format dot").exits(2).complains("--format worksheet");
}

#[test]
fn a_key_names_states_by_what_they_are_and_a_short_sheet_says_where_to_stop() {
    let sandbox = Sandbox::new();
    let jugs = "var a = 0 in 0..4\nvar b = 0 in 0..3\naction Fill { then a = 4 }\n\
        action Pour { then a -= min(a, 3 - b), b += min(a, 3 - b) }\ngoal a == 1";
    sandbox.write("jugs.goap", jugs);
    let key = sandbox.run("trace jugs.goap -H zero --format markdown").exits(0);
    key.prints("Write a state as (a, b).").prints("Expanded: (0, 0) (4, 0)");
    let sheet = sandbox.run("trace jugs.goap --format worksheet --max-iterations 2").exits(3);
    assert!(!sheet.prints("Stop after 2 iterations.").stdout.contains("| 3 |"));
    let key = sandbox.run("trace eight-puzzle --format markdown --max-iterations 1");
    key.prints("7 2 4/5 \\_ 6/8 3 1").prints("The table stops after 1 iteration");
    let page = sandbox.run("trace eight-puzzle --format html --max-iterations 1");
    page.prints("repeat(3, auto)\"><i>7</i><i>2</i><i>4</i><i>5</i><i>_</i>");
}
