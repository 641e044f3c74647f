//! Everything that a command prints: results on standard output, and the rest on standard error.

use std::io::{self, BufWriter, IsTerminal, Write};

use crossterm::style::Stylize;
use serde::Serialize;
use web_time::Instant;

use super::Failure;
use crate::explain::{Phrase, Table, Tone, diagnostic_lines};
use crate::source::Diagnostic;
use crate::source::json::json_text;
use crate::tui::{Look, Theme};

const EXCERPT_WIDTH: usize = 110;

pub struct Console {
    pub started: Instant,
    pub look: Look,
    /// Read before the flags are parsed, so that a mistake in them is reported as JSON too.
    pub wants_json: bool,
    /// Set for an editor, to the file that stands for any diagnostic without a place.
    pub short_form: Option<String>,
    diagnostics: Vec<Diagnostic>,
}

/// What every JSON report has around its own fields.
#[derive(Serialize)]
pub struct Envelope<'a, T> {
    format: u32,
    #[serde(flatten)]
    fields: T,
    diagnostics: &'a [Diagnostic],
}

impl Console {
    /// Goes up only if a field of the JSON changes its meaning.
    pub const JSON_FORMAT: u32 = 1;

    pub fn new() -> Self {
        // The theme decides about `NO_COLOR`, so that `--theme` and `T` can override it.
        crossterm::style::force_color_output(true);
        let mut flags = std::env::args_os().take_while(|word| word != "--");
        Self {
            started: Instant::now(),
            look: Look { theme: default_theme(), ascii: false },
            wants_json: flags.any(|word| word == "--json"),
            short_form: None,
            diagnostics: Vec::new(),
        }
    }

    /// Whether a command that has a screen should open it.
    pub fn is_interactive(&self) -> bool {
        !self.wants_json && is_capable(io::stdout())
    }

    /// Prints diagnostics now or, under `--json`, keeps them for the report.
    pub fn warn(&mut self, diagnostics: &[Diagnostic]) {
        if self.wants_json {
            self.diagnostics.extend_from_slice(diagnostics);
        } else if let Some(file) = &self.short_form {
            let line = |it: &Diagnostic| {
                let place =
                    it.span.as_ref().map_or(format!("{file}:1:1"), |span| format!("{span:?}"));
                let help = it.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
                Phrase::from(format!("{place}: {}: {}{help}", it.severity.word(), it.message))
            };
            let _ = self.print(diagnostics.iter().map(line));
        } else if !diagnostics.is_empty() {
            self.note(diagnostic_lines(diagnostics, EXCERPT_WIDTH));
        }
    }

    /// Lines on standard error. If even that fails, there is nobody left to tell.
    pub fn note(&self, lines: impl IntoIterator<Item = Phrase>) {
        let text = self.paint(lines, is_capable(io::stderr()));
        let _ = io::stderr().write_all(text.as_bytes());
    }

    pub fn print(&self, lines: impl IntoIterator<Item = Phrase>) -> Result<(), Failure> {
        let is_terminal = is_capable(io::stdout());
        let mut lines = lines.into_iter().map(|line| self.paint_line(&line, is_terminal));
        self.stream(|out| lines.try_for_each(|line| out.write_all(line.as_bytes())))
    }

    pub fn print_table(&self, mut table: Table) -> Result<(), Failure> {
        for heading in &mut table.headings {
            heading.title = self.spell(&heading.title.toned(Tone::Strong));
        }
        // Respelling changes widths, so it comes before the columns are lined up.
        table.rows.iter_mut().flatten().for_each(|cell| *cell = self.spell(cell));
        self.print(table.lines())
    }

    /// Prints `fields` as the one JSON value, between `format` and `diagnostics`.
    pub fn print_report(&self, fields: impl Serialize) -> Result<(), Failure> {
        self.print_json(self.envelope(fields))
    }

    pub fn envelope<T>(&self, fields: T) -> Envelope<'_, T> {
        Envelope { format: Self::JSON_FORMAT, fields, diagnostics: &self.diagnostics }
    }

    pub fn print_json(&self, value: impl Serialize) -> Result<(), Failure> {
        self.stream(|out| writeln!(out, "{}", json_text(&value)))
    }

    /// For output that is not in phrases.
    pub fn stream(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        Ok(to_stdout(write)?)
    }

    fn spell(&self, phrase: &Phrase) -> Phrase {
        if self.look.ascii { phrase.in_ascii() } else { phrase.clone() }
    }

    /// Only the terminal's own colours are used, since its background is not ours to set.
    fn paint(&self, lines: impl IntoIterator<Item = Phrase>, is_terminal: bool) -> String {
        lines.into_iter().map(|line| self.paint_line(&line, is_terminal)).collect()
    }

    fn paint_line(&self, line: &Phrase, is_terminal: bool) -> String {
        let has_colour = is_terminal && self.look.theme != Theme::Monochrome;
        let part = |(tone, text): (Tone, &str)| match tone {
            _ if !has_colour => text.to_owned(),
            Tone::Plain => text.to_owned(),
            Tone::Faint => text.dim().to_string(),
            Tone::Strong | Tone::F => text.bold().to_string(),
            Tone::Accent => text.dark_blue().bold().to_string(),
            Tone::Good => text.dark_green().to_string(),
            Tone::Bad => text.dark_red().bold().to_string(),
            Tone::Notice => text.dark_yellow().to_string(),
            Tone::G => text.dark_cyan().to_string(),
            Tone::H => text.dark_magenta().to_string(),
        };
        self.spell(line).parts().map(part).collect::<String>().trim_end().to_owned() + "\n"
    }
}

/// Monochrome under `NO_COLOR`, and otherwise dark.
pub fn default_theme() -> Theme {
    let wants_none = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if wants_none { Theme::Monochrome } else { Theme::Dark }
}

/// Whether a stream is a terminal that understands escape codes.
pub fn is_capable(stream: impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// A reader that has seen enough, such as `head`, is no failure.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Diagnostic> {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = write(&mut out);
    finish_output(out, written)
}

fn finish_output(mut out: impl Write, written: io::Result<()>) -> Result<(), Diagnostic> {
    match written.and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("cannot write the output: {cause}")))
        }
        _ => Ok(()),
    }
}
