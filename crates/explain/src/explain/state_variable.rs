//! The finite-domain view of a task, with a short name for each variable and each value.
//!
//! A mutex group is headed by what its facts share, and a cell holds what differs: `ball1: left`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::explain::{ColumnRole, Delta, Heading, Phrase, Tone};
use crate::ground::{Fact, FactId, Grounding, NumberId, Relevant, StateReader};
use crate::model::{Dialect, ObjectId, Sort, Task, Variable, World};
use crate::sort::StableSort;
use crate::space::{FdVariable, ForwardSpace, Layout};

/// The value of a variable none of whose facts holds. Otherwise it is the position of the one that does.
const NONE: f64 = -1.0;
/// The value in a node that holds none of the facts that the search keeps, but may hold another.
const PRUNED: f64 = -2.0;

#[derive(Clone)]
pub struct StateVariable {
    pub heading: Heading,
    /// Whether it is what remains of a mutex group, so that other variables usually imply it.
    pub is_remainder: bool,
    /// Empty where it is one of the task's own variables, and that is `own`.
    facts: Vec<FactId>,
    /// How many of the facts the search keeps. Those that pruning dropped follow them.
    kept: usize,
    /// The value in a node that holds none of the kept facts.
    otherwise: f64,
    own: Option<Variable>,
    /// Where a node keeps `own`. A tally, or what is the same in every node, has no place.
    number: Option<NumberId>,
    /// The objects that all of its facts mention.
    subject: Vec<ObjectId>,
    /// Whether a cell needs its predicate, as `on b` does beside `holding`.
    names_predicate: bool,
}

impl StateVariable {
    /// Every variable, in the order of declaration. This finds the mutex groups.
    pub fn all(space: &ForwardSpace) -> Vec<Self> {
        let (ground, kept) = (&**space.ground(), &space.layout().kept);
        let mut groups = FdVariable::by_subject(ground, kept);
        groups.retain(|it| it.facts.iter().any(|&fact| ground.bounds.fixed(fact).is_none()));
        let wholes = unpruned_groups(ground, kept, &groups);
        let whole_of: FxHashMap<_, _> =
            wholes.iter().flat_map(|it| it.facts.iter().map(move |&fact| (fact, it))).collect();
        let variable = |group: FdVariable| {
            let includes = |it: &&FdVariable| {
                let is_in_it = |fact| whole_of.get(fact).is_some_and(|of| std::ptr::eq(*of, *it));
                group.facts.len() > 1 && group.facts.iter().all(is_in_it)
            };
            let whole = whole_of.get(&group.facts[0]).copied().filter(includes);
            Self::of_facts(ground, kept, &group, whole.unwrap_or(&group))
        };
        let mut all: Vec<_> = groups.into_iter().map(variable).collect();
        for (id, variable) in
            NumberId::all(ground.variables.numbers.len()).zip(&ground.variables.numbers)
        {
            let is_searched =
                kept.variables.numbers[id] && ground.bounds.fixed_number(id).is_none();
            all.push(Self::of_own(&ground.task, variable, is_searched.then_some(id)));
        }
        // A plan also shows the numbers and enumerations that grounding or pruning left out.
        let covered: FxHashSet<_> = all.iter().flat_map(|it| it.parts(ground)).cloned().collect();
        let (task, changing) = (&*ground.task, ground.task.changing_symbols());
        let others = task.initial.iter().map(|(variable, _)| variable).filter(|it| {
            changing[it.symbol]
                && task.symbols[it.symbol].sort != Sort::Truth
                && !covered.contains(it)
        });
        all.extend(others.map(|variable| Self::of_own(task, variable, None)));
        all.stable_sort_by(|a, b| a.parts(ground).next().cmp(&b.parts(ground).next()));
        disambiguate(ground, &mut all);
        all
    }

