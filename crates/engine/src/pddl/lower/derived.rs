//! Derived predicates, and the order in which their rules may be evaluated.

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::FxHashMap;

use super::Lowering;
use super::types::OBJECT;
use crate::model::{Expr, ExprKind, Role, Rule, Sort, SymbolId};
use crate::pddl::outline::{DefineBlock, Section};
use crate::pddl::syntax::Sexpr;
use crate::source::Diagnostic;
use crate::source::text::plural;

impl<'a> Lowering<'a> {
    pub(super) fn derived_predicates(&mut self, domain: &DefineBlock<'a>) {
        // Heads first, since a rule may read a predicate that a later one derives.
        let heads: Vec<_> = domain.sections(":derived").filter_map(|s| self.head(s)).collect();
        let rules = heads.into_iter().filter_map(|(id, head, body)| self.rule(id, head, body));
        let rules = rules.collect();
        self.stratify(rules);
    }

    fn head(&mut self, section: Section<'a>) -> Option<(SymbolId, &'a Sexpr, &'a Sexpr)> {
        self.require(":derived-predicates", section.keyword);
        let [head, body] = section.body else {
            let error = section.keyword.error("`:derived` takes a predicate and one condition");
            return self.sink.fail(error.with_help("write `(:derived (name ?x) CONDITION)`"));
        };
        let declared = head.call().and_then(|(name, _)| self.predicates.get(&name.key()).copied());
        let symbol = declared.or_else(|| self.declare_symbol(head, Sort::Truth))?;
        self.task.symbols[symbol].role = Role::Derived;
        Some((symbol, head, body))
    }

    fn rule(&mut self, symbol: SymbolId, head: &'a Sexpr, body: &'a Sexpr) -> Option<Rule> {
        let mut params = self.variables(head.call()?.1);
        let declared = &self.task.symbols[symbol];
        if params.len() != declared.params.len() {
            let wanted = plural(declared.params.len(), "argument");
            let message = format!("`{}` takes {wanted}, but has {}", declared.name, params.len());
            let error = head.error(message).with_label(&declared.span, "declared here");
            return self.sink.fail(error);
        }
        for (param, &ty) in params.iter_mut().zip(&declared.params) {
            if param.ty == OBJECT {
                param.ty = ty;
            }
        }
        let body = self.quantified(&params, |this| this.condition(body))?;
        Some(Rule { head: symbol, params, body })
    }

    /// Stratifies the rules (Thiébaux, Hoffmann and Nebel, 2005): each strongly connected component
    /// of predicates is a stratum, evaluated after those that it reads.
    fn stratify(&mut self, rules: Vec<Rule>) {
        let mut reads = DiGraphMap::<SymbolId, ()>::new();
        for rule in &rules {
            reads.add_node(rule.head);
            for symbol in rule.body.symbols() {
                if self.task.symbols[symbol].role == Role::Derived {
                    reads.add_edge(rule.head, symbol, ());
                }
            }
        }
        let groups = kosaraju_scc(&reads);
        let layer_of: FxHashMap<_, _> = (groups.iter().enumerate())
            .flat_map(|(layer, group)| group.iter().map(move |&symbol| (symbol, layer)))
            .collect();
        self.task.strata = vec![Vec::new(); groups.len()];
        for rule in rules {
            let layer = layer_of[&rule.head];
            let is_peer = |symbol| layer_of.get(&symbol) == Some(&layer);
            if let Some(negated) = negated_read(&rule.body, false, &is_peer) {
                let name = &self.task.symbols[rule.head].name;
                let error = Diagnostic::error(format!("`{name}` depends on its own negation"));
                let help = "a rule may negate only predicates that do not depend on it";
                self.sink.add(error.at(&negated.span).with_help(help));
            }
            self.task.strata[layer].push(rule);
        }
    }
}

/// An atom of a chosen predicate under an odd number of negations.
fn negated_read<'e>(
    condition: &'e Expr,
    is_negated: bool,
    is_chosen: &impl Fn(SymbolId) -> bool,
) -> Option<&'e Expr> {
    match &condition.kind {
        ExprKind::Read(symbol, _) => (is_negated && is_chosen(*symbol)).then_some(condition),
        ExprKind::Not(inner) => negated_read(inner, !is_negated, is_chosen),
        ExprKind::Over { body, .. } => negated_read(body, is_negated, is_chosen),
        ExprKind::And(parts) | ExprKind::Or(parts) => {
            parts.iter().find_map(|part| negated_read(part, is_negated, is_chosen))
        }
        _ => None,
    }
}
