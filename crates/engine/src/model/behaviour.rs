//! What a scenario says about a living agent, and about the world that it is simulated in.
//!
//! Checklist items, the mode and percepts are ordinary variables of the task, so the planner
//! needs to know nothing of this.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{ActionId, Effect, Expr, Map, ObjectId, SymbolId, Variable};

/// The heuristic that every goal has of its own: the satisfaction that is missing.
pub const SHORTFALL: &str = "shortfall";

#[derive(Clone, Debug, Default)]
pub struct Behaviour {
    pub sensors: Vec<SensorSpec>,
    /// The checklist. An item may read those before it.
    pub checks: Vec<Check>,
    /// The first whose condition holds is the agent's mode.
    pub modes: Vec<Mode>,
    /// The variable that holds the mode.
    pub mode: Option<SymbolId>,
    pub goals: Vec<AgentGoal>,
    pub emergencies: Vec<Emergency>,
    pub planning: Planning,
    pub gate: Option<Gate>,
    pub learning: Option<Learning>,
    /// How each action is executed. The action that a `graph` declares has no entry.
    pub execution: FxHashMap<ActionId, ExecutionSpec>,
    pub events: Vec<WorldEvent>,
    pub map: Option<Map>,
}

#[derive(Clone, Debug)]
pub struct SensorSpec {
    pub name: String,
    pub sense: Sense,
    /// The seconds after which what it reported is stale.
    pub lifetime: f64,
    /// `NAME(thing)`, which holds while it has a percept of such a thing.
    pub symbol: Option<SymbolId>,
}

/// What a sensor detects. Ranges are in cells.
#[derive(Clone, Debug, PartialEq)]
pub enum Sense {
    Reads(Vec<SymbolId>),
    Sees(f64),
    Hears(f64),
    Smells(f64),
    Remembers,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub symbol: SymbolId,
    pub condition: Expr,
}

#[derive(Clone, Debug)]
pub struct Mode {
    pub object: ObjectId,
    /// `None` for the mode that holds when no other does.
    pub condition: Option<Expr>,
    /// The checklist items that read as false in it.
    pub off: Vec<SymbolId>,
}

/// A goal that is met by degrees, and competes with the others.
#[derive(Clone, Debug)]
pub struct AgentGoal {
    pub name: String,
    pub satisfaction: Expr,
    pub insistence: Expr,
    /// Whether the satisfaction has reached the threshold.
    pub is_met: Expr,
    pub shortfall: Expr,
    /// It is pursued only while this holds.
    pub when: Option<Expr>,
    /// Whether a plan for it replaces that of a less insistent goal.
    pub interrupts: bool,
    /// As typed after `-H`, in place of [`Planning::heuristic`].
    pub heuristic: Option<String>,
}

/// Drops the plan at the moment when its condition becomes true.
#[derive(Clone, Debug)]
pub struct Emergency {
    pub name: String,
    pub condition: Expr,
}

#[derive(Clone, Debug)]
pub struct Planning {
    /// As typed after `-H`.
    pub heuristic: Option<String>,
    pub threshold: f64,
    /// The cost that the heuristic expects for each unit of missing satisfaction.
    pub estimate: f64,
    pub nodes: u64,
    pub milliseconds: f64,
    /// The seconds for which a step that failed is left out of plans.
    pub retry: f64,
    /// The seconds for which a goal that got no plan is left alone, whatever changes.
    pub wait: f64,
}

impl Default for Planning {
    fn default() -> Self {
        Self {
            heuristic: None,
            threshold: 0.7,
            estimate: 0.0,
            nodes: 500,
            milliseconds: 50.0,
            retry: 10.0,
            wait: 0.0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Gate {
    pub noisy: Vec<Variable>,
    pub rollouts: usize,
    /// The least mean satisfaction that passes.
    pub accept: f64,
    /// Sigma before anything has been observed.
    pub sigma: f64,
    pub sigma_range: (f64, f64),
}

impl Default for Gate {
    fn default() -> Self {
        Self { noisy: Vec::new(), rollouts: 20, accept: 0.5, sigma: 0.15, sigma_range: (0.02, 0.4) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Learning {
    /// The weight of the newest observation in the moving average.
    pub rate: f64,
    /// The observation from which the planner uses the correction.
    pub after: u64,
    /// The least that a corrected cost can be, as a share of the base.
    pub floor: f64,
}

impl Default for Learning {
    fn default() -> Self {
        Self { rate: 0.3, after: 3, floor: 0.1 }
    }
}

/// How an action is carried out, as against how it is planned. Formulas may read its parameters.
#[derive(Clone, Debug, Default)]
pub struct ExecutionSpec {
    /// The "can execute now" check.
    pub only_while: Option<Expr>,
    pub timeout: Option<f64>,
    /// After this many runs, their mean duration replaces the written cost.
    pub calibrate: u64,
    pub walk: Option<Walk>,
    /// The least and the most seconds that it really takes, after any walk.
    pub takes: Option<(Expr, Expr)>,
    pub consequences: Consequences,
}

/// Where an action walks to before it takes effect. `reach` is a walking distance.
#[derive(Clone, Debug)]
pub enum Walk {
    To(Expr),
    AwayFrom { thing: Expr, reach: u32 },
    Anywhere { reach: u32 },
}

/// What an action or an event does to the simulated world.
#[derive(Clone, Debug, Default)]
pub struct Consequences {
    pub effects: Vec<Effect>,
    /// Gaussian noise on a variable, with its standard deviation.
    pub scatter: Vec<(Variable, f64)>,
    pub removes: Vec<Expr>,
    /// A kind of thing, and how many steps from the agent one appears.
    pub spawns: Vec<(Expr, u32)>,
}

/// Something that the world does by itself, or that the user does to it.
#[derive(Clone, Debug)]
pub struct WorldEvent {
    pub name: String,
    /// Its description. An event that has one shows in the log, and the user can trigger it.
    pub about: Option<String>,
    pub conditions: Vec<Expr>,
    /// Its probability in each tick.
    pub chance: Option<Expr>,
    pub is_only_on_request: bool,
    pub consequences: Consequences,
}

/// What a user or a lesson does to an agent's world.
#[derive(Clone, Debug, PartialEq)]
pub enum Disturbance {
    /// One of [`Behaviour::events`], whatever its conditions and its chance.
    Event(usize),
    Set(Variable, f64),
    /// Turns a sensor off, or on again.
    Switch(usize),
    Interrupt,
}

impl Behaviour {
    pub fn is_agent(&self) -> bool {
        !self.goals.is_empty()
    }

    pub fn execution(&self, action: ActionId) -> &ExecutionSpec {
        static AS_PLANNED: LazyLock<ExecutionSpec> = LazyLock::new(ExecutionSpec::default);
        self.execution.get(&action).unwrap_or(&AS_PLANNED)
    }

    /// Whether the agent derives a variable itself (a check, the mode or a percept), not the world.
    pub fn is_internal(&self, symbol: SymbolId) -> bool {
        let is_percept = |map: &Map| [map.perceives, map.distance].contains(&symbol);
        self.mode == Some(symbol)
            || self.map.as_ref().is_some_and(is_percept)
            || self.checks.iter().any(|check| check.symbol == symbol)
            || self.sensors.iter().any(|sensor| sensor.symbol == Some(symbol))
    }
}