    fn of_own(task: &Task, variable: &Variable, number: Option<NumberId>) -> Self {
        let heading = match task.symbols[variable.symbol].sort {
            Sort::Number => Heading::right(short_name(task, variable)),
            _ => Heading::left(short_name(task, variable)),
        };
        Self {
            heading: heading.with_role(ColumnRole::Variable),
            is_remainder: false,
            facts: Vec::new(),
            kept: 0,
            otherwise: NONE,
            own: Some(variable.clone()),
            number,
            subject: Vec::new(),
            names_predicate: false,
        }
    }

    /// `whole` is the group as it would be without pruning.
    fn of_facts(
        ground: &Grounding,
        kept: &Relevant,
        group: &FdVariable,
        whole: &FdVariable,
    ) -> Self {
        let pruned = whole.facts.iter().filter(|&&fact| !kept.variables.facts[fact]);
        let facts = Vec::from_iter(group.facts.iter().chain(pruned).copied());
        let (kept, is_remainder) = (group.facts.len(), group.is_remainder);
        let otherwise = match facts.len() - kept {
            0 => NONE,
            1 if !whole.can_be_none && whole.facts.len() == facts.len() => kept as f64,
            _ => PRUNED,
        };
        let (task, first) = (&*ground.task, &ground.variables.facts[facts[0]]);
        let atoms = || facts.iter().map(|&fact| &ground.variables.facts[fact].variable);
        let mut subject = first.variable.args.to_vec();
        subject.retain(|object| atoms().all(|atom| atom.args.contains(object)));
        subject.dedup();
        let mut predicates: Vec<_> = atoms().map(|it| &*task.symbols[it.symbol].name).collect();
        predicates.dedup();
        let mut seen = FxHashSet::default();
        let names_predicate = atoms().any(|atom| {
            let rest = Vec::from_iter(atom.args.iter().filter(|arg| !subject.contains(arg)));
            rest.is_empty() || !seen.insert(rest)
        });
        let is_flag = facts.len() == 1 && first.member.is_none();
        let title = match &subject[..] {
            _ if is_flag || first.member.is_some() => short_name(task, &first.variable),
            [] => predicates.join("/"),
            objects => Vec::from_iter(objects.iter().map(|&it| &*task.objects[it].name)).join(" "),
        };
        let role = if is_flag { ColumnRole::Facts } else { ColumnRole::Variable };
        let heading = Heading::left(title).with_role(role);
        let (own, number) = (None, None);
        Self {
            heading,
            is_remainder,
            facts,
            kept,
            otherwise,
            own,
            number,
            subject,
            names_predicate,
        }
    }

    /// Whether it can be read from a node.
    pub fn is_searched(&self) -> bool {
        self.own.is_none() || self.number.is_some()
    }

    pub fn is_flag(&self) -> bool {
        self.heading.role == ColumnRole::Facts
    }

    /// The task's own variables that it stands for.
    pub fn parts<'a>(&'a self, ground: &'a Grounding) -> impl Iterator<Item = &'a Variable> {
        let facts = self.facts.iter().map(|&fact| &ground.variables.facts[fact].variable);
        facts.chain(&self.own)
    }

    /// Whether a packed state holds any of it in these bits.
    pub fn overlaps(&self, layout: &Layout, bits: &[u64]) -> bool {
        let mut fields = self.facts[..self.kept].iter().map(|&fact| layout.bits(fact));
        fields.any(|field| bits[field.word as usize] & field.mask != 0)
            || self.number.is_some_and(|id| bits.get(layout.word_of(id)).is_some_and(|&it| it != 0))
    }

    pub fn in_state(&self, layout: &Layout, state: &[u64]) -> f64 {
        let view = layout.view(state);
        let held = || self.facts[..self.kept].iter().position(|&fact| view.fact(fact));
        self.number
            .map_or_else(|| held().map_or(self.otherwise, |at| at as f64), |id| view.number(id))
    }

    pub fn in_world(&self, ground: &Grounding, world: &World) -> f64 {
        let read = |it: &Variable| ground.task.read(world, it.symbol, &it.args);
        let holds = |fact: &Fact| read(&fact.variable) == asserted(fact);
        match &self.own {
            Some(variable) => read(variable),
            None => self.position(&|fact| holds(&ground.variables.facts[fact])),
        }
    }

