//! The changes worth trying, in the order in which to try them.

use std::mem::discriminant;

use rustc_hash::FxHashMap;

use super::closures::{both_ways, closure};
use super::edit::{Edit, Setting};
use super::effects;
use super::screening::screen;
use super::settings::Start;
use super::trial::Trials;
use crate::analysis::Cause;
use crate::ground::{Cond, Grounding};
use crate::model::{ActionId, Expr, ExprKind, Role, SymbolId, Variable};
use crate::sort::StableSort;

/// The most changes to one symbol that are screened. Each of a static one adds ground actions.
const MOST_CHANGING: usize = 1500;
const MOST_STATIC: usize = 300;

/// How well a change fits the rest of the task, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It supplies what is plainly missing: a place for something that is nowhere, a way back.
    FillsGap,
    /// It is the only effect that gives some condition what it asks for.
    SoleSource,
    Neutral,
    /// It asks for less.
    Relaxes,
    Unusual,
    /// It lets one thing be in two places, or in none, and so is never offered.
    BreaksInvariant,
}

/// Changes so alike that only one of them is offered.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Family {
    Symbol(SymbolId),
    Closure(SymbolId),
    Gaps,
    Effect(SymbolId),
    Precondition(ActionId),
    Goal,
}

pub struct Candidate {
    pub edit: Edit,
    pub family: Family,
    pub fit: Fit,
    /// Whether the task already has others of its kind.
    pub has_precedent: bool,
    /// For a generous number: a value that fails, towards which it can be moved.
    pub bisect_from: Option<f64>,
    /// Words to follow those for the change itself.
    pub remark: String,
}

impl Candidate {
    pub fn new(edit: Edit, family: Family, fit: Fit) -> Self {
        Self { edit, family, fit, has_precedent: false, bisect_from: None, remark: String::new() }
    }

    pub fn is_bundle(&self) -> bool {
        self.family == Family::Gaps
    }

    /// Whether it supplies the very thing that was found to be the cause.
    pub fn supplies(&self, blamed: Option<&Variable>) -> bool {
        blamed.is_some_and(|blamed| match &self.edit {
            _ if self.fit != Fit::FillsGap => false,
            Edit::Start(settings) => matches!(&settings[..], [only] if only.0 == *blamed),
            Edit::Add(_, symbol, _) => *symbol == blamed.symbol,
            Edit::Remove(..) => false,
        })
    }

    /// Of a candidate that sets one variable.
    pub fn setting(&self) -> &Setting {
        match &self.edit {
            Edit::Start(settings) => &settings[0],
            _ => unreachable!("only changes to the start are screened"),
        }
    }
}

/// Families take turns, so that none uses up the budget, and a worse fit joins in later.
pub fn in_order(ground: &Grounding, causes: &[Cause], trials: &mut Trials<'_>) -> Vec<Candidate> {
    let mut all = changes_to_start(ground, trials);
    all.extend(effects::candidates(&ground.task));
    all.extend(goal_removals(ground));
    all.extend(precondition_removals(ground, causes));
    // The facts that keep timed literals in order are in nobody's file.
    let is_hidden = |it: &Setting| ground.task.is_timed_literal_mark(it.0.symbol);
    all.retain(|it| !matches!(&it.edit, Edit::Start(settings) if settings.iter().any(is_hidden)));
    all.retain(|it| it.fit != Fit::BreaksInvariant);
    let mut turns = FxHashMap::<_, usize>::default();
    let with_turn = |candidate: Candidate| {
        let queue = match candidate.family {
            Family::Precondition(_) | Family::Effect(_) => Err(discriminant(&candidate.family)),
            family => Ok(family),
        };
        let turn = turns.entry(queue).and_modify(|turn| *turn += 1).or_default();
        let delay =
            [0, 1, 3, 4, 8][candidate.fit as usize] + 4 * usize::from(candidate.is_bundle());
        (*turn + delay, candidate)
    };
    let mut all: Vec<_> = all.into_iter().map(with_turn).collect();
    all.stable_sort_by_key(|(turn, candidate)| (*turn, !candidate.has_precedent));
    all.into_iter().map(|(_, candidate)| candidate).collect()
}

