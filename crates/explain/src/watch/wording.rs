//! A judged call in sentences and tables, for the screen and the command line alike.

use super::call::Extras;
use super::chain::Chains;
use super::{Arithmetic, BadLine, JudgedCall, LineProblem, Tally, Verdict};
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::limits::Limits;
use crate::model::{ActionId, exact};
use crate::source::json::json_text;
use crate::source::text::{number, numbers_apart, plural};

/// A sentence names no more steps than this.
const MOST_STEPS: usize = 8;
/// No more actions than this are compared unasked.
const MOST_CHOICES: usize = 100;

impl Verdict {
    fn tone(self) -> Tone {
        match self {
            Self::Optimal | Self::NoPlan => Tone::Good,
            Self::Limit => Tone::Notice,
            _ => Tone::Bad,
        }
    }

    pub fn word(self) -> Phrase {
        self.tone().of(self.name().replace('_', " "))
    }

    /// With a mark, so that it reads without colour.
    pub fn label(self) -> Phrase {
        let mark = match self.tone() {
            Tone::Good => "✓ ",
            Tone::Bad => "✗ ",
            _ => "? ",
        };
        self.tone().of(mark) + self.word()
    }
}

impl JudgedCall {
    pub fn title(&self) -> String {
        format!("{}, line {}: {}", self.call.agent, self.call.line, self.call.goal.name)
    }

    /// The game's names for some steps.
    pub fn names(&self, steps: &[ActionId]) -> Vec<&str> {
        steps.iter().map(|&id| self.call.domain.actions[id].name.as_str()).collect()
    }

    /// The game's plan on one line.
    pub fn plan_summary(&self) -> Phrase {
        match &self.call.plan {
            Some(plan) if !plan.is_empty() || self.judgement.plan_cost.is_some() => {
                in_a_row(&Vec::from_iter(plan.iter().map(String::as_str))).into()
            }
            _ => Tone::Faint.of("none"),
        }
    }

    /// The verdict, and its grounds.
    pub fn sentence(&self) -> Phrase {
        let it = &self.judgement;
        let [cost, least] = [it.plan_cost, it.cost()].map(Option::unwrap_or_default);
        let [cost, least] = numbers_apart(cost, least);
        let best = it.best.as_ref().map(|(steps, _)| in_a_row(&self.names(steps)));
        let (best, why) = (best.unwrap_or_default(), it.flaw.as_ref().or(it.stopped.as_ref()));
        let why = why.map_or("", String::as_str);
        let is_partial = self.call.partial.is_some();
        let (opening, word, rest) = match it.verdict {
            Verdict::Optimal if self.call.steps().is_empty() => {
                ("The goal already holds, so doing nothing is ", "optimal", ".".into())
            }
            Verdict::Optimal if is_partial => {
                let rest =
                    format!(", at cost {cost}. Whether it reaches the goal cannot be judged.");
                ("The game's chain is ", "optimal", rest)
            }
            Verdict::Invalid if it.is_reversed => {
                let rest = format!(
                    ": it works only if reversed, so list the first step first. As it is, {why}."
                );
                ("The game's plan is ", "invalid", rest)
            }
            Verdict::Optimal => ("The game's plan is ", "optimal", format!(", at cost {cost}.")),
            Verdict::Suboptimal => {
                let rest = format!(": it costs {cost}, and {best} costs {least}.");
                ("The game's plan is ", "suboptimal", rest)
            }
            Verdict::Invalid => ("The game's plan is ", "invalid", format!(": {why}.")),
            Verdict::Missed => ("The game ", "missed a plan", format!(": {best} costs {least}.")),
            Verdict::NoPlan => ("The game found ", "no plan", ", and there is none.".into()),
            Verdict::Limit if it.plan_cost.is_some() => {
                let rest = format!(" to be optimal at cost {cost}: {why}.");
                ("The game's plan works, but is ", "not known", rest)
            }
            Verdict::Limit => ("This call ", "could not be judged", format!(": {why}.")),
        };
        let floats = if it.arithmetic == Arithmetic::F32 { "32-bit floats" } else { "doubles" };
        let remark = it.in_fractions.as_ref().map(|exact| {
            format!(" That is in {floats}; in fractions the verdict is `{}`.", exact.verdict.name())
        });
        Phrase::from(opening) + it.verdict.tone().of(word) + rest + remark.unwrap_or_default()
    }

