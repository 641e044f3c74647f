//! Mutates valid files. Each must give a result or a diagnostic, and never a panic or a hang.
//!
//! `GOAPSCOPE_FUZZ_SECONDS=600 cargo test -p goapscope-explain fuzz` hunts for that long, from fresh seeds.

mod mutation;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};

use web_time::{Duration, Instant, SystemTime};

use self::mutation::mutate;
use crate::agent::mind::{CompiledAgent, PlanningOptions};
use crate::agent::world::Simulation;
use crate::analysis::{check, validate, why_no_plan};
use crate::heuristics::BuiltIn;
use crate::limits::{self, Halt, Limits, worker};
use crate::load::builtins::FILES;
use crate::planner::{GroundTask, Termination};
use crate::source::{Diagnostic, Error, Source};
use crate::testing::{Dice, Flavour, random_text, seeds};

/// Far more than the deadlines below add up to, so that a busy machine is not taken for a hang.
const PATIENCE: Duration = Duration::from_secs(120);

#[test]
fn pddl() {
    let halves = FILES.iter().filter(|(name, _)| name.ends_with(".pddl")).map(|(_, text)| *text);
    let mut samples: Vec<_> = Vec::from_iter(halves).chunks(2).map(<[_]>::concat).collect();
    samples.push(include_str!("features.pddl").into());
    hunt("pddl", &samples, &[Flavour::Adl, Flavour::Numeric]);
}

#[test]
fn scenarios() {
    let files = FILES.iter().filter(|(name, _)| name.ends_with(".goap"));
    hunt("goap", &Vec::from_iter(files.map(|(_, text)| text.to_string())), &[Flavour::Scenario]);
}

fn hunt(extension: &'static str, samples: &[String], flavours: &[Flavour]) {
    let seconds = std::env::var("GOAPSCOPE_FUZZ_SECONDS").ok().map(|text| text.parse().unwrap());
    let end = seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let seeds = match end {
        Some(_) => SystemTime::UNIX_EPOCH.elapsed().unwrap().as_micros() as u64..u64::MAX,
        None => 0..seeds(300),
    };
    let (mut tried, mut searched, mut failures) = (0, 0, Vec::new());
    for seed in seeds.take_while(|_| end.is_none_or(|end| Instant::now() < end)) {
        let dice = &mut Dice::new(seed);
        let sample = match dice.chance(0.3) {
            true => random_text(dice.pick(flavours), seed),
            false => samples[dice.roll(0..=samples.len() - 1)].clone(),
        };
        let text = mutate(&sample, dice);
        let (sender, receiver) = mpsc::channel();
        let source = Source::new(format!("{seed}.{extension}"), &text);
        let worker = worker().name(source.name.clone());
        worker.spawn(move || sender.send(exercise(&source, seed))).unwrap();
        match receiver.recv_timeout(PATIENCE) {
            Ok(was_searched) => searched += usize::from(was_searched),
            Err(failure) => {
                let path = std::env::temp_dir().join(format!("goapscope-{seed}.{extension}"));
                std::fs::write(&path, text).unwrap();
                assert!(failure != RecvTimeoutError::Timeout, "{} hangs", path.display());
                failures.push(path);
            }
        }
        tried += 1;
    }
    println!("{tried} mutants, of which {searched} were searched");
    assert!(failures.is_empty(), "these panicked: {failures:#?}");
    assert!(searched > 0 && searched < tried, "the mutations are too harsh or too mild");
}

/// Whether the file got as far as a search.
fn exercise(source: &Arc<Source>, seed: u64) -> bool {
    let limits = Limits { time: Some(Duration::from_secs(5)), ..Limits::default() };
    let diagnostics = match limits.within(|| pipeline(source, &mut Dice::new(seed))) {
        Ok(()) => return true,
        Err(Halt::Stopped(_) | Halt::GaveUp(_)) => return false,
        Err(Halt::Failed(error)) => error.diagnostics,
    };
    assert!(!diagnostics.is_empty());
    draw(&diagnostics);
    false
}

fn draw(diagnostics: &[Diagnostic]) {
    let is_printable = |text: String| !text.contains(|c: char| c.is_control() && c != '\n');
    assert!(diagnostics.iter().map(Diagnostic::to_string).all(is_printable));
}

fn pipeline(source: &Arc<Source>, dice: &mut Dice) -> Result<(), Halt> {
    let embedded = |name: &str| match FILES.iter().find(|(path, _)| *path == name) {
        Some(&(path, text)) => Ok(Source::new(path, text)),
        None => Err(Error::from(Diagnostic::error("no such file"))),
    };
    let task = Arc::new(match Path::new(&source.name).extension() {
        Some(extension) if extension == "goap" => crate::goap::read(source, &embedded)?,
        _ => crate::pddl::read(std::slice::from_ref(source))?,
    });

    if task.behaviour.is_agent() {
        let method = PlanningOptions::default();
        let mut simulation = Simulation::new(CompiledAgent::new(task.clone(), &method)?, 1);
        (0..10).try_for_each(|_| simulation.run_tick())?;
    }
    let ground_task = GroundTask::new(task.clone())?;
    draw(&task.warnings);
    draw(&check(&ground_task.ground));

    let names =
        BuiltIn::ALL.iter().map(|built_in| built_in.name()).filter(|&name| name != "perfect");
    let names: Vec<_> = names.chain(task.heuristics.iter().map(|own| own.name.as_str())).collect();
    let config = crate::testing::config(&ground_task, dice.pick(&names))?;
    let mut run = ground_task.start(config, &mut ())?;
    match run.advance(&Limits { iterations: Some(60), time: None, megabytes: 200 }) {
        Termination::Solved(goal) => {
            let plan = run.report(&Termination::Solved(goal))?;
            let plan = plan.schedule.or(plan.plan).unwrap_or_default().join("\n");
            let flaw = validate(&task, &Source::new("plan", plan)).unwrap().flaw;
            limits::spend(0)?;
            assert!(flaw.is_none(), "{flaw:?}");
        }
        Termination::Unsolvable => assert!(!why_no_plan(&run).to_string().is_empty()),
        Termination::Failed(error) => return Err(error.into()),
        Termination::Limit(_) | Termination::GaveUp(_) => {}
    }
    Ok(())
}
