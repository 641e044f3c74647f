//! The `.map` and `.scen` files of Moving AI's benchmarks, read by writing the terrain that they
//! stand for.

use std::path::Path;
use std::sync::Arc;

use crate::goap::{self, Setting};
use crate::model::{Square, Task, Terrain};
use crate::source::text::{number, plural};
use crate::source::{Diagnostic, Error, Source, Span};

const HEADER: &str = "a map begins with the lines `type octile`, `height N`, `width N` and `map`";

/// What the user has chosen on a map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Route {
    /// The start and the goal.
    pub ends: [Option<Square>; 2],
    /// A problem of a `.scen` file, from 1.
    pub case: Option<usize>,
}

/// Its words, each with its place.
fn words<'s>(source: &'s Arc<Source>, line: &'s str) -> impl Iterator<Item = Span> {
    line.split_whitespace().map(|word| source.span_of(word))
}

fn lines(source: &Source) -> impl Iterator<Item = &str> {
    source.text.lines().map(str::trim).filter(|line| !line.is_empty())
}

fn count(word: &Span) -> Result<u32, Diagnostic> {
    let mistake = || word.error(format!("expected a whole number, found `{}`", word.text()));
    word.text().parse().map_err(|_| mistake())
}

struct Map {
    source: Arc<Source>,
    /// As a `terrain` draws them.
    rows: Vec<String>,
}

impl Map {
    fn read(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let (mut lines, mut size) = (lines(source), [None, None]);
        let body = loop {
            let Some(line) = lines.next() else {
                let end = source.text.trim_end().len();
                return Err(source
                    .span(end..end)
                    .error("this map has no line `map`")
                    .with_help(HEADER));
            };
            let words = Vec::from_iter(words(source, line).take(3));
            match (&*words[0].text().to_lowercase(), &words[1..]) {
                ("map", []) => break words[0].clone(),
                ("type", [kind]) if kind.text().eq_ignore_ascii_case("octile") => {}
                ("type", [kind]) => {
                    let message = format!("maps of type `{}` are not supported", kind.text());
                    return Err(kind.error(message).with_help(HEADER));
                }
                ("width", [it]) => size[0] = Some((count(it)? as usize, it.clone())),
                ("height", [it]) => size[1] = Some((count(it)? as usize, it.clone())),
                _ => {
                    return Err(words[0]
                        .error("this is no line of a map's header")
                        .with_help(HEADER));
                }
            }
        };
        let [Some((width, width_span)), Some((height, height_span))] = size else {
            let lacking = if size[0].is_none() { "width" } else { "height" };
            return Err(body.error(format!("the header gives no {lacking}")).with_help(HEADER));
        };
        if !(1..=Terrain::MOST_CELLS).contains(&width.saturating_mul(height)) {
            let message =
                format!("a map has from 1 to {} cells", number(Terrain::MOST_CELLS as f64));
            return Err(width_span.error(message).with_help("check the width and the height"));
        }
        let row = |line: &str| {
            let row = line.char_indices().map(|(at, mark)| match mark.to_ascii_uppercase() {
                '.' | 'G' | 'S' => Ok('.'),
                '@' | 'O' | 'T' => Ok('#'),
                'W' => Ok('W'),
                _ => Err(source
                    .span_of(&line[at..at + mark.len_utf8()])
                    .error(format!("`{}` means nothing in a map", mark.escape_debug()))
                    .with_help(
                        "`.`, `G` and `S` are floor, `@`, `O` and `T` are walls, and `W` is water",
                    )),
            });
            let row = row.collect::<Result<String, _>>()?;
            let message =
                format!("this row has {}, and the width is {width}", plural(row.len(), "cell"));
            let ragged =
                || source.span_of(line).error(message).with_label(&width_span, "given here");
            (row.len() == width).then_some(row).ok_or_else(|| ragged().with_help("make them agree"))
        };
        let rows = lines.map(row).collect::<Result<Vec<_>, _>>()?;
        if rows.len() != height {
            let message =
                format!("the height is {height}, but the map has {}", plural(rows.len(), "row"));
            return Err(height_span.error(message).with_help("make them agree"));
        }
        Ok(Self { source: source.clone(), rows })
    }

    fn floor(&self) -> impl DoubleEndedIterator<Item = Square> {
        self.rows
            .iter()
            .enumerate()
            .flat_map(|(y, row)| row.match_indices('.').map(move |(x, _)| [x as u32, y as u32]))
    }

    /// `asked` is the line of a `.scen` file that gives the ends, if one does.
    fn check(&self, name: &str, [x, y]: Square, asked: Option<&Span>) -> Result<(), Diagnostic> {
        let (right, bottom) = (self.rows[0].len() - 1, self.rows.len() - 1);
        let mut mistake =
            match self.rows.get(y as usize).and_then(|it| it.get(x as usize..=x as usize)) {
                Some("#") => {
                    let lines = Vec::from_iter(lines(&self.source));
                    let row = lines[lines.len() - self.rows.len() + y as usize];
                    let cell = self.source.span_of(&row[x as usize..=x as usize]);
                    cell.error(format!("the {name} {x},{y} is inside a wall"))
                }
                Some(_) => return Ok(()),
                None => Diagnostic::error(format!(
                    "the {name} {x},{y} is not on the map, which runs from 0,0 to {right},{bottom}"
                )),
            };
        mistake.span = asked.cloned().or(mistake.span);
        Err(mistake.with_help("X counts columns and Y rows, from 0 at the top left"))
    }

