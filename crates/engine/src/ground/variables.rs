//! Numbers the parts of a state.
//!
//! A true-or-false variable is one fact. An enumeration is a run of facts, one for each member:
//! making one true makes the others false.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::reachable::Reachable;
use super::{Read, StateReader};
use crate::model::{ObjectId, Role, Sort, SymbolId, Task, TypeId, Values, Variable, id_type};

id_type!(FactId, NumberId, EnumerationId);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableSlot {
    Fact(FactId),
    Number(NumberId),
    Enumeration(EnumerationId),
}

pub struct Fact {
    pub variable: Variable,
    /// The enumeration that it belongs to, and the member that it stands for.
    pub member: Option<(EnumerationId, ObjectId)>,
    pub is_derived: bool,
}

pub struct Enumeration {
    pub ty: TypeId,
    first: FactId,
    size: u32,
}

impl Enumeration {
    /// In the order of the type's members.
    pub fn facts(&self) -> impl Iterator<Item = FactId> + Clone + use<> {
        (self.first.0..self.first.0 + self.size).map(FactId)
    }

    pub fn size(&self) -> usize {
        self.size as usize
    }

    pub fn fact_for(&self, task: &Task, member: ObjectId) -> Option<FactId> {
        let position = task.types[self.ty].members.binary_search(&member).ok()?;
        Some(FactId::new(self.first.index() + position))
    }
}

/// Every variable that some action may write, in the order of declaration.
#[derive(Default)]
pub struct Variables {
    pub facts: Vec<Fact>,
    pub numbers: Vec<Variable>,
    pub enumerations: Vec<Enumeration>,
    slots: FxHashMap<Variable, VariableSlot>,
}

impl Variables {
    pub(super) fn new(task: &Task, reachable: &Reachable) -> Self {
        let mut variables = Self::default();
        for symbol in SymbolId::all(task.symbols.len()).filter(|&id| !reachable.is_static[id]) {
            for args in reachable.sorted(symbol.index()) {
                let variable = Variable::new(symbol, args);
                let slot = variables.allocate(task, variable.clone());
                variables.slots.insert(variable, slot);
            }
        }
        variables
    }

    fn allocate(&mut self, task: &Task, variable: Variable) -> VariableSlot {
        let symbol = &task.symbols[variable.symbol];
        let (first, is_derived) = (FactId::new(self.facts.len()), symbol.role == Role::Derived);
        match symbol.sort {
            Sort::Truth => {
                self.facts.push(Fact { variable, member: None, is_derived });
                VariableSlot::Fact(first)
            }
            Sort::Number => {
                self.numbers.push(variable);
                VariableSlot::Number(NumberId::new(self.numbers.len() - 1))
            }
            Sort::Object(ty) => {
                let (id, members) =
                    (EnumerationId::new(self.enumerations.len()), &task.types[ty].members);
                self.facts.extend(members.iter().map(|&member| Fact {
                    variable: variable.clone(),
                    member: Some((id, member)),
                    is_derived,
                }));
                self.enumerations.push(Enumeration { ty, first, size: members.len() as u32 });
                VariableSlot::Enumeration(id)
            }
        }
    }

    /// `None` for a variable that always keeps its initial value.
    pub fn slot(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<VariableSlot> {
        self.slots.get(&Variable::new(symbol, args)).copied()
    }

    pub fn enumeration_of(&self, fact: FactId) -> Option<EnumerationId> {
        self.facts[fact].member.map(|(enumeration, _)| enumeration)
    }

    /// The other values of a fact's enumeration, if it is in one.
    pub fn other_values(&self, fact: FactId) -> impl Iterator<Item = FactId> + use<> {
        let members =
            self.enumeration_of(fact).map(|enumeration| self.enumerations[enumeration].facts());
        members.into_iter().flatten().filter(move |&other| other != fact)
    }

    pub fn per_variable<T: Clone>(&self, filler: T) -> PerVariable<T> {
        let facts = vec![filler.clone(); self.facts.len()];
        PerVariable { facts, numbers: vec![filler; self.numbers.len()] }
    }

    /// Reads every variable from a world. Derived facts are left false.
    pub fn valuation(&self, task: &Task, values: &impl Values) -> Valuation {
        let read = |variable: &Variable| task.value_of(values, variable);
        let holds = |fact: &Fact| {
            let wanted = fact.member.map_or(1.0, |(_, member)| member.value());
            !fact.is_derived && read(&fact.variable) == wanted
        };
        let facts = self.facts.iter().map(holds).collect();
        Valuation { facts, numbers: self.numbers.iter().map(read).collect() }
    }

    /// A fact or its negation, as people read it: `not (at a)`, `place = Ford`.
    pub fn show_literal(&self, task: &Task, fact: FactId, holds: bool) -> String {
        let name = task.show_variable(&self.facts[fact].variable);
        match (self.facts[fact].member, holds) {
            (Some((_, member)), true) => format!("{name} = {}", task.objects[member].name),
            (Some((_, member)), false) => format!("{name} ≠ {}", task.objects[member].name),
            (None, true) => name,
            (None, false) => format!("not {name}"),
        }
    }
}

/// Something for each fact and each number.
#[derive(Clone, Debug)]
pub struct PerVariable<T> {
    pub facts: Vec<T>,
    pub numbers: Vec<T>,
}

impl<T> Index<Read> for PerVariable<T> {
    type Output = T;

    fn index(&self, read: Read) -> &T {
        match read {
            Read::Fact(fact) => &self.facts[fact],
            Read::Number(number) => &self.numbers[number],
        }
    }
}

impl<T> IndexMut<Read> for PerVariable<T> {
    fn index_mut(&mut self, read: Read) -> &mut T {
        match read {
            Read::Fact(fact) => &mut self.facts[fact],
            Read::Number(number) => &mut self.numbers[number],
        }
    }
}

/// A state, unpacked.
#[derive(Clone, Debug, PartialEq)]
pub struct Valuation {
    pub facts: Vec<bool>,
    pub numbers: Vec<f64>,
}

impl StateReader for Valuation {
    fn fact(&self, fact: FactId) -> bool {
        self.facts[fact]
    }

    fn number(&self, number: NumberId) -> f64 {
        self.numbers[number]
    }
}
