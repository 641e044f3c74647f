//! What every relaxed plan for a proposition reaches on the way to it, by propagating labels
//! (Zhu and Givan, 2003; Keyder, Richter and Helmert, 2010).

use std::collections::VecDeque;

use crate::heuristics::relaxed::task::RelaxedTask;
use crate::limits::{self, Limit};

/// A longer label keeps the propositions that were reached last, whose own labels hold the rest.
/// Any part of a label is still true, and a long chain would otherwise take quadratic space.
const LONGEST: usize = 64;

/// For each proposition, in rising order, others that must come first and do not hold already.
/// `None` if it is out of reach.
pub type Labels = Vec<Option<Vec<u32>>>;

pub fn propagate(task: &RelaxedTask, initially_true: &[u32]) -> Result<Labels, Limit> {
    let mut labels: Labels = vec![None; task.props.len()];
    // The order of first visits, from 1. What holds already keeps 0.
    let (mut ranks, mut visits) = (vec![0; labels.len()], 0);
    let (mut is_visited, mut is_queued) = (vec![false; labels.len()], vec![false; labels.len()]);
    let mut unreached: Vec<_> =
        task.preconditions.ids().map(|unary| task.preconditions[unary].len()).collect();
    initially_true.iter().for_each(|&prop| labels[prop as usize] = Some(Vec::new()));
    let mut queue = VecDeque::from_iter(initially_true.iter().copied());

    while let Some(prop) = queue.pop_front() {
        is_queued[prop as usize] = false;
        let is_first = !std::mem::replace(&mut is_visited[prop as usize], true);
        for &unary in &task.precondition_of[prop] {
            unreached[unary as usize] -= usize::from(is_first);
            if unreached[unary as usize] > 0 {
                continue;
            }
            let preconditions = &task.preconditions[unary];
            for &effect in &task.effects[unary] {
                let label = match &labels[effect as usize] {
                    Some(old) => {
                        limits::spend(1 + old.len() / 8)?;
                        let stays = |prop: &u32| relies_on(&labels, preconditions, *prop);
                        if old.iter().all(stays) {
                            continue;
                        }
                        old.iter().copied().filter(stays).collect()
                    }
                    None => {
                        visits += 1;
                        ranks[effect as usize] = visits;
                        union(&labels, preconditions, &ranks)
                    }
                };
                labels[effect as usize] = Some(label);
                if !std::mem::replace(&mut is_queued[effect as usize], true) {
                    queue.push_back(effect);
                }
            }
        }
    }
    Ok(labels)
}

/// Whether `prop` is one of the preconditions, or is known to come before one.
pub fn relies_on(labels: &Labels, preconditions: &[u32], prop: u32) -> bool {
    preconditions.iter().any(|&it| it == prop || label(labels, it).binary_search(&prop).is_ok())
}

pub fn label(labels: &Labels, prop: u32) -> &[u32] {
    labels[prop as usize].as_deref().unwrap_or_default()
}

fn union(labels: &Labels, preconditions: &[u32], ranks: &[u32]) -> Vec<u32> {
    let mut all: Vec<_> = preconditions.iter().flat_map(|&it| label(labels, it)).copied().collect();
    all.extend(preconditions.iter().filter(|&&prop| ranks[prop as usize] > 0));
    all.sort_unstable();
    all.dedup();
    if all.len() > LONGEST {
        let mut order: Vec<_> = all.iter().map(|&prop| ranks[prop as usize]).collect();
        order.sort_unstable();
        all.retain(|&prop| ranks[prop as usize] >= order[order.len() - LONGEST]);
    }
    all.shrink_to_fit();
    all
}
