//! The goal, and how much of it holds in a node.

use super::SearchViewModel;
use crate::explain::{Phrase, Tone};
use crate::model::Binding;
use crate::sort::StableSort;
use crate::source::text::number;

/// No pane is asked for more.
const MOST_LISTED: usize = 200;

#[derive(Default)]
pub struct GoalProgress {
    /// How many conditions hold, and how many there are. A subgoal is no state, and has no count.
    count: Option<(usize, usize)>,
    /// Those that do not hold come first.
    pub conditions: Vec<Phrase>,
}

impl GoalProgress {
    /// As in `Goal 1/2`.
    pub fn title(&self) -> Phrase {
        let count = self.count.filter(|&(_, all)| all > 1);
        let count = count.map(|it| format!(" {}/{}", number(it.0 as f64), number(it.1 as f64)));
        Tone::Accent.of("Goal") + Tone::Strong.of(count.unwrap_or_default())
    }

    /// With the first condition, and as many more as fit whole.
    pub fn line(&self, width: usize) -> Phrase {
        let mut line = self.title() + ":";
        for (at, condition) in self.conditions.iter().enumerate() {
            if at > 0 && line.width() + condition.width() + 3 > width {
                return line + Tone::Faint.of(" …");
            }
            line = line + " " + condition.clone();
        }
        line
    }
}

impl SearchViewModel {
    /// In the node that the formatter is focused on.
    pub(super) fn goal_progress(&self) -> GoalProgress {
        let (task, world) = (self.task(), self.formatter.world());
        if let Some(terrain) = task.terrain.as_ref().filter(|it| it.span == task.goal.span)
            && let (Some([x, y]), Some(world)) =
                (terrain.locate(terrain.goal, &task.initial), world)
        {
            let (tone, mark) =
                if task.is_goal(world) { (Tone::Good, "✓ ") } else { (Tone::Bad, "✗ ") };
            return GoalProgress {
                count: None,
                conditions: vec![tone.of(mark) + format!("at ({x},{y})")],
            };
        }
        let holds = |it| world.map(|world| task.holds(it, world, &mut Binding::default()));
        let mut all = Vec::from_iter(task.goal.conjuncts().into_iter().map(|it| (holds(it), it)));
        all.stable_sort_by_key(|it| it.0);
        let condition = |&(holds, it): &(Option<bool>, _)| {
            let text = task.show_expr(it, &Binding::default());
            match holds {
                Some(true) => Tone::Good.of(format!("✓ {text}")),
                Some(false) => Tone::Bad.of("✗ ") + text,
                None => text.into(),
            }
        };
        let met = all.iter().filter(|it| it.0 == Some(true)).count();
        let mut conditions = Vec::from_iter(all.iter().take(MOST_LISTED).map(condition));
        conditions.extend(all.is_empty().then(|| Tone::Good.of("✓ it asks for nothing")));
        GoalProgress { count: world.map(|_| (met, all.len())), conditions }
    }
}
