//! A different search problem for each student, all of like difficulty.
//!
//! Random problems are put to the engine until one takes the wanted number of iterations and holds
//! the trap. All choices are whole numbers from one seeded stream, so every machine makes the same.

mod draft;
mod pages;
mod shape;
#[cfg(test)]
mod tests;
mod trap;

use rustc_hash::FxHashSet;

pub use shape::Dice;
pub use trap::Trap;

use self::draft::{Answer, Draft, Examiner};
use self::shape::Shape;
use self::trap::Mistake;
use crate::heuristics::BuiltIn;
use crate::limits::{self, Halt};
use crate::planner::{GroundTask, SearchOptions, SearchRequest, WantedHeuristic, conflicts};
use crate::search::Order;
use crate::source::Diagnostic;
use crate::source::text::plural;

/// The name of the table of estimates.
const GIVEN: &str = "given";
/// Costs and estimates are drawn this many times for one shape, which is slower to prepare.
const DRAFTS_PER_SHAPE: usize = 40;
/// The problems from which the usual difficulty is taken, and the shapes that each may use up.
const SAMPLE: (usize, usize) = (11, 60);
const MOST_SHAPES: usize = 3000;

pub struct Exercise {
    pub title: String,
    pub nodes: usize,
    pub seed: u64,
    pub trap: Option<Trap>,
    /// From [`Exercise::search`].
    pub request: SearchRequest,
}

pub struct Variant {
    /// From 1.
    pub number: usize,
    draft: Draft,
    answer: Answer,
    mistakes: Vec<Mistake>,
}

/// What is asked of a problem. Not every search can meet the highest: hill-climbing never goes
/// back, and the early goal test does not change the path of breadth-first search.
#[derive(Clone, Copy)]
struct Standard {
    /// The trap changes more than the order of expansion.
    is_decisive: bool,
    /// The search expands a node that is not on its path.
    strays: bool,
    is_solved: bool,
}

const STANDARDS: [Standard; 5] = [
    Standard { is_decisive: true, strays: true, is_solved: true },
    Standard { is_decisive: true, strays: false, is_solved: true },
    Standard { is_decisive: false, strays: true, is_solved: true },
    Standard { is_decisive: false, strays: false, is_solved: true },
    Standard { is_decisive: false, strays: false, is_solved: false },
];

impl Exercise {
    /// Reads `:OPTIONS`, or `zero:OPTIONS`, and says whether the problem needs estimates.
    pub fn options(text: &str, settings: SearchOptions) -> Result<(SearchOptions, bool), Halt> {
        let text = text.trim();
        let prefix = if text.is_empty() || text.starts_with(':') { GIVEN } else { "" };
        let label = format!("{prefix}{text}");
        let settings = SearchRequest::parse(&label, settings)?.settings;
        let refuse = |message: String, help| Err(Diagnostic::error(message).with_help(help).into());
        let heuristic = crate::goap::split_options(&label).0.to_lowercase();
        if ![GIVEN, "zero"].contains(&&*heuristic) {
            let help =
                "give only the search, after a colon, as in `-H :greedy`; or `-H zero` for none";
            return refuse(
                format!(
                    "the graphs come with their own heuristic, so they cannot use `{heuristic}`"
                ),
                help,
            );
        }
        Ok((settings, heuristic == GIVEN && super::paper::looks_at_h(settings.rules.strategy)))
    }

    pub fn search(text: &str, settings: SearchOptions) -> Result<SearchRequest, Halt> {
        let (mut settings, has_estimates) = Self::options(text, settings)?;
        settings.check(&[conflicts::EXERCISE])?;
        // The order in which a generated file happens to name its nodes would mean nothing to a student.
        if settings.rules.order == Order::Written {
            settings.rules.order = Order::Name;
        }
        Ok(match has_estimates {
            true => SearchRequest::new(WantedHeuristic::Written(GIVEN.into()), settings),
            false => SearchRequest::built_in(BuiltIn::Zero, settings),
        })
    }

