//! Works out what a task is about, so that its states can be drawn: what rests on what, what is in
//! what, and how its places are joined.
//!
//! Nothing here reads a name, and ties go to the order of declaration. A fact that fits no pattern
//! is a lamp, and a number is a gauge.

pub mod arrange;
mod evidence;
mod grid;
mod placing;
mod scene;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use scene::Scene;

use crate::ground::{Cond, FactId, Grounding, Num, NumberId, VariableSlot};
use crate::model::{
    Args, Colour, Comparison, Expr, ExprKind, Gauge, Grid, Link, ObjectId, Role, Sort, SymbolId,
    TypeId, Variable, Whereabouts, World,
};
use crate::sort::StableSort;
use evidence::Evidence;

/// The most gauges, and the most parts of the goal that are spelt out.
const MOST_LISTED: usize = 200;
const MOST_OF_A_KIND: usize = 12;
/// The top of a gauge, when all that is known of its number is that it starts at 0.
const FIRST_SCALE: f64 = 8.0;

/// Something that can hold or be held. A predicate stands for what no object does: the one robot
/// of `(robot-at ?room)`, or the table of `(on-table ?block)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    Object(ObjectId),
    Predicate(SymbolId),
}

impl Item {
    pub fn object(self) -> Option<ObjectId> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }
}

/// Where a fact puts a thing.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub thing: Item,
    pub holder: Item,
    /// The thing is on top of its holder, and not in it.
    pub is_stacked: bool,
}

/// How the outermost holders are set out.
#[derive(Debug, Default)]
pub enum Arrangement {
    /// Nothing has a place, so there are only lamps and gauges.
    #[default]
    Panel,
    Towers,
    Boxes,
    Map(Vec<Link>),
    Grid(Grid),
}

#[derive(Debug, Default)]
pub struct Placing {
    pub arrangement: Arrangement,
    /// The predicates that say where things are.
    pub predicates: Vec<SymbolId>,
    /// The holders that nothing holds, in order.
    pub roots: Vec<Item>,
    pub things: Vec<Item>,
    pub holders: FxHashSet<Item>,
    /// The things that towers are made of, or stand on.
    pub stackable: FxHashSet<Item>,
    /// The predicates that hold one thing at a time, as a hand does.
    pub hands: Vec<Item>,
    /// Where things stack in one order only, how many can be above each.
    pub sizes: FxHashMap<Item, usize>,
    placements: FxHashMap<FactId, Placement>,
    /// Where a thing is when no fact places it.
    homes: FxHashMap<Item, Item>,
    /// The predicates that only say that a holder is empty.
    vacancies: Vec<SymbolId>,
}

pub struct Structure {
    pub ground: Arc<Grounding>,
    pub placing: Placing,
    /// The facts that the goal asks for outright, and whether it wants them true.
    pub wanted: FxHashMap<FactId, bool>,
    /// The parts of the goal that are more than facts and levels.
    pub other_goals: Vec<Expr>,
    pub gauges: Vec<NumberGauge>,
    /// The numbers that can change, which may be more than there are gauges.
    pub number_count: usize,
    /// The facts that can change and place nothing.
    pub lamps: Vec<FactId>,
    /// The lamps that are worth showing even while they are false.
    pub few_of_a_kind: Vec<FactId>,
    /// On a grid, the predicates of one cell, or of a cell and a value.
    /// A fixed one comes with the few cells that it is true of.
    pub properties: Vec<(SymbolId, Vec<ObjectId>)>,
    changing: Vec<bool>,
}

pub struct NumberGauge {
    pub variable: Variable,
    pub gauge: Gauge,
    /// How the goal compares the number with the gauge's mark.
    pub test: Option<Comparison>,
}

impl Structure {
    pub fn of(ground: &Arc<Grounding>, start: &World, goals: &[Cond]) -> Self {
        let placing = Evidence::gather(ground).map(|it| it.placing(start)).unwrap_or_default();
        let structure = Self::around(placing, ground, start, goals);
        // A pattern that most of the start breaks, as a ring breaks a tower, was the wrong one.
        let scene = Scene::new(&structure, start, &[]);
        let Placing { things, roots, .. } = &structure.placing;
        let placed = things.iter().filter(|&&it| roots.binary_search(&scene.outermost(it)).is_ok());
        if 2 * placed.count() < things.len() {
            return Self::around(Placing::default(), ground, start, goals);
        }
        structure
    }

