//! A heuristic with the search that it runs under, as typed after `-H`.

use super::SearchOptions;
use crate::source::{Diagnostic, Error};

#[derive(Clone, Debug, PartialEq)]
pub struct SearchConfig {
    /// Exactly as given, options and all.
    pub label: String,
    /// A name or an expression.
    pub heuristic: String,
    pub settings: SearchOptions,
}

impl SearchConfig {
    /// Labelled as it would be typed.
    pub fn new(heuristic: &str, settings: SearchOptions) -> Self {
        let unlabelled = Self { label: String::new(), heuristic: heuristic.into(), settings };
        Self { label: unlabelled.full_label(), ..unlabelled }
    }

    /// The heuristic with every option that is not the default, however it was given.
    pub fn full_label(&self) -> String {
        self.settings.spelt().iter().fold(self.heuristic.clone(), |label, it| label + ":" + it)
    }

    /// The same search with another heuristic, and its options as they were typed.
    pub fn renamed(&self, heuristic: &str) -> Self {
        let label = format!("{heuristic}{}", &self.label[options_start(&self.label)..]);
        Self { label, heuristic: heuristic.into(), settings: self.settings }
    }

    /// Reads `hff:greedy` or `domain:weight=2:ties=lifo`. The options override `settings`.
    pub fn parse(label: &str, settings: SearchOptions) -> Result<Self, Error> {
        let end = options_start(label);
        if label[..end].trim().is_empty() {
            let help = "give a name or an expression, such as `zero` or `zero:bfs`";
            return Err(Diagnostic::error("the heuristic is empty").with_help(help).into());
        }
        let typed = label[end..].split(':').skip(1).map(|it| it.replace(' ', "").to_lowercase());
        let settings = settings.with_options(&Vec::from_iter(typed))?;
        Ok(Self { label: label.into(), heuristic: label[..end].trim().into(), settings })
    }
}

/// The first colon that is not an aggregate's, or in a quoted name or a comment.
fn options_start(label: &str) -> usize {
    let (mut depth, mut closer) = (0, None);
    for (at, c) in label.char_indices() {
        match c {
            _ if closer.is_some() => closer = closer.filter(|&end| end != c),
            '`' => closer = Some('`'),
            '#' => closer = Some('\n'),
            '(' => depth += 1,
            ')' => depth -= 1,
            ':' if depth <= 0 => return at,
            _ => {}
        }
    }
    label.len()
}
