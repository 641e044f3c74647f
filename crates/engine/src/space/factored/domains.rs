//! The variables' values: their numbers, their names, and which of them a packed state holds.

use std::ops::Range;

use super::{ANY, Value};
use crate::ground::{Cond, FactId, Grounding, Read};
use crate::model::{ObjectId, Variable};
use crate::space::{Bits, FdVariable, ForwardSpace};

#[derive(Clone)]
pub struct Domains {
    /// Where each variable's values start, and then where the last one's end.
    starts: Vec<Value>,
    /// For each value, its variable and its fact. "None of those" has no fact, and comes first.
    values: Vec<(u32, Option<FactId>)>,
    value_of: Vec<Option<Value>>,
    readers: Vec<Reader>,
}

#[derive(Clone)]
enum Reader {
    /// One bit field holds the value's position.
    Field {
        word: usize,
        mask: u64,
    },
    /// Each fact has a bit of one word. The list gives the position for each bit, and for none.
    Flags {
        word: usize,
        mask: u64,
        positions: Box<[u8; 65]>,
    },
    Scattered(Vec<(Bits, u32)>),
}

impl Reader {
    /// `is_packed` if it is one of [`FdVariable::all`], so that no other variable shares its field.
    fn new(space: &ForwardSpace, variable: &FdVariable, is_packed: bool) -> Self {
        let bits = variable.facts.iter().map(|&fact| space.layout().bits(fact));
        let facts: Vec<_> = bits.zip(u32::from(variable.can_be_none)..).collect();
        let Some(&(first, _)) = facts.first() else { return Self::Scattered(facts) };
        let word = first.word as usize;
        let is_flag = |bits: Bits| bits.mask == bits.value && bits.mask.is_power_of_two();
        let is_whole = is_packed || is_flag(first);
        if is_whole && facts.iter().all(|&(bits, at)| bits == first.holding(at as usize)) {
            Self::Field { word, mask: first.mask }
        } else if facts.iter().all(|&(bits, _)| bits.word == first.word && is_flag(bits)) {
            let (mut mask, mut positions) = (0, Box::new([0; 65]));
            for (bits, position) in facts {
                mask |= bits.mask;
                positions[bits.mask.trailing_zeros() as usize] = position as u8;
            }
            Self::Flags { word, mask, positions }
        } else {
            Self::Scattered(facts)
        }
    }
}

impl Domains {
    /// Over the chosen variables, or else over all.
    pub fn new(space: &ForwardSpace, chosen: Option<Vec<FdVariable>>) -> Self {
        let is_packed = chosen.is_none();
        let variables =
            chosen.unwrap_or_else(|| FdVariable::all(space.ground(), &space.layout().kept));
        let (mut starts, mut values) = (vec![0], Vec::new());
        let mut value_of = vec![None; space.ground().variables.facts.len()];
        for (id, variable) in (0..).zip(&variables) {
            values.extend(variable.can_be_none.then_some((id, None)));
            for &fact in &variable.facts {
                value_of[fact] = Some(values.len() as Value);
                values.push((id, Some(fact)));
            }
            starts.push(values.len() as Value);
        }
        let readers =
            variables.iter().map(|variable| Reader::new(space, variable, is_packed)).collect();
        Self { starts, values, value_of, readers }
    }

    pub fn ids(&self) -> Range<u32> {
        0..self.readers.len() as u32
    }

    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    #[inline]
    pub fn values(&self, variable: u32) -> Range<Value> {
        self.starts[variable as usize]..self.starts[variable as usize + 1]
    }

    pub fn variable_of(&self, value: Value) -> u32 {
        self.values[value as usize].0
    }

    pub fn fact_of(&self, value: Value) -> Option<FactId> {
        self.values[value as usize].1
    }

    pub fn value_of(&self, fact: FactId) -> Option<Value> {
        self.value_of[fact]
    }