    /// No two have the same answer. A larger `count` only adds to them.
    pub fn variants(&self, count: usize) -> Result<Vec<Variant>, Halt> {
        self.trap.map_or(Ok(()), |trap| trap.check(&self.request))?;
        let (standard, usual) = self.calibrate()?;
        let (mut dice, mut answers) = (Dice::new(self.seed), FxHashSet::default());
        let mut variants = Vec::new();
        for number in 1..=count {
            let is_wanted =
                |it: &Answer| it.iterations.abs_diff(usual) <= usual / 16 && !answers.contains(it);
            let found =
                self.find(&mut dice, MOST_SHAPES, standard, &is_wanted)?.ok_or_else(|| {
                    let found = plural(variants.len(), "variant");
                    Diagnostic::error(format!("only {found} with different answers could be found"))
                        .with_help("ask for fewer, or raise `--nodes`")
                })?;
            answers.insert(found.answer.clone());
            variants.push(Variant { number, ..found });
            limits::report(number);
        }
        Ok(variants)
    }

    /// The highest standard that is often met, and the median number of iterations under it. The
    /// seed plays no part, so that a resit is as hard as the exam.
    fn calibrate(&self) -> Result<(Standard, u64), Halt> {
        let mut dice = Dice::new(u64::MAX);
        for standard in STANDARDS {
            let mut sample = Vec::new();
            while let Some(found) = self.find(&mut dice, SAMPLE.1, standard, &|_| true)? {
                sample.push(found.answer.iterations);
                if sample.len() == SAMPLE.0 {
                    sample.sort_unstable();
                    return Ok((standard, sample[SAMPLE.0 / 2]));
                }
            }
        }
        let message = format!(
            "no problem of {} nodes was found in which this trap changes the answer of {}",
            self.nodes, self.request.settings.rules
        );
        Err(Diagnostic::error(message)
            .with_help("choose another trap or search, or raise `--nodes`")
            .into())
    }

    fn find(
        &self,
        dice: &mut Dice,
        shapes: usize,
        standard: Standard,
        is_wanted: &dyn Fn(&Answer) -> bool,
    ) -> Result<Option<Variant>, Halt> {
        for _ in 0..shapes {
            limits::poll()?;
            let shape = Shape::random(dice, self.nodes);
            let examiner = Examiner::new(&shape, &self.request)?;
            for _ in 0..DRAFTS_PER_SHAPE {
                let draft = Draft::random(dice, &shape, self.trap, self.has_estimates());
                let answer = examiner.answer(&draft, self.request.settings.rules);
                let is_fit = (answer.cost.is_some() || !standard.is_solved)
                    && (answer.strays() || !standard.strays)
                    && is_wanted(&answer);
                let mistakes = match self.trap {
                    _ if !is_fit => None,
                    Some(trap) => trap.mistakes(&examiner, &draft, &answer, standard.is_decisive),
                    None => Some(Vec::new()),
                };
                if let Some(mistakes) = mistakes {
                    return Ok(Some(Variant { number: 0, draft, answer, mistakes }));
                }
            }
        }
        Ok(None)
    }

    fn has_estimates(&self) -> bool {
        uses_h(&self.request)
    }

    /// Of one variant, from 1.
    pub fn task(&self, variant: usize) -> Result<GroundTask, Halt> {
        draft::ground(&self.scenario(&self.variants(variant)?[variant - 1]))
    }

    /// A variant as an ordinary scenario, which opens with the exercise's search.
    pub fn scenario(&self, variant: &Variant) -> String {
        let title = crate::source::text::printable(&self.heading(variant)).into_owned();
        let title = title.replace('\\', r"\\").replace('"', "\\\"");
        let (problem, search) = (variant.draft.statements(), &label(&self.request));
        format!("format 1\ntitle \"{title}\"\n\n{problem}\ndefault heuristic \"{search}\"\n")
    }

    fn heading(&self, variant: &Variant) -> String {
        match self.title.trim() {
            "" => format!("Variant {}", variant.number),
            title => format!("{title}, variant {}", variant.number),
        }
    }
}

/// Whether the problem comes with estimates.
fn uses_h(request: &SearchRequest) -> bool {
    matches!(request.heuristic, WantedHeuristic::Written(_))
}

/// As the problem's scenario names its search.
fn label(request: &SearchRequest) -> String {
    format!("{}{}", if uses_h(request) { GIVEN } else { "zero" }, request.settings.suffix())
}
