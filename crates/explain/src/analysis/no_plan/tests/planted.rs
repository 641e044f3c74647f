//! Plants one mistake in a solvable task, and holds every cause against a plain search of the task
//! as written. Run with `--nocapture` to see how often the mistake is named first.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::analysis::no_plan::{NoPlan, why_no_plan};
use crate::analysis::repairs::Setting;
use crate::model::{
    Binding, Change, Effect, ExprKind, GroundAction, Sort, SymbolId, Task, Variable, World,
};
use crate::testing::{Dice, ground_task, homework, seeds, solve, start, task};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    WayBack,
    Resource,
    Add,
    Delete,
    Atom,
    Number,
}

struct Mistake {
    kind: Kind,
    broken: Task,
    /// A cause names the mistake if it names this predicate or function.
    symbol: SymbolId,
    /// A repair names it if it has all of these words.
    repair: Vec<String>,
}

fn mistakes(whole: &Task) -> Vec<Mistake> {
    let (mut found, changing) = (Vec::new(), whole.changing_symbols());
    let mut entries = Vec::from_iter(whole.initial.iter().map(|it| it.0));
    entries.sort();
    for variable in entries {
        let mirror =
            Variable { args: variable.args.iter().rev().copied().collect(), ..variable.clone() };
        let is_road = mirror != *variable
            && !changing[variable.symbol]
            && whole.value_of(&whole.initial, &mirror) == 1.0;
        let mut actions =
            whole.actions.iter().filter(|it| it.precondition.symbols().contains(&variable.symbol));
        let refill = |action: &crate::model::Action| {
            let mut effects = action.assignments().into_iter();
            effects
                .find(|it| it.change == Change::Set && matches!(it.value.kind, ExprKind::Number(_)))
                .map(|it| it.symbol)
        };
        let (kind, symbol) = match whole.symbols[variable.symbol].sort {
            Sort::Number => (Kind::Number, variable.symbol),
            _ if is_road => (Kind::WayBack, variable.symbol),
            _ if !changing[variable.symbol]
                && let Some(fuel) = actions.find_map(refill) =>
            {
                (Kind::Resource, fuel)
            }
            _ => (Kind::Atom, variable.symbol),
        };
        let mut broken = whole.clone();
        broken.set_initial(variable.clone(), f64::NAN);
        let name = whole.show_variable(variable);
        // Nothing says where a thing was meant to be, so any place for it will do.
        let is_free = matches!(kind, Kind::Atom | Kind::Resource);
        let word = if is_free { head(whole, variable.symbol) } else { name };
        found.push(Mistake { kind, broken, symbol, repair: vec![word, " to :init".into()] });
    }
    for (id, action) in whole.action_ids().zip(&whole.actions) {
        for (at, effect) in action.effects.iter().enumerate() {
            let Effect::Assign(effect) = effect else { continue };
            let ExprKind::Truth(holds) = effect.value.kind else { continue };
            let mut broken = whole.clone();
            broken.actions[id].effects.remove(at);
            let repair = vec![format!("add the effect {} to {},", effect.span.text(), action.name)];
            let kind = if holds { Kind::Add } else { Kind::Delete };
            found.push(Mistake { kind, broken, symbol: effect.symbol, repair });
        }
    }
    found
}

fn head(task: &Task, symbol: SymbolId) -> String {
    let symbol = &task.symbols[symbol];
    format!("({}{}", symbol.name, if symbol.params.is_empty() { ")" } else { " " })
}

/// Every reachable state, by the reference interpreter. `extra` gives more successors of a state.
fn reachable(task: &Task, from: World, extra: &dyn Fn(&World) -> Vec<World>) -> Vec<World> {
    let (mut calls, changing) = (Vec::<GroundAction>::new(), task.changing_symbols());
    for (id, action) in task.action_ids().zip(&task.actions) {
        let mut fixed = action.precondition.conjuncts();
        fixed.retain(|it| it.is_fixed(&changing));
        let _ = task.for_each_binding(&action.params, &mut Binding::default(), &mut |binding| {
            if fixed.iter().all(|it| task.holds(it, &from, binding)) {
                calls.extend(task.bound_call(id, binding));
            }
            ControlFlow::<()>::Continue(())
        });
    }
    let read: BTreeSet<_> = task.expressions().flat_map(|it| it.symbols()).collect();
    let key = |world: &World| {
        let values = world.iter().filter(|it| changing[it.0.symbol] && read.contains(&it.0.symbol));
        BTreeSet::from_iter(values.map(|(variable, value)| (variable.clone(), value.to_bits())))
    };
    let (mut seen, mut worlds, mut next) = (BTreeSet::from([key(&from)]), vec![from], 0);
    while let Some(world) = worlds.get(next) {
        let mut successors = extra(world);
        for call in calls.iter().filter(|call| task.preview(world, call).is_ok()) {
            let mut after = world.clone();
            task.apply(&mut after, call).unwrap();
            successors.push(after);
        }
        worlds.extend(successors.into_iter().filter(|it| seen.insert(key(it))));
        next += 1;
    }
    worlds
}

