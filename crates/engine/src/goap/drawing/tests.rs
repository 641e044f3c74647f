//! Random strokes, against a plain record of what has been drawn.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Fill, GraphStroke, TerrainStroke};
use crate::model::{Picture, Square, Task, Values};
use crate::testing;

const TERRAINS: [&str; 3] = [
    "# Above.\nterrain {\n  cost \"~\" 5 # Mud.\n  \"S....\" # First.\n  \".~#..\"\n  \"....G\"\n}\n",
    "terrain { \"S....\"; \".5#..\"; \"....G\"; neighbours 8; cut corners } # Last.",
    "terrain {\n  from 0, 0 # Here.\n  to 4, 2\n  cost \"\\\"\" 5\n  \".....\"\n  \".\\\"#..\"\n  \".....\"\n}",
];

fn comments(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(line.rsplit_once("# ")?.1)).collect()
}

fn ends(task: &Task) -> [Square; 2] {
    let terrain = task.terrain.as_ref().unwrap();
    [terrain.position, terrain.goal].map(|it| terrain.locate(it, &task.initial).unwrap())
}

#[test]
fn a_terrain_always_loads_as_what_was_drawn_and_keeps_its_comments() {
    for seed in 0..testing::seeds(30) {
        let (mut rng, first) = (ChaCha8Rng::seed_from_u64(seed), TERRAINS[seed as usize % 3]);
        let (mut text, mut drawn_ends) = (first.to_owned(), [[0, 0], [4, 2]]);
        let mut costs = BTreeMap::from([([1, 1], 5), ([2, 1], 0)]);
        let mut has_diagonals = first.contains("neighbours");
        for _ in 0..25 {
            let at = [rng.random_range(0..5), rng.random_range(0..3)];
            let (end, mark) = (rng.random_range(0..2), *['#', '.', '7'].choose(&mut rng).unwrap());
            let stroke = match rng.random_range(0..10) {
                0 => TerrainStroke::Diagonals(rng.random()),
                1 => TerrainStroke::Fill(Fill::Floor),
                2..5 => TerrainStroke::MoveEnd(end, at),
                _ => TerrainStroke::Paint(vec![at], mark),
            };
            let result = stroke.apply(&text, drawn_ends);
            match stroke {
                TerrainStroke::Diagonals(are_allowed) => has_diagonals = are_allowed,
                TerrainStroke::Fill(_) => costs.retain(|at, _| drawn_ends.contains(at)),
                TerrainStroke::MoveEnd(..)
                    if costs.get(&at) == Some(&0) || at == drawn_ends[1 - end] =>
                {
                    assert!(result.is_err());
                    continue;
                }
                TerrainStroke::MoveEnd(..) => drawn_ends[end] = at,
                TerrainStroke::Paint(..) if drawn_ends.contains(&at) => {}
                TerrainStroke::Paint(..) => {
                    _ = costs.insert(at, mark.to_digit(10).unwrap_or((mark == '.').into()))
                }
            }
            text = result.unwrap();
            let task = testing::task(&text);
            let terrain = task.terrain.as_ref().unwrap();
            assert_eq!(
                (ends(&task), terrain.moves.has_diagonals),
                (drawn_ends, has_diagonals),
                "{text}"
            );
            for at in terrain.squares() {
                assert_eq!(
                    terrain.surface(at).unwrap().cost,
                    *costs.get(&at).unwrap_or(&1),
                    "{text}"
                );
            }
            assert_eq!(comments(&text), comments(first));
        }
    }
}

#[test]
fn a_maze_follows_from_its_seed_and_has_a_way_through() {
    let blank = "terrain { from 3, 1; to 7, 5\n".to_owned() + &"\"........\"\n".repeat(6) + "}";
    let maze =
        |seed| TerrainStroke::Fill(Fill::Maze(seed)).apply(&blank, [[3, 1], [7, 5]]).unwrap();
    assert!(maze(1) == maze(1) && maze(1) != maze(2));
    for text in (0..20).map(maze) {
        let task = testing::ground_task(&testing::task(&text));
        assert!(text.matches('#').count() > 15, "{text}");
        assert!(testing::solve(&mut testing::start(&task, "manhattan")).is_some(), "{text}");
    }
}

const GRAPHS: [&str; 2] = [
    "# Above.\ngraph from S to G {\n  S <-> A 2 # Short.\n  A -> G 3, G\n}\n\
     heuristic guess { # Rough.\n  S = 0, A = 0\n  G = 0\n}\n",
    "graph from S to G { S <-> A 2; A -> G 3 }\npicture map { S A G } # Last.",
];

