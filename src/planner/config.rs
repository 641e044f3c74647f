//! A heuristic with the search that it runs under, as typed after `-H`.

use crate::search::{Duplicates, SearchRules, Strategy, Ties};
use crate::source::{Diagnostic, Error, did_you_mean, nearest};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SearchOptions {
    pub rules: SearchRules,
    pub prune: bool,
    pub buckets: bool,
    /// Search by regression, from the goal.
    pub backward: bool,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self { rules: SearchRules::default(), prune: true, buckets: false, backward: false }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SearchConfig {
    /// Exactly as given, options and all.
    pub label: String,
    /// A name or an expression.
    pub heuristic: String,
    pub settings: SearchOptions,
}

type Apply = fn(&mut SearchOptions);

/// What may follow a colon, apart from `weight=N`.
const OPTIONS: &[(&str, Apply)] = &[
    ("astar", |settings| settings.rules.strategy = Strategy::ASTAR),
    ("greedy", |settings| settings.rules.strategy = Strategy::Greedy),
    ("bfs", |settings| settings.rules.strategy = Strategy::BreadthFirst),
    ("dfs", |settings| settings.rules.strategy = Strategy::DepthFirst),
    ("ties=h", |settings| settings.rules.ties = Ties::H),
    ("ties=fifo", |settings| settings.rules.ties = Ties::Fifo),
    ("ties=lifo", |settings| settings.rules.ties = Ties::Lifo),
    ("ties=name", |settings| settings.rules.ties = Ties::Name),
    ("no-reopen", |settings| settings.rules.reopen = false),
    ("duplicates=push", |settings| settings.rules.duplicates = Duplicates::Push),
    ("duplicates=pop", |settings| settings.rules.duplicates = Duplicates::Pop),
    ("no-prune", |settings| settings.prune = false),
    ("buckets", |settings| settings.buckets = true),
    ("backward", |settings| settings.backward = true),
    ("forward", |settings| settings.backward = false),
];

impl SearchConfig {
    /// Labelled as it would be typed.
    #[cfg_attr(not(feature = "ui"), allow(dead_code))]
    pub fn new(heuristic: &str, settings: SearchOptions) -> Self {
        let unlabelled = Self { label: String::new(), heuristic: heuristic.into(), settings };
        Self { label: unlabelled.full_label(), ..unlabelled }
    }

    /// The heuristic with every option that is not the default, however it was given.
    pub fn full_label(&self) -> String {
        let changes = |mut settings: SearchOptions, apply: &Apply| {
            let before = settings;
            apply(&mut settings);
            settings != before
        };
        let in_force = OPTIONS.iter().filter(|(_, apply)| {
            changes(SearchOptions::default(), apply) && !changes(self.settings, apply)
        });
        let weight = match self.settings.rules.strategy {
            Strategy::AStar { weight } if weight != 1.0 => format!(":weight={weight}"),
            _ => String::new(),
        };
        in_force.fold(self.heuristic.clone() + &weight, |label, (name, _)| label + ":" + name)
    }

    /// Reads `hff:greedy` or `domain:weight=2:ties=lifo`. The options override `settings`.
    pub fn parse(label: &str, mut settings: SearchOptions) -> Result<Self, Error> {
        let end = options_start(label);
        if label[..end].trim().is_empty() {
            let help = "give a name or an expression, such as `zero` or `zero:bfs`";
            return Err(Diagnostic::error("the heuristic is empty").with_help(help).into());
        }
        for option in label[end..].split(':').skip(1) {
            settings = settings.with_option(&option.replace(' ', "").to_lowercase())?;
        }
        Ok(Self { label: label.into(), heuristic: label[..end].trim().into(), settings })
    }
}

/// The first colon that is not an aggregate's, or in a quoted name or a comment.
fn options_start(label: &str) -> usize {
    let (mut depth, mut closer) = (0, None);
    for (at, c) in label.char_indices() {
        match c {
            _ if closer.is_some() => closer = closer.filter(|&end| end != c),
            '`' => closer = Some('`'),
            '#' => closer = Some('\n'),
            '(' => depth += 1,
            ')' => depth -= 1,
            ':' if depth <= 0 => return at,
            _ => {}
        }
    }
    label.len()
}

impl SearchOptions {
    /// With one of the options that may follow a colon.
    pub fn with_option(mut self, option: &str) -> Result<Self, Diagnostic> {
        if let Some(weight) = option.strip_prefix("weight=") {
            self.rules.strategy = Self::weighted(weight)?;
            return Ok(self);
        }
        let names = || OPTIONS.iter().map(|(name, _)| *name);
        let (_, apply) = OPTIONS.iter().find(|(name, _)| *name == option).ok_or_else(|| {
            let all =
                || format!("the options are weight=N, {}", Vec::from_iter(names()).join(", "));
            let help = nearest(option, names()).map_or_else(all, did_you_mean);
            Diagnostic::error(format!("`{option}` is not a search option")).with_help(help)
        })?;
        apply(&mut self);
        Ok(self)
    }

    /// Weighted A*, from the text of its weight.
    pub fn weighted(text: &str) -> Result<Strategy, Diagnostic> {
        let weight = text.parse().ok().filter(|weight| (0.0..=1e6).contains(weight));
        weight.map(|weight| Strategy::AStar { weight }).ok_or_else(|| {
            Diagnostic::error(format!("`{text}` is not a weight"))
                .with_help("give a number from 0 to 1000000, such as 1.5")
        })
    }
}
