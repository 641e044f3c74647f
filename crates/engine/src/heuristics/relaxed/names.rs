//! A relaxed task in one state, as its author would read it: without what cannot matter to the goal,
//! and without the switches by which a subgoal is chosen.

use super::task::{ALWAYS, GOAL, NO_OPERATOR, Proposition, RelaxedTask};

/// A longer list is cut short.
const LONGEST_LIST: usize = 12;

pub struct Names<'a> {
    task: &'a RelaxedTask,
    holds: Vec<bool>,
    is_shown: Vec<bool>,
    /// The propositions that the goal depends on: those to be reached, the goal, and those that hold.
    pub props: Vec<u32>,
    /// Their achievers, with the actions first.
    pub unaries: Vec<u32>,
}

impl<'a> Names<'a> {
    pub fn new(task: &'a RelaxedTask, initially_true: &[u32]) -> Self {
        let (holds, is_shown) = (vec![false; task.props.len()], vec![false; task.props.len()]);
        let mut names = Self { task, holds, is_shown, props: vec![GOAL], unaries: Vec::new() };
        initially_true.iter().for_each(|&prop| names.holds[prop as usize] = true);
        names.is_shown[GOAL as usize] = true;
        let (mut is_seen, mut next) = (vec![false; task.operator_of.len()], 0);
        while let Some(&prop) = names.props.get(next) {
            next += 1;
            for unary in names.achievers(prop) {
                if std::mem::replace(&mut is_seen[unary as usize], true) {
                    continue;
                }
                names.unaries.push(unary);
                for needed in names.preconditions(unary) {
                    if !std::mem::replace(&mut names.is_shown[needed as usize], true) {
                        names.props.push(needed);
                    }
                }
            }
        }
        names.props.sort_unstable_by_key(|&prop| (names.holds[prop as usize], prop == GOAL, prop));
        names.unaries.sort_unstable_by_key(|&unary| {
            (task.operator_of[unary as usize] == NO_OPERATOR, task.effects[unary] == [GOAL], unary)
        });
        names
    }

    pub fn holds(&self, prop: u32) -> bool {
        self.holds[prop as usize]
    }

    pub fn is_action(&self, unary: u32) -> bool {
        self.task.operator_of[unary as usize] != NO_OPERATOR
    }

    fn is_hidden(&self, prop: u32) -> bool {
        matches!(self.task.props[prop as usize], Proposition::Hidden)
    }

    /// Whether only the state decides it. [`ALWAYS`] is one that is never off.
    fn is_switch(&self, prop: u32) -> bool {
        self.is_hidden(prop) && self.task.achievers[prop].is_empty()
    }

    /// Leaves out the branches that are switched off, and the repeats towards a number already met.
    pub fn achievers(&self, prop: u32) -> Vec<u32> {
        let is_off = |&needed: &u32| self.is_switch(needed) && !self.holds(needed);
        let mut achievers = self.task.achievers[prop].to_vec();
        match self.task.props[prop as usize] {
            Proposition::Threshold(_) if self.holds(prop) => achievers.clear(),
            Proposition::Hidden if prop != GOAL => {
                achievers.retain(|&unary| !self.task.preconditions[unary].iter().any(is_off))
            }
            _ => {}
        }
        achievers
    }

    /// What stands for a proposition: itself, a variable's one allowed value, or else nothing.
    pub fn resolve(&self, prop: u32) -> Option<u32> {
        if self.is_switch(prop) {
            return Some(prop).filter(|&prop| !self.holds(prop));
        }
        let all = &self.task.achievers[prop];
        let has_switch = |&unary: &u32| {
            self.task.preconditions[unary].iter().any(|&it| it != ALWAYS && self.is_switch(it))
        };
        if prop == GOAL || !self.is_hidden(prop) || !all.iter().all(has_switch) {
            return Some(prop);
        }
        match self.achievers(prop)[..] {
            ref allowed if allowed.len() == all.len() => None,
            [only] if self.preconditions(only).len() == 1 => self.preconditions(only).pop(),
            _ => Some(prop),
        }
    }

    pub fn preconditions(&self, unary: u32) -> Vec<u32> {
        self.task.preconditions[unary].iter().filter_map(|&prop| self.resolve(prop)).collect()
    }

    pub fn effects(&self, unary: u32) -> impl Iterator<Item = u32> {
        self.task.effects[unary].iter().copied().filter(|&prop| self.is_shown[prop as usize])
    }

    pub fn prop(&self, prop: u32) -> String {
        let Some(prop) = self.resolve(prop) else { return "start".into() };
        let branch = |unary| list(self.preconditions(unary), " and ", |prop| self.prop(prop));
        self.task.show_prop(prop).unwrap_or_else(|| match self.achievers(prop) {
            _ if prop == GOAL => "the goal".into(),
            branches if branches.is_empty() => "false".into(),
            branches => format!("({})", list(branches, " or ", branch)),
        })
    }

    pub fn props(&self, props: impl IntoIterator<Item = u32>) -> String {
        list(props, ", ", |prop| self.prop(prop))
    }

    /// An action that is split into several unary operators has the effects of each beside it.
    pub fn unary(&self, unary: u32, repeats: f64) -> String {
        let (task, owner) = (self.task, self.task.operator_of[unary as usize]);
        match task.effects[unary][0] {
            GOAL => "(finish)".into(),
            prop if owner == NO_OPERATOR && self.is_hidden(prop) => "(either)".into(),
            _ if owner == NO_OPERATOR => "(rule)".into(),
            _ if task.unaries_of[owner as usize].len() == 1 => task.show_repeated(owner, repeats),
            _ => {
                let effects = self.props(self.effects(unary));
                format!("{} for {effects}", task.show_repeated(owner, repeats))
            }
        }
    }
}

pub fn list<T>(
    items: impl IntoIterator<Item = T>,
    separator: &str,
    show: impl FnMut(T) -> String,
) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(LONGEST_LIST).map(show).collect();
    shown.extend(Some(items.count()).filter(|&rest| rest > 0).map(|rest| format!("{rest} more")));
    shown.join(separator)
}
