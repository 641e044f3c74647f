//! What only the application can get wrong.

use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use ratatui::layout::Rect;

use super::App;
use crate::tui::platform::{Input, Instant};
use crate::tui::shell::{KeyBinding, View};
use crate::tui::terminal::drive;
use crate::tui::testing::Harness;
use crate::tui::theme::{Look, Theme};
use crate::tui::widgets::Canvas;

const VICTIM: &str = "GOAPSCOPE_TEST_PANICS";

struct Faulty;

impl View for Faulty {
    fn bindings() -> Vec<KeyBinding<Self>> {
        Vec::new()
    }

    fn draw(&self, _: &mut Canvas<'_>, _: Rect) {
        panic!("a faulty view");
    }
}

/// The test runs itself again on a pseudo-terminal, where it panics.
#[test]
fn a_panic_is_reported_after_the_terminal_is_restored() {
    if std::env::var_os(VICTIM).is_some() {
        return drive(&mut App::new(Box::new(Faulty), Look { theme: Theme::Dark, ascii: false }))
            .unwrap();
    }
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["a_panic_is_reported_after", "--nocapture"]);
    command.env(VICTIM, "1");
    command.env("RUST_BACKTRACE", "0");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut output = Vec::new();
    let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
    assert!(!child.wait().unwrap().success());

    let side = std::num::NonZero::new(100).unwrap();
    let mut terminal = vt100::Parser::new(side, side, 0);
    terminal.process(&output);
    assert!(String::from_utf8_lossy(&output).contains("\x1b[?1049h"), "it never took the screen");
    assert!(!terminal.screen().alternate_screen());
    assert_eq!(terminal.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    assert!(terminal.screen().contents().contains("a faulty view"));
}

#[test]
fn help_lists_the_keys_and_the_footer_can_be_clicked() {
    let mut screen = Harness::explore("roads");
    screen.click("Space step").shows("Iteration 1").click("? help").shows("run to the end");
    screen
        .press("J")
        .shows("a dead end")
        .resize(160, 48)
        .shows("run to the end")
        .shows("a dead end");
}

#[test]
fn the_palette_runs_any_binding_by_name() {
    let mut screen = Harness::explore("roads");
    screen
        .press(":")
        .type_text("slower")
        .lacks("faster")
        .press("Enter")
        .shows("p will play at 1 a");
    screen.press(":").type_text("zzz").press("Enter").shows("No command").press("Ctrl-U");
    screen.type_text("RUN end").shows("End >").press("Enter").shows("The plan · cost");
    screen
        .press("<")
        .shows("Iteration 0")
        .press(":")
        .click("one step forwards")
        .shows("Iteration 1");
    // Where keys are typed as text, it has another key, and still reaches the global ones.
    screen.press("e ;").type_text("theme").press("Enter").shows("Theme: light").lacks("Commands");
}

#[test]
fn a_screen_is_saved_as_svg_and_replaces_a_file_only_when_asked_twice() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slide.svg");
    std::fs::write(&path, "old").unwrap();
    let mut screen = Harness::explore("roads");
    screen.press("S Enter").shows("only in a temporary folder").press("Esc");
    screen.press("Space S Ctrl-U").type_text(path.to_str().unwrap()).press("Enter").shows("exists");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    screen.press("Enter").shows("Saved");
    let svg = std::fs::read_to_string(&path).unwrap();
    assert!(svg.starts_with("<svg") && svg.contains(">Iteration 1<") && !svg.contains("Save this"));
}

#[test]
fn keys_typed_while_a_task_loads_are_not_lost() {
    let mut screen = Harness::launch(crate::tui::Start::Picker, |_| {});
    let now = Instant::now();
    for name in ["Enter", "Space", "Space", "↓", "↓"] {
        screen.app.handle(&Input::Key(crate::tui::shell::key_named(name).unwrap()), now);
    }
    screen.settle().shows("Iteration 2").shows("Selected Elm");
}