    fn around(placing: Placing, ground: &Arc<Grounding>, start: &World, goals: &[Cond]) -> Self {
        let (task, variables) = (&ground.task, &ground.variables);
        let (mut wanted, mut levels) = (FxHashMap::default(), FxHashMap::default());
        let mut other_goals = Vec::new();
        let written = if goals == ground.goals { task.goal.conjuncts() } else { Vec::new() };
        for (index, goal) in goals.iter().enumerate() {
            let mut note = |part: &Cond| match part {
                Cond::Fact(fact, value) => {
                    wanted.insert(*fact, *value);
                    true
                }
                Cond::Compare(compare) => match (&compare.left, &compare.right) {
                    (Num::Var(number), Num::Const(level)) if !levels.contains_key(number) => {
                        levels.insert(*number, (compare.test, *level)).is_none()
                    }
                    _ => false,
                },
                other => *other == Cond::TRUE,
            };
            if goal.conjuncts().iter().filter(|part| !note(part)).count() > 0 {
                other_goals.extend(written.get(index).map(|&part| part.clone()));
            }
        }
        other_goals.truncate(MOST_LISTED);

        let is_state = |symbol: SymbolId| task.symbols[symbol].role != Role::Tally;
        let lamps = FactId::all(variables.facts.len()).filter(|fact| {
            let symbol = variables.facts[*fact].variable.symbol;
            is_state(symbol)
                && ground.bounds.fixed(*fact).is_none()
                && !placing.placements.contains_key(fact)
                && !placing.vacancies.contains(&symbol)
        });
        let lamps: Vec<_> = lamps.collect();
        // An agent's task also keeps the facts that only its world changes.
        let mut changing = task.changing_symbols();
        lamps.iter().for_each(|&fact| changing[variables.facts[fact].variable.symbol] = true);
        let variable = |fact: &FactId| &variables.facts[*fact].variable;
        let kinds = lamps.chunk_by(|a, b| variable(a).symbol == variable(b).symbol);
        let is_few = |kind: &&[FactId]| {
            let is_flag = variables.enumeration_of(kind[0]).is_none();
            is_flag && kind.len() <= MOST_OF_A_KIND && variable(&kind[0]).args.len() <= 1
        };
        let mut numbers: Vec<_> = NumberId::all(variables.numbers.len())
            .filter(|&id| is_state(variables.numbers[id].symbol))
            .filter(|&id| ground.bounds.fixed_number(id).is_none())
            .collect();
        numbers.stable_sort_by_key(|number| !levels.contains_key(number));
        let gauge = |id: &NumberId| gauge(ground, start, *id, levels.get(id).copied());
        let mut gauges: Vec<_> = numbers.iter().take(MOST_LISTED).map(gauge).collect();
        // Numbers of one kind share a scale, so that their bars can be compared.
        let ranges: Vec<_> = gauges.iter().map(|it| (it.variable.symbol, it.gauge.range)).collect();
        for NumberGauge { variable, gauge, .. } in &mut gauges {
            let alike = ranges.iter().filter(|it| it.0 == variable.symbol).map(|it| it.1);
            let (low, high) =
                alike.fold((0.0, 0.0), |(low, high), it| (it.0.min(low), it.1.max(high)));
            gauge.range = (low, if high > low { high } else { FIRST_SCALE });
        }
        Self {
            gauges,
            number_count: numbers.len(),
            few_of_a_kind: kinds.filter(is_few).flatten().copied().collect(),
            properties: properties(ground, start, &placing.arrangement, &lamps),
            lamps,
            ground: ground.clone(),
            changing,
            placing,
            wanted,
            other_goals,
        }
    }

    pub fn name(&self, item: Item) -> &str {
        match item {
            Item::Object(object) => &self.ground.task.objects[object].name,
            Item::Predicate(symbol) => &self.ground.task.symbols[symbol].name,
        }
    }

    pub fn atom(&self, fact: FactId) -> (SymbolId, Args) {
        atom(&self.ground, fact)
    }

    /// If the state is nothing but where one thing is, the type of its places and how to find it.
    pub fn trail(&self) -> Option<(TypeId, Whereabouts)> {
        let Placing { things, predicates, placements, .. } = &self.placing;
        if things.len() + predicates.len() + self.lamps.len() + self.number_count > 2 {
            return None;
        }
        let (task, (&fact, placement)) =
            (&self.ground.task, placements.iter().min_by_key(|it| it.0)?);
        let Variable { symbol, args } = &self.ground.variables.facts[fact].variable;
        let place = args.iter().position(|&arg| Item::Object(arg) == placement.holder);
        let expr = |kind| Expr::new(kind, &task.goal.span);
        let arg =
            |at| if Some(at) == place { ExprKind::Param(0) } else { ExprKind::Object(args[at]) };
        let read = expr(ExprKind::Read(*symbol, (0..args.len()).map(arg).map(expr).collect()));
        Some(match task.symbols[*symbol].sort {
            Sort::Object(ty) => (ty, Whereabouts::At(read)),
            _ => (task.symbols[*symbol].params[place?], Whereabouts::Wherever(read)),
        })
    }

