//! The command palette: every binding of the screen by name, narrowed by typing.

use ratatui::layout::{Position, Rect};

use crate::explain::Tone;
use crate::sort::StableSort;
use crate::tui::platform::KeyPress;
use crate::tui::shell::{Command, Context, Hint, KeyBinding, View};
use crate::tui::widgets::{Canvas, Frame, Keyboard, Motion, Scroll, TableRows, TextField};

const WIDTH: usize = 68;
const MOST_ROWS: usize = 20;

pub struct Palette {
    commands: Vec<(Hint, Command)>,
    filter: TextField,
    scroll: Scroll,
}

impl Palette {
    /// `own` are the hints of the view that it opens over.
    pub fn new(own: &[Hint], global: &[Hint]) -> Self {
        let own_commands = own.iter().enumerate().map(|(at, &hint)| (hint, Command::Own(at)));
        let global = global.iter().copied().enumerate();
        let global = global.filter(|(_, hint)| !hint.is_shadowed_by(own));
        let mut commands: Vec<_> =
            own_commands.chain(global.map(|(at, hint)| (hint, Command::Global(at)))).collect();
        commands.retain(|(hint, _)| hint.name != Self::NAME);
        Self { commands, filter: TextField::default(), scroll: Scroll::at(0) }
    }

    /// The name of a binding that opens it.
    pub const NAME: &str = "find a command by its name";

    /// The commands that have every typed word. Those where each starts a word come first.
    fn matches(&self) -> Vec<&(Hint, Command)> {
        let typed = self.filter.text().to_lowercase();
        let has_all = |hint: &Hint, before: &str| {
            let text = format!(" {} {} {}", hint.name, hint.key_list(), hint.footer.unwrap_or(""));
            let text = text.to_lowercase();
            typed.split_whitespace().all(|word| text.contains(&format!("{before}{word}")))
        };
        let mut matches: Vec<_> = self.commands.iter().filter(|it| has_all(&it.0, "")).collect();
        matches.stable_sort_by_key(|it| !has_all(&it.0, " "));
        matches
    }

    fn run(&mut self, cx: &mut Context<'_>) {
        if let Some((_, command)) = self.matches().get(self.scroll.selected().unwrap_or(0)) {
            cx.close();
            cx.run(*command);
        }
    }
}

impl View for Palette {
    fn is_popup(&self) -> bool {
        true
    }

    fn bindings() -> Vec<KeyBinding<Self>> {
        type Bind = KeyBinding<Palette>;
        vec![
            Bind::new("Enter", "run the command", Self::run).footer("run"),
            Bind::new("↓ Tab", "down a row", |it, _| it.scroll.go(Motion::Rows(1))).footer("next"),
            Bind::new("↑ Shift-Tab", "up a row", |it, _| it.scroll.go(Motion::Rows(-1))),
            Bind::new("PgDn", "down a page", |it, _| it.scroll.go(Motion::Pages(1))),
            Bind::new("PgUp", "up a page", |it, _| it.scroll.go(Motion::Pages(-1))),
            Bind::new("Esc", "cancel", |_, cx| cx.close()).footer("cancel"),
        ]
    }

    fn type_key(&mut self, key: KeyPress, _: &mut Context<'_>) -> bool {
        self.scroll.select(Some(0));
        self.filter.type_key(key)
    }

    fn paste(&mut self, text: &str) -> bool {
        self.scroll.select(Some(0));
        self.filter.insert(text, 0);
        true
    }

    fn click(&mut self, at: Position, cx: &mut Context<'_>) {
        if self.scroll.click(at) {
            self.run(cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let (matches, height) = (self.matches(), self.commands.len().clamp(1, MOST_ROWS) + 1);
        let frame = Frame::new("Commands").note(Tone::Faint.of("type to filter"));
        let inside = canvas.popup(area, (WIDTH, height), frame);
        let skip = inside.height.min(1);
        let list = Rect { y: inside.y + skip, height: inside.height - skip, ..inside };
        canvas.text(inside, &Tone::Accent.of("›"));
        canvas.list(list, &self.scroll, TableRows::new(matches.len()).wrapping(0), |row| {
            let hint = matches[row].0;
            vec![Tone::Accent.of(hint.key_list()).padded(9), hint.name.into()]
        });
        if matches.is_empty() {
            canvas.text(list, &Tone::Faint.of("No command has those words."));
        }
        self.filter
            .draw(canvas, Rect::new(inside.x + 2, inside.y, inside.width.saturating_sub(2), skip));
        // It would cover the list, which is quicker to tap.
        canvas.keyboard = Keyboard::None;
    }
}
