//! `watch`: judges a running game's planning calls, on screen or to the end of its capture.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use serde_json::{Value as Json, json};
use web_time::Instant;

use crate::cli::arguments::LimitArgs;
use crate::cli::{Console, Exit, Failure, OutputFile, open};
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::limits::Limits;
use crate::source::json::{json_number, json_text};
use crate::source::text::{number, plural};
use crate::source::{Diagnostic, protect, unreadable};
use crate::tui::{Launch, Start};
use crate::watch::{
    BadLine, Event, JudgedCall, Line, LineProblem, Lines, Tallies, Tally, Verdict, Watcher,
};

/// Further bad lines are only counted.
const MOST_BAD_LINES: usize = 100;

#[derive(Args)]
#[command(
    after_help = "The limits on time and iterations hold for each call. Without --max-iterations, it is 20000."
)]
pub struct WatchCommand {
    /// The capture: a line of JSON for each planning call
    #[arg(value_hint = ValueHint::FilePath, required_unless_present = "print")]
    file: Option<PathBuf>,
    /// List only the calls whose plan is invalid, suboptimal or missed
    #[arg(long)]
    wrong: bool,
    /// Read to the end of the file and print the verdicts, even on a terminal
    #[arg(long)]
    headless: bool,
    /// Read to the end of the file, and print one JSON report
    #[arg(long)]
    json: bool,
    /// The verdicts that make the exit code other than 0
    #[arg(long, value_name = "VERDICTS", value_delimiter = ',', ignore_case = true,
          default_value = "invalid,suboptimal,missed,limit", conflicts_with_all = ["save", "print"],
          value_parser = ["invalid", "suboptimal", "missed", "limit"])]
    fail_on: Vec<String>,
    /// Say for each partial plan why it does not start with this action
    #[arg(long, value_name = "ACTION", conflicts_with_all = ["save", "print"])]
    why_not: Option<String>,
    /// Write the call on this line as a scenario
    #[arg(long, value_name = "LINE", conflicts_with_all = ["json", "wrong"])]
    save: Option<usize>,
    /// Where --save writes [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, requires = "save")]
    output: Option<PathBuf>,
    /// Print a file that a game needs
    #[arg(long, value_name = "WHAT", ignore_case = true, conflicts_with_all = ["file", "json"])]
    print: Option<Supplied>,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Supplied {
    /// The JSON Schema of a line
    Schema,
    /// The recorder for Unity, Godot and .NET
    Csharp,
    /// The adapter for crashkonijn/GOAP, which needs the recorder
    Crashkonijn,
    /// The adapter for ReGoap, which needs the recorder
    Regoap,
}

/// What a whole capture held.
#[derive(Default)]
struct Summary {
    tallies: Tallies,
    bad_lines: Vec<BadLine>,
    /// The lines with a mistake.
    errors: usize,
    /// The lines that did not fit in the memory limit.
    too_large: usize,
}

