//! Changes to a task that are given from outside its file: starting values, the goal and costs.
//!
//! A setting takes effect as soon as its name is declared, so whatever the file computes from it
//! comes out as if the file had been edited.

use std::fmt;
use std::sync::Arc;

use chumsky::Parser;
use indexmap::IndexMap;

use super::errors::{Checked, MAX_ERRORS, ReadErrors};
use super::lower::{Access, Scope, check_range};
use super::names::{Declared, Names, unknown};
use super::syntax::{Application, Form, Formula, Line, Name, application, formula, sign};
use crate::model::{ActionId, Expr, ExprKind, ObjectId, Role, Sort, SymbolId, Task};
use crate::sort::StableSort;
use crate::source::{Error, Source, Span};

/// A variable, an entry of a table or a constant, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SettingKey {
    pub name: String,
    pub args: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SettingValue {
    Truth(bool),
    Number(f64),
    Name(String),
    /// As the user typed it.
    Formula(String),
}

impl fmt::Display for SettingValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truth(holds) => holds.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => write!(f, "`{name}`"),
            Self::Formula(text) => text.fmt(f),
        }
    }
}

/// `NAME = VALUE`, for a variable, an entry of a table, or a constant.
pub struct Setting {
    target: Application,
    value: Formula,
    /// The value as error messages quote it.
    shown: String,
    /// The place that error messages point at, instead of the target or the value.
    origin: Option<Span>,
}

impl Setting {
    pub fn parse(source: &Arc<Source>) -> Result<Self, Error> {
        let parser = application().then_ignore(sign("=")).then(formula());
        let (target, value) = Line::alone(source)?.whole(parser)?;
        Ok(Self { target, shown: value.span.text().into(), value, origin: None })
    }

    pub fn new(key: &SettingKey, value: &SettingValue, origin: Span) -> Result<Self, Error> {
        let name = |text: &String| Name::implied(text, &origin);
        let args = key.args.iter().map(|arg| name(arg).into()).collect();
        Self::of(Application { name: name(&key.name), args }, value, origin)
    }

    /// For a key that the user wrote with its arguments, such as `pos(crate)`.
    pub fn parse_key(key: &Arc<Source>, value: &SettingValue, origin: Span) -> Result<Self, Error> {
        let target = Line::alone(key).and_then(|line| line.whole(application()));
        Self::of(target.map_err(|errors| relocate(errors, Some(&origin)))?, value, origin)
    }

    fn of(target: Application, given: &SettingValue, origin: Span) -> Result<Self, Error> {
        let literal = |form| Formula { form, span: origin.clone() };
        let value = match given {
            SettingValue::Truth(holds) => literal(Form::Truth(*holds)),
            SettingValue::Number(number) => literal(Form::Number(*number)),
            SettingValue::Name(name) => Name::implied(name, &origin).into(),
            SettingValue::Formula(text) => {
                Line::alone(&Source::new("--set", text))?.whole(formula())?
            }
        };
        Ok(Self { target, value, shown: given.to_string(), origin: Some(origin) })
    }

    fn apply(&self, task: &mut Task, names: &Names) -> Checked {
        let Application { name, args } = &self.target;
        let mut meanings: Vec<_> =
            names.meanings(&name.text).filter(|&m| is_settable(task, m)).collect();
        // In PDDL, a predicate and a function may share a name.
        let fits = |id: SymbolId| task.symbols[id].params.len() == args.len();
        meanings
            .stable_sort_by_key(|meaning| !matches!(*meaning, Declared::Symbol(id) if fits(id)));
        match meanings.first() {
            Some(&Declared::Symbol(symbol)) => self.set_variable(task, names, symbol),
            Some(&Declared::Definition(index)) => self.set_constant(task, names, index),
            _ if names.meanings(&name.text).any(has_value) => {
                let message = format!("`{}` is computed, so it cannot be set", name.text);
                name.span.refuse(message, "set what it reads")
            }
            _ => {
                let known = names.spellings(task, |meaning| is_settable(task, meaning));
                Err(unknown(name, "variable", &known).into())
            }
        }
    }

    fn set_variable(&self, task: &mut Task, names: &Names, symbol: SymbolId) -> Checked {
        let (mut scope, declared) =
            (Scope::new(task, names, Access::Constants), &task.symbols[symbol]);
        let args = scope.arguments(&self.target, &declared.params)?;
        let variable = scope.ground_variable(symbol, &args)?;
        let value = self.value(task, names, declared.sort)?;
        check_range(value, declared.range, &self.value.span).map_err(|mut errors| {
            let name = task.show_variable(&variable);
            errors.0.iter_mut().for_each(|mistake| mistake.message += &format!(" for `{name}`"));
            errors
        })?;
        task.set_initial(variable, value);
        Ok(())
    }

    fn set_constant(&self, task: &mut Task, names: &Names, index: usize) -> Checked {
        let (mut scope, sort) =
            (Scope::new(task, names, Access::Constants), task.definitions[index].sort);
        scope.arguments(&self.target, &[])?;
        let value = self.value(task, names, sort)?;
        task.definitions[index].expr.kind = ExprKind::literal(sort, value);
        Ok(())
    }

