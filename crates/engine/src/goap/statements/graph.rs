//! `graph from S to G { S -> A 3 ... }`, which is short for:
//!
//! ```text
//! type node = S, A, ...
//! var at = S
//! table edge(node, node) { ... }
//! table weight(node, node) { ... }
//! action Go(from: node, to: node) {
//!   cost weight(from, to); when edge(from, to) and at == from; then at = to
//! }
//! goal at == G
//! label at
//! ```

use chumsky::Parser;
use rustc_hash::FxHashSet;

use super::action::refuse_negative;
use super::entries::{self, TableEntry, arrow};
use super::import::refuse_beside_pddl;
use crate::goap::syntax::{
    Form, Formula, Line, LineParser, Name, formula, keyword, list, member, sign, spanned,
};
use crate::goap::{Access, Checked, Declared, ScenarioReader};
use crate::model::{
    Action, ActionId, Assignment, Change, Comparison, Effect, Expr, ExprKind, Grid, Link, Param,
    Picture, Places, Role, Sort, Symbol, SymbolId, Task, TypeId, Variable, Whereabouts,
};
use crate::sort::StableSort;
use crate::source::{Source, Span};

pub fn graph(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    refuse_beside_pddl(reader, line)?;
    let (start, goals) = line.head(ends())?;
    let span = line.start();
    reader.once("the graph", span)?;
    let mut edges = edges(reader, line)?;

    let mut seen = FxHashSet::default();
    let nodes =
        edges.iter().flat_map(|edge| &edge.keys).filter(|n| seen.insert(n.text.to_lowercase()));
    let node =
        reader.add_type(&Name::implied("node", span), &nodes.cloned().collect::<Vec<_>>())?;
    let mut add = |name: &str, params, sort, role| {
        let symbol = Symbol { role, ..Symbol::new(name, params, sort, span) };
        reader.add_symbol(&Name::implied(name, span), symbol)
    };
    let graph = GraphStatement {
        node,
        at: add("at", vec![], Sort::Object(node), Role::State)?,
        edge: add("edge", vec![node; 2], Sort::Truth, Role::Constant)?,
        weight: add("weight", vec![node; 2], Sort::Number, Role::Constant)?,
        span,
    };
    edges.retain(|edge| edge.keys.len() == 2);
    entries::store(reader, graph.weight, &edges)?;
    edges.iter_mut().for_each(|edge| edge.value = None);
    entries::store(reader, graph.edge, &edges)?;

    let start = reader.names.member(&reader.task, &start, node)?;
    reader.task.set_initial(Variable::new(graph.at, &[]), start.value());
    let goal = graph.goal(reader, &goals)?;
    reader.set_goal(goal, span)?;
    reader.task.presentation.state_name = Some(graph.read(graph.at, vec![]));
    reader.task.presentation.picture = Some(graph.map(&reader.task));
    let go = Declared::Action(ActionId::new(reader.task.actions.len()));
    reader.declare(&Name::implied("Go", span), go)?;
    reader.task.actions.push(graph.go());
    Ok(())
}

/// `from S to G, H`
pub fn ends<'t>() -> impl LineParser<'t, (Name, Vec<Name>)> {
    keyword("from").ignore_then(member()).then_ignore(keyword("to")).then(list(member()))
}

fn edges(reader: &mut ScenarioReader<'_>, block: &Line) -> Checked<Vec<TableEntry>> {
    let (mut edges, grammar) = (Vec::new(), list(edge()));
    reader.each_line(block, |reader, line| {
        for edge in line.whole(grammar.clone())? {
            if let Some(weight) = &edge.value {
                let value = reader.scope(Access::Constants).constant(weight, Sort::Number)?;
                refuse_negative(&Expr::new(ExprKind::Number(value), &weight.span))?;
            }
            edges.push(edge);
        }
        Ok(())
    })?;
    Ok(edges)
}

/// `S -> A 3`. The weight may follow a `=` or a `:`, and is 1 when left out. A name alone is a node.
pub fn edge<'t>() -> impl LineParser<'t, TableEntry> {
    let weight = sign("=").or(sign(":")).or_not().ignore_then(formula());
    let edge = spanned(member().then(arrow()).then(member())).then(weight.or_not());
    let edge = edge.map(|((((from, both_ways), to), span), weight)| {
        let value =
            weight.or_else(|| Some(Formula { form: Form::Number(1.0), span: span.clone() }));
        TableEntry { keys: vec![from, to], both_ways, value, span }
    });
    let lone = |node: Name| TableEntry {
        span: node.span.clone(),
        keys: vec![node],
        both_ways: false,
        value: None,
    };
    edge.or(member().map(lone))
}

struct GraphStatement<'a> {
    node: TypeId,
    at: SymbolId,
    edge: SymbolId,
    weight: SymbolId,
    span: &'a Span,
}

impl GraphStatement<'_> {
    fn read(&self, symbol: SymbolId, args: Vec<Expr>) -> Expr {
        Expr::new(ExprKind::Read(symbol, args), self.span)
    }

    fn is_at(&self, node: Expr) -> Expr {
        let sides = Box::new([self.read(self.at, vec![]), node.clone()]);
        Expr::new(ExprKind::Compare(Comparison::Equal, sides), &node.span)
    }

    fn goal(&self, reader: &ScenarioReader<'_>, goals: &[Name]) -> Checked<Expr> {
        let arrival = |goal: &Name| {
            let node = reader.names.member(&reader.task, goal, self.node)?;
            Ok(self.is_at(Expr::new(ExprKind::Object(node), &goal.span)))
        };
        let mut arrivals = goals.iter().map(arrival).collect::<Checked<Vec<_>>>()?;
        let is_single = arrivals.len() == 1;
        Ok(if is_single {
            arrivals.remove(0)
        } else {
            Expr::new(ExprKind::Or(arrivals), self.span)
        })
    }

    fn map(&self, task: &Task) -> Picture {
        let weights = task.initial.iter().filter(|(variable, _)| variable.symbol == self.weight);
        let mut links: Vec<_> = weights
            .map(|(it, cost)| Link { from: it.args[0], to: it.args[1], cost: Some(cost) })
            .collect();
        links.stable_sort_by_key(|link| (link.from, link.to));
        let trail = Some(Whereabouts::At(self.read(self.at, vec![])));
        Picture::Map(Places { trail, ..Places::new(Grid::new(self.node, Vec::new())) }, links)
    }

    fn go(&self) -> Action {
        // An unbound parameter prints as the text of its span, so the two need a text of their own.
        let words = Source::new("graph", "from to");
        let param =
            |slot, span: Span| Param { name: span.text().into(), ty: self.node, slot, span };
        let params = vec![param(0, words.span(0..4)), param(1, words.span(5..7))];
        let ends: Vec<_> =
            params.iter().map(|p| Expr::new(ExprKind::Param(p.slot), &p.span)).collect();
        let conditions = vec![self.read(self.edge, ends.clone()), self.is_at(ends[0].clone())];
        let conditions = conditions.into_iter().map(|c| Expr::new(c.kind, self.span)).collect();
        let (value, span) = (ends[1].clone(), self.span.clone());
        let step = Assignment { symbol: self.at, args: vec![], change: Change::Set, value, span };
        Action {
            precondition: Expr::new(ExprKind::And(conditions), self.span),
            effects: vec![Effect::Assign(step)],
            cost: self.read(self.weight, ends),
            ..Action::new("Go", params, self.span)
        }
    }
}
