//! Keeps rounding from deciding anything in a search.
//!
//! Where [`Precision`](super::precision::Precision) cannot vouch for the arithmetic, each step is
//! worked out again with bounds on its errors, which the state then keeps. A step that rounding
//! could change is left out, and the search is told of the [`Doubt`].

use smallvec::SmallVec;

use super::Successors;
use super::layout::{Layout, PackedState};
use crate::ground::{Cond, Grounding, Num, NumberId, OperatorId, Read, StateReader};
use crate::model::Rounded;

/// Something that rounding leaves open in a state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doubt {
    /// `None` if it is a constant that is rounded.
    pub number: Option<NumberId>,
    /// The step that was left out, or `None` if the state itself may be a goal.
    pub operator: Option<OperatorId>,
    /// What a plan that was missed must cost from the state on.
    pub least_cost: f64,
}

impl Doubt {
    /// The number, such as "hp" or "a constant in Hit".
    pub fn name(self, ground: &Grounding) -> String {
        let Grounding { task, variables, operators, .. } = ground;
        match (self.number, self.operator) {
            (Some(number), _) => task.show_variable(&variables.numbers[number]),
            (_, Some(id)) => format!("a constant in {}", task.show_call(&operators[id].call)),
            _ => "a constant in the goal".into(),
        }
    }
}

/// Of a comparison or a value that is not decided: the number to blame.
type Check<T = ()> = Result<T, Option<NumberId>>;

impl Layout {
    /// Whether all of some conditions hold.
    pub(super) fn check(&self, conjuncts: &[Cond], state: &[u64]) -> Check<bool> {
        let view = self.view(state);
        let mut outcome = Ok(true);
        for part in conjuncts {
            match part.decide(&view) {
                Some(false) => return Ok(false),
                Some(true) => {}
                None => outcome = outcome.and(Err(blame(&view, |visit| part.visit_reads(visit)))),
            }
        }
        outcome
    }

    pub(super) fn check_axioms(&self, state: &[u64]) -> Check {
        if !self.precision.axioms_may_round && self.is_under_ceiling(state) {
            return Ok(());
        }
        let axioms = self.ground.strata.iter().flatten();
        let mut kept = axioms.filter(|axiom| self.kept.variables.facts[axiom.head]);
        kept.try_for_each(|axiom| self.check(axiom.body.conjuncts(), state).map(drop))
    }

    /// Takes out the successors that rounding could change, and gives the others their errors.
    pub(super) fn check_successors(
        &self,
        state: &[u64],
        successors: &mut Successors,
    ) -> Vec<Doubt> {
        let is_high = !self.is_under_ceiling(state);
        let may_round =
            |id: OperatorId| is_high || self.precision.may_round.get(id.index()) == Some(&true);
        let mut doubts = Vec::new();
        let mut passes = |operator, new: Option<&mut [u64]>| {
            let outcome =
                if may_round(operator) { self.check_step(operator, state, new) } else { Ok(()) };
            doubts.extend(outcome.err().map(|number| Doubt {
                number,
                operator: Some(operator),
                least_cost: 0.0,
            }));
            outcome.is_ok()
        };
        // Past the ceiling, the guards themselves may have refused a step wrongly.
        for &operator in if is_high { &self.kept.operators } else { &successors.undefined } {
            passes(operator, None);
        }
        successors.retain(|edge, new| passes(edge.operator, Some(new)));
        doubts
    }

    fn check_step(&self, id: OperatorId, old: &[u64], mut new: Option<&mut [u64]>) -> Check {
        let (operator, view) = (&self.ground.operators[id], self.view(old));
        if !self.check(operator.precondition.conjuncts(), old)? {
            return Ok(());
        }
        let blamed = |num: &Num| Err(blame(&view, |visit| num.visit_reads(visit)));
        if let cost = operator.cost.rounded(&view)
            && !cost.is_close()
        {
            return blamed(&operator.cost);
        }
        let mut results = SmallVec::<[(NumberId, Rounded); 8]>::new();
        for effect in &operator.effects {
            if !self.check(effect.when.conjuncts(), old)? {
                continue;
            }
            for update in effect.updates.iter().filter(|it| self.kept.variables.numbers[it.target])
            {
                let at = results.iter().position(|it| it.0 == update.target).unwrap_or_else(|| {
                    results.push((update.target, Num::Var(update.target).rounded(&view)));
                    results.len() - 1
                });
                results[at].1 = results[at].1.changed(update.change, update.value.rounded(&view));
            }
        }
        for (number, result) in results {
            let error = result.clamp(self.ground.range_of(number)).stored_error();
            match (self.error_word(number), &mut new) {
                _ if !error.is_finite() => return Err(Some(number)),
                (Some(word), Some(new)) => new[word] = error.to_bits(),
                (None, _) if error > 0.0 => return Err(Some(number)),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Of the numbers that something reads, the one with the largest error, or else the largest.
fn blame(
    view: &PackedState<'_>,
    visit_reads: impl FnOnce(&mut dyn FnMut(Read)),
) -> Option<NumberId> {
    let mut numbers = Vec::new();
    visit_reads(&mut |read| {
        if let Read::Number(number) = read {
            numbers.push(number);
        }
    });
    let weight = |&number: &NumberId| [view.error(number), view.number(number).abs()];
    numbers.into_iter().reduce(|worst, it| if weight(&it) > weight(&worst) { it } else { worst })
}
