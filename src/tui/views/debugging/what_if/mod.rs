//! What if: change the start, the goal or a cost, and see the new plan against the old.

mod edits;
mod fields;
mod keys;
mod plan_result;
mod screen;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::fields::{Field, FieldGroup, fields};
use self::plan_result::PlanResult;
use super::{BackgroundSearch, Plans};
use crate::explain::{Phrase, Tone};
use crate::goap::SettingKey;
use crate::limits::Halt;
use crate::load::{Override, Request, WhatIf};
use crate::planner::{GroundTask, SearchConfig, SearchRequest};
use crate::sort::StableSort;
use crate::tui::session::Reload;
use crate::tui::session::Setup;
use crate::tui::shell::Context;
use crate::tui::views::explorer::Explorer;
use crate::tui::widgets::Scroll;

pub struct WhatIfView {
    /// The task as it came, and then after each change that could be loaded.
    versions: Vec<(WhatIf, Setup)>,
    explored: SearchRequest,
    /// The changes being loaded, which become a version if they can be.
    loading: Option<(WhatIf, BackgroundSearch<Setup>)>,
    /// Why the last change was not made.
    refusal: Option<Phrase>,
    before: BackgroundSearch<PlanResult>,
    after: Option<BackgroundSearch<PlanResult>>,
    fields: Vec<Field>,
    originals: FxHashMap<(FieldGroup, SettingKey), String>,
    list: Scroll,
    plans: Plans,
    is_on_plans: bool,
    reload: Reload,
}

impl WhatIfView {
    pub fn open(setup: &Setup, explored: &SearchConfig, cx: &mut Context<'_>) {
        cx.open(Self::new(setup, explored));
    }

    /// With a repair's changes already made.
    pub fn open_with(setup: &Setup, explored: &SearchConfig, repair: WhatIf, cx: &mut Context<'_>) {
        let mut view = Self::new(setup, explored);
        if let Some(Override::Chosen(key, _)) = repair.settings.first() {
            view.list =
                Scroll::at(view.fields.iter().position(|it| it.target == *key).unwrap_or(0));
        }
        view.change(|changes| {
            changes.settings.extend(repair.settings);
            changes.removals.extend(repair.removals);
            changes.additions.extend(repair.additions);
        });
        cx.open(view);
    }

    fn new(setup: &Setup, explored: &SearchConfig) -> Self {
        let fields = fields(&setup.ground_task.ground);
        let changes = setup.request().map(Request::changes).unwrap_or_default();
        Self {
            versions: vec![(changes, setup.clone())],
            explored: explored.request.clone(),
            loading: None,
            refusal: None,
            before: plan(setup, &explored.request),
            after: None,
            originals: fields.iter().map(|field| (field.id(), field.shown.clone())).collect(),
            fields,
            list: Scroll::at(0),
            plans: Plans::default(),
            is_on_plans: false,
            reload: Reload::default(),
        }
    }

    /// Makes the changes so far again, to the text as it now is.
    fn follow_files(&mut self, cx: &mut Context<'_>) {
        if self.reload.follow(&mut self.versions[0].1, cx)
            && let Ok(explored) = self.versions[0].1.carried_over(&self.explored)
        {
            let made = self.versions[1..].last().map(|(changes, _)| changes.clone());
            *self = Self::new(&self.versions[0].1, &explored);
            made.into_iter().for_each(|made| self.change(|changes| *changes = made));
        }
    }

    fn latest(&self) -> &Setup {
        &self.versions[self.versions.len() - 1].1
    }

    fn change(&mut self, edit: impl FnOnce(&mut WhatIf)) {
        let unfinished = self.loading.take().map(|(changes, _)| changes);
        let mut changes =
            unfinished.unwrap_or_else(|| self.versions[self.versions.len() - 1].0.clone());
        edit(&mut changes);
        let (original, wanted) = (self.versions[0].1.clone(), changes.clone());
        let load = BackgroundSearch::start(self.latest(), move |_| changed(&original, wanted));
        (self.loading, self.refusal) = (Some((changes, load)), None);
    }

    /// Keeps only so many versions, and shows the last of them.
    fn go_back_to(&mut self, count: usize) {
        self.versions.truncate(count.max(1));
        (self.loading, self.refusal) = (None, None);
        self.after = (self.versions.len() > 1).then(|| plan(self.latest(), &self.explored));
        self.update_fields();
        self.update_plans();
    }

    /// Rows keep their places, and a fact that has become false keeps its row.
    fn update_fields(&mut self) {
        let fresh = fields(&self.latest().ground_task.ground).into_iter();
        let mut fresh: indexmap::IndexMap<_, _> = fresh.map(|field| (field.id(), field)).collect();
        for field in &mut self.fields {
            match fresh.swap_remove(&field.id()) {
                Some(updated) => *field = updated,
                None => field.clear(),
            }
        }
        self.fields.extend(fresh.into_values());
        self.fields.stable_sort_by_key(|field| field.group);
    }

    fn update_plans(&mut self) {
        let (gone, new) = (Tone::Bad.of("−"), Tone::Good.of("+"));
        self.plans =
            Plans::new(match (self.before.get(), self.after.as_ref().map(BackgroundSearch::get)) {
                (Ok(before), Some(Ok(after))) => {
                    vec![before.table("Before", after, &gone), after.table("After", before, &new)]
                }
                (Ok(before), None) => vec![before.table("The plan", before, &gone)],
                (Ok(before), Some(Err(_))) => vec![before.table("Before", before, &gone)],
                (Err(_), Some(Ok(after))) => vec![after.table("After", after, &new)],
                (Err(_), _) => Vec::new(),
            });
    }

    fn explore(&mut self, cx: &mut Context<'_>) {
        Explorer::open(self.latest().clone(), self.explored.clone(), cx, |_, _| {});
    }
}

/// A task that has files is read again. One that has none, such as an agent's, is changed in memory.
fn changed(original: &Setup, changes: WhatIf) -> Result<Setup, Halt> {
    if let Some(request) = original.request() {
        return original.flags.load(&request.with(changes));
    }
    let ground_task = GroundTask::new(Arc::new(changes.apply(original.task())?))?;
    let mut setup = original.with_ground_task(ground_task, changes.summary());
    setup.flags.rejections = 0;
    Ok(setup)
}

fn plan(setup: &Setup, explored: &SearchRequest) -> BackgroundSearch<PlanResult> {
    let (task, request) = (setup.ground_task.clone(), explored.clone());
    BackgroundSearch::start(setup, move |searcher| PlanResult::run(&task, &request, searcher))
}