/// Holds sentences against the states of a broken task.
struct Judge<'a> {
    task: &'a Task,
    worlds: Vec<World>,
    /// With the first repair.
    repaired: Option<Task>,
    /// The atoms that hold together in some state of the task without its mistake.
    pairs: &'a BTreeSet<[Variable; 2]>,
}

impl Judge<'_> {
    /// The variables that a text names, in order.
    fn named(&self, text: &str) -> Vec<Variable> {
        let variable = |rest: &str| {
            let mut words = rest.split_once(')')?.0.split(' ');
            let name = words.next()?;
            let symbol = self.task.symbols.iter().position(|it| it.name == name)?;
            let object = |word| self.task.objects.iter().position(|it| it.name == word);
            let args = words.map(|word| object(word).map(crate::model::ObjectId::new));
            Some(Variable { symbol: SymbolId::new(symbol), args: args.collect::<Option<_>>()? })
        };
        text.split('(').filter_map(variable).collect()
    }

    fn has_plan(&self, from: World, restored: &[Setting]) -> bool {
        let task = self.task;
        let restore = |world: &World, (variable, value): &Setting| {
            let is_atom = |it: &Variable| task.symbols[it.symbol].sort == Sort::Truth;
            // One thing is never in two places of a kind, unless the task as meant allows it.
            let is_rival = |it: &Variable| {
                it.symbol == variable.symbol
                    && !self.pairs.contains(&[it.clone(), variable.clone()])
            };
            let is_barred =
                is_atom(variable) && *value == 1.0 && world.iter().any(|it| is_rival(it.0));
            (!is_barred).then(|| {
                let mut after = world.clone();
                task.assign(&mut after, variable.clone(), *value);
                after
            })
        };
        let extra = |world: &World| restored.iter().filter_map(|it| restore(world, it)).collect();
        reachable(task, from, &extra).iter().any(|world| task.is_goal(world))
    }

    /// `None` for a sentence that claims nothing of all states.
    fn is_true(&self, sentence: &str) -> Option<bool> {
        let (task, named) = (self.task, self.named(sentence));
        let (first, start) = (named.first()?, &self.worlds[0]);
        let history = || self.worlds.iter().map(|world| task.value_of(world, first));
        if let Some((_, additions)) = sentence.split_once(": with ") {
            let mut lifted = start.clone();
            for back in self.named(additions) {
                let there = Variable::new(back.symbol, &[back.args[1], back.args[0]]);
                let is_new = lifted.insert(back, task.value_of(start, &there)).is_none();
                assert!(is_new, "{sentence}");
            }
            return Some(self.has_plan(lifted, &[]));
        } else if sentence.ends_with("with it there would be a plan") {
            // A number may be a length or a stock, so both a small and a large one are tried.
            let with = |value| {
                let mut lifted = start.clone();
                lifted.insert(first.clone(), value).is_none() && self.has_plan(lifted, &[])
            };
            return Some(with(1.0) || with(9.0));
        } else if sentence.contains(" does not make ") {
            let changed = self.repaired.as_ref()?;
            let worlds = reachable(changed, changed.start(), &|_| Vec::new());
            return Some(worlds.iter().any(|world| changed.is_goal(world)));
        } else if sentence.ends_with("there would be a plan") {
            let value = |variable: &Variable| match task.symbols[variable.symbol].sort {
                Sort::Truth => f64::from(sentence.contains("true again")),
                _ => task.value_of(start, variable),
            };
            let mut restored = BTreeSet::from_iter(named.iter().cloned());
            if sentence.contains(" more, ") {
                let all = self.worlds.iter().flat_map(|world| world.iter().map(|it| it.0));
                restored.extend(all.filter(|it| it.symbol == first.symbol).cloned());
            }
            let restored = Vec::from_iter(restored.iter().map(|it| (it.clone(), value(it))));
            let is_gone = |world: &World| {
                let later = || reachable(task, world.clone(), &|_| Vec::new());
                task.value_of(world, first) != value(first)
                    && later().iter().all(|it| task.value_of(it, first) != value(first))
            };
            let is_lost = sentence.contains("put back to") || self.worlds.iter().rev().any(is_gone);
            return Some(is_lost && self.has_plan(start.clone(), &restored));
        }
        Some(match sentence {
            _ if sentence.contains("is false at the start") => history().all(|it| it == 0.0),
            _ if sentence.contains("is true at the start") => history().all(|it| it == 1.0),
            _ if sentence.contains("has no starting value") => history().all(f64::is_nan),
            _ if sentence.contains("can never hold") => history().all(|it| it == 0.0),
            _ => return None,
        })
    }
}

