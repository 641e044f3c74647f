//! What a link keeps of the screen, and the way back there. Its names are a stored format.

use std::any::Any;

use ratatui::layout::Rect;
use serde::{Deserialize, Serialize};

use super::agent::AgentView;
use super::audit::AuditView;
use super::comparison::ComparisonView;
use super::debugging::{ByHandView, GraphView, WhatIfView, WhyNotView};
use super::explorer::{Explorer, Pane};
use super::lesson::LessonView;
use super::open::{Arrival, arrival};
use super::quiz::Quiz;
use super::workbench::Workbench;
use crate::goap;
use crate::limits::Halt;
use crate::load::Request;
use crate::planner::{SearchConfig, SearchRequest, WantedHeuristic};
use crate::source::Diagnostic;
use crate::tui::playback::Plays;
use crate::tui::session::{Flags, Setup, Tunes};
use crate::tui::shell::{Context, FRAME, KeyBinding, Layer, View, key_named};
use crate::tui::widgets::Canvas;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    /// A built-in, or else the user's files are meant.
    pub task: Option<String>,
    heuristics: Vec<String>,
    /// Of the link that it was read from, if it was.
    #[serde(skip_serializing)]
    version: Option<u32>,
    view: Option<String>,
    pane: Option<String>,
    zoom: bool,
    /// The iteration, an agent's tick, or a lesson's stop.
    at: usize,
    lesson: Option<String>,
    /// As text, since JavaScript would round it.
    seed: Option<String>,
}

