//! The stack of views, and the keys that work in all of them. It knows no real terminal.

mod footer;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};

use self::footer::Footer;
use crate::explain::{Phrase, Tone};
use crate::source::Error;
use crate::tui::platform::{Input, Instant, KeyPress};
use crate::tui::popups::{Help, Palette, Prompt};
use crate::tui::screenshot::svg;
use crate::tui::shell::{Command, Context, Hint, KeyBinding, Layer, Requests};
use crate::tui::theme::Look;
use crate::tui::widgets::{Canvas, Keyboard};

/// What a host needs to know of a frame, apart from its cells.
pub struct Drawn {
    /// Where text is being typed.
    pub cursor: Option<Position>,
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "a terminal has its own"))]
    pub keyboard: Keyboard,
    #[cfg_attr(
        not(target_family = "wasm"),
        allow(dead_code, reason = "a terminal always reports them")
    )]
    pub takes_drags: bool,
    /// For a screen reader.
    #[cfg_attr(
        not(target_family = "wasm"),
        allow(dead_code, reason = "it reads a terminal itself")
    )]
    pub spoken: Phrase,
}

pub struct App {
    stack: Vec<Box<dyn Layer>>,
    look: Look,
    footer: Footer,
    /// The size at which the screen was last drawn.
    area: Rect,
    is_stale: bool,
    wants_suspend: bool,
    /// For this many more keys, a drawing may be closed unsaved.
    may_discard: u8,
    exit_error: Option<Error>,
}

impl App {
    pub fn new(first: Box<dyn Layer>, look: Look) -> Self {
        Self {
            stack: vec![first],
            look,
            footer: Footer::default(),
            area: Rect::ZERO,
            is_stale: true,
            wants_suspend: false,
            may_discard: 0,
            exit_error: None,
        }
    }

    /// The keys that work everywhere, unless the view on top takes them.
    fn bindings() -> Vec<KeyBinding<Self>> {
        vec![
            KeyBinding::new("Esc", "close, or interrupt", Self::go_back),
            KeyBinding::new(
                "T",
                "next theme: dark, light, high contrast, monochrome",
                Self::next_theme,
            ),
            KeyBinding::new("S", "save this screen as SVG", Self::ask_where_to_save),
            #[cfg(unix)]
            KeyBinding::new("Ctrl-Z", "suspend", |app: &mut Self, _| app.wants_suspend = true),
            KeyBinding::new(":", Palette::NAME, Self::open_palette).footer("commands"),
            KeyBinding::new("?", "help: every key and mark", Self::open_help).footer("help"),
            KeyBinding::new("q Ctrl-C", "quit", |app: &mut Self, _| app.try_to_close_above(0))
                .footer("quit"),
        ]
    }

    pub fn global_hints() -> Vec<Hint> {
        Self::bindings().iter().map(|binding| binding.hint).collect()
    }

    #[cfg(target_family = "wasm")]
    pub fn open(&mut self, view: impl crate::tui::shell::View) {
        self.stack.push(Box::new(view));
    }

    #[cfg(target_family = "wasm")]
    pub fn look(&self) -> Look {
        self.look
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub fn layers(&self) -> &[Box<dyn Layer>] {
        &self.stack
    }

    pub fn is_running(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn quit(&mut self) {
        self.close_above(0);
    }

    pub fn needs_drawing(&self) -> bool {
        self.is_stale
    }

    pub fn take_suspend_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_suspend)
    }

    /// The error to report once the program has ended, if any.
    pub fn into_exit_error(self) -> Option<Error> {
        self.exit_error
    }

    pub fn handle(&mut self, input: &Input, now: Instant) {
        self.is_stale = true;
        match *input {
            Input::Key(key) => self.press(key, now),
            Input::Paste(ref text) => {
                let is_taken = self.stack.last_mut().is_some_and(|top| top.paste(text));
                self.footer.notice =
                    (!is_taken).then(|| "The pasted text has no place here.".into());
            }
            Input::Click(at) => match self.footer.key_at(at) {
                Some(key) => self.press(key, now),
                None => _ = self.update_top(now, |view, cx| view.click(at, cx)),
            },
            Input::Drag(at) => _ = self.update_top(now, |view, cx| view.drag(at, cx)),
            Input::Release => _ = self.update_top(now, |view, cx| view.release(cx)),
            Input::Wheel(at, key) => {
                self.update_top(now, |view, _| view.point_at(at));
                self.press(key.into(), now);
            }
            Input::Redraw => {}
        }
    }

    fn press(&mut self, key: KeyPress, now: Instant) {
        (self.footer.notice, self.may_discard) = (None, self.may_discard.saturating_sub(1));
        if self.update_top(now, |view, cx| view.on_key(key, cx)) != Some(false) {
            return;
        }
        if let Some(binding) = KeyBinding::find(Self::bindings(), key) {
            self.run_global(&binding, now);
        }
    }

    fn run_global(&mut self, binding: &KeyBinding<Self>, now: Instant) {
        let (mut requests, look) = (Requests::default(), self.look);
        (binding.run)(self, &mut Context { below: &mut [], requests: &mut requests, now, look });
        self.carry_out(requests, now);
    }

