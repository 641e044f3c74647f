//! Input that is too deep or too large is refused, and damaged input never panics.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{mistakes, outcome, read, value};
use crate::load::builtins;
use crate::testing::seeds;

#[track_caller]
fn assert_refused(text: &str, reason: &str) {
    let error = mistakes(text);
    assert!(error.diagnostics[0].message.contains(reason), "{}", error.diagnostics[0].message);
}

fn members(count: usize) -> String {
    format!("type t = {}\n", (0..count).map(|n| format!("m{n}")).collect::<Vec<_>>().join(", "))
}

#[test]
fn nesting_is_read_up_to_its_limit() {
    let nested = |depth| format!("{}1{}", "abs(".repeat(depth), ")".repeat(depth));
    assert_eq!(value(&read("goal true").unwrap(), &nested(50)), "1");
    assert_refused(&format!("const c = {}", nested(51)), "nest more than 50 deep");
    assert_refused(&"(".repeat(100_000), "nest more than 50 deep");
    assert_refused(&"{".repeat(100_000), "nest more than 50 deep");
}

/// A test's thread has 2 MiB, as any spawned thread does, and unoptimised frames are the largest.
#[test]
fn nesting_through_every_rule_of_the_grammar_fits_the_stack() {
    let open = "if true or true and not 1 < 1 + 2 * -max(1, ";
    let text = format!("const c = {}1{}", open.repeat(50), ") then 1 else 0".repeat(50));
    assert_refused(&text, "levels deep");
}

#[test]
fn long_flat_chains_are_not_deep() {
    let task = read("goal true").unwrap();
    assert_eq!(value(&task, &format!("0{}", " + 1".repeat(3_000))), "3 000");
    assert_eq!(value(&task, &format!("{}true", "not ".repeat(3_001))), "false");
    assert_refused(&format!("const c = {}0", "if true then 1 else ".repeat(500)), "levels deep");
    assert_refused(&format!("const c = 0{}", " + 1 - 1".repeat(500)), "levels deep");
}

#[test]
fn what_multiplies_out_too_far_is_refused() {
    let wide = members(1_000);
    assert_refused(&format!("{wide}var v(a: t, b: t, c: t) = 0"), "grows too large");
    assert_refused(&format!("{wide}goal count(a in t, b in t, c in t) > 0"), "terms");
    let doubling =
        (1..60).map(|n| format!("define d{n} = d{0} + d{0}\n", n - 1)).collect::<String>();
    assert_refused(&format!("define d0 = 1\n{doubling}"), "grows too large");
    assert_refused(
        &format!("grid cell {{ \"{}\" }}", ".".repeat(250_001)),
        "at most 250 000 cells",
    );
}

#[test]
fn a_long_graph_is_read_and_solved() {
    let edges: String = (0..2_000).map(|n| format!("n{n} <-> n{} 2\n", n + 1)).collect();
    let task = read(&format!("default heuristic zero; graph from n0 to n2000 {{\n{edges}}}"));
    assert!(outcome(task.unwrap()).ends_with("Go(n1999, n2000) = 4000"));
}

#[test]
fn at_most_twenty_mistakes_are_reported() {
    for line in ["oops\n", "^\n", ")\n", "var x = y\n"] {
        assert!(mistakes(&line.repeat(500)).diagnostics.len() <= 20);
    }
}

/// Cuts, copies and swaps words of the built-ins.
#[test]
fn a_damaged_file_gives_a_task_or_a_located_message() {
    let scenarios: Vec<_> =
        builtins::FILES.iter().filter(|(name, _)| name.ends_with(".goap")).collect();
    for seed in 0..seeds(200) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let code =
            scenarios[seed as usize % scenarios.len()].1.lines().filter(|l| !l.starts_with('#'));
        let text = code.collect::<Vec<_>>().join("\n");
        let mut words: Vec<_> = text.split_inclusive([' ', '\n', '(', ')']).collect();
        words.retain(|word| *word != " ");
        for _ in 0..random.random_range(1..4) {
            let [here, there] = [(); 2].map(|()| random.random_range(0..words.len()));
            match random.random_range(0..3) {
                0 => _ = words.remove(here),
                1 => words.insert(here, words[there]),
                _ => words.swap(here, there),
            }
        }
        if let Err(error) = read(&words.concat()) {
            let is_located = error.diagnostics.iter().all(|mistake| mistake.span.is_some());
            assert!(is_located && !error.to_string().is_empty(), "seed {seed}: {error}");
        }
    }
}
