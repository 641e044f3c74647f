//! Runs a list of tasks beside Fast Downward and ENHSP, turn about, and prints a Markdown table.
//!
//!     cargo bench --bench peers -- LIST --tasks FOLDER --python VENV/bin/python
//!
//! `docs/performance.md` says how to install the peers, and what each race measures.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use clap::{Parser, ValueEnum};
use color_eyre::eyre::{OptionExt, Result, WrapErr, ensure, eyre};

#[derive(Parser)]
struct Options {
    /// A line for each task: its race, its domain and its problem. `#` starts a comment
    list: PathBuf,
    /// The folder that the list's paths start from
    #[arg(long, default_value = ".")]
    tasks: PathBuf,
    /// A Python that has the packages up-fast-downward and up-enhsp
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    /// How often to run each planner on each task; the fastest run counts
    #[arg(long, default_value_t = 3)]
    runs: usize,
    /// Run only this race
    #[arg(long)]
    only: Option<Race>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Race {
    Blind,
    Lmcut,
    Numeric,
    Small,
}

struct Measure {
    seconds: f64,
    megabytes: f64,
    cost: f64,
}

/// Where the planners are, and a folder for what they leave behind.
struct Track {
    python: PathBuf,
    packages: PathBuf,
    scratch: tempfile::TempDir,
}

impl Track {
    fn new(python: &Path) -> Result<Self> {
        let python = match python.components().count() {
            1 => python.into(),
            _ => std::path::absolute(python)?,
        };
        let ask = "import sysconfig; print(sysconfig.get_path('purelib'))";
        let answer = Command::new(&python).args(["-c", ask]).output().wrap_err("no such Python")?;
        let packages = String::from_utf8(answer.stdout)?.trim().into();
        Ok(Self { python, packages, scratch: tempfile::tempdir()? })
    }

    /// Runs a whole process under GNU time, and reads the plan's cost from what it prints.
    fn run(&self, words: &[&dyn AsRef<OsStr>], cost_label: &str) -> Result<(Measure, String)> {
        let mut command = Command::new("time");
        command.args(["--format=%M", "--output=peak"]).args(words).current_dir(&self.scratch);
        if let Ok(translated) = std::fs::File::open(self.scratch.path().join("task.sas")) {
            command.stdin(translated);
        }
        let started = Instant::now();
        let output = command.output().wrap_err("GNU time is needed")?;
        let seconds = started.elapsed().as_secs_f64();
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{command:?} failed: {complaint}");

        let printed = String::from_utf8(output.stdout)?;
        let peak = std::fs::read_to_string(self.scratch.path().join("peak"))?;
        let (megabytes, cost) = (figure(&peak, "")? / 1024.0, figure(&printed, cost_label)?);
        Ok((Measure { seconds, megabytes, cost }, printed))
    }

    fn ours(&self, race: Race, [domain, problem]: &[PathBuf; 2]) -> Result<Measure> {
        let program = env!("CARGO_BIN_EXE_goapscope");
        let heuristic = if race == Race::Lmcut { "-Hlmcut" } else { "-Hblind" };
        Ok(self.run(&[&program, &"solve", domain, problem, &heuristic, &"--json"], "\"cost\":")?.0)
    }

