//! Choosing, adding and dropping the searches that are compared.

use super::ComparisonView;
use crate::explain::SearchViewModel;
use crate::limits::Halt;
use crate::planner::SearchConfig;
use crate::source::{Diagnostic, Error};
use crate::tui::playback::Plays;
use crate::tui::session::{Setup, Tunes, ask_for_heuristic, prepare};
use crate::tui::shell::Context;

const FEWEST: usize = 2;
const MOST: usize = 4;

pub fn initial_configs(setup: &Setup) -> Result<Vec<SearchConfig>, Error> {
    let (mut names, usual) =
        (setup.flags.configs.clone(), setup.ground_task.default_configs_for(&setup.flags.settings));
    if names.len() > MOST {
        let help = "with `--json`, or with its output piped, `compare` takes any number";
        return Err(Diagnostic::error(format!("the screen has room for {MOST} contestants"))
            .with_help(help)
            .into());
    }
    let wanted = if names.is_empty() { MOST } else { FEWEST.max(names.len()) };
    names.extend(usual.into_iter().filter(|name| !setup.flags.configs.contains(name)));
    names.extend(third_contestant(setup));
    names.iter().take(wanted).map(|name| setup.config(name)).collect()
}

/// Without a declared bound `domain` is only `gap`, so the derived one joins the usual two.
fn third_contestant(setup: &Setup) -> Option<String> {
    let is_chosen =
        !setup.flags.configs.is_empty() || !setup.task().presentation.configs.is_empty();
    let is_wanted = !is_chosen && !setup.ground_task.hides("domain");
    setup.ground_task.derived_bound().filter(|_| is_wanted).map(String::from)
}

/// The searches share the memory limit.
pub fn start(setup: &Setup, configs: &[SearchConfig]) -> Result<Vec<SearchViewModel>, Halt> {
    let mut setup = setup.clone();
    setup.flags.limits.megabytes = setup.flags.limits.megabytes.div_ceil(configs.len());
    configs.iter().map(|config| setup.view_model(config)).collect()
}

impl ComparisonView {
    /// Shows other searches, and runs them to where these have got.
    pub(super) fn resume_with(&mut self, view_models: Vec<SearchViewModel>, cx: &mut Context<'_>) {
        let is_over = self.lanes.iter().all(|lane| lane.view_model.timeline.ending().is_some());
        let target = if is_over { usize::MAX } else { self.position };
        self.show(view_models);
        self.go_to(target, cx);
    }

    fn restart(&mut self, configs: Vec<SearchConfig>, focus: usize, cx: &mut Context<'_>) {
        self.interrupt();
        let setup = self.setup.clone();
        let work = move || start(&setup, &configs);
        prepare(cx, "Starting the comparison", work, move |view_models, cx| {
            cx.with_below(|comparison: &mut Self, cx| {
                comparison.focus = focus;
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
            let configs = [comparison.configs(), vec![newcomer]].concat();
            comparison.restart(configs, comparison.lanes.len(), cx);
        };
        ask_for_heuristic(self, "Add a contestant", add, cx);
    }

    pub(super) fn drop_lane(&mut self, cx: &mut Context<'_>) {
        if self.lanes.len() <= FEWEST {
            return cx.notify("A comparison needs two. Change this one with h.");
        }
        let mut configs = self.configs();
        configs.remove(self.focus);
        self.restart(configs, self.focus, cx);
    }
}

impl Tunes for ComparisonView {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn config(&self) -> &SearchConfig {
        &self.lanes[self.focus].view_model.timeline.run().config
    }

    fn retune(&mut self, config: SearchConfig, cx: &mut Context<'_>) {
        let mut configs = self.configs();
        configs[self.focus] = config;
        self.restart(configs, self.focus, cx);
    }
}
