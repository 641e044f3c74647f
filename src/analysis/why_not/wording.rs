//! The answer in sentences and tables.

use super::{Blocker, Verdict, WhyNot};
use crate::analysis::Plan;
use crate::explain::{Phrase, Table, Tone, cost_table};
use crate::model::round;
use crate::source::text::number;

impl WhyNot {
    /// The verdict first, and then whatever bears on it.
    pub fn sentences(&self) -> Vec<Phrase> {
        let name = Tone::Strong.of(self.subject.name(&self.task));
        let useless = |why: &str| vec![name.clone() + Tone::Bad.of(" cannot help this goal") + why];
        match (&self.verdict, &self.optimum) {
            (Verdict::Blocked(blockers), _) => {
                self.blocked(name + Tone::Bad.of(" can never be taken"), blockers)
            }
            (_, None) => useless(": there is no plan, with it or without."),
            (Verdict::Irrelevant, _) => {
                useless(": nothing that it does is needed on the way there.")
            }
            (Verdict::DeadEnd, _) => useless(": once it is taken, the goal is out of reach."),
            (Verdict::Usable(plan), Some(optimum)) => self.usable(name, plan, optimum),
        }
    }

    fn usable(&self, name: Phrase, plan: &Plan, optimum: &Plan) -> Vec<Phrase> {
        let (cost, extra) = (Tone::G.of(number(plan.cost)), round(plan.cost - optimum.cost));
        if self.subject.is_in(&optimum.steps) {
            return vec![
                name + Tone::Good.of(" is part of the best plan") + ", which costs " + cost + ".",
            ];
        }
        let opening = Phrase::from("The best plan with ") + name + " costs " + cost;
        let mut sentences = vec![match extra {
            0.0 => {
                opening + ", the same as the optimum: " + Tone::Notice.of("it loses a tie") + "."
            }
            _ => {
                let margin = Tone::Notice.of(format!("{} more", number(extra)));
                opening
                    + ", "
                    + margin
                    + " than the optimum of "
                    + Tone::G.of(number(optimum.cost))
                    + "."
            }
        }];
        if self.works_without_it(plan) {
            sentences.push(
                "It is only a detour there: the other steps reach the goal without it.".into(),
            );
        }
        sentences
    }

    fn works_without_it(&self, plan: &Plan) -> bool {
        let mut world = self.task.start();
        let others: Vec<_> = plan.steps.iter().filter(|call| !self.subject.covers(call)).collect();
        let repeats = self.task.no_repeats && others.windows(2).any(|pair| pair[0] == pair[1]);
        !repeats
            && others.iter().all(|call| self.task.apply(&mut world, call).is_ok())
            && self.task.is_goal(&world)
    }

    fn blocked(&self, opening: Phrase, blockers: &[Blocker]) -> Vec<Phrase> {
        let needs = Phrase::join(blockers.iter().map(|b| Tone::Notice.of(&b.shown)), " and ");
        let mut sentences = vec![match blockers {
            [] => opening + ": wherever its conditions hold, its cost or an effect is undefined.",
            [_] => opening + ": it needs " + needs + ", which can never hold.",
            _ => opening + ": it needs " + needs + ", which never hold together.",
        }];
        for blocker in blockers {
            let place = format!("{}:{}: ", blocker.span().source.name, blocker.span().line());
            let note = if blocker.is_untouched { ", which no action changes" } else { "" };
            sentences.push(Tone::Faint.of(place) + &blocker.shown + note + self.at_start(blocker));
        }
        sentences
    }

    /// `; at the start, 2 ≥ 5`, for a condition whose values say more than its truth does.
    fn at_start(&self, blocker: &Blocker) -> String {
        let (start, binding) = (self.task.start(), self.subject.binding());
        let worked = self.task.show_worked(&blocker.condition, &binding, &start);
        let is_comparison = matches!(blocker.condition.kind, crate::model::ExprKind::Compare(..));
        let is_false = self.task.eval(&blocker.condition, &start, &mut binding.clone()) == 0.0;
        if is_comparison && is_false {
            format!("; at the start that reads {worked}")
        } else {
            String::new()
        }
    }

    /// The plans to look at, each with its title and with the steps that the other lacks marked.
    pub fn tables(&self) -> Vec<(String, Table)> {
        let (Verdict::Usable(plan), Some(optimum)) = (&self.verdict, &self.optimum) else {
            return Vec::new();
        };
        let table = |title: String, plan: &Plan, other: &Plan, sign: Phrase| {
            let names: Vec<_> = other.steps.iter().map(|call| self.task.show_call(call)).collect();
            (
                format!("{title}, cost {}", number(plan.cost)),
                cost_table(&self.task, &plan.steps, &names, &sign),
            )
        };
        let mut tables = vec![table("The best plan".into(), optimum, plan, Tone::Bad.of("−"))];
        if plan != optimum {
            let title = format!("With {}", self.subject.name(&self.task));
            tables.push(table(title, plan, optimum, Tone::Good.of("+")));
        }
        tables
    }
}
