//! Walks on random terrains, against Bellman and Ford's relaxation over the drawing itself.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::heuristics::Guarantee;
use crate::load::{Request, Route, WhatIf, load};
use crate::testing;

fn cheapest(rows: &[Vec<char>], has_diagonals: bool, cuts: bool) -> f64 {
    let (width, height) = (rows[0].len() as i32, rows.len() as i32);
    let at = |x: i32, y: i32| {
        rows.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or('#')
    };
    let mut costs = vec![f64::INFINITY; (width * height) as usize];
    costs[0] = 0.0;
    for cell in (0..width * height).cycle().take(costs.len().pow(2)) {
        let (x, y) = (cell % width, cell / width);
        let admits =
            |dx, dy| at(x + dx, y + dy) != '#' && (at(x + dx, y + dy) != 'W' || at(x, y) == 'W');
        for (dx, dy) in (0..9).map(|it| (it % 3 - 1, it / 3 - 1)).filter(|&(dx, dy)| admits(dx, dy))
        {
            let beside = u8::from(admits(dx, 0)) + u8::from(admits(0, dy));
            if dx * dy == 0 || has_diagonals && beside + u8::from(cuts) >= 2 {
                let step = f64::from(at(x + dx, y + dy).to_digit(10).unwrap_or(2))
                    * f64::from(dx).hypot(dy.into());
                let to = (cell + dx + dy * width) as usize;
                costs[to] = costs[to].min(costs[cell as usize] + step);
            }
        }
    }
    costs[costs.len() - 1]
}

#[test]
fn every_distance_has_the_guarantee_that_it_claims() {
    let (mut solved, mut overestimated) = (0, 0);
    for mut rng in (0..testing::seeds(120)).map(ChaCha8Rng::seed_from_u64) {
        let (width, height, moves) =
            (rng.random_range(1..7), rng.random_range(2..6), rng.random_range(0..3));
        let mut cell = || *['.', '.', '.', '.', '#', '3', '9', 'W'].choose(&mut rng).unwrap();
        let mut rows =
            Vec::from_iter((0..height).map(|_| Vec::from_iter((0..width).map(|_| cell()))));
        (rows[0][0], rows[height - 1][width - 1]) = (*['.', 'W'].choose(&mut rng).unwrap(), 'G');
        let drawn =
            String::from_iter(rows.iter().map(|row| format!("\"{}\"\n", String::from_iter(row))));
        let clauses = ["", "neighbours 8", "neighbours 8; cut corners"][moves];
        let text =
            format!("terrain {{ from 0, 0; cost \".\" 2; water \"W\" 2; {clauses}\n{drawn}}}");
        let (task, truth) =
            (testing::ground_task(&testing::task(&text)), cheapest(&rows, moves > 0, moves > 1));
        solved += usize::from(truth.is_finite());
        for label in [
            "",
            "manhattan",
            "octile",
            "euclidean",
            "chebyshev",
            "hmax",
            "zero:bidirectional",
            "octile:lrta",
        ] {
            let mut run = testing::start(&task, label);
            let is_sure = run.search.heuristic().guarantee() >= Guarantee::Admissible;
            assert_eq!(is_sure, label != "manhattan" || moves == 0, "{label}\n{text}");
            let cost = testing::solve(&mut run).unwrap_or(f64::INFINITY);
            let is_right = cost == truth || (cost - truth).abs() < 1e-6;
            overestimated += usize::from(!is_right);
            assert!(
                is_right || !is_sure && run.suboptimality_reason().is_some(),
                "{label}: {cost}, not {truth}\n{text}"
            );
            assert!(!is_sure || run.search.counters().reopened == 0, "{label}\n{text}");
        }
    }
    assert!(solved > 40 && overestimated > 0, "{solved} solved, {overestimated} overestimated");
}

