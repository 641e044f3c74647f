//! Cuts bytes into the texts of calls as they arrive, in any usual encoding and with any line ends.
//!
//! A call is usually one line. It may also be indented over several, or be an item of an array.
//! One that is never closed ends where the next begins, so that it costs no other.

use std::collections::VecDeque;

use crate::capture::MAX_LINE_MIB;

/// What should be one call.
#[derive(Debug)]
pub struct Line {
    /// Where it starts, counted from 1.
    pub number: usize,
    /// The characters before it on that line.
    pub column: usize,
    /// `None` if it was too long to keep.
    pub text: Option<String>,
    /// False if the file ended in the middle of it.
    pub is_ended: bool,
    /// Whether it is an object that was never closed.
    pub is_open: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Scan {
    #[default]
    Between,
    /// After a `[`, which may open an array of calls, or a line of a log.
    Bracket,
    Object,
    /// After an object's last brace.
    Closed,
    /// Something else, up to the end of its line.
    Text,
}

/// The call that is being read.
#[derive(Default)]
struct Open {
    scan: Scan,
    text: String,
    is_too_long: bool,
    number: usize,
    column: usize,
    /// That of its first line.
    indent: usize,
    depth: usize,
    in_string: bool,
    is_escaped: bool,
    expects_value: bool,
    has_more_lines: bool,
    has_indented_lines: bool,
}

/// An iterator over the calls that are complete so far.
pub struct Lines {
    decoder: encoding_rs::Decoder,
    ready: VecDeque<Line>,
    open: Open,
    in_array: bool,
    number: usize,
    column: usize,
    /// `None` while the line is blank.
    indent: Option<usize>,
    follows_return: bool,
}

impl Default for Lines {
    fn default() -> Self {
        let (ready, open, in_array, column, indent, follows_return) = Default::default();
        let decoder = encoding_rs::UTF_8.new_decoder();
        Self { decoder, ready, open, in_array, number: 1, column, indent, follows_return }
    }
}

impl Lines {
    /// How many bytes to feed at a time.
    pub const CHUNK: usize = 64 << 10;

    pub fn feed(&mut self, bytes: &[u8]) {
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).expect("a chunk is small");
        let mut text = String::with_capacity(room);
        let _ = self.decoder.decode_to_string(bytes, &mut text, false);
        for c in text.chars() {
            match (std::mem::replace(&mut self.follows_return, c == '\r'), c) {
                (true, '\n') => {}
                (_, '\n' | '\r') => self.end_line(),
                // A writer that keeps its place in a truncated file leaves zeros before it, and
                // files that were joined keep their byte-order marks.
                (_, '\0' | '\u{feff}') if self.indent.is_none() => {}
                _ => {
                    if !c.is_whitespace() {
                        self.take_mark(c);
                    }
                    self.open.push(c);
                    self.column += 1;
                }
            }
        }
    }

    /// Hands over a last call that lacks only its line end.
    pub fn take_if_whole(&mut self) {
        if self.open.scan == Scan::Closed {
            self.hand_over(true);
        }
    }

    /// Hands over the last call, however much of it there is.
    pub fn finish(&mut self) {
        let is_one_line = !self.open.has_more_lines && self.open.text.trim_end() != "{";
        if self.unfinished().is_some() {
            self.hand_over(is_one_line && self.number > self.open.number);
        }
    }

    /// The line of a call that has been begun and not ended.
    pub fn unfinished(&self) -> Option<usize> {
        (!matches!(self.open.scan, Scan::Between | Scan::Bracket)).then_some(self.open.number)
    }

    fn end_line(&mut self) {
        let open = &mut self.open;
        match open.scan {
            Scan::Closed | Scan::Text => self.hand_over(true),
            // No string goes over a line end.
            Scan::Object if open.in_string && !open.has_more_lines => self.hand_over(true),
            _ => {
                (open.in_string, open.is_escaped) = (false, false);
                open.push('\n');
            }
        }
        (self.number, self.column, self.indent) = (self.number + 1, 0, None);
    }

    /// Takes note of a character that is no space.
    fn take_mark(&mut self, c: char) {
        if self.indent.is_none() {
            self.indent = Some(self.column);
            if self.open.scan == Scan::Object && !self.open.goes_on(c, self.column) {
                self.hand_over(true);
            }
        }
        let is_separator = self.in_array && matches!(c, ',' | ']');
        if self.open.scan == Scan::Closed && (c == '{' || is_separator) {
            self.hand_over(true);
        }
        match (self.open.scan, c) {
            (Scan::Object | Scan::Text, _) => {}
            (Scan::Between, _) if is_separator => self.in_array = c == ',',
            (Scan::Between, '{') => self.begin(Scan::Object),
            (Scan::Between, '[') => self.begin(Scan::Bracket),
            (Scan::Between, _) => self.begin(Scan::Text),
            (Scan::Bracket, '{') => {
                self.in_array = true;
                self.begin(Scan::Object);
            }
            (Scan::Bracket, ']') => self.open = Open::default(),
            (Scan::Bracket | Scan::Closed, _) => self.open.scan = Scan::Text,
        }
    }

    fn begin(&mut self, scan: Scan) {
        let (number, column, indent) = (self.number, self.column, self.indent.unwrap_or(0));
        self.open = Open { scan, number, column, indent, ..Open::default() };
    }

    fn hand_over(&mut self, is_ended: bool) {
        let Open { scan, mut text, is_too_long, number, column, .. } =
            std::mem::take(&mut self.open);
        text.truncate(text.trim_end().len());
        let (text, is_open) = ((!is_too_long).then_some(text), scan == Scan::Object);
        self.ready.push_back(Line { number, column, text, is_ended, is_open });
    }
}

impl Open {
    /// Whether a line that starts so belongs to this object.
    fn goes_on(&mut self, first: char, indent: usize) -> bool {
        // Some serialisers break lines without indenting them.
        let is_flat = self.has_more_lines && !self.has_indented_lines;
        self.has_more_lines = true;
        self.has_indented_lines |= indent > self.indent;
        first != '{' || indent > self.indent || (is_flat && self.expects_value)
    }

    fn push(&mut self, c: char) {
        if self.scan == Scan::Between {
            return;
        } else if self.text.len() < MAX_LINE_MIB << 20 {
            self.text.push(c);
        } else {
            self.is_too_long |= !c.is_whitespace();
        }
        if self.scan != Scan::Object {
            return;
        } else if self.in_string {
            self.in_string = self.is_escaped || c != '"';
            self.is_escaped = !self.is_escaped && c == '\\';
            return;
        }
        match c {
            ' ' | '\t' | '\n' => return,
            '"' => self.in_string = true,
            '{' | '[' => self.depth += 1,
            '}' | ']' => self.depth -= 1,
            _ => {}
        }
        self.expects_value = matches!(c, '[' | ',' | ':');
        if self.depth == 0 {
            self.scan = Scan::Closed;
        }
    }
}

impl Iterator for Lines {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        self.ready.pop_front()
    }
}