    /// Ticks the visible views, and returns the delay until one needs another tick.
    pub fn tick(&mut self, now: Instant) -> Option<Duration> {
        let (mut requests, look) = (Requests::default(), self.look);
        for depth in self.first_visible()..self.stack.len() {
            let (below, rest) = self.stack.split_at_mut(depth);
            rest[0].tick(&mut Context { below, requests: &mut requests, now, look });
        }
        // A view that has just come to the top has not had its own tick.
        let stack_changes = requests.keep.is_some() || !requests.open.is_empty();
        let wake_in = if stack_changes { Some(Duration::ZERO) } else { requests.wake_in };
        self.is_stale |= stack_changes;
        self.carry_out(requests, now);
        wake_in
    }

    fn update_top<R>(
        &mut self,
        now: Instant,
        update: impl FnOnce(&mut dyn Layer, &mut Context<'_>) -> R,
    ) -> Option<R> {
        let (mut requests, look) = (Requests::default(), self.look);
        let (top, below) = self.stack.split_last_mut()?;
        let result = update(&mut **top, &mut Context { below, requests: &mut requests, now, look });
        self.carry_out(requests, now);
        Some(result)
    }

    fn carry_out(&mut self, requests: Requests, now: Instant) {
        self.exit_error = requests.exit_error.unwrap_or(self.exit_error.take());
        self.try_to_close_above(requests.keep.unwrap_or(usize::MAX));
        self.stack.extend(requests.open);
        self.footer.notice = requests.notice.or(self.footer.notice.take());
        self.is_stale |= requests.redraw;
        match requests.command {
            Some(Command::Own(at)) => _ = self.update_top(now, |top, cx| top.run_binding(at, cx)),
            Some(Command::Global(at)) => self.run_global(&Self::bindings()[at], now),
            None => {}
        }
        for key in requests.keys {
            // A view that has just opened expects a tick and a frame before its first key.
            self.tick(now);
            self.capture();
            self.press(key, now);
        }
    }

    fn try_to_close_above(&mut self, keep: usize) {
        let lowest = self.stack.iter().position(|view| view.is_unsaved());
        if lowest.is_some_and(|it| it >= keep) && self.may_discard == 0 {
            let warning = "The drawing is not saved. The same key again discards it.";
            (self.footer.notice, self.may_discard) = (Some(Tone::Notice.of(warning)), 2);
        } else {
            self.close_above(keep);
        }
    }

    fn close_above(&mut self, keep: usize) {
        for mut view in self.stack.drain(keep.min(self.stack.len())..).rev() {
            self.exit_error = view.leave().err().or(self.exit_error.take());
        }
    }

    /// Draws the screen to a buffer of its own.
    fn capture(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(self.area);
        self.draw(&mut buffer);
        self.is_stale = true;
        buffer
    }

    fn first_visible(&self) -> usize {
        self.stack.iter().rposition(|layer| !layer.is_popup()).unwrap_or(0)
    }

    pub fn draw(&mut self, buffer: &mut Buffer) -> Drawn {
        (self.area, self.is_stale) = (buffer.area, false);
        let [body, last_row] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(self.area);
        let mut canvas = Canvas::new(buffer, self.look.ascii);
        for depth in self.first_visible()..self.stack.len() {
            canvas.begin_layer(self.stack[..depth].iter().map(|it| &**it as &dyn Any).collect());
            self.stack[depth].draw(&mut canvas, body);
        }
        let hints = self.stack.last().map(|top| top.hints()).unwrap_or_default();
        // While text is being typed, `?` and `q` are just letters.
        let global = if canvas.cursor.is_some() { Vec::new() } else { Self::global_hints() };
        self.footer.draw(&mut canvas, last_row, &hints, &global);
        let spoken = Phrase::join(
            self.footer.notice.clone().into_iter().chain([canvas.announcement()]),
            " ",
        );
        let drawn = Drawn {
            cursor: canvas.cursor,
            keyboard: canvas.keyboard,
            takes_drags: canvas.takes_drags,
            spoken,
        };
        self.look.paint(buffer);
        drawn
    }

    fn go_back(&mut self, _: &mut Context<'_>) {
        self.try_to_close_above(self.stack.len().saturating_sub(1).max(1));
    }

    fn next_theme(&mut self, cx: &mut Context<'_>) {
        self.look.theme = self.look.theme.next();
        cx.notify(format!("Theme: {}", self.look.theme.name()));
    }

    fn open_help(&mut self, cx: &mut Context<'_>) {
        if let Some(top) = self.stack.last() {
            cx.open(Help::new(&top.hints(), &Self::global_hints(), top.legend()));
        }
    }

    fn open_palette(&mut self, cx: &mut Context<'_>) {
        self.stack.last().inspect(|top| cx.open(Palette::new(&top.hints(), &Self::global_hints())));
    }

    fn ask_where_to_save(&mut self, cx: &mut Context<'_>) {
        let picture = svg::render(&self.capture());
        cx.open(Prompt::save_as("Save this screen", "svg", move |file| {
            file.write_all(picture.as_bytes())
        }));
    }
}
