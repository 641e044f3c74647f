//! How a scenario is shown: its title, description, columns, icons and default heuristics.

use chumsky::{IterParser, Parser};
use unicode_segmentation::UnicodeSegmentation;

use crate::goap::syntax::{
    Line, LineParser, Text, formula, keyword, list, literal, member, name, sign, spanned, text,
};
use crate::goap::{Access, Checked, ScenarioReader};
use crate::model::{Column, Sort};
use crate::source::Diagnostic;

pub fn title(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    reader.task.presentation.title = line.rest(text())?.text;
    reader.once("the title", line.start())
}

/// Several `about` lines make one paragraph.
pub fn about(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let about = &mut reader.task.presentation.about;
    if !about.is_empty() {
        about.push(' ');
    }
    about.push_str(&line.rest(prose())?);
    Ok(())
}

/// One or more texts, joined by spaces.
pub fn prose<'t>() -> impl LineParser<'t, String> {
    let parts = text().map(|part| part.text).repeated().at_least(1).collect();
    parts.map(|parts: Vec<_>| parts.join(" "))
}

/// As it would be typed after `-H`: `domain:weight=2`, or anything in quotes.
pub fn config<'t>() -> impl LineParser<'t, Text> {
    let variant = sign(":").then(name()).then(sign("=").then(member()).or_not());
    let bare = spanned(name().then(variant.repeated()))
        .map(|(_, span)| Text { text: span.text().split_whitespace().collect(), span });
    bare.or(text())
}

/// Records a search configuration, which the planner checks once the task is loaded.
pub fn mention(reader: &mut ScenarioReader<'_>, Text { text, span }: Text) -> String {
    reader.task.presentation.mentions.push((text.clone(), span));
    text
}

/// `default heuristic NAME`, or `default iteration 4`
pub fn default(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    if let Ok(word) = line.rest(keyword("iteration").ignore_then(member())) {
        let refuse = |_| word.span.refuse("this is no iteration", "write a whole number");
        reader.task.presentation.default_iteration = word.text.parse().or_else(refuse)?;
        return reader.once("the default iteration", line.start());
    }
    let heuristic = line.rest(keyword("heuristic").ignore_then(config()))?;
    let behaviour = &reader.task.behaviour;
    if behaviour.planning.heuristic.is_none()
        && behaviour.goals.iter().any(|goal| goal.heuristic.is_none())
    {
        let help = format!("for the agent, write `plan {{ heuristic {} }}`", heuristic.span.text());
        let warning = Diagnostic::warning("the agent does not plan with the default heuristic");
        reader.task.warnings.push(warning.at(&heuristic.span).with_help(help));
    }
    reader.task.presentation.default_heuristic = Some(mention(reader, heuristic));
    reader.once("the default heuristic", line.start())
}

/// `compare goal-count, domain`
pub fn compare(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    reader.task.presentation.configs = line_up(reader, line)?;
    reader.once("the comparison", line.start())
}

pub fn line_up(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked<Vec<String>> {
    let configs = line.rest(list(config()))?;
    if !(2..=4).contains(&configs.len()) {
        let message = "a comparison has two to four contestants";
        return line.start().refuse(message, "list them with commas: `compare zero, domain`");
    }
    Ok(configs.into_iter().map(|config| mention(reader, config)).collect())
}

/// `column "Heading" = FORMULA { VALUE = "caption" }`, or just `column FORMULA`.
pub fn column(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let (heading, formula) = line.head(text().then_ignore(sign("=")).or_not().then(formula()))?;
    let (value, sort) = reader.scope(Access::Tallies).infer(&formula)?;
    let mut captions = Vec::new();
    reader.each_line(line, |reader, line| {
        for (key, caption) in line.whole(list(literal().then_ignore(sign("=")).then(text())))? {
            captions.push((reader.scope(Access::Constants).constant(&key, sort)?, caption.text));
        }
        Ok(())
    })?;
    let heading = heading.map_or_else(|| formula.span.text().to_owned(), |heading| heading.text);
    reader.task.presentation.columns.push(Column { heading, value, captions });
    Ok(())
}

/// `label at`
pub fn label(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let (expr, sort) = reader.scope(Access::State).infer(&line.rest(formula())?)?;
    if !matches!(sort, Sort::Object(_)) {
        let message = "a label must be a member of a type";
        return expr.span.refuse(message, "name a variable such as `var at = camp of camp, cave`");
    }
    reader.task.presentation.state_name = Some(expr);
    reader.once("the label", line.start())
}

/// `icon ACTION "💤"`, for an action that is declared elsewhere.
pub fn icon(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let (name, icon) = line.rest(name().then(text()))?;
    let action = reader.names.action(&reader.task, &name)?;
    reader.task.actions[action].icon = Some(one_symbol(icon)?);
    Ok(())
}

pub fn one_symbol(icon: Text) -> Checked<String> {
    if icon.text.graphemes(true).count() != 1 || icon.text.contains(char::is_control) {
        return icon.span.refuse("an icon is one character", "use a single emoji or letter");
    }
    Ok(icon.text)
}
