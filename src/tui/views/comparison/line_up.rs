//! Who takes part, and changes to that.

use super::Comparison;
use crate::explain::Scene;
use crate::ground::{Halt, Progress};
use crate::planner::Contestant;
use crate::source::{Diagnostic, Error};
use crate::tui::playback::Plays;
use crate::tui::session::{Setup, Tunes, ask_for_heuristic, prepare};
use crate::tui::shell::Context;

const FEWEST: usize = 2;
const MOST: usize = 4;

pub fn opening(setup: &Setup) -> Result<Vec<Contestant>, Error> {
    let (mut names, usual) = (
        setup.flags.contestants.clone(),
        setup.problem.default_contestants_for(&setup.flags.settings),
    );
    if names.len() > MOST {
        let help = "with `--json`, or with its output piped, `compare` takes any number";
        return Err(Diagnostic::error(format!("the screen has room for {MOST} contestants"))
            .with_help(help)
            .into());
    }
    let wanted = if names.is_empty() { MOST } else { FEWEST.max(names.len()) };
    names.extend(usual.into_iter().filter(|name| !setup.flags.contestants.contains(name)));
    names.iter().take(wanted).map(|name| setup.contestant(name)).collect()
}

/// The contestants share the memory limit.
pub fn start(
    setup: &Setup,
    contestants: &[Contestant],
    progress: &Progress,
) -> Result<Vec<Scene>, Halt> {
    let mut setup = setup.clone();
    setup.flags.allowance.megabytes = setup.flags.allowance.megabytes.div_ceil(contestants.len());
    contestants.iter().map(|contestant| setup.scene(contestant, progress)).collect()
}

impl Comparison {
    /// Shows other searches, and runs them to where these have got.
    pub(super) fn resume_with(&mut self, scenes: Vec<Scene>, cx: &mut Context<'_>) {
        let is_over = self.lanes.iter().all(|lane| lane.scene.timeline.ending().is_some());
        let target = if is_over { usize::MAX } else { self.position };
        self.show(scenes);
        self.go_to(target, cx);
    }

    fn restart(&mut self, contestants: Vec<Contestant>, focus: usize, cx: &mut Context<'_>) {
        self.interrupt();
        let setup = self.setup.clone();
        let work = move |progress: &Progress| start(&setup, &contestants, progress);
        prepare(cx, "Starting the comparison", work, move |scenes, cx| {
            cx.with_below(|comparison: &mut Self, cx| {
                comparison.focus = focus;
                comparison.resume_with(scenes, cx);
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
            let contestants = [comparison.contestants(), vec![newcomer]].concat();
            comparison.restart(contestants, comparison.lanes.len(), cx);
        };
        ask_for_heuristic(self, "Add a contestant", add, cx);
    }

    pub(super) fn drop_lane(&mut self, cx: &mut Context<'_>) {
        if self.lanes.len() <= FEWEST {
            return cx.notify("A comparison needs two. Change this one with h.");
        }
        let mut contestants = self.contestants();
        contestants.remove(self.focus);
        self.restart(contestants, self.focus, cx);
    }
}

impl Tunes for Comparison {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn contestant(&self) -> &Contestant {
        &self.lanes[self.focus].scene.timeline.run().contestant
    }

    fn retune(&mut self, contestant: Contestant, cx: &mut Context<'_>) {
        let mut contestants = self.contestants();
        contestants[self.focus] = contestant;
        self.restart(contestants, self.focus, cx);
    }
}
