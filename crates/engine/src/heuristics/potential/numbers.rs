//! What a potential can know of the numbers: sums that are 0 or less in every goal state, and how
//! far each case can change each number.

use crate::ground::{
    Cond, GroundEffect, Grounding, Interval, Num, NumberId, Starts, StateReader, Update,
};
use crate::heuristics::numeric::{Linear, Split, Threshold, scaled};
use crate::limits::{self, Limit};
use crate::model::{Binary, Change, Comparison, Unary, exact};
use crate::space::factored::{ANY, FactoredTask};

/// With more conditional effects on one number, its change counts as unbounded.
const MAX_UNDECIDED: usize = 6;

pub struct Numbers {
    /// Each is what a condition of the goal, or a bound on a number, still lacks.
    pub shortfalls: Vec<Linear>,
    /// For each case, the numbers that it may change, and by how much.
    pub changes: Vec<Vec<(NumberId, Interval)>>,
}

impl Numbers {
    pub fn new(task: &FactoredTask) -> Result<Self, Limit> {
        let (ground, domains) = (&**task.space.ground(), &task.domains);
        let is_priced = |number: NumberId| {
            task.space.layout().kept.variables.numbers[number]
                && ground.bounds.is_always_defined(&Num::Var(number))
        };
        let mut reach: Vec<_> =
            ground.initial.numbers.iter().copied().map(Interval::point).collect();
        let (mut changes, mut known) = (Vec::new(), vec![ANY; domains.ids().len()]);
        for case in &task.cases {
            let operator = &ground.operators[case.operator];
            let updates = operator.effects.iter().flat_map(|effect| &effect.updates);
            let mut targets: Vec<_> =
                updates.map(|it| it.target).filter(|&it| is_priced(it)).collect();
            targets.sort_unstable();
            targets.dedup();
            limits::spend(1 + targets.len() * operator.effects.len())?;
            case.required().for_each(|value| known[domains.variable_of(value) as usize] = value);
            let mut changed = Vec::new();
            for number in targets {
                let writes = |it: &&GroundEffect| it.updates.iter().any(|it| it.target == number);
                let effects = operator.effects.iter().filter(writes);
                let effects: Vec<_> =
                    effects.map(|it| (it, domains.truth(&it.when, &known))).collect();
                let mut outcomes =
                    Outcomes { ground, number, change: Interval::EMPTY, reach: reach[number] };
                if effects.iter().filter(|(_, fires)| fires.is_none()).count() > MAX_UNDECIDED {
                    (outcomes.change, outcomes.reach) = (Interval::ALL, Interval::ALL);
                } else {
                    outcomes.add(
                        &effects,
                        Given::default().and(ground, &operator.precondition),
                        &[],
                    );
                }
                reach[number] = outcomes.reach;
                let is_real =
                    !outcomes.change.is_empty() && outcomes.change != Interval::point(0.0);
                changed.extend(is_real.then_some((number, outcomes.change)));
            }
            case.moves.iter().for_each(|step| known[step.variable as usize] = ANY);
            changes.push(changed);
        }

        let goal = task.space.goals().iter().fold(Given::default(), |all, it| all.and(ground, it));
        let slacks = goal.0.into_iter().map(|(slack, _)| slack);
        let slacks = slacks.filter(|slack| slack.terms.iter().all(|term| is_priced(term.0)));
        let mut shortfalls: Vec<_> = slacks.map(|it| Linear::default().plus(-1.0, it)).collect();
        for number in NumberId::all(reach.len()).filter(|&number| is_priced(number)) {
            let mut range = ground.bounds.interval(&Num::Var(number));
            if ground.starts == Starts::Given {
                range = range.passing(Comparison::Equal, reach[number]);
            }
            let ends = [(-1.0, range.low), (1.0, -range.high)].into_iter();
            let ends = ends.filter(|(_, constant)| constant.is_finite());
            shortfalls.extend(
                ends.map(|(sign, constant)| Linear { terms: vec![(number, sign)], constant }),
            );
        }
        Ok(Self { shortfalls, changes })
    }
}

pub fn value(sum: &Linear, state: &impl StateReader) -> f64 {
    let term = |&(number, weight): &(NumberId, f64)| exact::multiply(weight, state.number(number));
    sum.terms.iter().map(term).fold(sum.constant, exact::add)
}

/// Sums that are known to be at least 0, or, if marked, above it.
#[derive(Clone, Default)]
struct Given(Vec<(Linear, bool)>);

