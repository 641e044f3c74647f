//! A maze or a puzzle's tray, as it stands at the start, with the name of each cell.

use super::{svg, text, width};
use crate::model::{
    Binding, Figure, ObjectId, Places, Shape, Square, Task, Terrain, Values, Whereabouts,
};

const SIDE: f64 = 40.0;
/// On a page, the cells of a larger board would be too small to read.
const MOST_CELLS: usize = 2500;

pub fn board(task: &Task, places: &Places) -> Option<String> {
    let (grid, start) = (&places.grid, task.start());
    let (columns, rows) = (grid.rows.first()?.len(), grid.rows.len());
    if columns * rows > MOST_CELLS {
        return None;
    }
    let (wide, high) = (columns as f64 * SIDE, rows as f64 * SIDE);
    let mut body = format!("<rect width='{wide}' height='{high}' fill='gray'/>");
    let mut walls = format!("M0,0h{wide}v{high}H0z");
    for (cell, row, column) in grid.cells() {
        let (x, y) = (column as f64 * SIDE, row as f64 * SIDE);
        body += &format!("<path d='M{x},{y}h{SIDE}v{SIDE}H{x}z' fill='white' stroke='silver'/>");
        let name = &task.objects[cell].name;
        let size = (SIDE / width(name, 1.0).max(4.0)).max(4.0);
        body += &text([x + SIDE / 2.0, y + 7.0], size, name);
        let face = places.figures.iter().find_map(|figure| face(task, &start, figure, cell));
        body.extend(face.map(|face| text([x + SIDE / 2.0, y + 25.0], 18.0, &face)));

        let is_parted = |other: ObjectId| {
            let holds =
                |test, ends: [ObjectId; 2]| task.holds(test, &start, &mut Binding::of(&ends));
            let is_barred = |test| holds(test, [cell, other]) || holds(test, [other, cell]);
            grid.walls.contains(&[cell, other]) || places.barrier.as_ref().is_some_and(is_barred)
        };
        if grid.at(row, column + 1).is_some_and(is_parted) {
            walls += &format!("M{},{y}v{SIDE}", x + SIDE);
        }
        if grid.at(row + 1, column).is_some_and(is_parted) {
            walls += &format!("M{x},{}h{SIDE}", y + SIDE);
        }
    }
    body += &format!("<path d='{walls}' fill='none' stroke='black' stroke-width='3'/>");

    let legend = Vec::from_iter(places.figures.iter().filter_map(|figure| match &figure.shape {
        Shape::Symbol(symbol) => Some(format!("{symbol} {}", figure.caption.as_ref()?)),
        Shape::Tiles(_) => None,
    }));
    let legend = legend.join("  ·  ");
    body += &text([wide / 2.0, high + 16.0], 13.0, &legend);
    let margin = 3.0 + (width(&legend, 13.0) - wide).max(0.0) / 2.0;
    let below = if legend.is_empty() { 6.0 } else { 30.0 };
    Some(svg([-margin, -3.0], [wide + 2.0 * margin, high + below], &body))
}

/// With its columns and rows numbered, and its start and goal marked.
pub fn terrain(terrain: &Terrain, ends: [Option<Square>; 2]) -> Option<String> {
    let [columns, rows] = terrain.size;
    ((columns * rows) as usize <= MOST_CELLS).then_some(())?;
    let (mut body, middle) = (String::new(), |at: u32| (f64::from(at) + 0.5) * SIDE);
    body.extend((0..columns).map(|x| text([middle(x), -10.0], 13.0, &x.to_string())));
    body.extend((0..rows).map(|y| text([-12.0, middle(y)], 13.0, &y.to_string())));
    for at in terrain.squares() {
        let ([x, y], floor) = (at.map(|it| f64::from(it) * SIDE), terrain.floor(at));
        let fill = if floor.is_some() { "white" } else { "dimgray" };
        body += &format!("<path d='M{x},{y}h{SIDE}v{SIDE}H{x}z' fill='{fill}' stroke='silver'/>");
        let mut face =
            String::from_iter("SG".chars().zip(ends).filter(|it| it.1 == Some(at)).map(|it| it.0));
        face.extend(floor.filter(|it| it.is_water).map(|_| '~'));
        face.extend(floor.filter(|it| it.cost > 1).map(|it| it.cost.to_string()));
        body.extend((!face.is_empty()).then(|| text(at.map(middle), 18.0, &face)));
    }
    Some(svg([-26.0, -22.0], [columns, rows].map(|it| f64::from(it) * SIDE + 28.0), &body))
}

/// What stands on each cell, row by row: `_` for nothing, and `#` for a wall.
pub fn faces(task: &Task, values: &impl Values, places: &Places) -> Vec<Vec<String>> {
    let on = |cell: &Option<ObjectId>| {
        let Some(cell) = *cell else { return "#".into() };
        places.figures.iter().find_map(|it| face(task, values, it, cell)).unwrap_or("_".into())
    };
    places.grid.rows.iter().map(|row| row.iter().map(on).collect()).collect()
}

/// What a figure shows on a cell, if it is there.
fn face(task: &Task, world: &impl Values, figure: &Figure, cell: ObjectId) -> Option<String> {
    let is_here = |member: ObjectId| match &figure.whereabouts {
        Whereabouts::At(place) => {
            task.eval(place, world, &mut Binding::of(&[member; 2])) == cell.value()
        }
        Whereabouts::Wherever(test) => task.holds(test, world, &mut Binding::of(&[cell, member])),
    };
    match &figure.shape {
        Shape::Symbol(symbol) => is_here(cell).then(|| symbol.clone()),
        Shape::Tiles(ty) => {
            let tile = task.types[*ty].members.iter().find(|&&member| is_here(member))?;
            Some(task.objects[*tile].name.clone())
        }
    }
}
