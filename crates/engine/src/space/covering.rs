//! When one state covers another (Karp and Miller, 1969): all that can be done from the other can
//! be done from it, at the same cost. So steps that lead to a covering state can be repeated.

use super::ForwardSpace;
use crate::ground::{Cond, Num, NumberId, Read};
use crate::model::{Binary, Comparison, Unary};

/// Whether no harm can come of a lower value, and whether none of a higher.
type Harmless = [bool; 2];

pub struct Covering {
    /// For each word of a state's key. Only a number's may differ at all.
    words: Vec<Harmless>,
}

impl Covering {
    pub fn new(space: &ForwardSpace) -> Self {
        let (ground, layout) = (space.ground(), space.layout());
        let mut numbers = Numbers(vec![[true; 2]; ground.variables.numbers.len()]);
        space.goals().iter().for_each(|goal| numbers.condition(goal));
        for axiom in ground.strata.iter().flatten() {
            axiom.body.visit_reads(&mut |read| numbers.pin(read));
        }
        for operator in space.operators().iter().map(|&id| &ground.operators[id]) {
            numbers.condition(&operator.precondition);
            operator.cost.visit_reads(&mut |read| numbers.pin(read));
            for effect in &operator.effects {
                effect.visit_reads(&mut |read| numbers.pin(read));
            }
        }
        let mut words = vec![[false; 2]; layout.key_words];
        for (number, harmless) in NumberId::all(numbers.0.len()).zip(numbers.0) {
            words.get_mut(layout.word_of(number)).into_iter().for_each(|word| *word = harmless);
        }
        Self { words }
    }

    pub fn covers(&self, state: &[u64], other: &[u64]) -> bool {
        self.words.iter().zip(state.iter().zip(other)).all(|(&[lower, higher], (&own, &other))| {
            let values = [own, other].map(f64::from_bits);
            own == other || lower && values[0] < values[1] || higher && values[0] > values[1]
        })
    }
}

struct Numbers(Vec<Harmless>);

impl Numbers {
    /// Its exact value matters.
    fn pin(&mut self, read: Read) {
        if let Read::Number(number) = read {
            self.0[number] = [false; 2];
        }
    }

    fn condition(&mut self, cond: &Cond) {
        match cond {
            Cond::And(parts) | Cond::Or(parts) => parts.iter().for_each(|it| self.condition(it)),
            Cond::Compare(it) if !matches!(it.test, Comparison::Equal | Comparison::Unequal) => {
                let wants_more = matches!(it.test, Comparison::AtLeast | Comparison::Greater);
                self.side(&it.left, wants_more);
                self.side(&it.right, !wants_more);
            }
            _ => cond.visit_reads(&mut |read| self.pin(read)),
        }
    }

    fn side(&mut self, num: &Num, wants_more: bool) {
        match num {
            Num::Var(number) => self.0[*number][usize::from(!wants_more)] = false,
            Num::Unary(Unary::Negate, inner) => self.side(inner, !wants_more),
            Num::Fold(op @ (Binary::Add | Binary::Subtract), parts) => {
                for (position, part) in parts.iter().enumerate() {
                    self.side(part, wants_more != (*op == Binary::Subtract && position > 0));
                }
            }
            _ => num.visit_reads(&mut |read| self.pin(read)),
        }
    }
}