#[test]
fn equal_lengths_are_exact_ties_so_the_open_floor_is_crossed_without_a_detour() {
    let text = format!(
        "terrain {{ neighbours 8; from 0, 0; to 299, 120\n{}}}",
        format!("\"{}\"\n", ".".repeat(300)).repeat(121)
    );
    let mut run = testing::start(&testing::ground_task(&testing::task(&text)), "octile");
    testing::solve(&mut run);
    assert_eq!(run.search.counters().expanded, 299);
}

#[test]
fn moves_written_by_hand_are_all_found_in_a_large_grid() {
    let rows = format!("\"{}\"\n", ".".repeat(20)).repeat(19);
    let text = format!(
        "grid cell {{ \"S..................E\"\n{rows}var at = \"S\"; const exit = \"E\" }}
        action Jump(from: cell, to: cell) {{
          when at == from and abs(col(from) - col(to)) * abs(row(to) - row(from)) == 2; then at = to
        }}
        goal at == exit"
    );
    // A knight has 8 (n - 1)(n - 2) moves on a board of side n.
    assert_eq!(testing::ground_task(&testing::task(&text)).ground.operators.len(), 8 * 19 * 18);
}

#[test]
fn a_map_and_its_problems_load_or_say_where_they_are_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let attempt = |map: &str, scen: Option<&str>, route| {
        let paths = ["yard.map", "yard.map.scen"].map(|name| folder.path().join(name));
        std::fs::write(&paths[0], map).and(std::fs::write(&paths[1], scen.unwrap_or(""))).unwrap();
        let request = Request::Files(vec![paths[usize::from(scen.is_some())].clone()]);
        match load(&request.with(WhatIf { route, ..WhatIf::default() })) {
            Ok(task) => format!(
                "{:?}",
                testing::solve(&mut testing::start(&testing::ground_task(&task.into()), ""))
            ),
            Err(error) => {
                let mistake = &error.diagnostics[0];
                let place =
                    mistake.span.as_ref().map(|it| format!("{}:{}: ", it.line(), it.column()));
                place.unwrap_or_default()
                    + &mistake.message.replace(&format!("{}", folder.path().join("").display()), "")
            }
        }
    };
    let (map, ends) =
        ("type octile\nheight 2\nwidth 3\nmap\n.T.\nGS.\n", [Some([0, 0]), Some([2, 0])]);
    let (by_hand, second) =
        (Route { ends, case: None }, Route { case: Some(2), ..Route::default() });
    let scen = "version 1\n0\tmaps/dao/yard.map\t3\t2\t1\t0\t0\t0\t1\n0 yard.map 3 2 0 0 2 1 3\n";
    for (result, expected) in [
        (attempt(map, None, by_hand), "Some(4.0)"),
        (
            attempt(
                &format!("\u{feff}{}\r\n", map.to_uppercase().replace('\n', "\r\n")),
                None,
                by_hand,
            ),
            "Some(4.0)",
        ),
        (attempt(&map.replace("GS", "GW"), None, by_hand), "None"),
        (attempt(map, Some(scen), second), "Some(3.0)"),
        (
            attempt(map, Some(scen), Route { case: Some(1), ..second }),
            "2:25: the start 1,0 is inside a wall",
        ),
        (attempt(map, Some(scen), Route::default()), "`yard.map.scen` has 2 problems"),
        (
            attempt(map, None, Route::default()),
            "`yard.map` is a map, which needs a start and a goal",
        ),
        (attempt(&map.replace(".T.", "@T."), None, by_hand), "5:1: the start 0,0 is inside a wall"),
        (
            attempt(&map.replace("GS.", "GS"), None, by_hand),
            "6:1: this row has 2 cells, and the width is 3",
        ),
        (
            attempt(&map.replace("height 2", "height 3"), None, by_hand),
            "2:8: the height is 3, but the map has 2 rows",
        ),
        (
            attempt(&map.replace("width", "wide"), None, by_hand),
            "3:1: this is no line of a map's header",
        ),
        (attempt(&map.replace('T', "?"), None, by_hand), "5:2: `?` means nothing in a map"),
    ] {
        assert_eq!(result, expected);
    }
}
