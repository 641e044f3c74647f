//! The answer in sentences and tables.

use super::{Blocker, WhyNot, WhyNotVerdict};
use crate::analysis::{Cause, why_never_applies};
use crate::explain::{Phrase, Table, Tone, cost_table};
use crate::model::exact;
use crate::planner::FoundPlan;
use crate::planner::GroundTask;
use crate::source::text::{number, numbers_apart};

impl WhyNot {
    /// The verdict first, and then whatever bears on it.
    pub fn sentences(&self) -> Vec<Phrase> {
        self.findings().into_iter().chain(self.caveat()).collect()
    }

    /// The verdict alone, with what it is not true without.
    pub fn reason(&self) -> Phrase {
        Phrase::join(self.findings().into_iter().take(1).chain(self.caveat()), " ")
    }

    fn caveat(&self) -> Option<Phrase> {
        Some(Tone::Faint.of(format!("This is not proved: {}.", self.doubt.as_ref()?)))
    }

    fn findings(&self) -> Vec<Phrase> {
        let name = Tone::Strong.of(self.subject.name(&self.ground.task));
        let useless = |why: &str| vec![name.clone() + Tone::Bad.of(" cannot help this goal") + why];
        match (&self.verdict, &self.optimum) {
            (WhyNotVerdict::Blocked(blockers), _) => self.blocked(name, blockers),
            (WhyNotVerdict::NoTime, _) => {
                let why = ": no timing keeps its conditions true from its start to its end.";
                vec![name + Tone::Bad.of(" can never be taken") + why]
            }
            (_, None) if self.doubt.is_some() => {
                useless(": no plan was found, with it or without.")
            }
            (_, None) => useless(": there is no plan, with it or without."),
            (WhyNotVerdict::Irrelevant, _) => {
                useless(": nothing that it does is needed on the way there.")
            }
            (WhyNotVerdict::DeadEnd, _) => useless(": once it is taken, the goal is out of reach."),
            (WhyNotVerdict::Usable(plan), Some(optimum)) => self.usable(name, plan, optimum),
        }
    }

    fn usable(&self, name: Phrase, plan: &FoundPlan, optimum: &FoundPlan) -> Vec<Phrase> {
        let [cost, least] = numbers_apart(plan.cost, optimum.cost).map(|cost| Tone::G.of(cost));
        let extra = exact::subtract(plan.cost, optimum.cost);
        if self.subject.is_in(&optimum.steps) {
            let verdict = Tone::Good.of(" is part of the best plan");
            return vec![name + verdict + ", which costs " + cost + "."];
        }
        let opening = Phrase::from("The best plan with ") + name + " costs " + cost;
        let comparison = match extra {
            0.0 => Phrase::from("the same as the optimum: ") + Tone::Notice.of("it loses a tie"),
            _ => {
                Tone::Notice.of(format!("{} more", number(extra))) + " than the optimum of " + least
            }
        };
        let mut sentences = vec![opening + ", " + comparison + "."];
        if plan.schedule.is_none() && self.works_without_it(plan) {
            let detour = "It is only a detour there: the other steps reach the goal without it.";
            sentences.push(detour.into());
        }
        sentences
    }

    fn works_without_it(&self, plan: &FoundPlan) -> bool {
        let (task, mut world) = (&self.ground.task, self.ground.task.start());
        let others: Vec<_> = plan.steps.iter().filter(|call| !self.subject.covers(call)).collect();
        let repeats = task.no_repeats && others.windows(2).any(|pair| pair[0] == pair[1]);
        let applies = |call: &&_| task.apply(&mut world, call).is_ok();
        !repeats && others.iter().all(applies) && task.is_goal(&world)
    }

    fn blocked(&self, name: Phrase, blockers: &[Blocker]) -> Vec<Phrase> {
        let opening = name + Tone::Bad.of(" can never be taken");
        let needs = Phrase::join(blockers.iter().map(|b| Tone::Notice.of(&b.shown)), " and ");
        let mut sentences = vec![match blockers {
            [] => {
                opening
                    + ": wherever its conditions hold, its cost or an effect is undefined, or two effects conflict."
            }
            [_] => opening + ": it needs " + needs + ", which can never hold.",
            _ => opening + ": it needs " + needs + ", which never hold together.",
        }];
        let whole = GroundTask { ground: self.ground.clone() };
        let ground = whole.with_overlap().unwrap_or(whole).ground;
        let mut causes =
            why_never_applies(&ground, self.subject.actions[0], self.subject.binding());
        // The first cause only repeats the precondition.
        causes.drain(..usize::from(causes.len() > 1));
        if causes.is_empty() {
            causes.extend(blockers.iter().map(|b| Cause::new(&b.shown, &b.condition.span)));
        }
        sentences.extend(causes.iter().map(Cause::line));
        sentences
    }

    /// The plans to look at, each with its title and with the steps that the other lacks marked.
    pub fn tables(&self) -> Vec<(String, Table)> {
        let (WhyNotVerdict::Usable(plan), Some(optimum)) = (&self.verdict, &self.optimum) else {
            return Vec::new();
        };
        let table = |title: String, plan: &FoundPlan, other: &FoundPlan, sign: Phrase| {
            let task = &self.ground.task;
            let names: Vec<_> = other.steps.iter().map(|call| task.show_call(call)).collect();
            let title = format!("{title}, cost {}", number(plan.cost));
            (title, cost_table(task, plan, &names, &sign))
        };
        let mut tables = vec![table("The best plan".into(), optimum, plan, Tone::Bad.of("−"))];
        if plan != optimum {
            let title = format!("With {}", self.subject.name(&self.ground.task));
            tables.push(table(title, plan, optimum, Tone::Good.of("+")));
        }
        tables
    }
}