    /// Where a state's value stands among the variable's.
    #[inline(always)]
    pub fn position(&self, variable: u32, state: &[u64]) -> u32 {
        match &self.readers[variable as usize] {
            Reader::Field { word, mask } => ((state[*word] & mask) >> mask.trailing_zeros()) as u32,
            Reader::Flags { word, mask, positions } => {
                positions[(state[*word] & mask).trailing_zeros() as usize].into()
            }
            Reader::Scattered(facts) => {
                facts.iter().find(|(bits, _)| bits.test(state)).map_or(0, |fact| fact.1)
            }
        }
    }

    #[inline(always)]
    pub fn value(&self, variable: u32, state: &[u64]) -> Value {
        self.starts[variable as usize] + self.position(variable, state)
    }

    pub fn unpack(&self, state: &[u64]) -> Vec<Value> {
        self.ids().map(|variable| self.value(variable, state)).collect()
    }

    /// Whether a condition holds, if the values that are `known` settle it.
    pub fn truth(&self, cond: &Cond, known: &[Value]) -> Option<bool> {
        let settled_by = |parts: &[Cond], decisive: bool| {
            let mut outcome = Some(!decisive);
            for part in parts {
                match self.truth(part, known) {
                    Some(truth) if truth == decisive => return Some(decisive),
                    Some(_) => {}
                    None => outcome = None,
                }
            }
            outcome
        };
        match cond {
            Cond::Const(truth) => Some(*truth),
            Cond::Fact(fact, wanted) => {
                let value = self.value_of(*fact)?;
                let held = known[self.variable_of(value) as usize];
                (held != ANY).then_some((held == value) == *wanted)
            }
            Cond::And(parts) => settled_by(parts, false),
            Cond::Or(parts) => settled_by(parts, true),
            Cond::Compare(_) => None,
        }
    }

    /// The values that a condition tests, in order.
    pub fn read_by(&self, cond: &Cond) -> Vec<Value> {
        let mut values = Vec::new();
        cond.visit_reads(&mut |read| {
            if let Read::Fact(fact) = read {
                values.extend(self.value_of(fact));
            }
        });
        values.sort_unstable();
        values.dedup();
        values
    }

    /// For each value, false if it alone would fail one of the conditions.
    pub fn allowed_by(&self, conditions: &[Cond]) -> Vec<bool> {
        let (mut allowed, mut known) = (vec![true; self.values.len()], vec![ANY; self.ids().len()]);
        for cond in conditions.iter().flat_map(Cond::conjuncts) {
            let mut variables = self.read_by(cond);
            variables.iter_mut().for_each(|value| *value = self.variable_of(*value));
            variables.dedup();
            for variable in variables {
                for value in self.values(variable) {
                    known[variable as usize] = value;
                    allowed[value as usize] &= self.truth(cond, &known) != Some(false);
                }
                known[variable as usize] = ANY;
            }
        }
        allowed
    }

    pub fn show_value(&self, ground: &Grounding, value: Value) -> String {
        let show = |fact, holds| ground.variables.show_literal(&ground.task, fact, holds);
        let variable = self.variable_of(value);
        let mut facts = self.values(variable).filter_map(|value| self.fact_of(value));
        match (self.fact_of(value), facts.next(), facts.next()) {
            (Some(fact), ..) => show(fact, true),
            (None, Some(only), None) => show(only, false),
            _ => format!("no {}", self.show_variable(ground, variable)),
        }
    }

    /// What its facts have in common, such as `(at truck _)`.
    pub fn show_variable(&self, ground: &Grounding, variable: u32) -> String {
        let facts = self.values(variable).filter_map(|value| self.fact_of(value));
        let atoms: Vec<_> = facts.map(|fact| &ground.variables.facts[fact].variable).collect();
        let family = |atoms: &[&Variable]| {
            let argument = |(at, &object): (usize, &ObjectId)| match atoms
                .iter()
                .all(|it| it.args[at] == object)
            {
                true => ground.task.objects[object].name.clone(),
                false => "_".to_owned(),
            };
            let args = atoms[0].args.iter().enumerate().map(argument).collect();
            ground.task.show_applied(&ground.task.symbols[atoms[0].symbol].name, args)
        };
        Vec::from_iter(atoms.chunk_by(|a, b| a.symbol == b.symbol).map(family)).join("/")
    }
}
