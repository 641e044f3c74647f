//! The questions and the answers, to print. They are made from each variant's own scenario.

use std::io;

use clap::ValueEnum;

use super::draft::{Answer, Draft, ground};
use super::{Exercise, Variant, label};
use crate::export::paper::{Document, Markup, key, worksheet};
use crate::limits::{Halt, Limits};
use crate::planner::Caller;
use crate::source::Diagnostic;
use crate::timeline::{Recorder, Timeline};

/// Asked of every variant alike, so that they do not point at a trap.
const QUESTIONS: [&str; 3] = ["Is it a cheapest path?", "Is h admissible?", "Is h consistent?"];

impl Exercise {
    /// The questions, the answers and each variant's scenario, with their file names.
    pub fn files(&self, count: usize) -> Result<Vec<(String, Vec<u8>)>, Halt> {
        let variants = self.variants(count)?;
        let sheets = [
            ("questions.html", self.questions(&variants)?),
            ("answers.html", self.answers(&variants)?),
        ];
        let scenarios =
            variants.iter().map(|it| (Self::file_name(it.number), self.scenario(it).into()));
        Ok(sheets.into_iter().map(|(name, bytes)| (name.into(), bytes)).chain(scenarios).collect())
    }

    pub fn file_name(variant: usize) -> String {
        format!("variant-{variant:03}.goap")
    }

    /// A page for each variant.
    pub fn questions(&self, variants: &[Variant]) -> Result<Vec<u8>, Halt> {
        let longest = variants.iter().map(|it| it.answer.iterations as usize).max().unwrap_or(0);
        self.document(&self.title, variants, &|_| Ok(()), &|document, variant, timeline| {
            document.open("page")?;
            document.open("line")?;
            document.heading(1, &self.heading(variant))?;
            document.field("Name", None)?;
            document.close()?;
            worksheet::write(document, timeline, longest)?;
            document.open("line")?;
            let asked = QUESTIONS.iter().take(if self.has_estimates() { 3 } else { 1 });
            asked.into_iter().try_for_each(|question| document.field(question, None))?;
            document.close()?;
            document.close()
        })
    }

    /// A table to mark from, and then each variant's key.
    pub fn answers(&self, variants: &[Variant]) -> Result<Vec<u8>, Halt> {
        let title = format!("Answers: {}", self.title);
        let opening = |document: &mut Document<'_>| {
            document.heading(1, &title)?;
            document.field("Made by", Some(&self.command(variants.len())))?;
            document.table("summary", &["Variant", "Expanded", "Path", "Cost"])?;
            for Variant { number, answer, .. } in variants {
                let [expanded, path, cost] = spelt(answer);
                document.row([number.to_string(), expanded, path, cost])?;
            }
            document.end_table()
        };
        self.document(&title, variants, &opening, &|document, variant, timeline| {
            document.open("together")?;
            document.heading(2, &format!("Variant {}", variant.number))?;
            key::write(document, timeline)?;
            for (question, verdict) in
                QUESTIONS.iter().zip(verdicts(&variant.draft, &variant.answer))
            {
                document.field(question, Some(&verdict))?;
            }
            for mistake in &variant.mistakes {
                let [expanded, path, cost] = spelt(&mistake.answer);
                let habit = &mistake.habit;
                let text = format!(
                    "a student who {habit} gets {path}, cost {cost}, expanding {expanded}."
                );
                document.field("Trap", Some(&text))?;
            }
            document.close()
        })
    }

    fn document(
        &self,
        title: &str,
        variants: &[Variant],
        opening: &dyn Fn(&mut Document<'_>) -> io::Result<()>,
        each: &dyn Fn(&mut Document<'_>, &Variant, &mut Timeline) -> io::Result<()>,
    ) -> Result<Vec<u8>, Halt> {
        let (mut page, failure) =
            (Vec::new(), |cause: io::Error| Diagnostic::error(cause.to_string()));
        let mut document = Document::begin(Markup::Html, title, &mut page).map_err(failure)?;
        opening(&mut document).map_err(failure)?;
        for variant in variants {
            let ground_task = ground(&self.scenario(variant))?;
            let recorder = Recorder::new(Limits::default(), 0, |it| {
                ground_task.start(ground_task.resolve(&self.request, Caller::Explorer)?, it)
            })?;
            each(&mut document, variant, &mut Timeline::new(recorder)).map_err(failure)?;
        }
        document.end().map_err(failure)?;
        Ok(page)
    }

    fn command(&self, count: usize) -> String {
        let Self { nodes, seed, request, .. } = self;
        let trap = self.trap.and_then(|trap| trap.to_possible_value());
        let trap = trap.map(|trap| format!(" --trap {}", trap.get_name())).unwrap_or_default();
        format!(
            "goapscope exercise --count {count} --seed {seed} --nodes {nodes} -H {}{trap}",
            label(request)
        )
    }
}

fn spelt(answer: &Answer) -> [String; 3] {
    let joined = |nodes: &str, gap| Vec::from_iter(nodes.chars().map(String::from)).join(gap);
    let path =
        if answer.path.is_empty() { "no path".into() } else { joined(&answer.path, " → ") };
    [joined(&answer.expanded, " "), path, answer.cost.map_or("none".into(), |it| it.to_string())]
}

/// The answers to the [`QUESTIONS`] that apply, each "No" with its proof.
fn verdicts(draft: &Draft, answer: &Answer) -> Vec<String> {
    let (Draft { shape, costs, estimates: h }, truths) = (draft, draft.true_costs());
    let cheapest = truths[0].filter(|&least| answer.cost != Some(least));
    let mut faults = vec![cheapest.map(|least| format!("the cheapest costs {least}"))];
    if !h.is_empty() {
        faults.push((0..h.len()).find_map(|node| {
            let truth = truths[node].filter(|&truth| h[node] > truth)?;
            Some(format!("h({}) = {}, and the true cost is {truth}", shape.names[node], h[node]))
        }));
        let broken =
            shape.edges.iter().zip(costs).find(|&(&[from, to], cost)| h[from] > cost + h[to]);
        faults.push(broken.map(|(&[from, to], cost)| {
            let [a, b] = [from, to].map(|node| shape.names[node]);
            format!("h falls by {} along {a} → {b}, which costs {cost}", h[from] - h[to])
        }));
    }
    faults.into_iter().map(|fault| fault.map_or("Yes.".into(), |it| format!("No: {it}."))).collect()
}
