//! The highest of several estimates, which keeps whatever guarantee they all have.

use std::sync::{Mutex, PoisonError};

use super::{Explanation, Guarantee, Heuristic, Step};
use crate::limits;
use crate::source::text::number;

type Parts = Vec<(String, Box<dyn Heuristic>)>;

pub struct Maximum {
    /// Locked because an explanation must estimate, to know whose working to show.
    parts: Mutex<Parts>,
    guarantee: Guarantee,
    is_costly: bool,
    depends_on_start: bool,
    work: usize,
}

impl Maximum {
    pub fn new(parts: Parts) -> Self {
        let guarantee = parts.iter().map(|it| it.1.guarantee()).min().unwrap_or(Guarantee::None);
        let depends_on_start = parts.iter().any(|it| it.1.depends_on_start());
        // The cheap ones come first, since a dead end needs no second opinion.
        let (costly, mut parts): (Parts, Parts) =
            parts.into_iter().partition(|it| it.1.is_costly());
        let is_costly = !costly.is_empty();
        parts.extend(costly);
        Self { parts: parts.into(), guarantee, is_costly, depends_on_start, work: 0 }
    }

    /// Asks the highest, which is also told every part's name and value.
    fn highest<T: Default>(
        &self,
        state: &[u64],
        ask: impl FnOnce(&str, &dyn Heuristic, String) -> T,
    ) -> T {
        let mut parts = self.parts.lock().unwrap_or_else(PoisonError::into_inner);
        let values: Vec<_> =
            limits::lifted(|| parts.iter_mut().map(|it| it.1.estimate(state)).collect());
        let each = parts.iter().zip(&values).map(|(it, &h)| format!("{} {}", it.0, number(h)));
        let all = Vec::from_iter(each).join(", ");
        let highest = parts.iter().zip(values).max_by(|a, b| a.1.total_cmp(&b.1));
        highest.map(|((name, part), _)| ask(name, &**part, all)).unwrap_or_default()
    }

    fn ask_each(&mut self, estimate: impl Fn(&mut dyn Heuristic) -> f64) -> f64 {
        let mut h = 0.0_f64;
        self.work = 0;
        let parts = self.parts.get_mut().unwrap_or_else(PoisonError::into_inner);
        let last = parts.len() - 1;
        for (at, (_, part)) in parts.iter_mut().enumerate() {
            // A part that was finished would start again on resuming, so only the last may pause.
            let must_finish = at < last && part.is_costly();
            h = h.max(if must_finish {
                limits::lifted(|| estimate(&mut **part))
            } else {
                estimate(&mut **part)
            });
            self.work += part.work();
            if h.is_infinite() {
                break;
            }
        }
        h
    }
}

impl Heuristic for Maximum {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        self.ask_each(|part| part.estimate(state))
    }

    fn estimate_after(&mut self, parent: &[u64], state: &[u64]) -> f64 {
        self.ask_each(|part| part.estimate_after(parent, state))
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        self.highest(state, |name, part, all| {
            let working = part.explain(state);
            Explanation { summary: format!("max({all}); {name} is {}", working.summary), ..working }
        })
    }

    fn steps(&self, state: &[u64]) -> Vec<Step> {
        self.highest(state, |_, part, _| part.steps(state))
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    fn work(&self) -> usize {
        self.work
    }

    fn is_costly(&self) -> bool {
        self.is_costly
    }

    fn depends_on_start(&self) -> bool {
        self.depends_on_start
    }

    fn bytes(&self) -> usize {
        let parts = self.parts.lock().unwrap_or_else(PoisonError::into_inner);
        parts.iter().map(|(_, part)| part.bytes()).sum()
    }
}