    fn peer(&self, race: Race, [domain, problem]: &[PathBuf; 2]) -> Result<Measure> {
        let downward = self.packages.join("up_fast_downward/downward");
        let search = if race == Race::Lmcut { "astar(lmcut())" } else { "astar(blind())" };
        let driver = downward.join("fast-downward.py");
        let whole: [&dyn AsRef<OsStr>; 8] = [
            &self.python,
            &driver,
            &"--sas-file",
            &"task.sas",
            domain,
            problem,
            &"--search",
            &search,
        ];
        if race == Race::Numeric {
            let jar = self.packages.join("up_enhsp/ENHSP/enhsp.jar");
            let words: [&dyn AsRef<OsStr>; 9] =
                [&"java", &"-jar", &jar, &"-o", domain, &"-f", problem, &"-planner", &"opt-blind"];
            let (run, printed) = self.run(&words, "Metric (Search):")?;
            return Ok(Measure { seconds: figure(&printed, "Search Time (msec):")? / 1e3, ..run });
        } else if race == Race::Small {
            return Ok(self.run(&whole, "Plan cost:")?.0);
        }
        // The translator's time and memory are left out, so its output is fed to the search alone.
        let mut translate = Command::new(&self.python);
        translate.arg(&driver).arg("--translate").args(&whole[2..6]).current_dir(&self.scratch);
        ensure!(translate.output()?.status.success(), "{translate:?} failed");
        let program = downward.join("builds/release/bin/downward");
        let (run, printed) = self.run(&[&program, &"--search", &search], "Plan cost:")?;
        Ok(Measure { seconds: figure(&printed, "Search time:")?, ..run })
    }

    /// The peer's fastest run and ours, which must agree on the cost.
    fn heat(&self, race: Race, files: &[PathBuf; 2], runs: usize) -> Result<[Measure; 2]> {
        let (mut theirs, mut ours) = (Vec::new(), Vec::new());
        for _ in 0..runs {
            theirs.push(self.peer(race, files)?);
            ours.push(self.ours(race, files)?);
        }
        let fastest = |runs: Vec<Measure>| {
            runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).ok_or_eyre("no runs")
        };
        let [theirs, ours] = [fastest(theirs)?, fastest(ours)?];
        let costs = (theirs.cost, ours.cost);
        ensure!((costs.0 - costs.1).abs() < 0.01, "their cost and ours differ: {costs:?}");
        Ok([theirs, ours])
    }
}

/// The number that follows a label.
fn figure(text: &str, label: &str) -> Result<f64> {
    let (_, rest) = text.split_once(label).ok_or_else(|| eyre!("no `{label}` in:\n{text}"))?;
    let mut words = rest.trim_start().split(|c: char| !c.is_ascii_digit() && c != '.');
    Ok(words.next().unwrap_or_default().parse()?)
}

fn geometric_mean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = ratios.len() as f64;
    (ratios.map(f64::ln).sum::<f64>() / count).exp()
}

fn read_list(path: &Path) -> Result<Vec<(Race, [String; 2])>> {
    let text = std::fs::read_to_string(path).wrap_err_with(|| path.display().to_string())?;
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let row = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [race, domain, problem] => {
            let race = Race::from_str(race, true).map_err(|why| eyre!(why))?;
            Ok((race, [domain.into(), problem.into()]))
        }
        _ => Err(eyre!("expected a race, a domain and a problem: {line}")),
    };
    lines.map(row).collect()
}

fn main() -> Result<()> {
    color_eyre::install()?;
    let options = Options::parse();
    let (track, folder) = (Track::new(&options.python)?, options.tasks.canonicalize()?);
    let mut rows = read_list(&options.list)?;
    rows.retain(|(race, _)| options.only.is_none_or(|only| only == *race));

    println!("| Race | Task | Peer, s | Ours, s | Times as fast | Peer, MB | Ours, MB |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for rows in rows.chunk_by(|a, b| a.0 == b.0) {
        let (race, mut heats) = (rows[0].0, Vec::new());
        for (_, paths) in rows {
            let files = paths.each_ref().map(|path| folder.join(path));
            let [peer, ours] = track.heat(race, &files, options.runs).wrap_err(paths[1].clone())?;
            let speed = peer.seconds / ours.seconds;
            println!(
                "| {race:?} | {} | {:.3} | {:.3} | {speed:.1} | {:.0} | {:.0} |",
                paths[1], peer.seconds, ours.seconds, peer.megabytes, ours.megabytes
            );
            heats.push((speed, ours.megabytes / peer.megabytes));
        }
        let speed = geometric_mean(heats.iter().map(|heat| heat.0));
        let memory = geometric_mean(heats.iter().map(|heat| heat.1));
        println!("| {race:?} | **geometric mean** | | | **{speed:.1}** | | **× {memory:.2}** |");
    }
    Ok(())
}
