//! What the command line said, which holds for every task that is opened.

use std::sync::Arc;

use super::watch::Watch;
use super::{Mistakes, Setup};
use crate::analysis::check;
use crate::ground::{Halt, Progress};
use crate::load::{self, Request};
use crate::planner::{Problem, Settings};
use crate::timeline::Allowance;
use crate::tui::agent::{AgentView, Life};
use crate::tui::comparison::Comparison;
use crate::tui::explorer::Explorer;
use crate::tui::lesson::Tour;
use crate::tui::popups::Waiting;
use crate::tui::shell::{Context, View};

#[derive(Clone, Default)]
pub struct Order {
    /// Each `-H`, as typed.
    pub contestants: Vec<String>,
    pub settings: Settings,
    pub allowance: Allowance,
    pub life: Life,
}

#[derive(Clone, Copy)]
pub enum Destination {
    /// The agent view for an agent, and otherwise the explorer.
    Fitting,
    Explorer,
    Agent,
    Comparison,
    Lesson(usize),
}

/// Puts a view that was prepared on another thread on the stack.
type Arrival = Box<dyn FnOnce(&mut Context<'_>) + Send>;

impl Order {
    /// The one place where the interface reads and grounds a task, at first and after each save.
    pub fn load(&self, request: &Request, progress: &Progress) -> Result<Setup, Halt> {
        // Before reading, so that a save in the middle of it is not missed.
        let mut watch = Watch::of(request);
        let task = load::load(request)?;
        watch.add(task.sources.iter().filter_map(|source| source.path.clone()));
        let setup = Setup::new(Problem::new(Arc::new(task), progress)?);
        let (origin, remark) = (Some((request.clone(), watch)), request.changes().summary());
        let warnings = match request.unchanged() {
            Request::Files(_) => {
                [setup.task().warnings.clone(), check(&setup.problem.ground)].concat().into()
            }
            _ => Arc::default(),
        };
        Ok(Setup { order: self.clone(), origin, remark, warnings, ..setup })
    }

    /// A view that loads the task, and then gives way to the destination.
    pub fn open(&self, request: Request, destination: Destination) -> impl View + use<> {
        let (order, wanted, watch) = (self.clone(), request.clone(), Watch::of(&request));
        let work = move |progress: &Progress| -> Result<Arrival, Halt> {
            let setup = order.load(&wanted, progress)?;
            Ok(match destination {
                Destination::Fitting if setup.task().behaviour.is_agent() => {
                    arrival(AgentView::new(setup, progress)?)
                }
                Destination::Agent => arrival(AgentView::new(setup, progress)?),
                Destination::Fitting | Destination::Explorer => {
                    let contestant = setup.first_contestant()?;
                    arrival(Explorer::new(setup, &contestant, progress)?)
                }
                Destination::Lesson(number) => arrival(Tour::new(setup, number, progress)?),
                Destination::Comparison => arrival(Comparison::new(setup, progress)?),
            })
        };
        let order = self.clone();
        Waiting::new("Loading the task", work, move |result, cx| match result {
            Ok(arrive) => arrive(cx),
            Err(Halt::Cancelled) => {}
            Err(Halt::Failed(error)) if cx.is_root() => cx.refuse(error),
            Err(Halt::Failed(error)) => {
                let retry =
                    move |cx: &mut Context<'_>| cx.open(order.open(request.clone(), destination));
                cx.open(
                    Mistakes::new("The task cannot be opened", error.diagnostics)
                        .until_saved(watch, retry),
                );
            }
        })
    }
}

fn arrival(view: impl View + Send) -> Arrival {
    Box::new(|cx| cx.open(view))
}
