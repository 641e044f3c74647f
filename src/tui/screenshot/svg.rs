//! A screen as an SVG picture, for slides.
//!
//! Every run of text is pinned to its cell and box lines are drawn as paths, so the picture lines
//! up in whichever monospaced font the viewer has.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

const CELL_WIDTH: usize = 9;
const CELL_HEIGHT: usize = 20;
const BASELINE: usize = 15;
const MARGIN: usize = 10;
const HEAVY: &str = "━┃┏┓┗┛┣┫┳┻╋╹╺╻╸";
const FONTS: &str = "'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace";

pub fn render(buffer: &Buffer) -> String {
    let columns = usize::from(buffer.area.width).max(1);
    let width = columns * CELL_WIDTH + 2 * MARGIN;
    let height = usize::from(buffer.area.height) * CELL_HEIGHT + 2 * MARGIN;
    let background = background(buffer);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{FONTS}\" font-size=\"15\">\n\
         <rect width=\"100%\" height=\"100%\" rx=\"8\" fill=\"{background}\"/>\n"
    );
    for (row, cells) in buffer.content.chunks(columns).enumerate() {
        let y = MARGIN + row * CELL_HEIGHT;
        for (x, run) in runs(cells, |a, b| colours(a).1 == colours(b).1) {
            let (fill, width) = (colours(&run[0]).1, run.len() * CELL_WIDTH);
            if fill != background {
                svg += &format!(
                    "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{CELL_HEIGHT}\" fill=\"{fill}\"/>\n"
                );
            }
        }
        svg.extend(runs(cells, belong_together).filter_map(|(x, run)| element(x, y, run)));
    }
    svg + "</svg>\n"
}

pub fn background(buffer: &Buffer) -> String {
    buffer.content.last().map(|cell| colours(cell).1).unwrap_or_default()
}

/// Each run of cells, with its left edge.
fn runs(
    cells: &[Cell],
    together: impl FnMut(&Cell, &Cell) -> bool,
) -> impl Iterator<Item = (usize, &[Cell])> {
    cells
        .chunk_by(together)
        .scan(MARGIN, |x, run| Some((std::mem::replace(x, *x + run.len() * CELL_WIDTH), run)))
}

/// Other glyphs may come from a fallback font of another width, so each stands alone.
fn belong_together(a: &Cell, b: &Cell) -> bool {
    let both = |test: fn(&str) -> bool| test(a.symbol()) && test(b.symbol());
    a.style() == b.style() && (both(str::is_ascii) || both(|symbol| symbol == "─"))
}

fn element(x: usize, y: usize, run: &[Cell]) -> Option<String> {
    let foreground = colours(&run[0]).0;
    if let Some(path) = box_line(run[0].symbol(), run.len()) {
        let weight = if HEAVY.contains(run[0].symbol()) { 3 } else { 1 };
        return Some(format!(
            "<path d=\"M{x} {y}{path}\" fill=\"none\" stroke=\"{foreground}\" stroke-width=\"{weight}\"/>\n"
        ));
    }
    let whole: String = run.iter().map(Cell::symbol).collect();
    let text = Some(whole.trim_matches(' ')).filter(|text| !text.is_empty())?;
    let x = x + (whole.len() - whole.trim_start_matches(' ').len()) * CELL_WIDTH;
    let (y, length) = (y + BASELINE, text.width() * CELL_WIDTH);
    let bold = if run[0].modifier.contains(Modifier::BOLD) { " font-weight=\"bold\"" } else { "" };
    let text = crate::export::xml_text(text);
    Some(format!(
        "<text x=\"{x}\" y=\"{y}\" fill=\"{foreground}\" textLength=\"{length}\"{bold} xml:space=\"preserve\">{text}</text>\n"
    ))
}

/// The path of a box-drawing glyph, relative to the corner of its 9 by 20 cell.
fn box_line(symbol: &str, repeats: usize) -> Option<String> {
    let path = match symbol {
        "─" => return Some(format!("m0 10.5h{}", repeats * CELL_WIDTH)),
        "━" => "m0 10.5h9",
        "│" | "┃" => "m4.5 0v20",
        "╭" => "m9 10.5q-4.5 0-4.5 4.5v5",
        "╮" => "m0 10.5q4.5 0 4.5 4.5v5",
        "╰" => "m4.5 0v6q0 4.5 4.5 4.5",
        "╯" => "m4.5 0v6q0 4.5-4.5 4.5",
        "┏" => "m9 10.5h-4.5v9.5",
        "┓" => "m0 10.5h4.5v9.5",
        "┛" => "m4.5 0v10.5h-4.5",
        "╵" | "╹" => "m4.5 0v10.5",
        "╷" | "╻" => "m4.5 10.5v9.5",
        "╴" | "╸" => "m0 10.5h4.5",
        "╶" | "╺" => "m4.5 10.5h4.5",
        "└" | "┗" => "m4.5 0v10.5h4.5",
        "├" | "┣" => "m4.5 0v20m0-9.5h4.5",
        "┤" | "┫" => "m4.5 0v20m0-9.5h-4.5",
        "┬" | "┳" => "m0 10.5h9m-4.5 0v9.5",
        "┴" | "┻" => "m0 10.5h9m-4.5 0v-10.5",
        "┼" | "╋" => "m0 10.5h9m-4.5-10.5v20",
        _ => return None,
    };
    Some(path.into())
}

/// A cell's foreground and background. Without colours it is black on white, as for print.
fn colours(cell: &Cell) -> (String, String) {
    let (fg, bg) = (hex(cell.fg, 0), hex(cell.bg, 255));
    if cell.modifier.contains(Modifier::REVERSED) { (bg, fg) } else { (fg, bg) }
}

/// Themes use the colour cube and the greys of the 256-colour palette, which are standard.
fn hex(colour: Color, default_grey: u8) -> String {
    let [r, g, b] = match colour {
        Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Indexed(cube @ 16..) => {
            [36, 6, 1].map(|unit| [0, 95, 135, 175, 215, 255][usize::from((cube - 16) / unit % 6)])
        }
        _ => [default_grey; 3],
    };
    format!("#{r:02x}{g:02x}{b:02x}")
}

#[cfg(test)]
mod tests;
