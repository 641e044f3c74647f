//! The interface on a real pseudo-terminal, and the state in which it leaves that.

use std::process::Command;

use crate::Sandbox;
use crate::terminal::{DOWN, END, LEFT, Terminal};

const PROGRAM: &str = env!("CARGO_BIN_EXE_goapscope");

fn open(sandbox: &Sandbox, arguments: &[&str]) -> Terminal {
    Terminal::start(&[&[PROGRAM], arguments].concat(), sandbox.folder(), (80, 24))
}

fn is_restored(terminal: &Terminal) -> bool {
    let screen = terminal.screen();
    let modes =
        format!("{:?}", terminal.master.get_termios().expect("a terminal has modes").local_flags);
    !screen.alternate_screen()
        && !screen.hide_cursor()
        && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        && modes.contains("ICANON")
}

fn signal(terminal: &Terminal, name: &str) {
    let command = format!("kill -{name} {}", terminal.child.process_id().unwrap());
    assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
}

#[test]
fn a_class_is_walked_from_the_picker_to_the_comparison() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, &[]);
    terminal.shows("Become a millionaire").send(DOWN).send(DOWN).send("\r").shows("Iteration 0");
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
    let script = format!("set -m; '{PROGRAM}' roads; echo suspended; read line; fg");
    let mut terminal = Terminal::start(&["sh", "-c", &script], sandbox.folder(), (80, 24));
    terminal.shows("Iteration 0").send(" ").shows("Iteration 1").send("\x1a").shows("suspended");
    assert!(is_restored(&terminal));
    terminal.send("\r").shows("Best-cost map").send(" ").shows("Iteration 2");
    assert_eq!(terminal.send("q").finish(), 0);
}
