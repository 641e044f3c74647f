//! The interface on a real pseudo-terminal, and the state in which it leaves that.

use std::process::Command;

use crate::Sandbox;
use crate::terminal::{DOWN, END, LEFT, Terminal};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_goapscope");

pub fn open(sandbox: &Sandbox, arguments: &[&str]) -> Terminal {
    Terminal::start(&[&[PROGRAM], arguments].concat(), sandbox.folder(), (80, 24))
}

fn is_restored(terminal: &Terminal) -> bool {
    let screen = terminal.screen();
    let modes =
        format!("{:?}", terminal.master.get_termios().expect("a terminal has modes").local_flags);
    !screen.alternate_screen()
        && !screen.hide_cursor()
        && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        && !screen.bracketed_paste()
        && modes.contains("ICANON")
}

pub fn signal(terminal: &Terminal, name: &str) {
    let command = format!("kill -{name} {}", terminal.child.process_id().unwrap());
    assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
}

#[test]
fn a_class_is_walked_from_the_picker_to_the_comparison() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, &[]);
    terminal.shows("Become a millionaire").send(&DOWN.repeat(3)).send("\r").shows("Iteration 0");
    assert!(!is_restored(&terminal));
    terminal.send("   ").shows("Iteration 3").shows("Join@Startup").send(LEFT).shows("Iteration 2");
    terminal
        .send(END)
        .shows("costs 91")
        .send("c")
        .shows("goal-count")
        .send(END)
        .shows("rate expanded");
    assert_eq!(terminal.send("q").finish(), 0);
    assert!(is_restored(&terminal));
}

#[test]
fn ctrl_c_quits_in_the_middle_of_an_endless_search() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, &["endless.goap", "-H", "zero"]);
    assert_eq!(terminal.shows("Iteration 0").send(END).shows("Esc stops").send("\x03").finish(), 0);
    assert!(is_restored(&terminal));
}

#[test]
fn ctrl_c_quits_even_in_the_middle_of_one_slow_iteration() {
    let names: Vec<_> = (0..1500).map(|n| format!("b{n}")).collect();
    let goals: String = names.iter().map(|name| format!("(done {name})")).collect();
    let text = format!(
        "(define (domain d) (:predicates (done ?x)) (:action do :parameters (?x) :effect (done ?x)))
         (define (problem p) (:domain d) (:objects {}) (:init) (:goal (and {goals})))",
        names.join(" ")
    );
    let sandbox = Sandbox::new();
    let mut terminal = open(sandbox.write("wide.pddl", text), &["wide.pddl", "-H", "lmcut"]);
    assert_eq!(terminal.shows("Iteration 0").send(" \x03").finish(), 0);
    assert!(is_restored(&terminal));
}

#[test]
fn no_color_is_obeyed() {
    let sandbox = Sandbox::new();
    let has_colour = |setting| {
        let mut terminal =
            Terminal::start(&["env", setting, PROGRAM, "roads"], sandbox.folder(), (80, 24));
        terminal.shows("q quit").screen().cell(0, 1).unwrap().fgcolor() != vt100::Color::Default
    };
    assert_eq!(["NO_COLOR=", "NO_COLOR=1"].map(has_colour), [true, false]);
}

#[test]
fn a_chosen_theme_overrides_no_color() {
    let sandbox = Sandbox::new();
    let start = |words: &[&str]| {
        Terminal::start(
            &[&["env", "NO_COLOR=1", PROGRAM], words].concat(),
            sandbox.folder(),
            (80, 24),
        )
    };
    let has_colour =
        |screen: &vt100::Screen| screen.cell(0, 1).unwrap().fgcolor() != vt100::Color::Default;
    assert!(has_colour(start(&["roads", "--theme", "light"]).shows("q quit").screen()));
    assert!(has_colour(start(&["roads"]).shows("q quit").send("T").shows("Theme: dark").screen()));
}

#[test]
fn a_dumb_terminal_gets_plain_text() {
    let sandbox = Sandbox::new();
    for (arguments, text) in [("roads", "Cost 14"), ("solve missing.goap", "error")] {
        let script = format!("TERM=dumb '{PROGRAM}' {arguments}");
        let mut terminal = Terminal::start(&["sh", "-c", &script], sandbox.folder(), (80, 24));
        terminal.shows(text).finish();
        let mut cells = (0..24 * 80).map(|at| terminal.screen().cell(at / 80, at % 80).unwrap());
        assert!(cells.all(|cell| !cell.bold() && cell.fgcolor() == vt100::Color::Default));
    }
}

#[test]
fn pasted_text_goes_into_a_field_and_is_never_run_as_keys() {
    let sandbox = Sandbox::new();
    let paste = |text| format!("\x1b[200~{text}\x1b[201~");
    let mut terminal = open(&sandbox, &["stairs.goap"]);
    assert!(terminal.shows("Iteration 0").screen().bracketed_paste());
    terminal.send(&paste("  q")).shows("pasted text").shows("Iteration 0");
    terminal.send("S\x15").send(&paste("one\rtwo\r")).send(".svg\r").shows("Saved one two.svg");
    terminal.send("e\x15").send(&paste("7 -\rfloor\r")).shows("At the start h is 7");
}

#[test]
fn a_mistake_is_printed_on_the_restored_terminal() {
    let sandbox = Sandbox::new();
    let mut terminal = open(sandbox.write("bad.goap", "var n = 0\ngoal m > 1\n"), &["bad.goap"]);
    assert_eq!(terminal.shows("Save the file").send("q").finish(), 2);
    assert!(is_restored(&terminal) && terminal.screen().contents().contains("goal m > 1"));
}

#[test]
fn a_save_is_noticed() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, &["stairs.goap"]);
    terminal.shows("Iteration 0").send(END).shows("costs 4");
    sandbox.write("stairs.goap", sandbox.read("stairs.goap").replace("cost 3", "cost 5"));
    terminal.shows("costs 6");
}

#[test]
fn signals_that_end_it_restore_the_terminal() {
    for name in ["TERM", "HUP", "INT"] {
        let sandbox = Sandbox::new();
        let mut terminal = open(&sandbox, &["roads"]);
        signal(terminal.shows("Iteration 0"), name);
        assert_ne!(terminal.finish(), 0);
        assert!(is_restored(&terminal), "{name}");
    }
}

#[test]
fn ctrl_z_hands_the_terminal_to_the_shell_and_fg_takes_it_back() {
    let sandbox = Sandbox::new();
    // A wrapper script has to stop too, or the shell goes on waiting for it.
    sandbox.write("wrapper", format!("'{PROGRAM}' roads; exit $?"));
    for command in [&format!("'{PROGRAM}' roads"), "sh wrapper"] {
        let script = format!("set -m; {command}; echo suspended; read line; fg");
        let mut terminal = Terminal::start(&["sh", "-c", &script], sandbox.folder(), (80, 24));
        terminal
            .shows("Iteration 0")
            .send(" ")
            .shows("Iteration 1")
            .send("\x1a")
            .shows("suspended");
        assert!(is_restored(&terminal));
        terminal.send("\r").shows("Best-cost map").send(" ").shows("Iteration 2");
        assert_eq!(terminal.send("q").finish(), 0);
    }
}

#[test]
fn ctrl_z_does_not_hang_where_there_is_no_shell() {
    open(&Sandbox::new(), &["roads"]).shows("Iteration 0").send("\x1a ").shows("Iteration 1");
}
