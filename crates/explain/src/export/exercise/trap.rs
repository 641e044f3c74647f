//! The points that an exercise can turn on. Each is checked by running the search again as a
//! student who missed it would.

use super::draft::{Answer, Draft, Examiner};
use super::uses_h;
use crate::planner::SearchRequest;
use crate::search::{GoalTest, SearchRules, Strategy, Ties};
use crate::source::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Trap {
    /// h is admissible but not consistent, and a cheaper path reaches a closed state
    Reopening,
    /// Stopping when the goal is pushed gives another answer than waiting to pop it
    EarlyGoal,
    /// h is too high at one node, so the cheapest path is missed
    Overestimate,
    /// Another way of breaking ties expands the nodes in another order
    Ties,
}

pub struct Mistake {
    /// To follow "A student who".
    pub habit: String,
    pub answer: Answer,
}

impl Trap {
    /// Refuses a search in which the point cannot arise.
    pub fn check(self, request: &SearchRequest) -> Result<(), Diagnostic> {
        let rules = request.settings.rules;
        let can_reopen = SearchRules { reopen: true, ..rules }.takes_cheaper_path(true);
        let message = match self {
            Self::Reopening if !can_reopen || rules.is_tree_search() => {
                format!("`reopening` is a trap for A* with a closed list, and this is {rules}")
            }
            Self::Reopening | Self::Overestimate if !uses_h(request) => {
                "this trap lies in the heuristic, and this search uses none".into()
            }
            _ => return Ok(()),
        };
        Err(Diagnostic::error(message).with_help("choose another trap, or leave out `-H`"))
    }

    /// The wrong answers, or `None` if missing the point would do no harm here. To be decisive, it
    /// must change the cost; or, for ties, every other rule must change the expansions.
    pub fn mistakes(
        self,
        examiner: &Examiner,
        draft: &Draft,
        right: &Answer,
        is_decisive: bool,
    ) -> Option<Vec<Mistake>> {
        let rules = examiner.request.settings.rules;
        let under = |habit: &str, rules| Mistake {
            habit: habit.into(),
            answer: examiner.answer(draft, rules),
        };
        let differs =
            |it: &Mistake| (&it.answer.expanded, &it.answer.path) != (&right.expanded, &right.path);
        let mistake = match self {
            Self::Reopening => {
                let habit = if rules.reopen { "never reopens" } else { "reopens" };
                under(
                    &format!("{habit} a closed state"),
                    SearchRules { reopen: !rules.reopen, ..rules },
                )
            }
            Self::EarlyGoal => {
                let (habit, goal_test) = match rules.goal_test {
                    GoalTest::Pop => ("stops when the goal is pushed", GoalTest::Push),
                    GoalTest::Push => ("waits until the goal is popped", GoalTest::Pop),
                };
                under(habit, SearchRules { goal_test, ..rules })
            }
            Self::Overestimate => {
                let (truths, mut mended) = (draft.true_costs(), draft.clone());
                for (h, truth) in mended.estimates.iter_mut().zip(&truths) {
                    *h = truth.map_or(*h, |truth| truth.min(*h));
                }
                let answer = examiner.answer(&mended, rules);
                if is_decisive && answer.cost != truths[0] {
                    return None;
                }
                Mistake { habit: "reasons as if h did not overestimate".into(), answer }
            }
            Self::Ties => {
                let mut mistakes = Vec::new();
                for (ties, favoured) in other_ties(&examiner.request) {
                    let mistake =
                        under(&format!("gives ties to {favoured}"), SearchRules { ties, ..rules });
                    match differs(&mistake) {
                        true => mistakes.push(mistake),
                        false if is_decisive => return None,
                        false => {}
                    }
                }
                return Some(mistakes).filter(|all| !all.is_empty());
            }
        };
        let matters =
            if is_decisive { mistake.answer.cost != right.cost } else { differs(&mistake) };
        matters.then(|| vec![mistake])
    }
}

/// Unless the list is ordered by g + h, the lower h is the same rule as the older node.
fn other_ties(request: &SearchRequest) -> impl Iterator<Item = (Ties, &'static str)> {
    let SearchRules { strategy, ties, .. } = request.settings.rules;
    let h_counts = matches!(strategy, Strategy::AStar { .. }) && uses_h(request);
    let own = if ties == Ties::H && !h_counts { Ties::Fifo } else { ties };
    let all = [
        (Ties::H, "the lower h"),
        (Ties::Fifo, "the older node"),
        (Ties::Lifo, "the newer node"),
        (Ties::Name, "the first name in the alphabet"),
    ];
    all.into_iter().filter(move |&(ties, _)| ties != own && (h_counts || ties != Ties::H))
}
