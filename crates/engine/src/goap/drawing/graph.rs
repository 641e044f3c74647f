//! Strokes on a `graph`, its tables of estimates and its `picture map`.

use chumsky::Parser;

use super::{Edited, append, remove, splice, statements, unreadable};
use crate::goap::is_plain_name;
use crate::goap::statements::entries::TableEntry;
use crate::goap::statements::graph::{edge, ends};
use crate::goap::syntax::{Line, Name, formula, list, member, sign, spanned};
use crate::model::Square;
use crate::source::Span;

/// Nodes go by their names.
#[derive(Clone, Debug)]
pub enum GraphStroke {
    Add(String, Square),
    Move(String, Square),
    Rename(String, String),
    Delete(String),
    /// Without a cost, the edge is removed.
    Join {
        from: String,
        to: String,
        both_ways: bool,
        cost: Option<f64>,
    },
    /// In the table of this name, which is made if there is none.
    Estimate {
        table: Option<String>,
        node: String,
        h: f64,
    },
    Start(String),
    Goal(String),
}

pub fn has_graph(scenario: &str) -> bool {
    Outline::of(scenario).is_ok()
}

fn spelt(name: &str) -> String {
    if is_plain_name(name) { name.into() } else { format!("`{name}`") }
}

fn is(name: &Name, node: &str) -> bool {
    name.text.to_lowercase() == node.to_lowercase()
}

/// Where the text says what.
struct Outline {
    lines: Vec<Line>,
    graph: usize,
    start: Name,
    goals: Vec<Name>,
    edges: Vec<(TableEntry, Span)>,
    /// Each table's line, and its entries with their nodes and values.
    tables: Vec<(usize, Vec<Estimate>)>,
}

type Estimate = ((Name, Span), Span);

impl Outline {
    fn of(scenario: &str) -> Edited<Self> {
        let lines = statements(scenario)?;
        let graph =
            lines.iter().position(|it| it.starts_with("graph")).ok_or(()).map_err(unreadable)?;
        let (start, goals) = lines[graph].head(ends()).map_err(unreadable)?;
        let (mut edges, mut tables) = (Vec::new(), Vec::new());
        for line in lines[graph].block() {
            edges.extend(line.whole(list(spanned(edge()))).map_err(unreadable)?);
        }
        for (at, table) in
            lines.iter().enumerate().filter(|it| it.1.starts_with("heuristic") && it.1.has_block())
        {
            let mut entries = Vec::new();
            for line in table.block() {
                let entry = member().then_ignore(sign("=")).then(spanned(formula()).map(|it| it.1));
                entries.extend(line.whole(list(spanned(entry))).map_err(unreadable)?);
            }
            tables.push((at, entries));
        }
        Ok(Self { lines, graph, start, goals, edges, tables })
    }

    fn nodes(&self) -> impl Iterator<Item = &Name> {
        self.edges.iter().flat_map(|(edge, _)| &edge.keys)
    }

    fn map(&self) -> Option<&Line> {
        self.lines
            .iter()
            .find(|it| it.starts_with("picture") && it.subject().as_deref() == Some("map"))
    }
}

/// A text, and its outline after each change.
struct Sheet {
    text: String,
    outline: Outline,
}

impl Sheet {
    fn edit(&mut self, change: impl FnOnce(&mut String, &Outline)) -> Edited<()> {
        change(&mut self.text, &self.outline);
        Outline::of(&self.text).map(|outline| self.outline = outline)
    }

    fn replace(&mut self, span: &Span, with: &str) -> Edited<()> {
        self.edit(|text, _| text.replace_range(span.bytes(), with))
    }

    fn add_entry(&mut self, line: usize, entry: &str) -> Edited<()> {
        self.edit(|text, outline| append(text, &outline.lines[line], entry))
    }

    fn remove_each(&mut self, find: impl Fn(&Outline) -> Option<Span>) -> Edited<()> {
        while let Some(span) = find(&self.outline) {
            self.edit(|text, _| remove(text, span.bytes()))?;
        }
        Ok(())
    }

