//! The one place where a request becomes the search that runs, or is refused.

use super::conflicts::{AGENT, AUDIT, FORMULA, NO_BUCKETS, NO_PREFERRED, REWARDS, TERRAIN};
use super::{GroundTask, HeuristicSpec, SearchOptions, SearchRequest, WantedHeuristic, auto};
use crate::goap::split_options;
use crate::ground::OperatorId;
use crate::heuristics::BuiltIn;
use crate::model::{AgentGoal, SHORTFALL};
use crate::search::{SearchRules, Strategy};
use crate::source::Error;

/// Who is to run a search. That decides the default, and rules some options out.
#[derive(Clone, Copy)]
pub enum Caller<'a> {
    /// Shows or reports one search as it goes: the explorer, a comparison or a trace.
    Explorer,
    /// Wants only a plan, so its default leaves one at any limit.
    Solve,
    /// Cannot wait for the trials of `auto`.
    Game,
    Agent(&'a AgentGoal),
    Audit,
    /// Changes the task. A formula was written for it as it was, and could hide the change.
    WhatIf,
}

/// A request as one task has resolved it. It means nothing to another task.
#[derive(Clone)]
pub struct SearchConfig {
    /// What was asked for, which another task or start may resolve otherwise.
    pub request: SearchRequest,
    /// As it was typed, or else as it would be.
    pub label: String,
    /// The heuristic's name or expression.
    pub heuristic: String,
    pub settings: SearchOptions,
    pub spec: HeuristicSpec,
    /// Whether a formula is tested once it has led to a plan. A game has no time for that.
    pub tests_formula: bool,
    /// Whether `auto` starts with its usual heuristic, and may take another on the way.
    pub(super) defers_choice: bool,
    /// Whether a quick search runs beside it, to leave a plan if it does not end.
    pub has_fallback: bool,
    /// Whether a search near its plan follows, to shorten that.
    pub(super) is_shortened: bool,
    /// Whether its plans get times. A game takes its steps one by one.
    pub(super) is_scheduled: bool,
    /// Set once a search of whole actions has found no plan.
    pub(super) needs_overlap: bool,
}

impl SearchConfig {
    /// The heuristic with every option that is not the default, however it was given.
    pub fn full_label(&self) -> String {
        self.heuristic.clone() + &self.settings.suffix()
    }

    /// Asks for this very heuristic, with no more choosing.
    pub fn under(&self, settings: SearchOptions) -> SearchRequest {
        let heuristic = match &self.spec {
            HeuristicSpec::BuiltIn(built_in) => WantedHeuristic::BuiltIn(*built_in),
            HeuristicSpec::Own(build) => WantedHeuristic::Own(build.clone()),
            _ => WantedHeuristic::Written(self.heuristic.clone()),
        };
        SearchRequest::new(heuristic, settings)
    }

    /// Asks for this very search again.
    pub fn again(&self) -> SearchRequest {
        if self.defers_choice {
            return self.request.clone();
        }
        SearchRequest { typed: Some(self.label.clone()), ..self.under(self.settings) }
    }

    /// Takes another heuristic, and keeps the options as they were typed.
    fn replace_heuristic(&mut self, name: String, spec: HeuristicSpec) {
        let options = self.label.trim_start().strip_prefix(&self.heuristic).unwrap_or_default();
        (self.label, self.heuristic, self.spec) = (name.clone() + options.trim_start(), name, spec);
    }
}

impl auto::Verdict {
    /// Puts the choice in place of `auto`, and returns a sentence on it.
    pub fn apply(&self, task: &GroundTask, config: &mut SearchConfig) -> String {
        let part = |&it: &BuiltIn| (task.spell(it.name()), HeuristicSpec::BuiltIn(it));
        let (name, spec) = match &self.names[..] {
            [only] => part(only),
            all => (
                auto::spelt(all, |it| task.spell(it)),
                HeuristicSpec::Maximum(all.iter().map(part).collect()),
            ),
        };
        config.replace_heuristic(name, spec);
        format!("auto chose {}, because {}.", config.heuristic, self.reason)
    }
}

