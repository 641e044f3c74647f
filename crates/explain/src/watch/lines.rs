//! Cuts bytes into numbered lines as they arrive, in any usual encoding and with any line ends.

use std::collections::VecDeque;

use crate::capture::MAX_LINE_MIB;

#[derive(Debug)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// `None` if it was too long to keep.
    pub text: Option<String>,
    /// False if the file ended in the middle of it.
    pub is_ended: bool,
}

/// An iterator over the lines that are complete so far. Blank ones are left out.
pub struct Lines {
    decoder: encoding_rs::Decoder,
    ready: VecDeque<Line>,
    number: usize,
    unfinished: Option<String>,
    follows_return: bool,
}

impl Default for Lines {
    fn default() -> Self {
        Self {
            decoder: encoding_rs::UTF_8.new_decoder(),
            ready: VecDeque::new(),
            number: 1,
            unfinished: Some(String::new()),
            follows_return: false,
        }
    }
}

impl Lines {
    /// How many bytes to feed at a time.
    pub const CHUNK: usize = 64 << 10;

    pub fn feed(&mut self, bytes: &[u8]) {
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).expect("a chunk is small");
        let mut text = String::with_capacity(room);
        let _ = self.decoder.decode_to_string(bytes, &mut text, false);
        for piece in text.split_inclusive(['\n', '\r']) {
            if std::mem::replace(&mut self.follows_return, piece.ends_with('\r')) && piece == "\n" {
                continue;
            }
            let content = piece.trim_end_matches(['\n', '\r']);
            if let Some(line) = &mut self.unfinished {
                // A writer that keeps its place in a truncated file leaves zeros before it, and
                // files that were joined keep their byte-order marks.
                let is_padding = |c: char| line.is_empty() && matches!(c, '\0' | '\u{feff}');
                let content = content.trim_start_matches(is_padding);
                line.push_str(content);
            }
            self.unfinished.take_if(|line| line.len() > MAX_LINE_MIB << 20);
            if content.len() < piece.len() {
                self.hand_over(true);
                self.number += 1;
            }
        }
    }

    /// Hands over a last line that lacks only its line end.
    pub fn take_if_whole(&mut self) {
        let is_json = |text: &str| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
        if self.unfinished.as_ref().is_some_and(|it| it.trim_end().ends_with('}') && is_json(it)) {
            self.hand_over(true);
        }
    }

    /// Hands over the last line, however much of it there is.
    pub fn finish(&mut self) {
        self.hand_over(false);
    }

    /// The number of a line that has been begun and not ended.
    pub fn unfinished(&self) -> Option<usize> {
        self.unfinished.as_ref().is_none_or(|it| !it.trim().is_empty()).then_some(self.number)
    }

    fn hand_over(&mut self, is_ended: bool) {
        let (number, text) = (self.unfinished(), self.unfinished.replace(String::new()));
        self.ready.extend(number.map(|number| Line { number, text, is_ended }));
    }
}

impl Iterator for Lines {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        self.ready.pop_front()
    }
}