    fn join(&mut self, [from, to]: [&str; 2], both_ways: bool, cost: Option<f64>) -> Edited<()> {
        let is_replaced = |edge: &TableEntry| match &edge.keys[..] {
            [a, b] => {
                is(a, from) && is(b, to)
                    || (both_ways || edge.both_ways) && is(a, to) && is(b, from)
            }
            _ => false,
        };
        let nth = |outline: &Outline, nth| {
            outline.edges.iter().filter(|it| is_replaced(&it.0)).nth(nth).map(|it| it.1.clone())
        };
        self.remove_each(|outline| nth(outline, usize::from(cost.is_some())))?;
        let Some(cost) = cost else { return Ok(()) };
        let entry = format!(
            "{} {} {} {cost}",
            spelt(from),
            if both_ways { "<->" } else { "->" },
            spelt(to)
        );
        match nth(&self.outline, 0) {
            Some(old) => self.replace(&old, &entry),
            None => self.add_entry(self.outline.graph, &entry),
        }
    }

    fn delete(&mut self, node: &str) -> Edited<()> {
        let Outline { start, goals, .. } = &self.outline;
        if is(start, node) || goals.iter().all(|it| is(it, node)) {
            let end = if is(start, node) { "start" } else { "goal" };
            return Err(format!("{node} is the {end}. Make another node the {end} first."));
        }
        self.remove_each(|it| {
            let goal = it.goals.iter().find(|it| is(it, node)).map(|it| &it.span);
            let edge =
                it.edges.iter().find(|it| it.0.keys.iter().any(|it| is(it, node))).map(|it| &it.1);
            let entry =
                it.tables.iter().flat_map(|it| &it.1).find(|it| is(&it.0.0, node)).map(|it| &it.1);
            goal.or(edge).or(entry).cloned()
        })
    }

    /// Also where a formula or a lesson names it. The rows of the map are left to the caller.
    fn rename(&mut self, old: &str, new: &str) -> Edited<()> {
        self.edit(|text, outline| {
            let entries = outline.tables.iter().flat_map(|it| &it.1).map(|it| &it.0.0);
            let own = outline
                .nodes()
                .chain(&outline.goals)
                .chain([&outline.start])
                .chain(entries)
                .cloned();
            let is_other = |it: &&Line| {
                ["heuristic", "goal", "define", "action"].iter().any(|word| it.starts_with(word))
            };
            let others = outline
                .lines
                .iter()
                .filter(is_other)
                .flat_map(|it| it.names().split_off(2.min(it.names().len())));
            let mut places = Vec::from_iter(
                own.chain(others).filter(|it| is(it, old)).map(|it| it.span.bytes()),
            );
            places.sort_unstable_by_key(|it| it.start);
            places.dedup();
            splice(text, places.into_iter().map(|it| (it, spelt(new))).collect());
        })
    }

    fn estimate(
        &mut self,
        table: Option<&str>,
        node: &str,
        h: f64,
        all: &[(String, Square)],
    ) -> Edited<()> {
        let Outline { lines, tables, .. } = &self.outline;
        let is_named = |it: &&(usize, _)| lines[it.0].subject() == table.map(str::to_lowercase);
        let found =
            tables.iter().find(is_named).and_then(|it| it.1.iter().find(|it| is(&it.0.0, node)));
        if let Some(((_, value), _)) = found {
            return self.replace(&value.clone(), &h.to_string());
        }
        let entry = |(name, _): &(String, _)| {
            format!("  {} = {}\n", spelt(name), if name == node { h } else { 0.0 })
        };
        let entries = String::from_iter(all.iter().map(entry));
        self.edit(|text, _| *text += &format!("\nheuristic estimate {{\n{entries}}}\n"))
    }