impl GroundTask {
    pub fn resolve(&self, request: &SearchRequest, caller: Caller) -> Result<SearchConfig, Error> {
        let is_default = matches!(request.heuristic, WantedHeuristic::Default);
        let SearchRequest { heuristic, mut settings, typed } = if is_default {
            self.default_search(request.settings, caller)?
        } else {
            request.clone()
        };
        let (heuristic, spec) = match (heuristic, caller) {
            (WantedHeuristic::Written(name), Caller::Agent(goal))
                if name.eq_ignore_ascii_case(SHORTFALL) =>
            {
                (name, self.formula(goal.shortfall.clone())?)
            }
            (WantedHeuristic::Written(text), _) => (text.clone(), self.spec(&text)?),
            (WantedHeuristic::BuiltIn(it), _) => {
                (self.spell(it.name()), HeuristicSpec::BuiltIn(it))
            }
            (WantedHeuristic::Own(build), _) => {
                let name = typed.as_deref().map_or("own", |label| split_options(label).0);
                (name.into(), HeuristicSpec::Own(build))
            }
            (WantedHeuristic::Default, _) => (self.spell(auto::NAME), HeuristicSpec::Auto),
        };
        match caller {
            // Buckets would merge states whose true costs differ.
            Caller::Audit => settings.buckets = false,
            Caller::WhatIf => settings.backward = false,
            _ => {}
        }
        let label = typed.unwrap_or_else(|| heuristic.clone() + &settings.suffix());
        let tests_formula = matches!(caller, Caller::Explorer | Caller::Solve);
        let is_unasked = is_default && matches!(caller, Caller::Solve);
        let mut config = SearchConfig {
            request: request.clone(),
            defers_choice: tests_formula && matches!(spec, HeuristicSpec::Auto),
            // A terrain has few enough states for A* to end.
            has_fallback: is_unasked
                && settings == SearchOptions::default()
                && self.task().plain_terrain().is_none(),
            is_shortened: is_unasked
                && settings == SearchOptions::default().quick()
                && !self.may_earn(),
            is_scheduled: self.task().is_durative()
                && matches!(caller, Caller::Explorer | Caller::Solve | Caller::WhatIf),
            needs_overlap: false,
            label,
            heuristic,
            settings,
            spec,
            tests_formula,
        };
        // A scenario's default may be a formula, which nobody has asked to search backwards.
        let is_written =
            config.spec.has_formula() && !matches!(config.spec, HeuristicSpec::Distance(_));
        if settings.rules.strategy == Strategy::Bidirectional {
            // Both sides go by g alone.
            let zero = BuiltIn::Zero;
            config.replace_heuristic(self.spell(zero.name()), HeuristicSpec::BuiltIn(zero));
        } else if config.spec.has_formula() && is_default && settings.backward
            || is_written && matches!(caller, Caller::WhatIf)
        {
            let usual = HeuristicSpec::BuiltIn(auto::USUAL);
            config.replace_heuristic(self.spell(auto::USUAL.name()), usual);
        } else if let Some(name) = self.shorter_spelling(&config.heuristic) {
            config.replace_heuristic(name, config.spec.clone());
        }
        settings.check(&self.circumstances(&config, caller))?;
        if let Some((literals, _)) = self.task().fixed_steps().next()
            && (!config.is_scheduled || config.is_sequential())
        {
            let help = "they need a forward search over time, as a plain `solve` makes";
            let error = self.task().actions[literals.action]
                .span
                .error("timed initial literals are not supported here");
            return Err(error.with_help(help).into());
        }
        Ok(config)
    }

    /// Its heuristic is left as the default if `auto` is to choose.
    fn default_search(
        &self,
        mut settings: SearchOptions,
        caller: Caller,
    ) -> Result<SearchRequest, Error> {
        let task = self.task();
        if matches!(caller, Caller::Solve) && settings == SearchOptions::default() {
            settings.anytime = self.may_earn();
        }
        if task.plain_terrain().is_some() && (settings.anytime || settings.is_quick()) {
            // A* on a terrain is as quick as any search, and relaxed plans see no walls.
            settings =
                SearchOptions { anytime: false, ..settings.with_rules(SearchRules::default()) };
        } else if settings.anytime && !settings.backward {
            settings = settings.quick();
        }
        let named = match caller {
            Caller::Agent(goal) => {
                let named = goal.heuristic.as_ref().or(task.behaviour.planning.heuristic.as_ref());
                Some(named.map_or(SHORTFALL, String::as_str))
            }
            _ => task.presentation.default_heuristic.as_deref(),
        };
        Ok(match (named, caller) {
            _ if settings.is_quick() => SearchRequest::built_in(BuiltIn::HffSteps, settings),
            (Some(label), _) => SearchRequest::parse(label, settings)?,
            (None, Caller::Game) => SearchRequest::built_in(auto::USUAL, settings),
            (None, _) => SearchRequest::new(WantedHeuristic::Default, settings),
        })
    }

