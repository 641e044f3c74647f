//! What an action does: `then ...`, `if ... then ... else ...` and `for ... then ...`.

use chumsky::prelude::*;
use rustc_hash::FxHashMap;

use crate::goap::syntax::{
    Application, Form, Formula, Line, LineParser, application, formula, list, range, sign, spanned,
};
use crate::goap::{Access, Checked, Scope};
use crate::model::{Assignment, Binary, Binding, Change, Effect, Role, Sort, Task};
use crate::source::Span;

#[derive(Clone, Copy)]
enum Operation {
    Plain(Change),
    Scale(Binary),
}

/// One item of a list of effects. Without a right-hand side it is `armed` or `not armed`.
pub struct EffectItem {
    denied: bool,
    target: Application,
    right: Option<(Operation, Formula)>,
    span: Span,
}

pub fn items<'t>() -> impl LineParser<'t, Vec<EffectItem>> {
    let operations = [
        ("=", Operation::Plain(Change::Set)),
        ("+=", Operation::Plain(Change::Increase)),
        ("-=", Operation::Plain(Change::Decrease)),
        ("*=", Operation::Scale(Binary::Multiply)),
        ("/=", Operation::Scale(Binary::Divide)),
    ];
    let right =
        choice(operations.map(|(text, operation)| sign(text).to(operation))).then(formula());
    let target = application();
    let denial = sign("not").ignore_then(target.clone()).map(|target| (true, target, None));
    let change = target.then(right.or_not()).map(|(target, right)| (false, target, right));
    let item = spanned(denial.or(change).labelled("an effect"));
    list(item.map(|((denied, target, right), span)| EffectItem { denied, target, right, span }))
}

/// A line that starts with `then`, `if` or `for`.
pub fn clause(scope: &mut Scope<'_>, task: &Task, line: &Line) -> Checked<Vec<Effect>> {
    let consequence = || sign("then").ignore_then(items());
    match line.keyword(&["then", "if", "for"], "effects")? {
        "then" => lower(scope, task, &line.rest(items())?),
        "if" => {
            let otherwise = sign("else").ignore_then(items()).or_not();
            let ((test, yes), no) = line.rest(formula().then(consequence()).then(otherwise))?;
            let test = scope.check(&test, Sort::Truth)?;
            let denial = test.negated();
            let mut effects = vec![Effect::When(test, lower(scope, task, &yes)?)];
            if let Some(no) = no {
                effects.push(Effect::When(denial, lower(scope, task, &no)?));
            }
            Ok(effects)
        }
        _ => {
            let (range, items) = line.rest(range().then(consequence()))?;
            let params = scope.bind(&range.binders)?;
            scope.spend_on_bindings(&params, line.start())?;
            let mut effects = lower(scope, task, &items)?;
            if let Some(filter) = &range.filter {
                effects = vec![Effect::When(scope.check(filter, Sort::Truth)?, effects)];
            }
            Ok(vec![Effect::ForAll(params, effects)])
        }
    }
}

pub fn lower(scope: &mut Scope<'_>, task: &Task, items: &[EffectItem]) -> Checked<Vec<Effect>> {
    items.iter().map(|item| assignment(scope, task, item).map(Effect::Assign)).collect()
}

fn assignment(scope: &mut Scope<'_>, task: &Task, item: &EffectItem) -> Checked<Assignment> {
    let (symbol, args) = scope.target(&item.target)?;
    let (name, sort) = (&item.target.name.text, task.symbols[symbol].sort);
    let refuse = |why: &str| {
        let example = match sort {
            Sort::Truth => format!("`{name}` or `not {name}`"),
            Sort::Number => format!("`{name} = ...` or `{name} += ...`"),
            Sort::Object(_) => format!("`{name} = ...`"),
        };
        item.span.refuse(format!("`{name}` {why}"), format!("write {example}"))
    };
    let (change, value) = match (&item.right, sort) {
        (None, Sort::Truth) => {
            (Change::Set, Formula { form: Form::Truth(!item.denied), span: item.span.clone() })
        }
        (None, _) => return refuse("is not true or false"),
        (Some((Operation::Plain(change @ Change::Set), value)), _)
        | (Some((Operation::Plain(change), value)), Sort::Number) => (*change, value.clone()),
        (Some((Operation::Scale(op), factor)), Sort::Number) => {
            let span = item.target.name.span.clone();
            let old = Formula { form: Form::Apply(item.target.clone()), span };
            let form = Form::Chain(Box::new(old), vec![(*op, factor.clone())]);
            (Change::Set, Formula { form, span: item.span.clone() })
        }
        (Some(_), _) => return refuse("is not a number"),
    };
    if sort == Sort::Truth
        && matches!(&value.form, Form::And(parts) if matches!(parts[0].form, Form::Truth(_)))
    {
        let message = format!("this gives `{name}` the value of a whole condition");
        return value.span.refuse(message, "separate effects with commas, not `and`");
    }
    let access = scope.access;
    if task.symbols[symbol].role == Role::Tally {
        scope.access = Access::Tallies;
    }
    let value = scope.check(&value, sort);
    scope.access = access;
    Ok(Assignment { symbol, args, change, value: value?, span: item.span.clone() })
}

/// `x = 0, x += 1` reads like two steps, but would be an action that never applies.
pub fn refuse_conflicts(task: &Task, effects: &[Effect]) -> Checked {
    let mut seen = FxHashMap::default();
    for effect in effects {
        let Effect::Assign(assignment) = effect else { continue };
        let args: Vec<_> =
            assignment.args.iter().map(|a| task.show_expr(a, &Binding::default())).collect();
        if let Some(earlier) = seen.insert((assignment.symbol, args), assignment)
            && [earlier.change, assignment.change].contains(&Change::Set)
        {
            let name = &task.symbols[assignment.symbol].name;
            return Err(assignment
                .span
                .error(format!("`{name}` is changed twice by one action"))
                .with_label(&earlier.span, "also here")
                .with_help("all effects happen at once, so combine the two into one")
                .into());
        }
    }
    Ok(())
}
