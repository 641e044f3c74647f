//! Searches and screens, written for other programs to read.

pub mod svg;
