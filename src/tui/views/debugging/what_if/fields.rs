//! Everything about a task that can be changed.
//!
//! Fields are identified by name, since each change reloads a file that may have been edited.

use crate::explain::as_typed;
use crate::goap::SettingKey;
use crate::ground::Grounding;
use crate::model::{
    Action, Binding, Dialect, Expr, ExprKind, NamedExpr, Param, Role, Sort, SymbolId, Task, Values,
    Variable,
};
use crate::sort::StableSort;

/// A symbol with more entries than this lists only those that have a value.
const MOST_ENTRIES: usize = 100;

/// In the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FieldGroup {
    Goal,
    Start,
    Constant,
    Cost,
    Table,
}

#[derive(Clone)]
pub struct Field {
    pub group: FieldGroup,
    pub name: String,
    pub target: SettingKey,
    pub shown: String,
    pub editor: FieldEditor,
}

#[derive(Clone)]
pub enum FieldEditor {
    /// With the present value.
    Toggle(bool),
    /// One of these names, each with a description.
    Pick(Vec<(String, String)>),
    /// The text to start from, and a hint.
    Type(String, String),
}

pub fn fields(ground: &Grounding) -> Vec<Field> {
    let task = &*ground.task;
    let mut fields = vec![goal(task)];
    let changing = task.changing_symbols();
    for (id, symbol) in SymbolId::all(task.symbols.len()).zip(&task.symbols) {
        let group = match symbol.role {
            Role::Tally | Role::Derived => continue,
            Role::State if changing[id] || task.dialect == Dialect::Goap => FieldGroup::Start,
            Role::State | Role::Constant => FieldGroup::Table,
        };
        // Untyped PDDL has an atom for every mix of objects, and most of those mean nothing.
        let can_hold = |variable: &Variable| {
            task.dialect == Dialect::Goap
                || task.initial.read(id, &variable.args).is_some()
                || variable.args.is_empty()
                || ground.variables.slot(id, &variable.args).is_some()
        };
        fields.extend(entries(task, id).into_iter().filter(can_hold).map(|variable| {
            let args = variable.args.iter().map(|&arg| task.objects[arg].name.clone()).collect();
            let target = SettingKey { name: symbol.name.clone(), args };
            let value = task.read(&task.initial, id, &variable.args);
            let (shown, editor) = valued(task, symbol.sort, symbol.range, value);
            Field { group, name: task.show_variable(&variable), target, shown, editor }
        }));
    }
    fields.extend(task.definitions.iter().filter_map(|definition| {
        let (shown, editor) = valued(task, definition.sort, None, definition.constant()?);
        let name = definition.name.clone();
        Some(Field { group: FieldGroup::Constant, target: key(&name), name, shown, editor })
    }));
    fields.extend(
        task.action_ids().filter_map(|id| Some(cost(task, &task.actions[id], task.price(id)?))),
    );
    fields.stable_sort_by_key(|field| field.group);
    fields
}

fn key(name: &str) -> SettingKey {
    SettingKey { name: name.into(), args: Vec::new() }
}

fn entries(task: &Task, id: SymbolId) -> Vec<Variable> {
    let (symbol, mut variables) = (&task.symbols[id], Vec::new());
    let param = |(slot, &ty)| Param { name: String::new(), ty, slot, span: symbol.span.clone() };
    let params: Vec<_> = symbol.params.iter().enumerate().map(param).collect();
    let listing = task.try_each_binding(&params, |args, _| {
        variables.push(Variable { symbol: id, args });
        if variables.len() > MOST_ENTRIES { Err(()) } else { Ok(()) }
    });
    if listing.is_err() {
        variables =
            task.initial.iter().map(|(v, _)| v).filter(|v| v.symbol == id).cloned().collect();
        variables.stable_sort();
    }
    variables
}

fn valued(task: &Task, sort: Sort, range: Option<(f64, f64)>, value: f64) -> (String, FieldEditor) {
    let editor = match sort {
        Sort::Truth => FieldEditor::Toggle(value == 1.0),
        Sort::Object(ty) => {
            let names = task.types[ty].members.iter().map(|&id| task.objects[id].name.clone());
            FieldEditor::Pick(names.map(|name| (name, String::new())).collect())
        }
        Sort::Number => {
            let range = range.map(|(low, high)| format!(" from {low} to {high}"));
            let hint = format!("A number{}.", range.unwrap_or_default());
            FieldEditor::Type(if value.is_nan() { String::new() } else { value.to_string() }, hint)
        }
    };
    (task.show_value(Some(sort), value), editor)
}

fn goal(task: &Task) -> Field {
    let show = |expr| task.show_expr(expr, &Binding::default());
    let written = show(&task.goal);
    let named = task.named_goals.iter().find(|goal| show(&goal.expr) == written);
    let about = |goal: &NamedExpr| {
        goal.about.clone().unwrap_or_else(|| task.show_expr(&goal.expr, &Binding::default()))
    };
    let editor =
        FieldEditor::Pick(task.named_goals.iter().map(|it| (it.name.clone(), about(it))).collect());
    let shown = named.map_or(written, |goal| goal.name.clone());
    Field { group: FieldGroup::Goal, name: "goal".into(), target: key(""), shown, editor }
}

fn cost(task: &Task, action: &Action, price: &Expr) -> Field {
    let (name, shown) = (action.name.clone(), as_typed(task, price, &Binding::default()));
    let text = match (&price.kind, task.dialect) {
        (ExprKind::Number(cost), _) => cost.to_string(),
        (_, Dialect::Goap) => shown.clone(),
        (_, Dialect::Pddl) => String::new(),
    };
    let hint = "A number, or a formula over the state and the action's parameters.";
    let editor = FieldEditor::Type(text, hint.into());
    Field { group: FieldGroup::Cost, target: key(&name), name, shown, editor }
}

impl Field {
    pub fn id(&self) -> (FieldGroup, SettingKey) {
        (self.group, self.target.clone())
    }

    /// The text shown while the task gives the field no value.
    pub fn unset(&self) -> &'static str {
        if matches!(self.editor, FieldEditor::Toggle(_)) { "false" } else { "undefined" }
    }

    pub fn clear(&mut self) {
        self.shown = self.unset().into();
        if let FieldEditor::Toggle(holds) = &mut self.editor {
            *holds = false;
        }
    }
}
