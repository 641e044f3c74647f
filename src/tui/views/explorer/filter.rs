//! Narrows the open list and the best-cost map to the nodes that meet a condition.

use std::time::Duration;

use super::{Explorer, Pane};
use crate::explain::SearchViewModel;
use crate::goap::{self, Purpose};
use crate::model::Expr;
use crate::search::NodeId;
use crate::source::Source;
use crate::tui::platform::Instant;
use crate::tui::popups::Prompt;
use crate::tui::shell::{Context, FRAME};

/// Rows to test between two looks at the clock.
const BATCH: usize = 256;

pub struct NodeFilter {
    pub text: String,
    condition: Expr,
    pub open: Matches,
    pub map: Matches,
}

/// A long list is filtered over several frames, from the top.
#[derive(Default)]
pub struct Matches {
    pub nodes: Vec<NodeId>,
    pub tested: usize,
}

/// Reads a filter or a breakpoint.
pub fn condition(text: &str, view_model: &SearchViewModel) -> Result<Expr, String> {
    let source = Source::new("the condition", text);
    let read =
        goap::expression(view_model.task(), &source, Purpose::Filter).map_err(|e| e.summary())?;
    view_model.formatter.objection(&read).map_or(Ok(read), Err)
}

impl NodeFilter {
    pub fn new(text: &str, view_model: &SearchViewModel) -> Result<Self, String> {
        let (open, map) = Default::default();
        Ok(Self { text: text.into(), condition: condition(text, view_model)?, open, map })
    }

    pub fn restart(&mut self) {
        (self.open, self.map) = Default::default();
    }

    fn is_done(&self, SearchViewModel { timeline, .. }: &SearchViewModel) -> bool {
        self.open.tested == timeline.open_len() && self.map.tested == timeline.map_len()
    }

    fn test_batch(&mut self, view_model: &SearchViewModel) {
        let timeline = &view_model.timeline;
        let meets = |&node: &NodeId| {
            view_model.satisfies(node, &self.condition, timeline.history().born_in(node))
        };
        let next = |matches: &mut Matches, len: usize| {
            let end = len.min(matches.tested + BATCH);
            std::mem::replace(&mut matches.tested, end)..end
        };
        let (open, map) =
            (next(&mut self.open, timeline.open_len()), next(&mut self.map, timeline.map_len()));
        self.open.nodes.extend(timeline.open(open).filter(meets));
        self.map.nodes.extend(map.map(|row| timeline.map_row(row)).filter(meets));
    }
}

impl Explorer {
    /// Call this on every tick.
    pub(super) fn run_filter(&mut self, cx: &mut Context<'_>) {
        let deadline = Instant::now() + FRAME / 2;
        while let Some(filter) =
            self.filter.as_mut().filter(|filter| !filter.is_done(&self.view_model))
        {
            if Instant::now() >= deadline {
                return cx.wake_in(Duration::ZERO);
            }
            filter.test_batch(&self.view_model);
            cx.redraw();
        }
    }

    /// The rows of a list that match the filter, if there is one.
    pub(super) fn matches(&self, list: Pane) -> Option<&Matches> {
        self.filter
            .as_ref()
            .map(|filter| if list == Pane::Open { &filter.open } else { &filter.map })
    }

    pub(super) fn ask_for_filter(&mut self, cx: &mut Context<'_>) {
        let set = |explorer: &mut Self, text: &str, _: &mut Context<'_>| {
            explorer.filter = (!text.is_empty())
                .then(|| NodeFilter::new(text, &explorer.view_model))
                .transpose()?;
            explorer.select(None);
            Ok(())
        };
        let hint = "A condition on a node's variables, f, g, h or depth; an action's name; or \
                    `reopened`. Leave it empty to show all.";
        let old = self.filter.as_ref().map_or("", |old| &old.text);
        cx.open(Prompt::new("Show only the nodes where", set).with_text(old).with_hint(hint));
    }
}