    /// Writes the rows of the map afresh, each in the place of the old one.
    fn place(&mut self, places: &[(String, Square)]) -> Edited<()> {
        if self.outline.map().is_none() {
            self.edit(|text, _| *text += "\npicture map {\n}\n")?;
        }
        let extent = |axis: usize| places.iter().map(|it| it.1[axis] + 1).max().unwrap_or(1);
        let name_at =
            |at| places.iter().find(|it| it.1 == at).map_or("_".into(), |it| spelt(&it.0));
        // A row that began with one of a map's own words would be taken for a clause.
        let name_at = |at: Square| match name_at(at) {
            word if at[0] == 0 && CLAUSES.contains(&&*word.to_lowercase()) => format!("`{word}`"),
            name => name,
        };
        let width = |x| (0..extent(1)).map(|y| name_at([x, y]).chars().count()).max().unwrap_or(1);
        let widths = Vec::from_iter((0..extent(0)).map(width));
        let row = |y| {
            String::from_iter(
                widths.iter().zip(0..).map(|(&width, x)| format!("{:width$} ", name_at([x, y]))),
            )
        };
        let old_row = |outline: &Outline, nth: u32| {
            let mut rows = outline
                .map()?
                .block()
                .iter()
                .filter(|it| !CLAUSES.iter().any(|word| it.starts_with(word)));
            rows.nth(nth as usize).map(Line::span)
        };
        self.remove_each(|outline| old_row(outline, extent(1)))?;
        (0..extent(1)).try_for_each(|y| match old_row(&self.outline, y) {
            Some(old) => self.replace(&old, row(y).trim_end()),
            None => self.edit(|text, outline| {
                outline.map().into_iter().for_each(|map| append(text, map, row(y).trim_end()))
            }),
        })
    }
}

const CLAUSES: [&str; 3] = ["draw", "trail", "link"];

impl GraphStroke {
    /// `places` has each node where it is shown, which the text need not say yet.
    pub fn apply(&self, scenario: &str, places: &[(String, Square)]) -> Edited {
        let mut sheet = Sheet { outline: Outline::of(scenario)?, text: scenario.into() };
        let mut places = places.to_vec();
        let find =
            |node: &str| places.iter().position(|it| it.0.to_lowercase() == node.to_lowercase());
        match self {
            Self::Add(name, _) | Self::Rename(_, name) if name.contains('`') || name == "_" => {
                return Err(format!("A node cannot be called {name}."));
            }
            Self::Add(name, _) if find(name).is_some() => {
                return Err(format!("There is a node {name} already."));
            }
            Self::Rename(old, name) if find(name).is_some_and(|it| Some(it) != find(old)) => {
                return Err(format!("There is a node {name} already."));
            }
            Self::Add(_, at) | Self::Move(_, at) if places.iter().any(|it| it.1 == *at) => {
                return Err("Another node is there.".into());
            }
            Self::Add(name, at) => {
                for table in 0..sheet.outline.tables.len() {
                    sheet.add_entry(
                        sheet.outline.tables[table].0,
                        &format!("{} = 0", spelt(name)),
                    )?;
                }
                places.push((name.clone(), *at));
            }
            Self::Move(name, at) => {
                places.iter_mut().filter(|it| it.0 == *name).for_each(|it| it.1 = *at)
            }
            Self::Rename(old, new) => {
                sheet.rename(old, new)?;
                places.iter_mut().filter(|it| it.0 == *old).for_each(|it| it.0.clone_from(new));
            }
            Self::Delete(name) => {
                sheet.delete(name)?;
                places.retain(|it| it.0 != *name);
            }
            Self::Join { from, to, both_ways, cost } => {
                sheet.join([from, to], *both_ways, *cost)?
            }
            Self::Estimate { table, node, h } => {
                sheet.estimate(table.as_deref(), node, *h, &places)?
            }
            Self::Start(name) => sheet.replace(&sheet.outline.start.span.clone(), &spelt(name))?,
            Self::Goal(name) => {
                sheet.remove_each(|it| it.goals.get(1).map(|it| it.span.clone()))?;
                sheet.replace(&sheet.outline.goals[0].span.clone(), &spelt(name))?;
            }
        }
        // A node that has lost its last edge is still a node.
        for (name, _) in &places {
            if !sheet.outline.nodes().any(|it| is(it, name)) {
                sheet.add_entry(sheet.outline.graph, &spelt(name))?;
            }
        }
        let keeps_places = matches!(
            self,
            Self::Join { .. } | Self::Estimate { .. } | Self::Start(_) | Self::Goal(_)
        );
        // Without rows, every change of the edges would arrange the nodes anew.
        if !keeps_places || sheet.outline.map().is_none_or(|it| it.block().is_empty()) {
            sheet.place(&places)?;
        }
        Ok(sheet.text)
    }
}
