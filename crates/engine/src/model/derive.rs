//! Derived facts.

use std::cell::RefCell;
use std::convert::Infallible;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Args, Binding, ObjectId, Rule, SymbolId, Task, Values, Variable, World};

impl Task {
    /// Adds all that one layer of rules derives. A rule that fails for some objects is tried again
    /// only when a fact that it missed turns up, so a long chain does not cost a pass for each link.
    pub(super) fn derive_layer(&self, rules: &[Rule], world: &mut World) {
        let heads: FxHashSet<_> = rules.iter().map(|rule| rule.head).collect();
        let mut waiting = FxHashMap::<Variable, FxHashSet<(usize, Args)>>::default();
        let mut agenda: Vec<(usize, Args)> = Vec::new();
        for (index, rule) in rules.iter().enumerate() {
            let Ok(()) = self.try_each_binding::<Infallible>(&rule.params, |args, _| {
                agenda.push((index, args));
                while let Some((index, args)) = agenda.pop() {
                    let rule = &rules[index];
                    let head = Variable { symbol: rule.head, args };
                    if world.read(head.symbol, &head.args).is_some() {
                        continue;
                    }
                    let watcher = Watcher { world, heads: &heads, missed: RefCell::default() };
                    if self.holds(&rule.body, &watcher, &mut Binding::of(&head.args)) {
                        agenda.extend(waiting.remove(&head).unwrap_or_default());
                        world.insert(head, 1.0);
                        continue;
                    }
                    for fact in watcher.missed.into_inner() {
                        waiting.entry(fact).or_default().insert((index, head.args.clone()));
                    }
                }
                Ok(())
            });
        }
    }
}

/// Notes the facts of the layer that were read and found false.
struct Watcher<'a> {
    world: &'a World,
    heads: &'a FxHashSet<SymbolId>,
    missed: RefCell<Vec<Variable>>,
}

impl Values for Watcher<'_> {
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64> {
        let value = self.world.read(symbol, args);
        if value.is_none() && self.heads.contains(&symbol) {
            self.missed.borrow_mut().push(Variable::new(symbol, args));
        }
        value
    }
}
