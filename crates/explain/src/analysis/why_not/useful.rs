//! Finds the operators that can help the goal, by backward relevance analysis.
//!
//! This is finer than pruning, which keeps whatever touches a variable that matters: dropping a
//! weapon touches `armed`, but is no help if nothing ever needs it false. Strike every other
//! operator from a plan, and what is left is a plan that costs no more.

use crate::ground::{Cond, Grounding, OperatorId, Read, RelevanceWalk, Relevant, Wanted};

/// For each operator, whether it can help.
pub fn operators(ground: &Grounding) -> Vec<bool> {
    // Under `no-repeats`, an idle action may be needed just to separate two uses of another.
    let mut is_useful = vec![ground.task.no_repeats; ground.operators.len()];
    let (mut walk, kept) =
        (RelevanceWalk::new(ground), Relevant::to(ground, &ground.goals, &[]).variables);
    let mut mark = |id: OperatorId, walk: &mut RelevanceWalk<'_>| {
        if std::mem::replace(&mut is_useful[id], true) {
            return;
        }
        walk.want(&ground.operators[id].precondition);
        let want = &mut |read| walk.want_either_way(read);
        ground.visit_cost_and_definedness(id, want);
        for effect in ground.operators[id].effects.iter().filter(|e| e.writes().any(|v| kept[v])) {
            effect.when.visit_reads(want);
            for update in effect.updates.iter().filter(|update| kept.numbers[update.target]) {
                update.value.visit_reads(want);
                want(Read::Number(update.target));
            }
        }
    };
    ground.goals.iter().for_each(|goal| walk.want(goal));
    // An action with a negative cost may be worth taking for that alone.
    let paying =
        OperatorId::all(ground.operators.len()).filter(|&id| ground.may_cost_less_than_zero(id));
    paying.for_each(|id| mark(id, &mut walk));
    while let Some((wanted, achievers)) = walk.step() {
        if let Wanted::Comparison(compare) = wanted {
            Cond::Compare(compare).visit_reads(&mut |read| walk.want_either_way(read));
        }
        achievers.into_iter().for_each(|(id, _)| mark(id, &mut walk));
    }
    is_useful
}