/// The cause that a reader takes away: a tested one, or else the end of the chain or the story.
fn first_cause(no_plan: &NoPlan) -> String {
    let sentences = Vec::from_iter(no_plan.causes.iter().map(|it| it.text.to_string()));
    let is_tested = sentences[0].ends_with("there would be a plan");
    sentences[if is_tested { 0 } else { sentences.len() - 1 }].clone()
}

fn shipped(domain: &str, problem: &str) -> String {
    let text = [domain, problem].concat();
    text[text.find("(define").unwrap()..].into()
}

#[test]
fn no_cause_of_a_planted_mistake_is_false_and_most_name_it() {
    let blocks = shipped(
        include_str!("../../../../../../domains/pddl/blocks-domain.pddl"),
        include_str!("../../../../../../domains/pddl/blocks-problem.pddl"),
    );
    let (mut scores, mut judged) = (BTreeMap::<Kind, [usize; 3]>::new(), 0);
    for seed in 0..seeds(1) {
        let mut dice = Dice::new(seed);
        let texts = homework::ALL.map(|write| write(&mut dice));
        for text in texts.iter().chain([&blocks]) {
            let whole = task(text);
            let mut pairs = BTreeSet::new();
            for world in reachable(&whole, whole.start(), &|_| Vec::new()) {
                for (a, _) in world.iter() {
                    let kin = world.iter().filter(|it| it.0.symbol == a.symbol);
                    pairs.extend(kin.map(|(b, _)| [a.clone(), b.clone()]));
                }
            }
            let (mut mistakes, mut tried) = (mistakes(&whole), BTreeSet::new());
            while !mistakes.is_empty() {
                let mistake = mistakes.swap_remove(dice.roll(0..=mistakes.len() - 1));
                let broken = Arc::new(mistake.broken);
                let mut run = start(&ground_task(&broken), "hff:greedy");
                if tried.contains(&mistake.kind) || solve(&mut run).is_some() {
                    continue;
                }
                tried.insert(mistake.kind);
                let mut no_plan = why_no_plan(&run);
                no_plan.find_repairs(&run);
                let told =
                    Vec::from_iter(no_plan.lines().iter().map(ToString::to_string)).join("\n");
                let worlds = reachable(&broken, broken.start(), &|_| Vec::new());
                let repaired = no_plan.repairs.first().map(|it| it.changes.apply(&broken).unwrap());
                let judge = Judge { task: &broken, worlds, repaired, pairs: &pairs };
                for sentence in no_plan.causes.iter().map(|it| &it.text).chain([&no_plan.summary]) {
                    let verdict = judge.is_true(&sentence.to_string());
                    assert_ne!(verdict, Some(false), "{sentence}\n{:?}\n{text}", mistake.repair);
                    judged += usize::from(verdict.is_some());
                }
                let repair = no_plan.repair_sentences().into_iter().next().unwrap_or_default();
                let is_cause = first_cause(&no_plan).contains(&head(&whole, mistake.symbol));
                let is_repair = mistake.repair.iter().all(|words| repair.contains(words));
                if !(is_cause && is_repair) {
                    println!(
                        "{:?}, cause {is_cause}, repair {is_repair}: {told}\n",
                        mistake.repair
                    );
                }
                let score = scores.entry(mistake.kind).or_default();
                *score = [
                    score[0] + 1,
                    score[1] + usize::from(is_cause),
                    score[2] + usize::from(is_repair),
                ];
            }
        }
    }
    println!("planted, named by the first cause, named by the first repair: {scores:?}");
    let [planted, causes, repairs] =
        [0, 1, 2].map(|at| scores.values().map(|it| it[at]).sum::<usize>());
    assert!(scores.len() == 6 && judged >= planted, "{scores:?}, {judged}");
    assert!(4 * causes >= 3 * planted && 4 * repairs >= 3 * planted, "{scores:?}");
}