    /// Why the game's chain does or does not start with an action, or with each. `None` unless the
    /// call is partial.
    pub fn choices(&self, action: Option<&str>, limits: Limits) -> Option<Vec<String>> {
        let chains = Chains::of(&self.call)?;
        let all =
            self.call.steps().iter().take(1).chain(self.call.actions().map(|(_, it)| &it.name));
        let all = indexmap::IndexSet::<_>::from_iter(all.map(String::as_str));
        let names =
            action.map_or_else(|| all.iter().copied().take(MOST_CHOICES).collect(), |it| vec![it]);
        let game_cost = self.judgement.plan_cost.filter(|_| !self.call.steps().is_empty());
        let mut reasons = chains.reasons(&names, game_cost, limits);
        if action.is_none() && all.len() > MOST_CHOICES {
            reasons.push(format!(
                "`watch --why-not` answers for the other {}.",
                all.len() - MOST_CHOICES
            ));
        }
        Some(reasons)
    }

    /// Whether it is a flip, and what has changed since the agent's previous call.
    pub fn history_sentence(&self) -> Option<Phrase> {
        let flip = self.flips_to.map(|line| {
            Tone::Notice.of("It flips") + format!(" back to its plan of line {line}. ")
        });
        let (flip, previous) = (flip.unwrap_or_default(), self.previous?);
        Some(match &self.changes[..] {
            [] => flip + Tone::Faint.of(format!("Nothing has changed since line {previous}.")),
            all => flip + Tone::Faint.of(format!("Since line {previous}: ")) + all.join(", ") + ".",
        })
    }