    pub fn placement(&self, fact: FactId) -> Option<Placement> {
        self.placing.placements.get(&fact).copied()
    }
}

/// A fact's predicate and objects. An enumeration's value counts as its last object.
fn atom(ground: &Grounding, fact: FactId) -> (SymbolId, Args) {
    let fact = &ground.variables.facts[fact];
    let value = fact.member.map(|(_, member)| member);
    (fact.variable.symbol, fact.variable.args.iter().copied().chain(value).collect())
}

/// The fact that says that a variable is true, or that an enumeration has this value.
fn fact_of(ground: &Grounding, variable: &Variable, value: f64) -> Option<FactId> {
    match ground.variables.slot(variable.symbol, &variable.args)? {
        VariableSlot::Fact(fact) => Some(fact),
        VariableSlot::Enumeration(id) => {
            ground.variables.enumerations[id].fact_for(&ground.task, ObjectId::from_value(value)?)
        }
        VariableSlot::Number(_) => None,
    }
}

/// Its range takes in 0, the start, the goal's level and whatever bounds are known.
fn gauge(
    ground: &Grounding,
    start: &World,
    number: NumberId,
    level: Option<(Comparison, f64)>,
) -> NumberGauge {
    let (task, variable) = (&ground.task, ground.variables.numbers[number].clone());
    let (bounds, mark) = (ground.bounds.interval(&Num::Var(number)), level.map(|it| it.1));
    let first = task.read(start, variable.symbol, &variable.args);
    let (least, most) = task.symbols[variable.symbol]
        .range
        .filter(|it| it.1.is_finite())
        .unwrap_or((bounds.low, bounds.high));
    let known = [first, least, most].into_iter().chain(mark).filter(|x| x.is_finite());
    let (low, high) = known.fold((0.0, 0.0), |(low, high), x| (x.min(low), x.max(high)));
    let expr = |kind| Expr::new(kind, &task.goal.span);
    let args = variable.args.iter().map(|&arg| expr(ExprKind::Object(arg))).collect();
    let names = variable.args.iter().map(|&arg| task.objects[arg].name.as_str());
    let words = std::iter::once(task.symbols[variable.symbol].name.as_str()).chain(names);
    let gauge = Gauge {
        heading: words.collect::<Vec<_>>().join(" "),
        value: expr(ExprKind::Read(variable.symbol, args)),
        range: (low, high),
        mark,
        colour: Colour::Blue,
    };
    NumberGauge { variable, gauge, test: level.map(|it| it.0) }
}

fn properties(
    ground: &Grounding,
    start: &World,
    arrangement: &Arrangement,
    lamps: &[FactId],
) -> Vec<(SymbolId, Vec<ObjectId>)> {
    let Arrangement::Grid(grid) = arrangement else { return Vec::new() };
    let (task, changing) = (&ground.task, ground.task.changing_symbols());
    let is_fixed_property = |&id: &SymbolId| {
        !changing[id] && task.symbols[id].sort == Sort::Truth && task.symbols[id].params.len() == 1
    };
    let cells = || grid.cells().map(|(cell, ..)| cell);
    let marked = |symbol| {
        let marked: Vec<_> = cells().filter(|&it| task.read(start, symbol, &[it]) == 1.0).collect();
        (1..=cells().count() / 2).contains(&marked.len()).then_some((symbol, marked))
    };
    let is_cell = cells().collect::<FxHashSet<_>>();
    let of_cells = lamps.iter().map(|&fact| atom(ground, fact));
    let of_cells = of_cells.filter(|(_, args)| match args[..] {
        [cell] => is_cell.contains(&cell),
        [cell, value] => is_cell.contains(&cell) && !is_cell.contains(&value),
        _ => false,
    });
    let mut properties: Vec<_> = of_cells.map(|(symbol, _)| (symbol, Vec::new())).collect();
    properties.dedup();
    properties
        .extend(SymbolId::all(task.symbols.len()).filter(is_fixed_property).filter_map(marked));
    properties
}
