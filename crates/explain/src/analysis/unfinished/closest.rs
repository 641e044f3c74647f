//! The state that came closest to the goal: by the goal's conditions, and then by h.

use ordered_float::OrderedFloat;

use super::sample;
use crate::analysis::distance::distance;
use crate::explain::{Phrase, Tone};
use crate::ground::{Cond, Read, StateReader};
use crate::planner::Run;
use crate::search::NodeId;
use crate::source::text::{number, plural};

const MOST_NAMED: usize = 3;
/// A longer condition is cut short.
const MOST_CHARACTERS: usize = 60;

pub fn describe(run: &Run) -> Option<Phrase> {
    let (nodes, ground) = (run.search.nodes(), run.space.ground());
    let goals: Vec<_> = run.space.goals().iter().flat_map(Cond::conjuncts).collect();
    let view = |node| run.space.layout().view(nodes.state(node));
    let unmet = |node| goals.iter().copied().filter(move |goal| !goal.holds(&view(node)));
    let distance = |&node: &NodeId| {
        let h = run.search.known_h(node).unwrap_or(0.0);
        (h.is_infinite(), distance(&goals, &view(node)), OrderedFloat(h))
    };
    let mut reads = 0;
    goals.iter().for_each(|goal| goal.visit_reads(&mut |_| reads += 1));
    let closest = sample(run, reads).min_by_key(distance)?;
    if closest.0 == 0 {
        return (nodes.len() > 1)
            .then(|| "No state that it found looks closer than the start.".into());
    }

    let show = |goal: &Cond| {
        let mut text = ground.show_cond(goal);
        if let Some((end, _)) = text.char_indices().nth(MOST_CHARACTERS) {
            text.replace_range(end.., "…");
        }
        let mut numbers = Vec::new();
        goal.visit_reads(&mut |read| numbers.push(read));
        Tone::Bad.of(text)
            + match numbers[..] {
                [Read::Number(only)] => format!(" (it has {})", number(view(closest).number(only))),
                _ => String::new(),
            }
    };
    let (steps, count) = (plural(nodes.path(closest).len(), "step"), unmet(closest).count());
    let estimate = run.search.known_h(closest).filter(|&h| h < run.search.initial_h());
    let estimate = estimate.map_or_else(String::new, |h| {
        format!(", with h down from {} to {}", number(run.search.initial_h()), number(h))
    });
    let lack = match count {
        0 if run.config.settings.rules.below.is_some() => {
            "It is a goal, which the search had not accepted".into()
        }
        0 => "It is a goal, which the search had not yet popped".into(),
        _ => {
            let more = (count > MOST_NAMED).then(|| format!("{} more", count - MOST_NAMED).into());
            let of = if goals.len() > 1 {
                format!("{count} of {}: ", plural(goals.len(), "goal"))
            } else {
                String::new()
            };
            let named = unmet(closest).take(MOST_NAMED).map(show).chain(more);
            Phrase::from("It lacks ") + of + Phrase::join(named, ", ")
        }
    };
    Some(
        Phrase::from(format!("The closest state found is {steps} from the start{estimate}. "))
            + lack
            + ".",
    )
}
