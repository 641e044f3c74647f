//! Type one line. A refused answer stays on screen with the reason, ready to be corrected.

use std::io::{self, Write};
use std::path::Path;

use ratatui::layout::Rect;

use crate::explain::{Phrase, Tone};
use crate::source::Error;
use crate::tui::platform::{KeyPress, files};
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::widgets::{Canvas, Frame, TextField};

const WIDTH: u16 = 64;

type Submit = Box<dyn FnMut(&str, &mut Context<'_>) -> Result<(), String>>;

pub struct Prompt {
    title: String,
    /// Under the field: a hint, or why the last answer was refused.
    remark: Phrase,
    input: TextField,
    submit: Submit,
    /// What takes a pasted text that is a whole file, if anything does.
    take_file: Option<Submit>,
    pasted: Option<String>,
}

const SAVE_HINT: &str = "The file to write.";

impl Prompt {
    #[cfg(test)]
    pub fn would_write_a_file(&self) -> bool {
        self.remark.to_string() == SAVE_HINT
    }

    /// `submit` is given the `V` below and the trimmed answer.
    pub fn new<V: View>(
        title: impl Into<String>,
        mut submit: impl FnMut(&mut V, &str, &mut Context<'_>) -> Result<(), String> + 'static,
    ) -> Self {
        Self::standalone(title, move |text, cx| {
            cx.with_below(|view, cx| submit(view, text, cx)).unwrap_or(Ok(()))
        })
    }

    fn standalone(
        title: impl Into<String>,
        submit: impl FnMut(&str, &mut Context<'_>) -> Result<(), String> + 'static,
    ) -> Self {
        let (remark, input, take_file, pasted) = Default::default();
        Self { title: title.into(), remark, input, submit: Box::new(submit), take_file, pasted }
    }

    /// A pasted file then goes to `take`, as the answer.
    pub fn taking_files<V: View>(
        self,
        take: impl Fn(&mut V, &str, &mut Context<'_>) + 'static,
    ) -> Self {
        let take = move |text: &str, cx: &mut Context<'_>| {
            cx.with_below(|view, cx| take(view, text, cx));
            Ok(())
        };
        Self { take_file: Some(Box::new(take)), ..self }
    }

    /// Asks for a file name, offering an unused one, and asks twice before replacing a file.
    pub fn save_as(
        title: &str,
        extension: &str,
        mut write: impl FnMut(&mut dyn Write) -> io::Result<()> + 'static,
    ) -> Self {
        Self::for_file(title, extension, move |name, cx| {
            files::save(Path::new(name), &mut write).map_err(|it| Error::from(it).summary())?;
            cx.notify(Tone::Good.of(format!("Saved {name}")));
            Ok(())
        })
    }

    /// As [`Self::save_as`], where the writing takes too long to do on the spot.
    pub fn for_file(
        title: &str,
        extension: &str,
        then: impl FnMut(&str, &mut Context<'_>) -> Result<(), String> + 'static,
    ) -> Self {
        Self::asking_for_file(title, extension, Box::new(then))
    }

    fn asking_for_file(title: &str, extension: &str, mut then: Submit) -> Self {
        let mut names = (1..).map(|n| format!("goapscope-{n}.{extension}"));
        let unused = names.find(|name| files::stamp(Path::new(name)).is_none()).unwrap_or_default();
        let mut may_replace = String::new();
        let save = move |name: &str, cx: &mut Context<'_>| {
            files::check_writable(Path::new(name)).map_err(|it| Error::from(it).summary())?;
            if files::stamp(Path::new(name)).is_some() && may_replace != name {
                may_replace = name.to_owned();
                return Err(format!("{name} exists. Press Enter again to replace it."));
            }
            then(name, cx)
        };
        Self::standalone(title, save).with_text(&unused).with_hint(SAVE_HINT)
    }

    pub fn with_text(self, text: &str) -> Self {
        Self { input: TextField::new(text), ..self }
    }

    pub fn with_hint(self, hint: impl AsRef<str>) -> Self {
        Self { remark: Tone::Faint.of(hint), ..self }
    }

    fn submit(&mut self, cx: &mut Context<'_>) {
        match (self.submit)(self.input.text().trim(), cx) {
            Ok(()) => cx.close(),
            Err(reason) => self.remark = Tone::Bad.of(reason),
        }
    }
}

impl View for Prompt {
    fn is_popup(&self) -> bool {
        true
    }

    fn bindings() -> Vec<KeyBinding<Self>> {
        vec![
            KeyBinding::new("Enter", "accept", Self::submit).footer("accept"),
            KeyBinding::new("Esc", "cancel", |_, cx| cx.close()).footer("cancel"),
        ]
    }

    fn type_key(&mut self, key: KeyPress, _: &mut Context<'_>) -> bool {
        self.input.type_key(key)
    }

    fn paste(&mut self, text: &str) -> bool {
        match self.take_file {
            Some(_) if text.trim().contains(['\n', '\r', '(', '{']) => {
                self.pasted = Some(text.into())
            }
            _ => self.input.insert(text, 0),
        }
        true
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        if let Some((text, take)) = self.pasted.take().zip(self.take_file.as_mut()) {
            _ = take(&text, cx);
            cx.close();
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let width = WIDTH.min(area.width.saturating_sub(4));
        let mut lines = vec![Tone::Accent.of("›")];
        lines.extend(canvas.wrap(std::slice::from_ref(&self.remark), width));
        let inside = canvas.popup(area, (width.into(), lines.len()), Frame::new(&self.title));
        canvas.lines(inside, &lines);
        let field = Rect::new(inside.x + 2, inside.y, inside.width.saturating_sub(2), 1);
        self.input.draw(canvas, field);
    }
}