    /// The fields that the format does not know: the call's, the goal's and then the actions'.
    pub fn extras(&self) -> impl Iterator<Item = Phrase> {
        fn show<'a>(owner: &'a str, extras: &'a Extras) -> impl Iterator<Item = Phrase> {
            let dot = if owner.is_empty() { "" } else { "." };
            let name = move |key| Tone::Faint.of(format!("{owner}{dot}{key} "));
            extras.iter().map(move |(key, json)| name(key) + json_text(json))
        }
        let call = &self.call;
        let of_actions = call.domain.actions.iter().flat_map(|it| show(&it.name, &it.extras));
        show("", &call.extras).chain(show("goal", &call.goal.extras)).chain(of_actions)
    }

    /// A title, and the game's steps. The one that fails is marked.
    pub fn game_table(&self) -> (String, Table) {
        let (plan, it) = (self.call.steps(), &self.judgement);
        if plan.is_empty() && it.plan_cost.is_none() {
            return ("The game found no plan".into(), Table::default());
        }
        let mut table = self.table(&it.applied, it.best.as_ref().map(|it| &it.0[..]), Tone::Bad);
        for (index, step) in plan.iter().enumerate().skip(it.applied.len()) {
            let fails = it.flaw.is_some() && index == it.applied.len();
            let name = if fails {
                Tone::Bad.of(format!("✗ {step}"))
            } else {
                Tone::Faint.of("  ") + Tone::Faint.of(step)
            };
            let blank = Phrase::default;
            table.rows.push(vec![Tone::Faint.of((index + 1).to_string()), name, blank(), blank()]);
        }
        let remark =
            it.plan_cost.map_or(it.verdict.name().into(), |it| format!("cost {}", number(it)));
        (format!("The game's plan · {remark}"), table)
    }

    pub fn best_table(&self) -> (String, Table) {
        let it = &self.judgement;
        let Some((steps, cost)) = &it.best else {
            let title = if it.stopped.is_some() { "No answer" } else { "There is no plan" };
            return (title.into(), Table::default());
        };
        let table = self.table(steps, Some(&it.applied), Tone::Good);
        let kind = match it.verdict {
            _ if self.call.actions().any(|(_, it)| it.is_dynamic) => "Without dynamic actions",
            Verdict::Suboptimal if self.call.partial.is_some() => "A cheaper chain",
            _ if self.call.partial.is_some() => "An optimal chain",
            _ => "An optimal plan",
        };
        (format!("{kind} · cost {}", number(*cost)), table)
    }

    /// If the game's plan is suboptimal, the steps that `other` lacks are marked.
    fn table(&self, steps: &[ActionId], other: Option<&[ActionId]>, tone: Tone) -> Table {
        let mut unmatched = rustc_hash::FxHashMap::<_, usize>::default();
        other.into_iter().flatten().for_each(|id| *unmatched.entry(id).or_default() += 1);
        let partial = self.call.partial.as_ref();
        let (mut g, mut at, mut rows) = (0.0, partial.and_then(|it| it.position), Vec::new());
        for (step, id) in (1..).zip(steps) {
            let (action, left) = (&self.call.domain.actions[*id], unmatched.entry(id).or_default());
            let mark = match (*left, self.judgement.verdict, tone) {
                (0, Verdict::Suboptimal, Tone::Bad) => "− ",
                (0, Verdict::Suboptimal, _) => "+ ",
                _ => "  ",
            };
            let cost =
                exact::add(action.cost, partial.map_or(0.0, |it| it.travel(at, action.target)));
            (*left, g, at) = (left.saturating_sub(1), exact::add(g, cost), action.target.or(at));
            let (step, name) = (Tone::Faint.of(format!("{step}")), tone.of(mark) + &action.name);
            rows.push(vec![step, name, number(cost).into(), Tone::G.of(number(g))]);
        }
        let mut headings = vec![Heading::right("#"), Heading::left("  Action")];
        headings.extend([Heading::right("Cost"), Heading::right(Tone::G.of("g"))]);
        Table { headings, rows }
    }
}

pub fn in_a_row(steps: &[&str]) -> String {
    match steps.len() {
        0 => "doing nothing".into(),
        1..=MOST_STEPS => steps.join(" → "),
        count => format!("{} → … ({count} steps)", steps[..MOST_STEPS - 1].join(" → ")),
    }
}

impl Tally {
    /// As in "5 calls: 3 optimal, 2 invalid; 1 flip."
    pub fn sentence(&self) -> Phrase {
        let given = Verdict::ALL.into_iter().filter(|&verdict| self.count(verdict) > 0);
        let counts = given.map(|it| Phrase::from(number(self.count(it) as f64)) + " " + it.word());
        let flips = (self.flips > 0).then(|| format!("; {}", plural(self.flips, "flip")));
        let calls = Tone::Strong.of(plural(self.calls(), "call"));
        calls + ": " + Phrase::join(counts, ", ") + flips.unwrap_or_default() + "."
    }
}

impl BadLine {
    pub fn severity(&self) -> &'static str {
        if self.problem == LineProblem::Mistake { "error" } else { "warning" }
    }

    /// In the manner of a compiler, so that an editor can go to it.
    pub fn lines(&self, file: &str) -> [Phrase; 2] {
        let tone = if self.problem == LineProblem::Mistake { Tone::Bad } else { Tone::Notice };
        let column = self.column.map(|column| format!(":{column}")).unwrap_or_default();
        let place = Phrase::from(format!("{file}:{}{column}: ", self.line));
        let help = Tone::Faint.of(format!("  help: {}", self.help));
        [place + tone.of(self.severity()) + ": " + &self.message, help]
    }
}
