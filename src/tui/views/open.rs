//! Loads a task in the background, and opens its view or shows its errors.

use std::path::PathBuf;

use crate::limits::Halt;
use crate::load::Request;
use crate::source::{Error, Severity};
use crate::tui::playback::Plays;
use crate::tui::popups::ProgressPopup;
use crate::tui::session::{Flags, Mistakes, Setup, SharedDraft, Watch};
use crate::tui::shell::{Context, View};
use crate::tui::views::agent::AgentView;
use crate::tui::views::comparison::ComparisonView;
use crate::tui::views::explorer::Explorer;
use crate::tui::views::lesson::LessonView;

#[derive(Clone, Copy)]
pub enum Destination {
    /// The agent view for an agent, and otherwise the explorer.
    Fitting,
    Explorer,
    Agent,
    Comparison,
    /// The explorer, with the drawing open over it.
    Drawing,
    Lesson(usize),
}

/// Puts a view that was prepared on another thread on the stack.
pub type Arrival = Box<dyn FnOnce(&mut Context<'_>) + Send>;

impl Flags {
    /// A view that loads the task, and then gives way to the destination.
    pub fn open(&self, request: Request, destination: Destination) -> impl View + use<> {
        self.open_with(request, move |setup| {
            let is_agent = setup.task().behaviour.is_agent();
            Ok(match destination {
                Destination::Fitting if is_agent => arrival(AgentView::new(setup)?),
                Destination::Agent => arrival(AgentView::new(setup)?),
                Destination::Fitting | Destination::Explorer => {
                    let request = setup.first_search()?;
                    let iteration = setup.task().presentation.default_iteration;
                    let mut explorer = Explorer::new(setup, &request)?;
                    Box::new(move |cx| {
                        if iteration > 0 {
                            explorer.go_to(iteration, cx);
                        }
                        cx.open(explorer);
                    })
                }
                Destination::Drawing => {
                    let request = setup.first_search()?;
                    let explorer = Explorer::new(setup.clone(), &request)?;
                    Box::new(move |cx| {
                        cx.open(explorer);
                        super::draw::open(&setup, vec![request], 0, cx);
                    })
                }
                Destination::Lesson(number) => arrival(LessonView::new(setup, number)?),
                Destination::Comparison => arrival(ComparisonView::new(setup)?),
            })
        })
    }

    /// Loads a task, and opens the view that `prepare` makes of it.
    pub fn open_with<F>(&self, request: Request, prepare: F) -> ProgressPopup<Result<Arrival, Halt>>
    where
        F: Fn(Setup) -> Result<Arrival, Halt> + Clone + Send + 'static,
    {
        let flags = Self { draft: SharedDraft::default(), ..self.clone() };
        let (wanted, mut watch) = (request.clone(), Watch::of(&request));
        let first_try = prepare.clone();
        let work = move || first_try(flags.load(&wanted)?);
        let flags = self.clone();
        ProgressPopup::new("Loading the task", work, move |result, cx| {
            match result.map_err(Halt::into_error) {
                Ok(arrive) => {
                    cx.report_on_exit(None);
                    arrive(cx);
                }

                // Editing a file cannot fix an error in the command line.
                Err(error) if cx.is_root() && files_blamed(&error).is_empty() => {
                    cx.refuse(error);
                }
                Err(error) => {
                    watch.add(files_blamed(&error));
                    if cx.is_root() {
                        cx.report_on_exit(Some(error.clone()));
                    }
                    let retry = move |cx: &mut Context<'_>| {
                        cx.open(flags.open_with(request.clone(), prepare.clone()))
                    };
                    let popup = Mistakes::new("The task cannot be opened", error.diagnostics);
                    cx.open(popup.until_saved(watch, retry));
                }
            }
        })
    }
}

/// These may include a file that the request does not name, such as PDDL that a scenario wraps.
fn files_blamed(error: &Error) -> Vec<PathBuf> {
    let errors = error.diagnostics.iter().filter(|found| found.severity == Severity::Error);
    errors.filter_map(|found| found.span.as_ref()?.source.path.clone()).collect()
}

pub fn arrival(view: impl View + Send) -> Arrival {
    Box::new(|cx| cx.open(view))
}
