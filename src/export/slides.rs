//! A deck of slides as one page, which needs no network.

use std::io::{self, Write};

use ratatui::buffer::Buffer;

use super::{svg, xml_text};

/// Frames follow, and then [`end`]. The deck is as dark or light as its `first` frame.
pub fn begin(title: &str, first: &Buffer, out: &mut dyn Write) -> io::Result<()> {
    let (title, background) = (xml_text(title), svg::background(first));
    writeln!(out, "<!DOCTYPE html>\n<html lang=\"en\" style=\"background: {background}\">")?;
    writeln!(out, "<meta charset=\"utf-8\">\n<title>{title}</title>")?;
    out.write_all(include_bytes!("slides.html"))
}

pub fn frame(screen: &Buffer, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<section>\n{}</section>", svg::render(screen))
}

pub fn end(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "</body>\n</html>")
}