    /// What its value becomes, when one of its parts changes.
    pub fn after(&self, ground: &Grounding, value: f64, delta: &Delta) -> f64 {
        if self.own.is_some() {
            return delta.after;
        }
        let is_written = |fact: FactId| ground.variables.facts[fact].variable == delta.variable;
        let is_gained =
            |fact| is_written(fact) && asserted(&ground.variables.facts[fact]) == delta.after;
        match self.position(&is_gained) {
            NONE if value != NONE && !is_written(self.facts[value as usize]) => value,
            position => position,
        }
    }

    fn position(&self, holds: &dyn Fn(FactId) -> bool) -> f64 {
        self.facts.iter().position(|&fact| holds(fact)).map_or(NONE, |at| at as f64)
    }

    /// A flag shows its name where it is true, and otherwise nothing.
    pub fn cell(&self, ground: &Grounding, value: f64) -> Phrase {
        match (self.heading.role, &self.own) {
            (ColumnRole::Facts, _) if value == NONE => return Phrase::default(),
            (ColumnRole::Facts, _) => return self.heading.title.clone(),
            (_, Some(own)) if !value.is_nan() => {
                let sort = ground.task.symbols[own.symbol].sort;
                return ground.task.show_value(Some(sort), value).into();
            }
            _ if value.is_nan() || value == NONE => return Tone::Faint.of("-"),
            _ if value == PRUNED => return Tone::Faint.of("other"),
            _ => {}
        }
        let (task, fact) = (&*ground.task, &ground.variables.facts[self.facts[value as usize]]);
        if let Some((_, member)) = fact.member {
            return (&task.objects[member].name).into();
        }
        let predicate = self.names_predicate.then(|| &*task.symbols[fact.variable.symbol].name);
        let rest = fact.variable.args.iter().filter(|arg| !self.subject.contains(arg));
        let words = predicate.into_iter().chain(rest.map(|&arg| &*task.objects[arg].name));
        Vec::from_iter(words).join(" ").into()
    }
}

/// The mutex groups of the whole task, if pruning may have taken a fact from one of `groups`: a
/// last place, say, from which no action that matters starts.
fn unpruned_groups(ground: &Grounding, kept: &Relevant, groups: &[FdVariable]) -> Vec<FdVariable> {
    let is_pruned =
        |fact: FactId| !kept.variables.facts[fact] && ground.bounds.fixed(fact).is_none();
    let may_lack_a_fact = groups.iter().any(|it| it.can_be_none && it.facts.len() > 1)
        && FactId::all(ground.variables.facts.len()).any(is_pruned);
    if may_lack_a_fact {
        FdVariable::by_subject(ground, &Relevant::everything(ground))
    } else {
        Vec::new()
    }
}

/// The value that a fact gives to its variable.
fn asserted(fact: &Fact) -> f64 {
    fact.member.map_or(1.0, |(_, member)| member.value())
}

fn short_name(task: &Task, variable: &Variable) -> String {
    let name = task.show_variable(variable);
    match task.dialect {
        Dialect::Pddl => name[1..name.len() - 1].to_owned(),
        Dialect::Goap => name,
    }
}

/// Gives its predicate to each group whose subject heads another too.
fn disambiguate(ground: &Grounding, all: &mut [StateVariable]) {
    let mut uses = FxHashMap::<String, usize>::default();
    all.iter().for_each(|it| *uses.entry(it.heading.title.to_string()).or_default() += 1);
    for variable in all.iter_mut().filter(|it| !it.is_flag()) {
        let title = variable.heading.title.to_string();
        if let Some(&fact) = variable.facts.first().filter(|_| uses[&title] > 1) {
            let predicate = &ground.task.symbols[ground.variables.facts[fact].variable.symbol].name;
            variable.heading.title = format!("{predicate} {title}").into();
        }
    }
}
