//! Tells a file from a later release apart, before its syntax can be mistaken for errors.

use std::sync::Arc;

use crate::source::{Diagnostic, Source};

/// The latest version of the language.
pub const FORMAT: u64 = 2;

/// Every version starts its files with `format N`, after any comments. A file that does not is in 1.
pub fn check_format(source: &Arc<Source>) -> Result<u64, Diagnostic> {
    let lines = source.text.lines().map(|line| line.split('#').next().unwrap_or_default());
    let mut words = lines.flat_map(str::split_whitespace);
    let (Some(keyword), Some(version)) = (words.next(), words.next()) else { return Ok(1) };
    let format = version.trim_end_matches(';').parse().ok();
    let format = format.filter(|_| keyword.eq_ignore_ascii_case("format")).unwrap_or(1);
    if format <= FORMAT {
        return Ok(format);
    }
    let at = version.as_ptr().addr() - source.text.as_ptr().addr();
    Err(source
        .span(at..at + version.len())
        .error(format!("this scenario is in format {version}, from a later release"))
        .with_help(format!("update goapscope; this release reads format {FORMAT}")))
}