/// A view that opens over the explorer: its name in a link, its key there, what a link to it leaves
/// out, and its type.
type Tool = (&'static str, &'static str, Option<&'static str>, fn(&dyn Any) -> bool);

const TOOLS: &[Tool] = &[
    ("audit", "a", None, <dyn Any>::is::<AuditView>),
    ("workbench", "e", Some("the formulas that were typed"), <dyn Any>::is::<Workbench>),
    ("quiz", "u", Some("the answers"), <dyn Any>::is::<Quiz>),
    ("what-if", "i", Some("the what-if's changes"), <dyn Any>::is::<WhatIfView>),
    ("why-not", "n", Some("the chosen action"), <dyn Any>::is::<WhyNotView>),
    ("by-hand", "m", Some("the moves made by hand"), <dyn Any>::is::<ByHandView>),
    ("draw", "d", Some("what undo would bring back"), super::draw::is_drawing),
    ("action-graph", "A", Some("which branches are open"), <dyn Any>::is::<GraphView>),
];

impl Bookmark {
    /// Of the topmost view that a link can lead to, and what the link leaves out.
    pub fn of(stack: &[Box<dyn Layer>]) -> (Option<Self>, Vec<&'static str>) {
        let (mut bookmark, mut left_out, mut is_changed) = (None::<Self>, Vec::new(), false);
        for view in stack.iter().filter(|view| !view.is_popup()).map(|view| &**view as &dyn Any) {
            if let Some((setup, found)) = Self::of_view(view) {
                // A drawing has become a file of the user's own.
                let is_drawn = setup.request().is_some()
                    && setup.flags.draft.with(|it| it.has_file) == Some(true);
                is_changed =
                    !matches!(setup.request(), Some(Request::Builtin(_) | Request::Files(_)));
                if is_changed {
                    left_out.push("the search of a changed task or start");
                    continue;
                }
                let task = if let Some(Request::Builtin(name)) = setup.request() {
                    Some(name)
                } else {
                    None
                };
                bookmark = Some(Self { task: task.filter(|_| !is_drawn).cloned(), ..found });
                left_out =
                    view.downcast_ref().into_iter().flat_map(Explorer::left_out_of_link).collect();
                let was_disturbed = view.downcast_ref().is_some_and(AgentView::was_disturbed);
                left_out.extend(was_disturbed.then_some("the disturbances"));
            } else if let Some((name, _, lost, _)) = TOOLS.iter().find(|(.., is)| is(view))
                && let Some(bookmark) = bookmark.as_mut().filter(|_| !is_changed)
            {
                bookmark.view = Some((*name).into());
                left_out.extend(lost);
                if let Some(audit) = view.downcast_ref::<AuditView>() {
                    bookmark.heuristics = label(audit.config());
                }
            }
        }
        left_out.extend(stack.last().filter(|top| top.is_popup()).map(|_| "the open dialogue"));
        (bookmark, left_out)
    }

    /// The kind of screen alone, for other files.
    pub fn view_only(self) -> Self {
        let suits_any_task =
            |view: &String| !["lesson", "agent", "explorer", "what-if", "draw"].contains(&&**view);
        Self { view: self.view.filter(suits_any_task), ..Self::default() }
    }

    fn of_view(view: &dyn Any) -> Option<(&Setup, Self)> {
        let named = |view: &str, at| Self { view: Some(view.into()), at, ..Self::default() };
        if let Some(explorer) = view.downcast_ref::<Explorer>() {
            let (pane, zoom, shows_tree) = explorer.arrangement();
            let pane = (pane != Pane::Open).then(|| pane.name().into());
            let heuristics = label(explorer.config());
            let view = named(if shows_tree { "tree" } else { "explorer" }, explorer.position());
            Some((&explorer.setup, Self { heuristics, pane, zoom, ..view }))
        } else if let Some(comparison) = view.downcast_ref::<ComparisonView>() {
            let heuristics = comparison.configs().map(|config| config.full_label()).collect();
            Some((
                &comparison.setup,
                Self { heuristics, ..named("comparison", comparison.position()) },
            ))
        } else if let Some(lesson) = view.downcast_ref::<LessonView>() {
            let (setup, name, stop) = lesson.place();
            Some((setup, Self { lesson: Some(name.into()), ..named("lesson", stop) }))
        } else {
            let (setup, seed, tick) = view.downcast_ref::<AgentView>()?.place();
            let (heuristics, seed) = (setup.flags.configs.clone(), Some(seed.to_string()));
            Some((setup, Self { heuristics, seed, ..named("agent", tick as usize) }))
        }
    }

    /// A view that loads the task, and gives way to the screen that was bookmarked.
    pub fn open(self, mut flags: Flags, request: Request) -> impl View {
        flags.configs.clone_from(&self.heuristics);
        flags.agent.seed = self.seed.as_ref().and_then(|seed| seed.parse().ok());
        flags.agent.ticks = self.at as u64;
        flags.open_with(request, move |setup| self.restore(setup))
    }

    fn restore(&self, mut setup: Setup) -> Result<Arrival, Halt> {
        if self.version == Some(1) {
            let migrate = |label: &String| goap::label_from_format_1(setup.task(), label);
            setup.flags.configs = self.heuristics.iter().map(migrate).collect();
        }
        let (at, zoom, is_agent) = (self.at, self.zoom, setup.task().behaviour.is_agent());
        let unknown = |what: &str, name: &str| {
            Diagnostic::error(format!("the link asks for the {what} `{name}`, and there is none"))
                .with_help("ask for the link again, or open it in a newer copy of this page")
        };
        let view = self.view.as_deref().unwrap_or(match (&self.lesson, is_agent) {
            (Some(_), _) => "lesson",
            (None, true) => "agent",
            (None, false) => "explorer",
        });
        Ok(match view {
            "agent" => arrival(AgentView::new(setup)?),
            "comparison" => {
                let mut comparison = ComparisonView::new(setup)?;
                Box::new(move |cx| {
                    comparison.go_to(at, cx);
                    cx.open(comparison);
                })
            }
            "lesson" => {
                let (name, lessons) = (
                    self.lesson.as_deref().unwrap_or_default(),
                    &setup.task().presentation.lessons,
                );
                let number = lessons.iter().position(|lesson| lesson.name == name);
                arrival(LessonView::at_stop(
                    setup,
                    number.ok_or_else(|| unknown("lesson", name))?,
                    at,
                )?)
            }
            _ => {
                let tool = TOOLS.iter().find(|(name, ..)| *name == view);
                if tool.is_none() && !["explorer", "tree"].contains(&view) {
                    return Err(unknown("view", view).into());
                }
                let pane = Pane::ALL.iter().find(|pane| Some(pane.name()) == self.pane.as_deref());
                let request = setup.first_search()?;
                let mut explorer = Explorer::new(setup, &request)?;
                explorer.arrange(pane.copied().unwrap_or(Pane::Open), zoom, view == "tree");
                Box::new(move |cx| {
                    explorer.go_to(at, cx);
                    cx.open(explorer);
                    tool.inspect(|(_, key, ..)| cx.open(PressOnArrival(key)));
                })
            }
        })
    }
}

/// None for the default, so that it follows an edit of the text.
fn label(config: &SearchConfig) -> Vec<String> {
    let SearchRequest { heuristic, settings, .. } = &config.request;
    let is_default =
        matches!(heuristic, WantedHeuristic::Default) && *settings == Default::default();
    Vec::from_iter((!is_default).then(|| config.full_label()))
}

/// Presses a key on the explorer below, once that has reached its iteration.
struct PressOnArrival(&'static str);

impl View for PressOnArrival {
    fn is_popup(&self) -> bool {
        true
    }

    fn bindings() -> Vec<KeyBinding<Self>> {
        Vec::new()
    }

    fn draw(&self, _: &mut Canvas<'_>, _: Rect) {}

    fn tick(&mut self, cx: &mut Context<'_>) {
        cx.wake_in(FRAME);
        if cx.with_below(|explorer: &mut Explorer, _| explorer.playback.is_paused()) == Some(true) {
            cx.close();
            cx.press(key_named(self.0));
        }
    }
}
