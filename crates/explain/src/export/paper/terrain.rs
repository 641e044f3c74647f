//! A terrain as a problem: its cells, its ends and its moves.

use std::io;

use super::document::Document;
use super::drawing;
use crate::model::{Binding, Task, Terrain};

pub fn write(document: &mut Document<'_>, task: &Task, terrain: &Terrain) -> io::Result<()> {
    let ends = [terrain.position, terrain.goal].map(|it| terrain.locate(it, &task.initial));
    if let Some(svg) = drawing::terrain(terrain, ends) {
        document.picture("The grid", &svg)?;
    }
    let [start, mut goal] =
        ends.map(|end| end.map_or(String::new(), |[x, y]| format!("({x}, {y})")));
    if task.goal.span != terrain.span {
        goal = task.show_expr(&task.goal, &Binding::default());
    }
    let ways = Vec::from_iter(terrain.directions().map(|way| way.name()));
    let mut sentences = vec![
        format!("The start is {start}, and the goal is {goal}."),
        "x counts columns and y rows, from 0 at the top left.".into(),
        format!("The actions are {}. None enters a dark cell.", ways.join(", ")),
        "A move costs the number in the cell that it enters, or 1 if there is none.".into(),
    ];
    sentences.extend(terrain.moves.has_diagonals.then(|| {
        let beside = if terrain.moves.cuts_corners { "one" } else { "both" };
        format!(
            "A diagonal costs √2 times as much, and needs {beside} of the two cells beside it free."
        )
    }));
    let has_water = terrain.surfaces.iter().any(|it| it.is_water);
    sentences.extend(has_water.then(|| "Water, marked ~, is entered only from water.".into()));
    document.paragraph(&sentences)
}