    fn value(&self, task: &Task, names: &Names, sort: Sort) -> Checked<f64> {
        let (Formula { form, span }, target) = (&self.value, &self.target.name.text);
        let unknown_name = match form {
            Form::Apply(Application { name, args }) if args.is_empty() => {
                names.meanings(&name.text).next().is_none().then_some(name)
            }
            _ => None,
        };
        let refuse = |wanted: &str| {
            span.refuse(
                format!("`{target}` cannot be {}", self.shown),
                format!("it must be {wanted}"),
            )
        };
        match (sort, form, unknown_name) {
            // Many games keep their flags as integers.
            (Sort::Truth, &Form::Number(flag @ (0.0 | 1.0)), _) => Ok(flag),
            (Sort::Truth, Form::Number(_), _) | (Sort::Truth, _, Some(_)) => {
                refuse("true or false")
            }
            (Sort::Number, Form::Truth(_), _) | (Sort::Number, _, Some(_)) => refuse("a number"),
            (Sort::Object(ty), _, Some(name)) => names.member(task, name, ty).map(ObjectId::value),
            _ => Scope::new(task, names, Access::Constants).constant(&self.value, sort),
        }
    }
}

fn has_value(meaning: Declared) -> bool {
    matches!(meaning, Declared::Symbol(_) | Declared::Definition(_))
}

fn is_settable(task: &Task, meaning: Declared) -> bool {
    match meaning {
        Declared::Symbol(id) => task.symbols[id].role != Role::Derived,
        Declared::Definition(index) => task.definitions[index].constant().is_some(),
        _ => false,
    }
}

fn relocate(mut errors: ReadErrors, origin: Option<&Span>) -> ReadErrors {
    if let Some(origin) = origin {
        errors.0.iter_mut().for_each(|mistake| mistake.span = Some(origin.clone()));
    }
    errors
}

/// The settings whose names have not been declared yet.
pub(super) struct PendingSettings<'a> {
    by_name: IndexMap<String, Vec<&'a Setting>>,
    symbols_seen: usize,
    definitions_seen: usize,
}

impl<'a> PendingSettings<'a> {
    pub fn new(settings: &'a [Setting]) -> Self {
        let mut by_name = IndexMap::<_, Vec<_>>::new();
        for setting in settings {
            by_name.entry(setting.target.name.text.to_lowercase()).or_default().push(setting);
        }
        Self { by_name, symbols_seen: 0, definitions_seen: 0 }
    }

    /// Applies those whose names were declared since the last call.
    pub fn apply_newly_declared(&mut self, task: &mut Task, names: &Names) -> Checked {
        let symbols = task.symbols.iter().skip(self.symbols_seen).map(|symbol| &symbol.name);
        let definitions = task.definitions.iter().skip(self.definitions_seen).map(|d| &d.name);
        let take = |name: &String| self.by_name.get_mut(&name.to_lowercase()).map(std::mem::take);
        let due: Vec<_> = symbols.chain(definitions).filter_map(take).flatten().collect();
        (self.symbols_seen, self.definitions_seen) = (task.symbols.len(), task.definitions.len());
        apply_all(due, task, names)
    }

    pub fn finish(self, task: &mut Task, names: &Names) -> Checked {
        apply_all(self.by_name.into_values().flatten().collect(), task, names)
    }
}

fn apply_all(settings: Vec<&Setting>, task: &mut Task, names: &Names) -> Checked {
    let attempt = |s: &Setting| Some(relocate(s.apply(task, names).err()?, s.origin.as_ref()));
    let failures: Vec<_> = settings.into_iter().filter_map(attempt).take(MAX_ERRORS).collect();
    if failures.is_empty() {
        return Ok(());
    }
    Err(ReadErrors(failures.into_iter().flat_map(|failure| failure.0).collect()))
}

/// Applies settings to a task that was not read from a scenario.
pub fn amend(task: &mut Task, settings: &[Setting]) -> Result<(), Error> {
    if !settings.is_empty() {
        PendingSettings::new(settings).finish(task, &Names::of(task))?;
    }
    Ok(())
}

/// Reads the name of one of the task's goals, or else a condition.
pub fn goal(task: &Task, source: &Arc<Source>) -> Result<Expr, Error> {
    let (names, line) = (Names::of(task), Line::alone(source)?);
    let formula = line.whole(formula())?;
    if let Form::Apply(Application { name, args }) = &formula.form
        && args.is_empty()
    {
        let named = |meaning| if let Declared::Goal(index) = meaning { Some(index) } else { None };
        let is_other = names.meanings(&name.text).any(has_value) || task.named_goals.is_empty();
        match names.find(task, name, "goal", named) {
            Err(_) if is_other => {}
            found => return Ok(task.named_goals[found?].expr.clone()),
        }
    }
    Ok(Scope::new(task, &names, Access::State).goal(&formula)?)
}

/// Reads a cost for an action, which may use its parameters.
pub fn cost(task: &Task, action: ActionId, source: &Arc<Source>) -> Result<Expr, Error> {
    let (names, line) = (Names::of(task), Line::alone(source)?);
    let mut scope = Scope::new(task, &names, Access::State).within(&task.actions[action].params);
    Ok(scope.check(&line.whole(formula())?, Sort::Number)?)
}
