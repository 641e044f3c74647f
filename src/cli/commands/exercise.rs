//! `exercise`: a problem for each student, with the questions and their keys.

use std::fs;
use std::path::PathBuf;

use clap::{Args, ValueHint, value_parser};

use crate::cli::arguments::{ResourceArgs, SearchArgs};
use crate::cli::{Console, Exit, Failure, searching};
use crate::explain::{Phrase, Tone};
use crate::export::exercise::{Exercise, Trap};
use crate::limits::Halt;
use crate::planner::SearchOptions;
use crate::source::text::plural;
use crate::source::{Diagnostic, check_writable, save};

pub const MOST_VARIANTS: u16 = 999;

/// With the search, these fix every variant.
#[derive(Args)]
pub struct VariantArgs {
    /// With the other flags it fixes the graphs, on any machine
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,

    /// The size of each variant's graph, from 6 to 20
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = value_parser!(u8).range(6..=20))]
    nodes: u8,

    /// A point on which the answer to every variant depends
    #[arg(long, ignore_case = true)]
    trap: Option<Trap>,
}

impl VariantArgs {
    pub fn exercise(
        &self,
        title: &str,
        search: Option<&str>,
        settings: SearchOptions,
    ) -> Result<Exercise, Halt> {
        let request = Exercise::search(search.unwrap_or_default(), settings)?;
        Ok(Exercise {
            title: title.into(),
            nodes: self.nodes.into(),
            seed: self.seed,
            trap: self.trap,
            request,
        })
    }
}

#[derive(Args)]
pub struct ExerciseCommand {
    /// How many variants to make
    #[arg(long, value_name = "N", default_value_t = 30)]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(MOST_VARIANTS)))]
    count: u16,
    #[command(flatten)]
    variants: VariantArgs,

    /// The search, after a colon: :greedy, :idastar, :bfs:goal-test=push. `zero` is uniform-cost search [default: A*]
    #[arg(short = 'H', long, value_name = ":OPTIONS")]
    heuristic: Option<String>,
    /// The heading of each sheet
    #[arg(long, value_name = "TEXT", default_value = "Search exercise")]
    title: String,
    /// The folder for questions.html, answers.html and a .goap file for each variant
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    output: PathBuf,
    /// Replace files of those names that hold something else
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    limits: ResourceArgs,
}

impl ExerciseCommand {
    pub fn run(self, console: &Console) -> Result<Exit, Failure> {
        let make = || self.limits.limits(console.started).within(|| self.files());
        let files = searching::watched("making the exercise", "variant", make)?;
        self.make_way(&files)?;
        files.iter().try_for_each(|(path, bytes)| save(path, |out| out.write_all(bytes)))?;

        let (count, folder) = (plural(self.count.into(), "variant"), self.output.display());
        console.print([
            Phrase::from(format!("Wrote {count} to ")) + Tone::Strong.of(folder.to_string()),
            Tone::Faint.of("Print questions.html from a browser, and mark with answers.html."),
            Tone::Faint.of("A .goap file shows its own answer, so hand those out afterwards."),
        ])?;
        let stale =
            (self.count + 1..=MOST_VARIANTS).filter(|&it| self.path_of(it.into()).exists()).count();
        let note = format!(
            "The folder also holds {} from before, left as they were.",
            plural(stale, "variant")
        );
        console.note((stale > 0).then(|| Tone::Notice.of(note)));
        Ok(Exit::Success)
    }

    fn files(&self) -> Result<Vec<(PathBuf, Vec<u8>)>, Halt> {
        let exercise =
            self.variants.exercise(&self.title, self.heuristic.as_deref(), self.search.settings)?;
        let files = exercise.files(self.count.into())?.into_iter();
        Ok(files.map(|(name, bytes)| (self.output.join(name), bytes)).collect())
    }

    fn path_of(&self, number: usize) -> PathBuf {
        self.output.join(Exercise::file_name(number))
    }

    /// All files are checked first, so that a refusal leaves no mixture of two exercises behind.
    fn make_way(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<(), Diagnostic> {
        let would_be_lost = |(path, bytes): &&(PathBuf, Vec<u8>)| {
            path.exists() && !(path.is_file() && fs::read(path).is_ok_and(|old| old == *bytes))
        };
        if let [(first, _), rest @ ..] = &Vec::from_iter(files.iter().filter(would_be_lost))[..]
            && !self.force
        {
            let others = if rest.is_empty() {
                String::new()
            } else {
                format!(" and {}", plural(rest.len(), "other file"))
            };
            let message = format!("this would replace `{}`{others}", first.display());
            return Err(
                Diagnostic::error(message).with_help("choose another folder, or add `--force`")
            );
        }
        fs::create_dir_all(&self.output).map_err(|cause| {
            let reason =
                if self.output.exists() { "it is a file".into() } else { cause.kind().to_string() };
            Diagnostic::error(format!(
                "cannot make the folder `{}`: {reason}",
                self.output.display()
            ))
            .with_help("choose another name")
        })?;
        files.iter().try_for_each(|(path, _)| check_writable(path))
    }
}
