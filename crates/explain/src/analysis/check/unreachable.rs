//! Actions that never apply and goals that nothing achieves, with one warning for each root cause.

use super::MOST_OF_A_KIND;
use crate::analysis::causes::{Cause, root_cause, why_never, why_never_applies};
use crate::explain::obstacle::{BoundCondition, StateSet, can_apply};
use crate::ground::{Grounding, OperatorId};
use crate::model::{ActionId, Binding, Task};
use crate::sort::StableSort;
use crate::source::{Diagnostic, Span};

/// What cannot happen, and the chain of its causes.
struct Finding {
    claim: String,
    span: Span,
    causes: Vec<Cause>,
}

/// Leaves out what only follows from one of `missing_values`, or from a warning of the reader.
/// `ground` is of the task as `written`, or of its starts and ends.
pub fn actions_and_goals(
    ground: &Grounding,
    written: &Task,
    missing_values: &[Diagnostic],
) -> Vec<Diagnostic> {
    let task = &*ground.task;
    let is_known = |root: &Cause| {
        let mut reads = missing_values.iter().filter_map(|it| it.span.as_ref());
        let mut warned = task.warnings.iter().filter_map(|it| it.span.as_ref());
        reads.any(|it| encloses(&root.span, it))
            || warned.any(|it| encloses(&root.span, it) && encloses(it, &root.span))
    };
    let findings = dead_actions(ground, written).take(MOST_OF_A_KIND).chain(hopeless_goals(ground));
    let mut by_root: Vec<Vec<Finding>> = Vec::new();
    for finding in findings.filter(|it| !it.causes.last().is_some_and(is_known)) {
        match by_root.iter_mut().find(|group| group[0].shares_root_with(&finding)) {
            Some(group) => group.push(finding),
            None => by_root.push(vec![finding]),
        }
    }
    by_root.into_iter().map(|group| warning(task, group)).collect()
}

fn encloses(outer: &Span, inner: &Span) -> bool {
    outer.source.name == inner.source.name
        && outer.bytes().start <= inner.bytes().start
        && inner.bytes().end <= outer.bytes().end
}

impl Finding {
    fn shares_root_with(&self, other: &Self) -> bool {
        // Two chains may enter one circle at different links.
        let leads_to = |a: &Self, b: &Self| {
            root_cause(&b.causes).is_some_and(|root| a.causes.iter().any(|it| it.text == root.text))
        };
        leads_to(self, other) || leads_to(other, self)
    }
}

fn dead_actions(ground: &Grounding, written: &Task) -> impl Iterator<Item = Finding> {
    let applies = |id| operators_of(ground, id).any(|o| can_apply(ground, &ground.operators[o]));
    // A durative action is there once for each duration that the search tries, and maybe as halves.
    let is_same = |a: &ActionId, b: &ActionId| {
        written.actions[*a].span.bytes() == written.actions[*b].span.bytes()
            && written.actions[*a].timing.is_some()
    };
    let ids = Vec::from_iter(written.action_ids());
    let mut ends = ActionId::all(ground.task.actions.len()).skip(ids.len());
    let mut findings = Vec::new();
    for same in ids.chunk_by(is_same) {
        let (action, is_durative) =
            (&written.actions[same[0]], written.actions[same[0]].timing.is_some());
        let ends = Vec::from_iter(ends.by_ref().take(if is_durative { same.len() } else { 0 }));
        let dead = [("apply", same), ("end", &ends[..])].into_iter();
        let mut dead =
            dead.filter(|(_, ids)| !ids.is_empty() && !ids.iter().any(|&id| applies(id)));
        findings.extend(
            dead.next().map(|(verb, ids)| {
                (format!("the action `{}` can never {verb}", action.name), ids[0])
            }),
        );
    }
    findings.into_iter().map(move |(claim, id)| Finding {
        claim,
        span: ground.task.actions[id].span.clone(),
        causes: why_never_applies(ground, id, Binding::default()),
    })
}

pub fn operators_of(ground: &Grounding, action: ActionId) -> impl Iterator<Item = OperatorId> {
    let first = ground.operators.partition_point(|operator| operator.call.action < action);
    let rest = (first..ground.operators.len()).map(OperatorId::new);
    rest.take_while(move |&id| ground.operators[id].call.action == action)
}

fn hopeless_goals(ground: &Grounding) -> Vec<Finding> {
    let (task, start) = (&*ground.task, ground.task.start());
    let states = StateSet::reachable(ground, &start);
    let goals = BoundCondition::goals(task).filter(|goal| !states.allows(goal));
    let findings = goals.take(MOST_OF_A_KIND).map(|goal| Finding {
        claim: format!("nothing achieves the goal {}", goal.show(task)),
        span: goal.expr.span.clone(),
        causes: why_never(&states, goal),
    });
    findings.collect()
}

/// Reports the finding nearest to the root cause, with its chain as help, and then names the rest.
fn warning(task: &Task, mut group: Vec<Finding>) -> Diagnostic {
    group.stable_sort_by_key(|finding| finding.causes.len().max(2));
    let Finding { claim, span, causes } = group.remove(0);
    let proviso =
        if task.unsplittable().is_some() { " while actions run one at a time" } else { "" };
    let warning = span.warning(claim + proviso);
    let Some(root) = causes.last() else {
        let help = "no state meets all its conditions and defines its cost and effects";
        return warning.with_help(help);
    };
    let mut help = Vec::from_iter(causes.iter().map(|cause| cause.text.to_string()));
    let others = group.into_iter().map(|it| it.claim).reduce(|all, it| all + ", and " + &it);
    help.extend(others.map(|others| format!("that is also why {others}")));
    let warning = warning.with_help(help.join("; "));
    let is_elsewhere = root.span.bytes() != span.bytes();
    if is_elsewhere { warning.with_label(&root.span, "for want of this") } else { warning }
}
