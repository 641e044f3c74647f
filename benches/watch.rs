//! `goapscope watch` on a pseudo-terminal, while a game appends 200 calls a second.
//!
//!     cargo bench --bench watch [-- SECONDS]
//!
//! The agents have 50 actions. Every call has another start and other costs than the one before,
//! so each line holds all the actions and needs a search of its own. One plan in ten is spoilt.
//! `GOAPSCOPE` names another binary to measure. Memory is read from Linux's `/proc`.

mod support;
#[path = "../tests/program/terminal.rs"]
#[allow(dead_code, reason = "the tests use more of it")]
mod terminal;

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use goapscope::{Cost, Planner, Value};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use terminal::Terminal;

const CALLS_A_SECOND: u32 = 200;
/// The game goes round this many different calls.
const CALLS: usize = 2000;
const AGENTS: usize = 20;
const BETWEEN_KEYS: Duration = Duration::from_millis(37);
const SIZE: (u16, u16) = (160, 48);

fn main() -> Result<(), Box<dyn Error>> {
    let program = env::var("GOAPSCOPE").unwrap_or_else(|_| env!("CARGO_BIN_EXE_goapscope").into());
    let seconds = env::args().find_map(|word| word.parse().ok()).unwrap_or(60);
    let folder = tempfile::tempdir()?;
    let [recorded, live] = ["recorded.jsonl", "live.jsonl"].map(|name| folder.path().join(name));
    let lines = record(&recorded)?;

    let started = Instant::now();
    Command::new(&program).arg("watch").arg(&recorded).stdout(Stdio::null()).status()?;
    let headless = CALLS as f64 / started.elapsed().as_secs_f64();

    let mut file = File::create(live)?;
    let mut terminal = Terminal::start(&[&program, "watch", "live.jsonl"], folder.path(), SIZE);
    terminal.shows("0 calls");
    let (started, total) = (Instant::now(), seconds * CALLS_A_SECOND);
    let due = move |call: u32| started + Duration::from_secs(1) * call / CALLS_A_SECOND;
    let game = thread::spawn(move || {
        (1..=total).zip(lines.iter().cycle()).try_for_each(|(call, line)| {
            thread::sleep(due(call).saturating_duration_since(Instant::now()));
            file.write_all(line.as_bytes())
        })
    });

    // `w` is the slowest key: it goes through every call that is kept.
    let (mut keys, mut lags, mut only_wrong) = (Vec::new(), Vec::new(), false);
    while !game.is_finished() {
        thread::sleep(BETWEEN_KEYS);
        let pressed = Instant::now();
        only_wrong = !only_wrong;
        terminal.send("w").until(|screen| screen.contents().contains("Wrong calls") == only_wrong);
        keys.push(pressed.elapsed());
        lags.push(due(calls_shown(terminal.screen()) + 1).elapsed());
    }
    game.join().expect("the game does not panic")?;
    terminal.until(|screen| calls_shown(screen) == total);

    println!("| Milliseconds | Median | 99 in 100 | Longest |\n|---|--:|--:|--:|");
    println!("| From key to frame | {} |", percentiles(keys));
    println!("| Age of the oldest call not yet shown | {} |", percentiles(lags));
    let peak = terminal.child.process_id().and_then(support::peak_megabytes).unwrap_or(f64::NAN);
    println!("\n{total} calls, at a peak of {peak:.0} MB. Headless: {headless:.0} calls a second.");
    terminal.send("q").finish();
    Ok(())
}

/// Writes the game's calls to a file, and returns its lines.
fn record(path: &Path) -> Result<Vec<String>, Box<dyn Error>> {
    let (task, mut random) = (support::workshop()?, ChaCha8Rng::seed_from_u64(1));
    let tools = (0..8).map(|index| task.variable(&format!("tool{index}")));
    let (at, tools) = (task.variable("at")?, tools.collect::<Result<Vec<_>, _>>()?);
    let mut planner = Planner::new(&task)?;
    for call in 0..CALLS {
        let place = format!("place{}", random.random_range(0..12));
        let mut start = vec![(&at, Value::from(&place[..]))];
        start.extend(tools.iter().map(|tool| (tool, random.random_bool(0.3).into())));
        planner.start_from(&start)?;
        planner.set_goal(&format!("Goal{}", random.random_range(0..10)))?;
        planner.set_costs(|action| match action.name().starts_with("Walk") {
            true => Cost::Exactly(f64::from(random.random_range(10..60)) / 10.0),
            false => Cost::AsWritten,
        })?;
        planner.record_to(path, &format!("worker-{}", call % AGENTS))?;
        planner.solve()?;
    }
    let spoil = |(call, line): (usize, &str)| match call % 10 {
        0 => line.replace(r#""plan":["#, r#""plan":["Do0_3","#),
        _ => line.into(),
    };
    Ok(fs::read_to_string(path)?.split_inclusive('\n').enumerate().map(spoil).collect())
}

fn calls_shown(screen: &vt100::Screen) -> u32 {
    let header = screen.rows(0, SIZE.0).next().unwrap_or_default();
    let before = header.split(" call").next().and_then(|it| it.rsplit("  ").next());
    String::from_iter(before.unwrap_or_default().matches(char::is_numeric)).parse().unwrap_or(0)
}

fn percentiles(mut times: Vec<Duration>) -> String {
    times.sort();
    let milliseconds = |rank: usize| times[(times.len() - 1) * rank / 100].as_secs_f64() * 1e3;
    [50, 99, 100].map(|rank| format!("{:.1}", milliseconds(rank))).join(" | ")
}
