//! A deck of slides as one page, which needs no network.

use std::io::{self, Write};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::svg;
use crate::export::xml_text;

/// With cells of 9 by 20 pixels, this fills a screen of 16:9.
pub const SLIDE: Rect = Rect::new(0, 0, 104, 26);

/// Frames follow, and then [`end`]. The deck is as dark or light as its `first` frame.
pub fn begin(title: &str, first: &Buffer, out: &mut dyn Write) -> io::Result<()> {
    let (title, background) = (xml_text(title), svg::background(first));
    writeln!(out, "<!DOCTYPE html>\n<html lang=\"en\" style=\"background: {background}\">")?;
    writeln!(out, "<meta charset=\"utf-8\">\n<title>{title}</title>")?;
    writeln!(out, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
    let (style, script) = (include_str!("slides.css"), include_str!("slides.js"));
    writeln!(out, "<style>\n{style}</style>\n<script>\n{script}</script>\n<body>")
}

pub fn frame(screen: &Buffer, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<section>\n{}</section>", svg::render(screen))
}

pub fn end(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "</body>\n</html>")
}
