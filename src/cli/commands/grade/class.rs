//! `--each`: every submission in a folder, as one table.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::Serialize;

use super::GradeCommand;
use crate::cli::deferred_signal::DeferredSignal;
use crate::cli::{Console, Exit, Failure};
use crate::explain::{Heading, NO_NUMBER, Phrase, Table};
use crate::grade::{Grade, Status};
use crate::limits::Limit;
use crate::source::{Diagnostic, unreadable};

const PLACEHOLDER: &str = "{}";

#[derive(Serialize)]
struct Report<'a> {
    format: u32,
    submission: &'a str,
    #[serde(flatten)]
    grade: &'a Grade,
    diagnostics: &'a [Diagnostic],
}

impl GradeCommand {
    pub(super) fn run_class(
        &self,
        folder: &Path,
        signal: &OnceLock<DeferredSignal>,
        console: &mut Console,
    ) -> Result<Exit, Failure> {
        let varies = |path: &PathBuf| path.to_string_lossy().contains(PLACEHOLDER);
        let work_varies = self.expanded.iter().chain(&self.model).any(varies)
            || self.program.iter().any(|it| it.contains(PLACEHOLDER));
        if !work_varies || self.output.as_ref().is_some_and(|path| !varies(path)) {
            let what =
                if work_varies { "would be saved in one file" } else { "would get the same grade" };
            let help = "write `{}` for the submission, as in `--expanded {}`, `--program \"python3 {}\"` or `-o {}.goap`";
            return Err(Diagnostic::error(format!("every submission {what}"))
                .with_help(help)
                .into());
        }
        let submissions = submissions(folder)?;
        let is_personal =
            self.task.files().iter().any(varies) || self.variant.as_deref() == Some(PLACEHOLDER);
        let shared = (!is_personal)
            .then(|| self.fresh_limits().within(|| self.reference(None, console)))
            .transpose()?;
        let mut grades = Vec::new();
        for path in &submissions {
            let judge = |reference| self.judge(reference, Some(path), self.fresh_limits(), signal);
            let own;
            let grade = match &shared {
                _ if signal.get().is_some_and(DeferredSignal::has_arrived) => {
                    Err(Limit::Cancelled.into())
                }
                Some(reference) => judge(reference),
                None => {
                    own = self.fresh_limits().within(|| self.reference(Some(path), console));
                    own.as_ref().map_err(Clone::clone).and_then(judge)
                }
            };
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            grades.push((name, grade.unwrap_or_else(Grade::from)));
        }
        if self.json {
            let reports = grades.iter().map(|(submission, grade)| Report {
                format: Console::JSON_FORMAT,
                submission,
                grade,
                diagnostics: &grade.diagnostics,
            });
            console.print_json(Vec::from_iter(reports))?;
        } else {
            self.print_class(&grades, console)?;
        }
        Ok(grades.iter().map(|it| it.1.status.into()).max().unwrap_or(Exit::Success))
    }

    fn print_class(
        &self,
        grades: &[(impl AsRef<str>, Grade)],
        console: &Console,
    ) -> Result<(), Failure> {
        let row = |(name, grade): &(_, Grade)| {
            let steps = grade.first_wrong.or(grade.counterexample.as_ref().map(Vec::len));
            let steps = steps.map_or(NO_NUMBER.into(), |it| it.to_string());
            vec![
                Phrase::from(name),
                grade.status.word(),
                steps.into(),
                grade.mistakes.join(" ").into(),
                grade.reason.as_str().into(),
            ]
        };
        let [name, status, mistakes, reason] =
            ["Submission", "Status", "Mistakes", "Reason"].map(Heading::left);
        let headings = vec![name, status, Heading::number("Step"), mistakes, reason];
        let mut table = Table { headings, rows: grades.iter().map(row).collect() };
        table.retain_columns(&|column, _| column != 3 || self.model.is_empty());
        let counts = [Status::Correct, Status::Wrong, Status::Error, Status::Limit]
            .into_iter()
            .filter_map(|status| {
                let count = grades.iter().filter(|it| it.1.status == status).count();
                (count > 0).then(|| Phrase::from(format!("{count} ")) + status.word())
            });
        let summary = Phrase::join(counts, ", ") + ".";
        match self.format {
            Some(format) => console.stream(|out| format.write(&table, &[summary], out)),
            None => console
                .print_table(table)
                .and_then(|()| console.print([Phrase::default(), summary])),
        }
    }
}

/// In the order of their names, without hidden files and what archivers and Python leave behind.
fn submissions(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let name = folder.display().to_string();
    let entries = folder.read_dir().map_err(|cause| match folder.is_dir() {
        true => unreadable(&name, &cause),
        false => Diagnostic::error(format!("there is no folder `{name}`")),
    })?;
    let is_work = |name: &OsString| {
        !name.to_string_lossy().starts_with('.')
            && !["__MACOSX", "__pycache__"].map(OsString::from).contains(name)
    };
    let mut paths = Vec::from_iter(
        entries.flatten().map(|it| it.file_name()).filter(is_work).map(|it| folder.join(it)),
    );
    paths.sort_unstable();
    if paths.is_empty() {
        return Err(Diagnostic::error(format!("the folder `{name}` holds no submission")));
    }
    Ok(paths)
}

/// With the submission's path for each `{}`.
pub fn filled_in(path: &Path, submission: Option<&Path>) -> PathBuf {
    let (Some(text), Some(submission)) = (path.to_str(), submission) else { return path.into() };
    let parts = Vec::from_iter(text.split(PLACEHOLDER).map(OsString::from));
    parts.join(submission.as_os_str()).into()
}

/// As typed, or from the submission's name.
pub fn variant(typed: &str, submission: Option<&Path>) -> Result<usize, Diagnostic> {
    let name = submission
        .filter(|_| typed == PLACEHOLDER)
        .and_then(Path::file_name)
        .map(|it| it.to_string_lossy());
    let digits = match &name {
        // A browser adds a number in parentheses to a file that it downloads twice.
        Some(name) => {
            let own = name.split_inclusive(')').map(|part| match part.rsplit_once('(') {
                Some((own, _)) if part.ends_with(')') => own,
                _ => part,
            });
            own.flat_map(|it| it.split(|c: char| !c.is_ascii_digit())).rfind(|it| !it.is_empty())
        }
        None => Some(typed),
    };
    let number = digits
        .and_then(|it| it.parse().ok())
        .filter(|it| (1..=super::super::exercise::MOST_VARIANTS.into()).contains(it));
    let message =
        format!("`{}` does not give the number of a variant", name.as_deref().unwrap_or(typed));
    number
        .ok_or_else(|| Diagnostic::error(message).with_help("variants are numbered from 1 to 999"))
}

/// A folder stands for the PDDL files or the scenario in it.
pub fn model_files(path: PathBuf) -> Result<Vec<PathBuf>, Diagnostic> {
    if !path.is_dir() {
        return Ok(vec![path]);
    }
    let is_model = |it: &PathBuf| {
        it.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("pddl") || it.eq_ignore_ascii_case("goap"))
    };
    let files = Vec::from_iter(submissions(&path)?.into_iter().filter(is_model));
    let message = format!(
        "the folder `{}` holds {} files of a model, not one or two",
        path.display(),
        files.len()
    );
    let mistake = Diagnostic::error(message)
        .with_help("name them, as in `--model {}/domain.pddl {}/problem.pddl`");
    (1..=2).contains(&files.len()).then_some(files).ok_or(mistake)
}
