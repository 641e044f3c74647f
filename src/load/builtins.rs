//! The built-in scenarios: ordinary files in `domains/`, embedded in the binary.

/// The built-ins in the picker's order. Each is the file `NAME.goap` among [`FILES`].
pub const NAMES: &[&str] = &[];

/// Every embedded file, as its path under `domains/` and its text.
pub const FILES: &[(&str, &str)] = &[];
