//! The action that is asked about, with or without its arguments.

use crate::model::{
    Action, ActionId, Args, Assignment, Binding, Change, Comparison, Effect, Expr, ExprKind,
    GroundAction, Param, Sort, Symbol, SymbolId, Task,
};
use crate::source::text::plural;
use crate::source::{Diagnostic, did_you_mean, nearest};

/// More names than this are not listed in a message.
const MOST_LISTED: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    /// More than one only where PDDL gives several actions one name.
    pub actions: Vec<ActionId>,
    /// Empty for any call of the action.
    pub args: Args,
}

impl Subject {
    pub fn new(task: &Task, action: ActionId, args: Args) -> Self {
        let is_namesake = |&other: &ActionId| {
            let (other, name) = (&task.actions[other], &task.actions[action].name);
            other.name.to_lowercase() == name.to_lowercase()
                && (args.is_empty() || other.params.len() == args.len())
        };
        Self { actions: task.action_ids().filter(is_namesake).collect(), args }
    }

    /// Reads `Goto`, `Goto(camp)` or `(goto camp)`.
    pub fn parse(task: &Task, text: &str) -> Result<Self, Diagnostic> {
        let mut words =
            text.split(|c: char| c.is_whitespace() || "(),`".contains(c)).filter(|w| !w.is_empty());
        // Timed literals come last.
        let written = task.actions.iter().take_while(|action| action.fixed_time.is_none());
        let names: Vec<_> = written.map(|action| &action.name[..]).collect();
        let action = ActionId::new(position(words.next().unwrap_or_default(), &names, "action")?);
        let (words, params): (Vec<_>, _) = (words.collect(), &task.actions[action].params);
        if !words.is_empty() && words.len() != params.len() {
            let (name, wanted) = (&task.actions[action].name, plural(params.len(), "argument"));
            let mistake =
                Diagnostic::error(format!("`{name}` takes {wanted}, not {}", words.len()));
            return Err(mistake.with_help("give them all, or only the action's name"));
        }
        let member = |(word, param): (&str, &Param)| {
            let ty = &task.types[param.ty];
            let names: Vec<_> = ty.members.iter().map(|&id| &task.objects[id].name[..]).collect();
            position(word, &names, &ty.name).map(|position| ty.members[position])
        };
        let args = words.into_iter().zip(params).map(member).collect::<Result<_, _>>()?;
        Ok(Self::new(task, action, args))
    }

    pub fn name(&self, task: &Task) -> String {
        match self.args[..] {
            [] => task.actions[self.actions[0]].name.clone(),
            _ => task.show_call(&GroundAction { action: self.actions[0], args: self.args.clone() }),
        }
    }

    pub fn covers(&self, call: &GroundAction) -> bool {
        self.actions.contains(&call.action) && call.args.starts_with(&self.args)
    }

    pub fn is_in(&self, steps: &[GroundAction]) -> bool {
        steps.iter().any(|call| self.covers(call))
    }

    pub(super) fn binding(&self) -> Binding {
        Binding::of(&self.args)
    }

    /// A task whose plans are those of `task` that use this action, and the fact that records the use.
    pub(super) fn forced(&self, task: &Task) -> (Task, Expr) {
        let mut task = task.clone();
        let span = task.actions[self.actions[0]].span.clone();
        let expr = |kind| Expr::new(kind, &span);
        let symbol = SymbolId::new(task.symbols.len());
        task.symbols.push(Symbol::new("used", Vec::new(), Sort::Truth, &span));

        let is_bound = |(slot, &object)| {
            let sides = [ExprKind::Param(slot), ExprKind::Object(object)].map(expr);
            expr(ExprKind::Compare(Comparison::Equal, Box::new(sides)))
        };
        let is_this = expr(ExprKind::And(self.args.iter().enumerate().map(is_bound).collect()));
        let (change, value) = (Change::Set, expr(ExprKind::Truth(true)));
        let record = Assignment { symbol, args: Vec::new(), change, value, span: span.clone() };
        let effect = Effect::When(is_this, vec![Effect::Assign(record)]);
        for &action in &self.actions {
            let Action { effects, timing, .. } = &mut task.actions[action];
            effects.push(effect.clone());
            timing.iter_mut().for_each(|it| it.end.effects.push(effect.clone()));
        }

        let is_used = expr(ExprKind::Read(symbol, Vec::new()));
        task.goal = expr(ExprKind::And(vec![task.goal.clone(), is_used.clone()]));
        (task, is_used)
    }
}

fn position(word: &str, names: &[&str], noun: &str) -> Result<usize, Diagnostic> {
    let folded = word.to_lowercase();
    names.iter().position(|name| name.to_lowercase() == folded).ok_or_else(|| {
        let mistake = Diagnostic::error(format!("unknown {noun} `{word}`"));
        match nearest(word, names.iter().copied()) {
            Some(near) => mistake.with_help(did_you_mean(near)),
            None if names.is_empty() || names.len() > MOST_LISTED => mistake,
            None => mistake.with_help(format!("it can be {}", names.join(", "))),
        }
    })
}