impl WatchCommand {
    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        let Some(path) = &self.file else {
            let text = match self.print {
                Some(Supplied::Csharp) => include_str!("../../../examples/csharp/GoapCapture.cs"),
                Some(Supplied::Crashkonijn) => {
                    include_str!("../../../examples/csharp/CrashKonijnCapture.cs")
                }
                Some(Supplied::Regoap) => include_str!("../../../examples/csharp/ReGoapCapture.cs"),
                _ => include_str!("../../../docs/capture.schema.json"),
            };
            return console.stream(|out| out.write_all(text.as_bytes())).map(|()| Exit::Success);
        };
        protect(path);
        let limits = self.limits.limits(Instant::now());
        // A pipe cannot be followed by name. A file that is not there yet can.
        let can_follow = path.is_file() || !path.exists();
        if let Some(line) = self.save {
            return self.save(path, line, limits, console);
        } else if console.is_interactive() && !self.headless && self.why_not.is_none() && can_follow
        {
            let (start, look) = (Start::Watch(path.clone(), self.wrong), console.look);
            let (configs, settings) = Default::default();
            return open::launch(Launch { start, configs, settings, limits, look });
        }
        let summary = match self.json {
            true => self.print_json(path, limits, console)?,
            false => self.print_text(path, limits, console)?,
        };
        let total = summary.tallies.total;
        let fails =
            |it: Verdict| self.fail_on.iter().any(|name| name.eq_ignore_ascii_case(it.name()));
        let is_failure = |it: Verdict| it.is_wrong() && fails(it) && total.count(it) > 0;
        let unjudged = total.count(Verdict::Limit) + summary.too_large;
        Ok(match () {
            _ if Verdict::ALL.into_iter().any(is_failure) => Exit::No,
            _ if summary.errors > 0 => Exit::BadInput,
            _ if unjudged > 0 && fails(Verdict::Limit) => Exit::Limit,
            _ => Exit::Success,
        })
    }

    fn why_not(&self, judged: &JudgedCall, limits: Limits) -> Option<String> {
        let reasons = judged.choices(Some(self.why_not.as_ref()?), limits);
        let whole = || {
            format!(
                "This plan is not partial: use `--save {}`, then `solve --why-not`.",
                judged.call.line
            )
        };
        Some(reasons.map_or_else(whole, |it| it.concat()))
    }

    /// Hands over each call that is to be listed as soon as it is judged, so that none is kept.
    fn judge(
        &self,
        path: &Path,
        limits: Limits,
        list: &mut dyn FnMut(&JudgedCall) -> Result<(), Failure>,
    ) -> Result<Summary, Failure> {
        let _memory = limits.cover();
        let (mut watcher, mut events, mut summary) =
            (Watcher::new(limits), vec![], Summary::default());
        each_line(path, &mut |line| {
            watcher.take(line, &mut events);
            for event in events.drain(..) {
                match event {
                    Event::Call(judged) => {
                        summary.tallies.add(&judged);
                        if !self.wrong || judged.judgement.verdict.is_wrong() {
                            list(&judged)?;
                        }
                    }
                    Event::Bad(line) => {
                        summary.errors += usize::from(line.problem == LineProblem::Mistake);
                        summary.too_large += usize::from(line.problem == LineProblem::Limit);
                        summary.bad_lines.push(line);
                        summary.bad_lines.truncate(MOST_BAD_LINES);
                    }
                    Event::Restarted => {}
                }
            }
            Ok(())
        })?;
        // A game's tests must not pass because it recorded nothing.
        if summary.tallies.total.calls() + summary.errors + summary.too_large == 0 {
            let message = format!("`{}` holds no planning call", path.display());
            let help = "run the game first; it appends a line of JSON for each call";
            return Err(Diagnostic::error(message).with_help(help).into());
        }
        Ok(summary)
    }

    fn print_text(
        &self,
        path: &Path,
        limits: Limits,
        console: &Console,
    ) -> Result<Summary, Failure> {
        let name = path.display().to_string();
        let summary = self.judge(path, limits, &mut |judged| {
            console.print(listing(&name, judged, self.why_not(judged, limits)))
        })?;
        console.note(summary.bad_lines.iter().flat_map(|line| line.lines(&name)));
        let Tallies { total, agents } = &summary.tallies;
        let mut closing = Vec::new();
        if total.calls() > 0 {
            let row = |(name, tally): (&String, &Tally)| {
                let counts = [tally.calls(), tally.wrong(), tally.flips];
                [name.into()].into_iter().chain(counts.map(|it| number(it as f64).into())).collect()
            };
            let mut headings = vec![Heading::left("Agent")];
            headings.extend(["Calls", "Wrong", "Flips"].map(Heading::right));
            console.print((!self.wrong || total.wrong() > 0).then(Phrase::default))?;
            let listed = agents.iter().filter(|it| !self.wrong || it.1.wrong() + it.1.flips > 0);
            let rows = Vec::from_iter(listed.map(row));
            if !rows.is_empty() {
                console.print_table(Table { headings, rows })?;
                closing.push(Phrase::default());
            }
            closing.push(total.sentence());
            let hint =
                "It is no flip if the last plan was carried out. Say so with `\"finished\": true`.";
            closing.extend((total.flips > 0).then(|| Tone::Faint.of(hint)));
        }
        if summary.errors > 0 {
            closing.push(
                Tone::Bad.of(format!("{} could not be read.", plural(summary.errors, "line"))),
            );
        }
        if summary.too_large > 0 {
            let calls = plural(summary.too_large, "call");
            closing.push(Tone::Notice.of(format!("{calls} did not fit in the memory limit.")));
        }
        console.print(closing).map(|()| summary)
    }

    /// One report, written a call at a time. It is opened late, so that a missing file is reported
    /// as any other command's is.
    fn print_json(
        &self,
        path: &Path,
        limits: Limits,
        console: &Console,
    ) -> Result<Summary, Failure> {
        let opening = format!(r#"{{"format":{},"status":"ok","calls":["#, Console::JSON_FORMAT);
        let mut before = Some(opening);
        let summary = self.judge(path, limits, &mut |judged| {
            let before = before.take().unwrap_or_else(|| ",".into());
            let mut call = call_json(judged);
            if let Some(reason) = self.why_not(judged, limits) {
                call["why_not"] = reason.into();
            }
            console.stream(|out| write!(out, "{before}{}", json_text(&call)))
        })?;
        let Tallies { total, agents } = &summary.tallies;
        let agents = agents.iter().map(|(name, tally)| (name.clone(), tally_json(tally)));
        let diagnostic = |bad: &BadLine| {
            json!({"severity": bad.severity(), "file": path.display().to_string(), "line": bad.line,
                   "column": bad.column, "message": bad.message, "help": bad.help})
        };
        let rest = json_text(&json!({
            "total": tally_json(total),
            "agents": Json::Object(agents.collect()),
            "bad_lines": summary.errors + summary.too_large,
            "diagnostics": Vec::from_iter(summary.bad_lines.iter().map(diagnostic)),
        }));
        console.stream(|out| writeln!(out, "{}],{}", before.unwrap_or_default(), &rest[1..]))?;
        Ok(summary)
    }

    fn save(
        &self,
        path: &Path,
        wanted: usize,
        limits: Limits,
        console: &Console,
    ) -> Result<Exit, Failure> {
        let output = OutputFile::new(self.output.as_deref().unwrap_or(Path::new("-")))?;
        let _memory = limits.cover();
        let (mut watcher, mut found, name) =
            (Watcher::new(limits), None, path.display().to_string());
        let (mut is_too_large, mut sharing) = (false, 0);
        each_line(path, &mut |line| {
            let is_wanted = line.number == wanted;
            sharing += usize::from(is_wanted);
            if line.number <= wanted {
                let mut report = |bad: BadLine| {
                    is_too_large = is_wanted && bad.problem == LineProblem::Limit;
                    console.note(bad.lines(&name).into_iter().filter(|_| is_wanted));
                };
                found = watcher.read(line, &mut report).filter(|_| is_wanted);
            }
            Ok(())
        })?;
        if sharing > 1 {
            let mistake =
                Diagnostic::error(format!("line {wanted} of `{name}` holds {sharing} calls"));
            return Err(mistake.with_help("choose one on screen, and press x").into());
        }
        let Some(call) = found else {
            if is_too_large {
                return Ok(Exit::Limit);
            }
            let mistake =
                Diagnostic::error(format!("there is no call on line {wanted} of `{name}`"));
            return Err(mistake.with_help("`--headless` lists each call with its line").into());
        };
        let scenario = watcher.judge(call).scenario()?;
        output.write(|out| out.write_all(scenario.as_bytes()))?;
        Ok(Exit::Success)
    }
}

