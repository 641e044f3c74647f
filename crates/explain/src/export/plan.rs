//! Plan files, in the format that Fast Downward writes and VAL reads.

use std::io::{self, Write};

pub fn write_plan(steps: &[String], cost: f64, out: &mut dyn Write) -> io::Result<()> {
    steps.iter().try_for_each(|step| writeln!(out, "{step}"))?;
    let kind = if cost == steps.len() as f64 { "unit" } else { "general" };
    writeln!(out, "; cost = {cost} ({kind} cost)")
}
