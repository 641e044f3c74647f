//! Colours by role.
//!
//! Views style text with a [`Tone`] or a [`Chrome`], never a colour. Those are written to the
//! buffer as placeholders, and [`Look::paint`] turns them into a theme's colours at the end, so
//! no drawing code needs to know the theme.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

use crate::explain::{Tone, ascii};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Theme {
    Dark,
    Light,
    HighContrast,
    Monochrome,
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub theme: Theme,
    /// No icons or box lines.
    pub ascii: bool,
}

/// Colour roles for decoration, as `Tone` is for text.
#[derive(Clone, Copy, Debug)]
pub enum Chrome {
    Border,
    /// Behind the selected row.
    Selection,
    /// The focused pane's title, and other highlights.
    Highlight,
    /// Behind the cells that a search has closed: from the start, or else from the goal.
    Flood {
        is_from_goal: bool,
    },
    /// A text colour as a background, for the other half of a half block.
    Fill(Tone),
}

/// Indices into the 256-colour palette, which more terminals have than true colour.
struct Palette {
    /// In the order of [`Tone`], and then the border.
    foregrounds: [u8; 11],
    background: u8,
    selection: u8,
    floods: [u8; 2],
}

const BORDER: u8 = 10;
const SELECTION: Color = Color::Indexed(0);
const LIT: Color = Color::Indexed(1);
const FLOODS: u8 = 2;
const FILLS: u8 = 4;

pub fn style_of(tone: Tone) -> Style {
    let is_bold = matches!(tone, Tone::Strong | Tone::Accent | Tone::F);
    let style = Style::new().fg(Color::Indexed(tone as u8));
    if is_bold { style.bold() } else { style }
}

impl From<Chrome> for Style {
    fn from(chrome: Chrome) -> Self {
        match chrome {
            Chrome::Border => Self::new().fg(Color::Indexed(BORDER)),
            Chrome::Selection => Self::new().bg(SELECTION),
            Chrome::Highlight => Self::new().bg(LIT).bold(),
            Chrome::Flood { is_from_goal } => {
                Self::new().bg(Color::Indexed(FLOODS + u8::from(is_from_goal)))
            }
            Chrome::Fill(tone) => Self::new().bg(Color::Indexed(FILLS + tone as u8)),
        }
    }
}

impl Theme {
    pub fn next(self) -> Self {
        let all = <Self as clap::ValueEnum>::value_variants();
        all[(self as usize + 1) % all.len()]
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Dark => "dark",
            Self::Light => "light",
            Self::HighContrast => "high contrast",
            Self::Monochrome => "monochrome",
        }
    }

    fn palette(self) -> Option<Palette> {
        let (foregrounds, background, selection) = match self {
            Self::Dark => ([252, 246, 231, 111, 114, 210, 222, 231, 80, 183, 240], 234, 238),
            Self::Light => ([235, 242, 16, 26, 28, 160, 130, 16, 30, 91, 248], 231, 189),
            Self::HighContrast => ([231, 252, 231, 123, 46, 217, 226, 231, 51, 219, 231], 16, 19),
            Self::Monochrome => return None,
        };
        let floods = if self == Self::Light { [153, 225] } else { [24, 53] };
        Some(Palette { foregrounds, background, selection, floods })
    }
}

impl Look {
    pub fn paint(self, buffer: &mut Buffer) {
        let palette = self.theme.palette();
        for cell in &mut buffer.content {
            let role = if let Color::Indexed(role) = cell.fg { role } else { Tone::Plain as u8 };
            if let Some(Palette { foregrounds, background, selection, floods }) = &palette {
                let foreground = *foregrounds.get(usize::from(role)).unwrap_or(&foregrounds[0]);
                let (fg, bg) = match cell.bg {
                    SELECTION => (foreground, *selection),
                    LIT => (*background, foregrounds[Tone::Accent as usize]),
                    Color::Indexed(fill @ FILLS..) => {
                        (foreground, foregrounds[usize::from(fill - FILLS)])
                    }
                    Color::Indexed(flood) => (foreground, floods[usize::from(flood - FLOODS)]),
                    _ => (foreground, *background),
                };
                (cell.fg, cell.bg) = (Color::Indexed(fg), Color::Indexed(bg));
            } else {
                cell.modifier.set(Modifier::REVERSED, matches!(cell.bg, SELECTION | LIT));
                cell.modifier.set(
                    Modifier::BOLD,
                    cell.modifier.contains(Modifier::BOLD) || role == Tone::Notice as u8,
                );
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
            // Text was converted to ASCII before layout; this converts borders and charts.
            if self.ascii && !cell.symbol().is_ascii() {
                cell.set_char(ascii(cell.symbol()).chars().next().unwrap_or(' '));
            }
        }
    }
}