fn each_line(
    path: &Path,
    take: &mut dyn FnMut(Line) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let refuse = |cause: io::Error| {
        let cause = if path.is_dir() { io::ErrorKind::IsADirectory.into() } else { cause };
        unreadable(&path.display().to_string(), &cause)
    };
    let (mut file, mut lines) = (File::open(path).map_err(refuse)?, Lines::default());
    let mut chunk = vec![0; Lines::CHUNK];
    while let count @ 1.. = file.read(&mut chunk).map_err(refuse)? {
        lines.feed(&chunk[..count]);
        lines.try_for_each(&mut *take)?;
    }
    lines.finish();
    lines.try_for_each(take)
}

/// A line for every call, and the grounds under one that needs them.
fn listing(file: &str, judged: &JudgedCall, why_not: Option<String>) -> Vec<Phrase> {
    let (call, verdict) = (&judged.call, judged.judgement.verdict);
    let time = call.time.map(|time| format!(" at {}", number(time))).unwrap_or_default();
    let place = Tone::Faint.of(format!("{file}:{}: ", call.line));
    let subject = format!(": {}{time}, {}: ", call.agent, call.goal.name);
    let grounds = (verdict.is_wrong() || verdict == Verdict::Limit).then(|| judged.sentence());
    let flip = judged.flips_to.and_then(|_| judged.history_sentence());
    let below = grounds
        .into_iter()
        .chain(flip)
        .chain(why_not.map(Phrase::from))
        .map(|line| Phrase::from("  ") + line);
    [place + verdict.word() + subject + judged.plan_summary()].into_iter().chain(below).collect()
}

fn call_json(judged: &JudgedCall) -> Json {
    let JudgedCall { call, judgement, .. } = judged;
    json!({
        "line": call.line,
        "agent": call.agent,
        "time": call.time.map(json_number),
        "goal": call.goal.name,
        "verdict": judgement.verdict.name(),
        "cost": judgement.cost().map(json_number),
        "optimal_plan": judgement.best.as_ref().map(|(steps, _)| judged.names(steps)),
        "plan": call.plan,
        "plan_cost": judgement.plan_cost.map(json_number),
        "reason": judged.sentence().to_string(),
        "arithmetic": judgement.arithmetic.name(),
        "flips_to": judged.flips_to,
        "changes": judged.changes,
        "extra": call.extras,
    })
}

fn tally_json(tally: &Tally) -> Json {
    let counts = Verdict::ALL.map(|verdict| (verdict.name(), tally.count(verdict)));
    let all = [("calls", tally.calls())].into_iter().chain(counts).chain([("flips", tally.flips)]);
    all.collect()
}
