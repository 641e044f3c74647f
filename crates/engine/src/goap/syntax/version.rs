//! Tells a file from a later release apart, before its syntax can be mistaken for errors.

use std::sync::Arc;

use crate::source::{Diagnostic, Source};

/// The version of the language. A file that does not say is in version 1.
pub const FORMAT: u64 = 1;

/// Every version starts its files with `format N`, after any comments.
pub fn check_format(source: &Arc<Source>) -> Result<(), Diagnostic> {
    let lines = source.text.lines().map(|line| line.split('#').next().unwrap_or_default());
    let mut words = lines.flat_map(str::split_whitespace);
    let (Some(keyword), Some(version)) = (words.next(), words.next()) else { return Ok(()) };
    if !keyword.eq_ignore_ascii_case("format") || !version.parse().is_ok_and(|n: u64| n > FORMAT) {
        return Ok(());
    }
    let at = version.as_ptr().addr() - source.text.as_ptr().addr();
    Err(source
        .span(at..at + version.len())
        .error(format!("this scenario is in format {version}, from a later release"))
        .with_help(format!("update goapscope; this release reads format {FORMAT}")))
}