fn changes_to_start(ground: &Grounding, trials: &mut Trials<'_>) -> Vec<Candidate> {
    let (task, start) = (&*ground.task, Start::of(&ground.task));
    let is_settable = |&id: &SymbolId| {
        !matches!(task.symbols[id].role, Role::Derived | Role::Tally)
            && !task.symbols[id].is_inlined
            && !task.behaviour.is_internal(id)
    };
    // What can change anyway adds few ground actions, so it is all screened at once.
    let (mut batches, mut found) = (vec![Vec::new()], Vec::new());
    for symbol in SymbolId::all(task.symbols.len()).filter(is_settable) {
        if trials.is_half_spent() {
            break;
        }
        let mut candidates = start.candidates(symbol);
        trials.spend(4 * candidates.len());
        if start.changing[symbol] || task.symbols[symbol].params.is_empty() {
            batches[0].extend(candidates.into_iter().take(MOST_CHANGING));
        } else {
            candidates.truncate(MOST_STATIC);
            batches.push(candidates);
            found.extend(closure(&start, symbol));
        }
    }
    batches.retain(|batch| !batch.is_empty());
    if let [_, rest @ ..] = &mut batches[..] {
        rest.stable_sort_by_key(|batch| batch[0].fit);
    }
    for batch in batches {
        let hopeful = match trials.is_half_spent() {
            true => batch.into_iter().take(3).collect(),
            false => screen(ground, batch, trials),
        };
        for candidate in hopeful {
            let pair = both_ways(&start, &candidate);
            found.extend([candidate].into_iter().chain(pair));
        }
    }
    found
}

/// If one goal can never hold, only its removal can help. If two cannot, none can.
fn goal_removals(ground: &Grounding) -> Vec<Candidate> {
    let hopeless = ground.goals.iter().filter(|goal| **goal == Cond::FALSE).count();
    let goals = ground.task.goal.conjuncts().into_iter().zip(&ground.goals).rev();
    let suspects = goals.filter(|(_, goal)| hopeless == usize::from(**goal == Cond::FALSE));
    let removal =
        |goal: &Expr| Candidate::new(Edit::Remove(None, goal.clone()), Family::Goal, Fit::Relaxes);
    suspects.map(|(goal, _)| removal(goal)).collect()
}

fn precondition_removals(ground: &Grounding, causes: &[Cause]) -> Vec<Candidate> {
    let (task, mut found) = (&*ground.task, Vec::new());
    // The precondition of a durative action is compiled from several, and stands on no one line.
    for (id, action) in task
        .action_ids()
        .zip(&task.actions)
        .filter(|it| it.1.timing.is_none() && it.1.fixed_time.is_none())
    {
        // The action of a graph has preconditions that nobody wrote.
        for condition in
            action.precondition.conjuncts().into_iter().filter(|it| it.span != action.span)
        {
            let show =
                |args: &[Expr]| Vec::from_iter(args.iter().map(|it| it.span.text().to_lowercase()));
            let is_consumed = matches!(&condition.kind, ExprKind::Read(symbol, args) if action
                .assignments()
                .iter()
                .any(|effect| effect.symbol == *symbol && show(&effect.args) == show(args)));
            // An action that need not hold what it uses up makes it out of nothing.
            let fit = if is_consumed { Fit::BreaksInvariant } else { Fit::Relaxes };
            let is_within = |cause: &Cause| {
                let is_same_file = cause.span.source.name == condition.span.source.name;
                is_same_file && condition.span.bytes().contains(&cause.span.bytes().start)
            };
            let edit = Edit::Remove(Some(id), condition.clone());
            let blame = causes.iter().rev().position(is_within).unwrap_or(usize::MAX);
            found.push((blame, Candidate::new(edit, Family::Precondition(id), fit)));
        }
    }
    found.stable_sort_by_key(|(blame, _)| *blame);
    found.into_iter().map(|(_, candidate)| candidate).collect()
}
