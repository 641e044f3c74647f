//! Which of a student's actions might stand for which of the reference's, going by their parameters.

use petgraph::algo::maximum_matching;
use petgraph::graph::UnGraph;
use rustc_hash::FxHashSet;

use crate::model::{Action, Task};
use crate::source::text::plural;

/// 8 parameters that can all take the same objects.
const MOST_ORDERS: usize = 40_320;

/// The student's action that stands for one of the reference's.
#[derive(Clone, PartialEq)]
pub struct Pairing {
    pub action: usize,
    /// For each parameter of the reference's action, the place of the student's.
    pub order: Vec<usize>,
}

/// For each action of the reference, its pairing if it has one yet.
pub type Matching = Vec<Option<Pairing>>;

/// For each action of the reference, the likeliest first.
pub struct Pairings(pub Vec<Vec<Pairing>>);

impl Pairings {
    /// The error says why there is no way to pair them all.
    pub fn between(reference: &Task, student: &Task) -> Result<Self, String> {
        let counts = [reference, student].map(|task| task.actions.len());
        if counts[0] != counts[1] {
            let (more, fewer) =
                if counts[0] > counts[1] { (reference, student) } else { (student, reference) };
            let is_alone = |it: &&Action| {
                !fewer.actions.iter().any(|other| other.name.eq_ignore_ascii_case(&it.name))
            };
            let alone = Vec::from_iter(
                more.actions.iter().filter(is_alone).map(|it| format!("`{}`", it.name)),
            );
            let which = (alone.len() == counts[0].abs_diff(counts[1]))
                .then(|| format!("; only one has {}", alone.join(" or ")));
            return Err(format!(
                "the reference has {}, and this model {}{}",
                plural(counts[0], "action"),
                counts[1],
                which.unwrap_or_default()
            ));
        }
        let theirs = Vec::from_iter(student.actions.iter().map(|it| ranges(student, it)));
        let mut all = Vec::new();
        for (place, action) in reference.actions.iter().enumerate() {
            let (own, mut pairings) = (ranges(reference, action), Vec::new());
            for (other, theirs) in theirs.iter().enumerate().filter(|it| it.1.len() == own.len()) {
                let orders = orders(&own, theirs).ok_or_else(|| {
                    format!("`{}` has too many parameters of one type", action.name)
                })?;
                pairings.extend(orders.into_iter().map(|order| {
                    let is_renamed =
                        !student.actions[other].name.eq_ignore_ascii_case(&action.name);
                    let retyped =
                        order.iter().zip(&own).filter(|(at, own)| theirs[**at] != **own).count();
                    ((is_renamed, retyped, place.abs_diff(other)), Pairing { action: other, order })
                }));
            }
            crate::sort::StableSort::stable_sort_by_key(&mut pairings[..], |it| it.0);
            if pairings.is_empty() {
                let count = plural(own.len(), "parameter");
                return Err(match theirs.iter().any(|it| it.len() == own.len()) {
                    true => format!(
                        "none takes the objects of the reference's `{}`, and objects must keep their names",
                        action.name
                    ),
                    false => format!("none has {count}, as the reference's `{}` has", action.name),
                });
            }
            all.push(pairings.into_iter().map(|it| it.1).collect());
        }
        let pairings = Self(all);
        match pairings.can_complete(&vec![None; counts[0]]) {
            true => Ok(pairings),
            false => Err(
                "they differ from the reference's in the number or the types of their parameters"
                    .into(),
            ),
        }
    }

    /// Whether the actions that are left can all be paired.
    pub fn can_complete(&self, matching: &Matching) -> bool {
        let count = matching.len();
        let edges = matching.iter().zip(&self.0).enumerate().flat_map(|(own, (chosen, all))| {
            let mut others = Vec::from_iter(
                chosen.as_ref().map_or(&all[..], std::slice::from_ref).iter().map(|it| it.action),
            );
            others.dedup();
            others.into_iter().map(move |other| (own as u32, (count + other) as u32))
        });
        maximum_matching(&UnGraph::<(), ()>::from_edges(edges)).len() == count
    }
}

/// For each parameter, the names of the objects that it can take.
fn ranges(task: &Task, action: &Action) -> Vec<FxHashSet<String>> {
    let name = |it: &crate::model::ObjectId| task.objects[*it].name.to_lowercase();
    action
        .params
        .iter()
        .map(|param| task.types[param.ty].members.iter().map(name).collect())
        .collect()
}

/// Each way of pairing parameters that have an object in common, the unchanged order first.
fn orders(own: &[FxHashSet<String>], theirs: &[FxHashSet<String>]) -> Option<Vec<Vec<usize>>> {
    let mut orders = vec![Vec::new()];
    for range in own {
        let fits = |at: &usize| {
            range.is_empty() || theirs[*at].is_empty() || !range.is_disjoint(&theirs[*at])
        };
        let places = Vec::from_iter((0..theirs.len()).filter(fits));
        let longer = orders.iter().flat_map(|order: &Vec<usize>| {
            places
                .iter()
                .filter(|at| !order.contains(at))
                .map(move |&at| [&order[..], &[at]].concat())
        });
        orders = Some(Vec::from_iter(longer.take(MOST_ORDERS + 1)))
            .filter(|it| it.len() <= MOST_ORDERS)?;
    }
    Some(orders)
}
