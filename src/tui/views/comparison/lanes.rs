//! Choosing, adding and dropping the searches that are compared.

use super::ComparisonView;
use crate::explain::SearchViewModel;
use crate::heuristics::BuiltIn;
use crate::limits::Halt;
use crate::planner::{SearchConfig, SearchRequest};
use crate::source::{Diagnostic, Error};
use crate::tui::playback::Plays;
use crate::tui::session::{Flags, Setup, Tunes, ask_for_heuristic, prepare};
use crate::tui::shell::Context;

const FEWEST: usize = 2;
const MOST: usize = 4;

pub fn contestants(setup: &Setup) -> Result<Vec<SearchRequest>, Error> {
    let Flags { configs: given, settings, .. } = &setup.flags;
    if given.len() > MOST {
        let help = "with `--json`, or with its output piped, `compare` takes any number";
        return Err(Diagnostic::error(format!("the screen has room for {MOST} contestants"))
            .with_help(help)
            .into());
    }
    let parsed = given.iter().map(|label| SearchRequest::parse(label, *settings));
    let mut requests = parsed.collect::<Result<Vec<_>, _>>()?;
    for usual in setup.ground_task.default_contestants(*settings)? {
        let is_wanted = given.is_empty() || requests.len() < FEWEST;
        if is_wanted && !given.contains(&setup.resolve(&usual)?.heuristic) {
            requests.push(usual);
        }
    }
    // Without a declared bound `domain` is only `gap`, so the derived one joins the usual two.
    let is_chosen = !given.is_empty() || !setup.task().presentation.configs.is_empty();
    if !is_chosen && !setup.ground_task.hides("domain") {
        requests.push(SearchRequest::built_in(BuiltIn::Potential, requests[0].settings));
    }
    requests.truncate(MOST);
    Ok(requests)
}

/// The contestants once the text has changed, which may have taken some of them away.
pub fn carried_over(
    setup: &Setup,
    chosen: Option<Vec<SearchRequest>>,
) -> Result<Vec<SearchRequest>, Error> {
    let requests = chosen.map_or_else(|| contestants(setup), Ok);
    let is_whole = |all: &Vec<_>| all.iter().all(|request| setup.resolve(request).is_ok());
    requests.ok().filter(is_whole).map(Ok).unwrap_or_else(|| {
        let mut usual = setup.clone();
        usual.flags.configs.clear();
        contestants(&usual)
    })
}

/// The searches share the memory limit.
pub fn start(setup: &Setup, requests: &[SearchRequest]) -> Result<Vec<SearchViewModel>, Halt> {
    let mut setup = setup.clone();
    setup.flags.limits.megabytes = setup.flags.limits.megabytes.div_ceil(requests.len());
    requests.iter().map(|request| setup.view_model(request)).collect()
}

impl ComparisonView {
    /// Shows other searches, and runs them to where these have got.
    pub(super) fn resume_with(&mut self, view_models: Vec<SearchViewModel>, cx: &mut Context<'_>) {
        let target = if self.is_over() { usize::MAX } else { self.position };
        self.show(view_models);
        self.go_to(target, cx);
    }

    fn restart(&mut self, requests: Vec<SearchRequest>, focus: usize, cx: &mut Context<'_>) {
        self.interrupt();
        let setup = self.setup.clone();
        let work = move || start(&setup, &requests);
        prepare(cx, "Starting the comparison", work, move |view_models, cx| {
            cx.with_below(|comparison: &mut Self, cx| {
                (comparison.focus, comparison.is_chosen) = (focus, true);
                comparison.resume_with(view_models, cx);
            });
        });
    }

    pub(super) fn ask_to_add(&mut self, cx: &mut Context<'_>) {
        if self.lanes.len() == MOST {
            return cx.notify(format!(
                "There is room for {MOST}. Drop one with d, or change it with h."
            ));
        }
        let add = |comparison: &mut Self, newcomer, cx: &mut Context<'_>| {
            let requests = [comparison.requests(), vec![newcomer]].concat();
            comparison.restart(requests, comparison.lanes.len(), cx);
        };
        ask_for_heuristic(self, "Add a contestant", add, cx);
    }

    pub(super) fn drop_lane(&mut self, cx: &mut Context<'_>) {
        if self.lanes.len() <= FEWEST {
            return cx.notify("A comparison needs two. Change this one with h.");
        }
        let mut requests = self.requests();
        requests.remove(self.focus);
        self.restart(requests, self.focus, cx);
    }
}

impl Tunes for ComparisonView {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn config(&self) -> &SearchConfig {
        &self.lanes[self.focus].view_model.timeline.run().config
    }

    fn retune(&mut self, request: SearchRequest, cx: &mut Context<'_>) {
        let mut requests = self.requests();
        requests[self.focus] = request;
        self.restart(requests, self.focus, cx);
    }
}
