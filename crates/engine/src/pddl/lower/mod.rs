//! From sections to a task: declarations first, since sections come in any order, then uses.
//!
//! A part that cannot be read is reported and yields `None`, and the reading goes on.

mod actions;
mod atoms;
mod compression;
mod conditions;
mod derived;
mod duration;
mod durative;
mod effects;
mod metric;
mod numbers;
mod objects;
mod problem;
mod regression;
mod requirements;
mod run_on_types;
mod symbols;
mod synonyms;
mod timed_literals;
mod type_errors;
mod typed_list;
mod types;
mod variables;

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::outline::DefineBlock;
use super::sink::DiagnosticSink;
use super::syntax::Sexpr;
use crate::limits;
use crate::model::{Dialect, Param, SymbolId, Task};
use crate::source::Error;

/// One namespace, keyed by [`Sexpr::key`].
type Namespace<'a, T> = FxHashMap<Cow<'a, str>, T>;

struct Lowering<'a> {
    task: Task,
    sink: DiagnosticSink,
    requirements: requirements::Requirements,
    types: types::Hierarchy<'a>,
    /// The subtypes that may be accidents, until a use shows otherwise.
    run_ons: Vec<run_on_types::RunOn<'a>>,
    objects: objects::Objects<'a>,
    predicates: Namespace<'a, SymbolId>,
    functions: Namespace<'a, SymbolId>,
    /// The variables in scope, each at its slot.
    scope: Vec<Param>,
    /// How many bindings the quantifiers and the rule around this place have between them.
    combinations: usize,
    /// Whether what is being read is part of the domain.
    in_domain: bool,
    /// Whether it is a condition or an effect of a durative action.
    has_duration: bool,
    has_problem: bool,
    /// A declaration was too malformed to read, so the uses of its names would all be errors.
    has_malformed_declaration: bool,
}

pub fn lower<'a>(
    domain: &DefineBlock<'a>,
    problem: Option<&DefineBlock<'a>>,
    sink: DiagnosticSink,
) -> Result<Task, Error> {
    let mut lowering = Lowering {
        task: Task::empty(Dialect::Pddl, &domain.name.span),
        sink,
        requirements: Default::default(),
        types: Default::default(),
        run_ons: Vec::new(),
        objects: Default::default(),
        predicates: Namespace::default(),
        functions: Namespace::default(),
        scope: Vec::new(),
        combinations: 1,
        in_domain: true,
        has_duration: false,
        has_problem: problem.is_some(),
        has_malformed_declaration: false,
    };
    lowering.declare(domain, problem)?;
    lowering.derived_predicates(domain);
    lowering.actions(domain);
    lowering.in_domain = false;
    problem.into_iter().for_each(|problem| lowering.problem(problem, domain));
    lowering.sink.finish()?;
    if problem.is_none() {
        let error = domain.name.error("this domain has no errors, but a task also needs a problem");
        return Err(error.with_help("give both files, as in `domain.pddl problem.pddl`").into());
    }
    lowering.warn_of_run_on_types();
    if let Some(warning) = lowering.requirements.warning() {
        lowering.sink.add(warning);
    }
    Ok(Task { warnings: lowering.sink.into_warnings(), ..lowering.task })
}

impl<'a> Lowering<'a> {
    fn declare(
        &mut self,
        domain: &DefineBlock<'a>,
        problem: Option<&DefineBlock<'a>>,
    ) -> Result<(), Error> {
        for definition in [domain].into_iter().chain(problem) {
            definition.sections(":requirements").for_each(|flags| self.declare_flags(flags.body));
        }
        self.declare_types(domain);
        self.sink.stop_on_error()?;
        domain.sections(":constants").for_each(|section| self.declare_objects(section.body, true));
        domain.sections(":predicates").for_each(|section| self.declare_predicates(section));
        domain.sections(":functions").for_each(|section| self.declare_functions(section));
        for section in problem.iter().flat_map(|problem| problem.sections(":objects")) {
            self.declare_objects(section.body, false);
        }
        self.gather_members();
        if self.has_malformed_declaration { self.sink.stop_on_error() } else { Ok(()) }
    }

    /// Reads every node, so that each reports its own mistakes, and then fails if any did.
    fn each<T>(
        &mut self,
        nodes: &'a [Sexpr],
        mut read: impl FnMut(&mut Self, &'a Sexpr) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = Vec::with_capacity(nodes.len());
        let affordable = nodes.iter().take_while(|_| limits::spend(1).is_ok());
        items.extend(affordable.filter_map(|node| read(self, node)));
        (items.len() == nodes.len()).then_some(items)
    }

    /// The operands of an operator that takes exactly `N`. `shape` shows how it is written.
    fn operands<const N: usize>(&mut self, form: &'a Sexpr, shape: &str) -> Option<&'a [Sexpr; N]> {
        let (head, operands) = form.call()?;
        operands.try_into().ok().or_else(|| {
            let wanted = crate::source::text::plural(N, "operand");
            let message = format!("`{}` takes {wanted}, but has {}", head.text(), operands.len());
            let hint = match operands.get(N) {
                Some(_) if shape.contains("CONDITION") || shape.contains("EFFECT") => {
                    "; join several with `(and ...)`, or see whether a `)` comes too late"
                }
                _ => "",
            };
            let help = format!("write `({} {shape})`{hint}", head.text());
            self.sink.fail(head.error(message).with_help(help))
        })
    }
}
