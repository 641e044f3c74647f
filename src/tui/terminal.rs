//! The native host: the terminal, its signals and the event loop.
//!
//! Input and signals arrive over one channel, so the loop sleeps until there is work. Input is
//! read on its own thread, since crossterm never returns from a terminal that has been closed.

use std::io::{self, stdout};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::{panic, process, thread};

use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, MouseEventKind,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;
use ratatui::{DefaultTerminal, Terminal};
use web_time::{Duration, Instant};

use super::app::App;
use super::platform::{Input, KeyCode, KeyPress};
use super::shell::key_named;

const GRACE: Duration = Duration::from_millis(500);

/// Whether a Ctrl-C still waits for the application, which may answer it with a question.
static IS_UNANSWERED: AtomicBool = AtomicBool::new(false);

enum Message {
    Input(io::Result<Input>),
    #[cfg(unix)]
    Signal(i32),
}

/// Keeps the terminal in raw mode, on its alternate screen, until it is dropped.
struct TerminalGuard(DefaultTerminal);

impl TerminalGuard {
    fn take() -> io::Result<Self> {
        let guard = Self(Terminal::new(CrosstermBackend::new(stdout()))?);
        enter()?;
        Ok(guard)
    }

    fn draw(&mut self, app: &mut App) -> io::Result<()> {
        let drawn = self.0.draw(|frame| {
            if let Some(cursor) = app.draw(frame.buffer_mut()).cursor {
                frame.set_cursor_position(cursor);
            }
        });
        drawn.map(drop)
    }

    /// Restores the terminal and performs the signal's default action. Only a suspend returns.
    #[cfg(unix)]
    fn yield_to(&mut self, signal: i32, app: &mut App) -> io::Result<()> {
        if signal == signal_hook::consts::SIGTSTP {
            restore();
            stop_process_group();
        } else {
            app.quit();
            restore();
            signal_hook::low_level::emulate_default_handler(signal)?;
        }
        enter()?;
        // Forget the last frame, so that the next is drawn in full.
        self.0.swap_buffers();
        self.draw(app)
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        restore();
    }
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    // Old Windows consoles lack it.
    let _ = execute!(stdout(), EnableBracketedPaste);
    execute!(stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)
}

/// Errors are ignored: the terminal may be gone, and there is nowhere else to report them.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = execute!(stdout(), DisableBracketedPaste);
        let _ = terminal::disable_raw_mode();
    }
}

/// Does what Ctrl-Z does outside raw mode. The shell waits for a wrapper script, so that must stop
/// too. Where no shell could resume us, the system discards the signal.
#[cfg(unix)]
#[allow(unsafe_code)]
fn stop_process_group() {
    // SAFETY: a zeroed `sigaction` is the default action, and both outlive the calls.
    unsafe {
        let (default, mut ours) = std::mem::zeroed::<(libc::sigaction, libc::sigaction)>();
        libc::sigaction(libc::SIGTSTP, &default, &mut ours);
        libc::kill(0, libc::SIGTSTP);
        libc::sigaction(libc::SIGTSTP, &ours, std::ptr::null_mut());
    }
}

/// Runs the application until it quits.
pub fn drive(app: &mut App) -> io::Result<()> {
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore();
        report_panic(info);
    }));
    let (sender, messages) = mpsc::channel();
    #[cfg(unix)]
    forward_signals(sender.clone())?;
    let mut terminal = TerminalGuard::take()?;
    thread::spawn(move || forward_input(&sender));
    loop {
        let wake_in = app.tick(Instant::now());
        if !app.is_running() {
            return Ok(());
        }
        if app.needs_drawing() {
            terminal.draw(app)?;
        }
        match messages.recv_timeout(wake_in.unwrap_or(Duration::MAX)) {
            Ok(Message::Input(event)) => {
                let event = event?;
                app.handle(&event, Instant::now());
                if is_ctrl_c(&event) && app.is_running() {
                    IS_UNANSWERED.store(false, Relaxed);
                }
            }
            #[cfg(unix)]
            Ok(Message::Signal(signal)) => terminal.yield_to(signal, app)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        if app.take_suspend_request() {
            #[cfg(unix)]
            terminal.yield_to(signal_hook::consts::SIGTSTP, app)?;
        }
    }
}

fn is_ctrl_c(input: &Input) -> bool {
    matches!(input, Input::Key(key) if Some(*key) == key_named("Ctrl-C"))
}

fn forward_input(sender: &Sender<Message>) {
    loop {
        let Some(input) = event::read().map(translate).transpose() else { continue };
        if input.as_ref().is_ok_and(is_ctrl_c) {
            IS_UNANSWERED.store(true, Relaxed);
            force_exit_soon(|| IS_UNANSWERED.load(Relaxed), || process::exit(0));
        }
        if sender.send(Message::Input(input)).is_err() {
            return;
        }
    }
}

fn translate(event: Event) -> Option<Input> {
    Some(match event {
        Event::Key(key) if key.is_press() => Input::Key(KeyPress {
            code: key_code(key.code)?,
            ctrl: key.modifiers.contains(event::KeyModifiers::CONTROL),
            alt: key.modifiers.contains(event::KeyModifiers::ALT),
        }),
        Event::Mouse(event::MouseEvent { kind, column, row, .. }) => match kind {
            MouseEventKind::Down(event::MouseButton::Left) => Input::Click((column, row).into()),
            MouseEventKind::Drag(event::MouseButton::Left) => Input::Drag((column, row).into()),
            MouseEventKind::Up(event::MouseButton::Left) => Input::Release,
            MouseEventKind::ScrollUp => Input::Wheel((column, row).into(), KeyCode::Up),
            MouseEventKind::ScrollDown => Input::Wheel((column, row).into(), KeyCode::Down),
            _ => return None,
        },
        Event::Paste(text) => Input::Paste(text),
        _ => Input::Redraw,
    })
}

fn key_code(code: event::KeyCode) -> Option<KeyCode> {
    macro_rules! same_name {
        ($($name:ident)*) => {
            match code {
                event::KeyCode::Char(c) => Some(KeyCode::Char(c)),
                $(event::KeyCode::$name => Some(KeyCode::$name),)*
                _ => None,
            }
        };
    }
    same_name!(Left Right Up Down Home End PageUp PageDown Tab BackTab Enter Esc Backspace Delete)
}

/// One iteration of a huge task can keep the event loop from a request to end. This ends it anyway.
fn force_exit_soon(is_stuck: fn() -> bool, end: impl FnOnce() + Send + 'static) {
    thread::spawn(move || {
        thread::sleep(GRACE);
        if !is_stuck() {
            return;
        }
        let _no_more_frames = stdout().lock();
        restore();
        end();
    });
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    let forward = move |signal| {
        if signal != SIGTSTP {
            force_exit_soon(
                || true,
                move || drop(signal_hook::low_level::emulate_default_handler(signal)),
            );
        }
        sender.send(Message::Signal(signal))
    };
    thread::spawn(move || signals.forever().try_for_each(forward));
    Ok(())
}
