//! `new`: a scenario to edit. It never replaces a file.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;

use crate::cli::{Console, Exit, Failure};
use crate::explain::{Phrase, Tone};
use crate::load::{self, Request, builtins};
use crate::source::{Diagnostic, save};

#[derive(Args)]
pub struct New {
    /// The file to write; .goap is added if it is missing
    name: PathBuf,
    /// Copy this built-in, with any PDDL that it wraps
    #[arg(long, value_name = "SCENARIO", value_parser = PossibleValuesParser::new(builtins::NAMES))]
    from: Option<String>,
}

impl New {
    pub fn run(self, console: &Console) -> Result<Exit, Failure> {
        let path = self.path()?;
        let files = match &self.from {
            Some(builtin) => copy_of(builtin, &path)?,
            None => vec![(path.clone(), builtins::TEMPLATE.to_owned())],
        };
        // All are checked first, so that a refusal leaves no half of a scenario behind.
        if let Some((taken, _)) = files.iter().find(|(path, _)| path.exists()) {
            let mistake = Diagnostic::error(format!("`{}` already exists", taken.display()));
            return Err(mistake.with_help("choose another name").into());
        }
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|cause| {
            Diagnostic::error(format!("cannot write `{}`: {}", path.display(), cause.kind()))
                .with_help("choose another folder")
        })?;
        for (path, text) in &files {
            save(path, |out| out.write_all(text.as_bytes()))?;
            console
                .print([Phrase::from("Wrote ") + Tone::Strong.of(path.display().to_string())])?;
        }
        let advice = "Give it to `goapscope`, which reloads it whenever you save.";
        console.print([Tone::Faint.of(advice)])?;
        Ok(Exit::Success)
    }

    fn path(&self) -> Result<PathBuf, Diagnostic> {
        let typed = self.name.display().to_string();
        if self.name.file_name().is_none() || typed.ends_with(std::path::is_separator) {
            return Err(Diagnostic::error(format!("`{typed}` is a folder, not a name"))
                .with_help("give a name such as `guard`"));
        }
        let has_extension = self.name.extension().is_some_and(|e| e.eq_ignore_ascii_case("goap"));
        Ok(if has_extension { self.name.clone() } else { self.name.with_added_extension("goap") })
    }
}

/// Wrapped files go beside the copy and take its name, so that two copies never share them.
fn copy_of(builtin: &str, path: &Path) -> Result<Vec<(PathBuf, String)>, Failure> {
    let task = load::load(&Request::Builtin(builtin.into()))?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.replace(|c: char| c.is_control() || "\"\\".contains(c), "_");
    let mut files = vec![(path.to_owned(), without_lessons(&task.sources[0].text))];
    for wrapped in &task.sources[1..] {
        let name = format!("{stem}-{}", wrapped.name.rsplit(['-', '/']).next().unwrap_or_default());
        files[0].1 = files[0].1.replace(&wrapped.name, &name);
        files.push((path.with_file_name(name), wrapped.text.clone()));
    }
    Ok(files)
}

/// Captions quote the search, so the first edit would make them wrong. A built-in's lessons end it.
fn without_lessons(text: &str) -> String {
    let is_lesson = |paragraph: &&str| paragraph.lines().any(|line| line.starts_with("lesson "));
    let kept: String = text.split_inclusive("\n\n").take_while(|p| !is_lesson(p)).collect();
    format!("{}\n", kept.trim_end())
}