#[test]
fn a_graph_always_loads_as_what_was_drawn_and_keeps_its_comments() {
    for seed in 0..testing::seeds(30) {
        let (mut rng, first) = (ChaCha8Rng::seed_from_u64(seed), GRAPHS[seed as usize % 2]);
        let (mut text, mut table) =
            (first.to_owned(), first.contains("guess").then(|| "guess".into()));
        // A node goes by a number here, which a new name leaves alone.
        let mut nodes = BTreeMap::from_iter(
            ["S", "A", "G"].iter().zip(0..).map(|(name, x)| (x, (name.to_string(), [x, 0], 0.0))),
        );
        let (mut edges, mut ends) =
            (BTreeMap::from([([0, 1], 2.0), ([1, 0], 2.0), ([1, 2], 3.0)]), [0, 2]);
        for fresh in 3..33 {
            let ids = Vec::from_iter(nodes.keys().copied());
            let [a, b] = [0; 2].map(|_| *ids.choose(&mut rng).unwrap());
            let [node, other] = [a, b].map(|it| nodes[&it].0.clone());
            let name = [format!("n{fresh}"), format!("{fresh}"), format!("é.{fresh}")]
                .choose(&mut rng)
                .unwrap()
                .clone();
            let (at, value) = (
                [rng.random_range(0..4), rng.random_range(0..3)],
                f64::from(rng.random_range(0..9)) / 2.0,
            );
            let stroke = match rng.random_range(0..11) {
                0 | 1 => GraphStroke::Add(name.clone(), at),
                2 => GraphStroke::Move(node, at),
                3 => GraphStroke::Rename(node, name.clone()),
                4 => GraphStroke::Delete(node),
                5 => GraphStroke::Estimate { table: table.clone(), node, h: value },
                6 => GraphStroke::Start(node),
                7 => GraphStroke::Goal(node),
                _ => GraphStroke::Join {
                    from: node,
                    to: other,
                    both_ways: true,
                    cost: rng.random_bool(0.7).then_some(value),
                },
            };
            let places = Vec::from_iter(nodes.values().map(|it| (it.0.clone(), it.1)));
            let (result, is_taken) =
                (stroke.apply(&text, &places), places.iter().any(|it| it.1 == at));
            match stroke {
                GraphStroke::Add(..) | GraphStroke::Move(..) if is_taken => {
                    assert!(result.is_err())
                }
                GraphStroke::Delete(_) if ends.contains(&a) => assert!(result.is_err()),
                GraphStroke::Add(..) => _ = nodes.insert(fresh, (name, at, 0.0)),
                GraphStroke::Move(..) => nodes.get_mut(&a).unwrap().1 = at,
                GraphStroke::Rename(..) => nodes.get_mut(&a).unwrap().0 = name,
                GraphStroke::Delete(_) => {
                    nodes.remove(&a);
                    edges.retain(|ends, _| !ends.contains(&a));
                }
                GraphStroke::Estimate { .. } => {
                    nodes.get_mut(&a).unwrap().2 = value;
                    table.get_or_insert("estimate".into());
                }
                GraphStroke::Start(_) => ends[0] = a,
                GraphStroke::Goal(_) => ends[1] = a,
                GraphStroke::Join { cost: Some(cost), .. } => {
                    edges.extend([([a, b], cost), ([b, a], cost)])
                }
                GraphStroke::Join { .. } => {
                    edges.retain(|ends, _| ![[a, b], [b, a]].contains(ends))
                }
            }
            let Ok(edited) = result else { continue };
            text = edited;
            let task = testing::task(&text);
            let Some(Picture::Map(shown, links)) = &task.presentation.picture else {
                panic!("{text}")
            };
            let id = |object: crate::model::ObjectId| {
                *nodes.iter().find(|it| it.1.0 == task.objects[object].name).unwrap().0
            };
            let loaded = BTreeMap::from_iter(
                links.iter().map(|it| ([id(it.from), id(it.to)], it.cost.unwrap())),
            );
            assert_eq!(
                (loaded, shown.grid.cells().count()),
                (edges.clone(), nodes.len()),
                "{text}"
            );
            for (object, row, column) in shown.grid.cells() {
                let h = task
                    .heuristics
                    .first()
                    .and_then(|it| task.initial.read(it.expr.symbols()[0], &[object]));
                let (_, at, drawn_h) = &nodes[&id(object)];
                assert_eq!(
                    ([column as u32, row as u32], h.unwrap_or(0.0)),
                    (*at, *drawn_h),
                    "{text}"
                );
            }
            assert_eq!(task.name_state(&task.initial).as_ref(), Some(&nodes[&ends[0]].0));
            assert!(
                task.show_expr(&task.goal, &Default::default()).contains(&nodes[&ends[1]].0),
                "{text}"
            );
            assert_eq!(comments(&text), comments(first));
        }
    }
}