impl Given {
    fn and(mut self, ground: &Grounding, cond: &Cond) -> Self {
        for part in cond.conjuncts() {
            let is_defined = |side| ground.bounds.is_always_defined(side);
            if let Cond::Compare(compare) = part
                && (!compare.if_undefined
                    || is_defined(&compare.left) && is_defined(&compare.right))
                && let Split::All(thresholds) = Threshold::split(compare)
            {
                let is_strict = matches!(compare.test, Comparison::Less | Comparison::Greater);
                for mut slack in thresholds.into_iter().filter_map(|threshold| threshold.slack) {
                    slack.terms.retain(|term| term.1 != 0.0);
                    self.0.extend((!slack.terms.is_empty()).then_some((slack, is_strict)));
                }
            }
        }
        self
    }

    fn interval(&self, ground: &Grounding, number: NumberId) -> Interval {
        let (mut interval, mut excluded) = (ground.bounds.interval(&Num::Var(number)), Vec::new());
        for (slack, is_strict) in &self.0 {
            if let [(only, weight)] = slack.terms[..]
                && only == number
            {
                let end = exact::divide(-slack.constant, weight);
                let test = if weight > 0.0 { Comparison::AtLeast } else { Comparison::AtMost };
                interval = interval.passing(test, Interval::point(end));
                excluded.extend(is_strict.then_some(Interval::point(end)));
            }
        }
        if interval.is_empty() || excluded.contains(&interval) { Interval::EMPTY } else { interval }
    }

    /// The values of `num`, less the number `from` if there is one.
    fn difference(&self, ground: &Grounding, num: &Num, from: Option<NumberId>) -> Interval {
        let of = |part| self.difference(ground, part, from);
        let less = Linear { terms: Vec::from_iter(from.map(|it| (it, 1.0))), constant: 0.0 };
        let (mut total, sum) = match (num, Linear::of(num)) {
            (Num::Fold(op @ (Binary::Min | Binary::Max), parts), _) => {
                return parts[1..]
                    .iter()
                    .fold(of(&parts[0]), |all, part| all.binary(*op, of(part)));
            }
            (Num::If(_, arms), _) => return of(&arms[0]).hull(of(&arms[1])),
            (_, Some(sum)) => (Interval::point(sum.constant), sum.plus(-1.0, less)),
            (_, None) => (ground.bounds.interval(num), Linear::default().plus(-1.0, less)),
        };
        for (number, weight) in sum.terms {
            total = total.binary(Binary::Add, scaled(self.interval(ground, number), weight));
        }
        total
    }
}

/// What one case may do to one number, whichever of its effects fire.
struct Outcomes<'a> {
    ground: &'a Grounding,
    number: NumberId,
    change: Interval,
    /// The values that the number can be brought to. Preconditions often keep a stock above 0.
    reach: Interval,
}

impl Outcomes<'_> {
    fn add(&mut self, effects: &[(&GroundEffect, Option<bool>)], given: Given, fired: &[&Update]) {
        let Some((&(effect, fires), rest)) = effects.split_first() else {
            return self.settle(&given, fired);
        };
        if fires != Some(true) {
            self.add(rest, given.clone().and(self.ground, &effect.when.complement()), fired);
        }
        if fires != Some(false) {
            let updates = effect.updates.iter().filter(|update| update.target == self.number);
            let fired: Vec<_> = fired.iter().copied().chain(updates).collect();
            self.add(rest, given.and(self.ground, &effect.when), &fired);
        }
    }

    fn settle(&mut self, given: &Given, fired: &[&Update]) {
        let (ground, number) = (self.ground, self.number);
        let (before, mut change) = (given.interval(ground, number), Interval::point(0.0));
        for Update { change: how, value, .. } in fired {
            let step = given.difference(ground, value, (*how == Change::Set).then_some(number));
            let step = if *how == Change::Decrease { step.unary(Unary::Negate) } else { step };
            change = change.binary(Binary::Add, step);
        }
        let after = match fired.iter().find(|update| update.change == Change::Set) {
            // An assignment beside another change is undefined.
            Some(_) if fired.len() > 1 => return,
            Some(set) => given.difference(ground, &set.value, None),
            None => before.binary(Binary::Add, change),
        };
        if before.is_empty() || change.is_empty() {
            return;
        }
        let symbol = &ground.task.symbols[ground.variables.numbers[number].symbol];
        if let Some((low, high)) = symbol.range {
            let clamped = |step: f64, from| {
                step.max(exact::subtract(low, from)).min(exact::subtract(high, from))
            };
            change = Interval {
                low: clamped(change.low, before.high),
                high: clamped(change.high, before.low),
            };
        }
        self.change = self.change.hull(change);
        if change.low < 0.0 {
            self.reach.low = self.reach.low.min(symbol.clamp(after.low));
        }
        if change.high > 0.0 {
            self.reach.high = self.reach.high.max(symbol.clamp(after.high));
        }
    }
}