    fn into_task(self, ends: [Square; 2], settings: &[Setting]) -> Result<Task, Error> {
        let rows = String::from_iter(self.rows.iter().map(|row| format!("  \"{row}\"\n")));
        let water = if rows.contains('W') { "  water \"W\" 1\n" } else { "" };
        let [[x, y], [to_x, to_y]] = ends;
        let text = format!(
            "format 2\nterrain {{\n  neighbours 8\n{water}  from {x}, {y}\n  to {to_x}, {to_y}\n{rows}}}\n"
        );
        let scenario = Source::new(format!("{} (as a scenario)", self.source.name), text);
        let no_files = |_: &str| Err(Diagnostic::error("a map names no other file").into());
        let mut task = goap::read_with(&scenario, &no_files, settings)?;
        // The map is the file to watch, and gives the task its title.
        task.sources.insert(0, self.source);
        Ok(task)
    }
}

/// If `may_guess`, an end that is not given is the first or the last cell of floor.
pub fn read_map(
    source: &Arc<Source>,
    route: Route,
    may_guess: bool,
    settings: &[Setting],
) -> Result<Task, Error> {
    let map = Map::read(source)?;
    let [first, last] = [map.floor().next(), map.floor().next_back()];
    let ends = match [route.ends[0].or(first), route.ends[1].or(last)] {
        [Some(from), Some(to)] if may_guess || !route.ends.contains(&None) => [from, to],
        guesses => {
            let [[x, y], [to_x, to_y]] = guesses.map(Option::unwrap_or_default);
            let message = format!("`{}` is a map, which needs a start and a goal", source.name);
            let help =
                format!("give them as X,Y from the top left: `--from {x},{y} --to {to_x},{to_y}`");
            return Err(Diagnostic::error(message).with_help(help).into());
        }
    };
    map.check("start", ends[0], None)?;
    map.check("goal", ends[1], None)?;
    let mut task = map.into_task(ends, settings)?;
    task.presentation.hint = route.ends.contains(&None).then(|| {
        "The start and the goal are in the corners. Press d to drag them elsewhere.".into()
    });
    Ok(task)
}

/// If `may_guess`, the case is the first unless another is given.
pub fn read_scen(
    source: &Arc<Source>,
    route: Route,
    may_guess: bool,
    settings: &[Setting],
) -> Result<Task, Error> {
    let is_case = |line: &&str| !line.get(..7).is_some_and(|it| it.eq_ignore_ascii_case("version"));
    let cases = Vec::from_iter(lines(source).filter(is_case));
    let chosen = route.case.or((may_guess || cases.len() == 1).then_some(1));
    let Some(line) = chosen.and_then(|case| cases.get(case.checked_sub(1)?)) else {
        let message = format!("`{}` has {}", source.name, plural(cases.len(), "problem"));
        let help = format!("choose one with `--case N`, from 1 to {}", cases.len());
        let help = if cases.is_empty() { "each is a line after `version 1`".into() } else { help };
        return Err(Diagnostic::error(message).with_help(help).into());
    };
    let (whole, words) = (source.span_of(line), Vec::from_iter(words(source, line)));
    let [_, first, .., width, height, x, y, to_x, to_y, _] = &words[..] else {
        let help = "it has a bucket, a map, its width and height, the start, the goal and a length";
        return Err(whole.error("this line has fewer than nine fields").with_help(help).into());
    };
    // A path may hold spaces.
    let named = source.span(first.bytes().start..words[words.len() - 8].bytes().end);
    let map = Map::read(&find_map(source, &named)?)?;
    if [count(width)?, count(height)?] != [map.rows[0].len() as u32, map.rows.len() as u32] {
        let (wide, high) = (map.rows[0].len(), map.rows.len());
        let message = format!("this problem is for another size of map than {wide} by {high}");
        return Err(width.error(message).with_help("use the map that came with it").into());
    }
    let mut ends = [[count(x)?, count(y)?], [count(to_x)?, count(to_y)?]];
    for (end, (name, span)) in [("start", x), ("goal", to_x)].into_iter().enumerate() {
        ends[end] = route.ends[end].unwrap_or(ends[end]);
        map.check(name, ends[end], route.ends[end].is_none().then_some(span))?;
    }
    let mut task = map.into_task(ends, settings)?;
    task.sources.insert(0, source.clone());
    task.presentation.hint = (route.case.is_none() && cases.len() > 1).then(|| {
        format!(
            "This is the first of {}. `--case N` opens another.",
            plural(cases.len(), "problem")
        )
    });
    Ok(task)
}

/// By the path as it is written, or else beside the `.scen` file.
fn find_map(source: &Source, named: &Span) -> Result<Arc<Source>, Error> {
    let folder = source.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let name = named.text().rsplit(['/', '\\']).next().unwrap_or_default();
    let places = [folder.join(named.text()), folder.join(name), named.text().into()];
    places.iter().find_map(|path| Source::read_protected(path).ok()).ok_or_else(|| {
        let mistake = named.error(format!("the map `{name}` cannot be found or read"));
        mistake.with_help("put it beside this file").into()
    })
}
