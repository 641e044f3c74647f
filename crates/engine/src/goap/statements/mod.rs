//! The statements of a scenario. To add one, write its function and give it a row below.
//!
//! A function parses its line with the parsers of `syntax`, lowers formulas through
//! [`ScenarioReader::scope`], and writes the result into the task.

mod action;
mod agent;
mod colours;
mod declare;
mod effects;
pub(super) mod entries;
mod goals;
pub(super) mod graph;
mod grid;
mod import;
mod lesson;
mod picture;
mod presentation;
pub(super) mod terrain;
mod values;

use super::errors::Checked;
use super::reader::ScenarioReader;
use super::syntax::Line;

/// Statements are read pass by pass, and within a pass in the order written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    Import,
    Types,
    Values,
    SearchRules,
    Display,
}

pub struct Statement {
    pub keyword: &'static str,
    pub pass: Pass,
    pub read: fn(&mut ScenarioReader<'_>, &Line) -> Checked,
}

const fn row(
    keyword: &'static str,
    pass: Pass,
    read: fn(&mut ScenarioReader<'_>, &Line) -> Checked,
) -> Statement {
    Statement { keyword, pass, read }
}

pub const STATEMENTS: &[Statement] = &[
    row("var", Pass::Values, values::var),
    row("action", Pass::SearchRules, action::action),
    row("goal", Pass::SearchRules, goals::goal),
    row("heuristic", Pass::Display, goals::heuristic),
    row("type", Pass::Types, values::enumeration),
    row("const", Pass::Values, values::constant),
    row("table", Pass::Values, values::table),
    row("define", Pass::Values, values::define),
    row("tally", Pass::Values, values::tally),
    row("graph", Pass::Types, graph::graph),
    row("grid", Pass::Types, grid::grid),
    row("terrain", Pass::Values, terrain::terrain),
    row("format", Pass::Import, import::format),
    row("pddl", Pass::Import, import::pddl),
    row("option", Pass::SearchRules, action::option),
    row("title", Pass::Display, presentation::title),
    row("about", Pass::Display, presentation::about),
    row("default", Pass::Display, presentation::default),
    row("compare", Pass::Display, presentation::compare),
    row("column", Pass::Display, presentation::column),
    row("label", Pass::SearchRules, presentation::label),
    row("icon", Pass::Display, presentation::icon),
    row("picture", Pass::Display, picture::picture),
    row("lesson", Pass::Display, lesson::lesson),
    row("sensor", Pass::Types, agent::sensor::declare_sensor),
    row("sensor", Pass::SearchRules, agent::sensor::sensor),
    row("check", Pass::Values, agent::checklist::check),
    row("mode", Pass::Types, agent::checklist::declare_mode),
    row("mode", Pass::SearchRules, agent::checklist::mode),
    row("emergency", Pass::SearchRules, agent::agent_goal::emergency),
    row("plan", Pass::Values, agent::stages::plan),
    row("gate", Pass::SearchRules, agent::stages::gate),
    row("learn", Pass::SearchRules, agent::stages::learn),
    row("event", Pass::SearchRules, agent::events::event),
    row("disturbance", Pass::SearchRules, agent::events::disturbance),
    row("thing", Pass::Types, agent::map::declare_thing),
    row("thing", Pass::SearchRules, agent::map::thing),
    row("map", Pass::Types, agent::map::declare_map),
    row("map", Pass::Display, agent::map::map),
];