    /// The contestants of a comparison for which none are given. They keep the conventions of the
    /// scenario's default search, such as its rule for ties, so that their counts are the explorer's.
    pub fn default_contestants(
        &self,
        settings: SearchOptions,
    ) -> Result<Vec<SearchRequest>, Error> {
        let presentation = &self.task().presentation;
        let default = presentation.default_heuristic.as_deref();
        let usual = SearchRequest::given(default, settings)?.settings.rules;
        let SearchRules { ties, reopen, duplicates, goal_test, order, .. } = usual;
        let rules = SearchRules { ties, reopen, duplicates, goal_test, order, ..settings.rules };
        let contestant = |label: &str| {
            let is_allowed = |it: &SearchRequest| it.settings.check(&[""; 0]).is_ok();
            let alike = SearchRequest::parse(label, settings.with_rules(rules)).ok();
            alike.filter(is_allowed).map_or_else(|| SearchRequest::parse(label, settings), Ok)
        };
        let built_in = |heuristic| contestant(&self.spell(BuiltIn::name(heuristic)));
        let mut requests =
            presentation.configs.iter().map(|it| contestant(it)).collect::<Result<Vec<_>, _>>()?;
        if requests.is_empty() {
            let is_baseline = |it| BuiltIn::named(split_options(it).0) == Some(BuiltIn::GoalCount);
            let own = default.filter(|it| !is_baseline(it) && !self.hides("domain"));
            requests = vec![built_in(BuiltIn::GoalCount)?, contestant(own.unwrap_or("domain"))?];
        }
        let is_formula = |it: &SearchRequest| match &it.heuristic {
            WantedHeuristic::Written(text) => self.spec(text).is_ok_and(|it| it.has_formula()),
            _ => false,
        };
        if requests.iter().any(|it| it.settings.backward && is_formula(it)) {
            requests = vec![built_in(BuiltIn::GoalCount)?, built_in(BuiltIn::Gap)?];
        }
        Ok(requests)
    }

    /// What an option may conflict with, apart from other options.
    fn circumstances(&self, config: &SearchConfig, caller: Caller) -> Vec<&'static str> {
        let SearchConfig { spec, settings: SearchOptions { rules, .. }, .. } = config;
        let all = [
            (AGENT, matches!(caller, Caller::Agent(_))),
            (AUDIT, matches!(caller, Caller::Audit)),
            (FORMULA, spec.has_formula()),
            (NO_BUCKETS, self.task().symbols.iter().all(|symbol| symbol.bucket.is_none())),
            (NO_PREFERRED, !spec.has_preferred() && !rules.alternate),
            (REWARDS, self.may_earn()),
            (TERRAIN, self.task().terrain.is_some()),
        ];
        all.into_iter().filter_map(|(circumstance, holds)| holds.then_some(circumstance)).collect()
    }

    pub(super) fn may_earn(&self) -> bool {
        let mut operators = OperatorId::all(self.ground.operators.len());
        self.task().allows_rewards() && operators.any(|id| self.ground.may_cost_less_than_zero(id))
    }

    /// Checks the searches that a scenario's lessons and defaults name, so that a mistake shows
    /// on loading and not in the middle of a lesson.
    pub fn check_mentions(&self) -> Result<(), Error> {
        let mut diagnostics = Vec::new();
        for (label, span) in &self.task().presentation.mentions {
            let look_up = |_| match split_options(label).0 {
                name if self.task().behaviour.is_agent()
                    && name.eq_ignore_ascii_case(SHORTFALL) =>
                {
                    Ok(())
                }
                heuristic => self.spec(heuristic).map(drop),
            };
            if let Err(error) = SearchRequest::parse(label, Default::default()).and_then(look_up) {
                diagnostics.extend(error.diagnostics.into_iter().map(|mistake| mistake.at(span)));
            }
        }
        if diagnostics.is_empty() { Ok(()) } else { Err(Error { diagnostics }) }
    }
}
