//! What several benchmarks need.
#![allow(dead_code, reason = "each uses a part of it")]

use goapscope::{Condition, Effect, Error, Task, TaskBuilder};

/// 50 actions: walks to 12 places, 8 tools to fetch, and three ways to do each of 10 jobs.
pub fn workshop() -> Result<Task, Error> {
    let names = |kind, count| Vec::from_iter((0..count).map(|index| format!("{kind}{index}")));
    let (places, tools, jobs) = (names("place", 12), names("tool", 8), names("job", 10));
    let at = |place: usize| Condition::is("at", &places[place % 12][..]);
    let mut task = TaskBuilder::default();
    task.enumeration("at", &places[0], places.iter().map(String::as_str));
    for (index, place) in places.iter().enumerate() {
        let cost = 2.0 + index as f64 / 4.0;
        task.action(&format!("Walk{index}"), cost, [!at(index)], [Effect::set("at", &place[..])]);
    }
    for (index, tool) in tools.iter().enumerate() {
        task.fact(tool, false);
        task.action(&format!("Fetch{index}"), 1.0, [at(index)], [Effect::set(tool, true)]);
    }
    for (index, job) in jobs.iter().enumerate() {
        task.fact(job, false).goal(&format!("Goal{index}"), [Condition::is(job, true)]);
        for way in 1..=3 {
            let needed = || (0..=way).map(|nth| &tools[(index + way + 3 * nth) % 8]);
            let when = needed().map(|tool| Condition::is(tool, true)).chain([at(index + 5 * way)]);
            let then =
                needed().map(|tool| Effect::set(tool, false)).chain([Effect::set(job, true)]);
            task.action(&format!("Do{index}_{way}"), 20.0 - 5.0 * way as f64, when, then);
        }
    }
    task.build()
}

/// A process's peak so far, where the system tells it.
pub fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.split("VmHWM:").nth(1)?.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}
