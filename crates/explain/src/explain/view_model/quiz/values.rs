//! The questions of RBFS, LRTA* and bidirectional search: what is backed up or learned, and when to stop.

use super::{KNOWN, MOST_CANDIDATES, Question, QuizAnswer};
use crate::explain::view_model::SearchViewModel;
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::search::Cut;
use crate::sort::StableSort;
use crate::source::text::number;
use crate::timeline::PopResult;

impl SearchViewModel {
    pub(super) fn value_question(&self) -> Option<Question> {
        self.backing_up_question()
            .or_else(|| self.learning_question())
            .or_else(|| self.stopping_question())
    }

    fn backing_up_question(&self) -> Option<Question> {
        let (timeline, reason) = (&self.timeline, self.backing_up()?);
        let (node, _) = timeline.history().backed_up_in(timeline.now().iteration)?;
        let mut forgotten =
            Vec::from_iter(timeline.dropped().iter().copied().take(MOST_CANDIDATES));
        forgotten.stable_sort();
        let (from, to) = (self.name(node), self.name(self.current()));
        Some(Question {
            text: Phrase::from(format!("The search leaves the branch of {from} for {to}. "))
                + Tone::Strong.of(format!("With what f does {from} wait again?")),
            title: "Open nodes of that branch",
            tables: self.candidates(&forgotten),
            answer: QuizAnswer::Number(timeline.f(node)),
            reason,
            is_about_next_pop: false,
        })
    }

    fn learning_question(&self) -> Option<Question> {
        let (reason, node, neighbours) = (self.learning()?, self.current(), self.neighbours());
        let h = Some(self.timeline.h(node)).filter(|h| h.is_finite() && neighbours.len() <= 8)?;
        let row = |&(it, cost, h): &_| {
            vec![Tone::Strong.of(self.name(it)), Tone::G.of(number(cost)), Tone::H.of(number(h))]
        };
        let headings =
            vec![Heading::left("neighbour"), Heading::right("cost"), Heading::right("h")];
        let table = Table { headings, rows: neighbours.iter().map(row).collect() };
        let old = number(self.timeline.history().h(node));
        Some(Question {
            text: Phrase::from(format!("The walk is at {}, whose h is {old}. ", self.name(node)))
                + Tone::Strong.of("What is its h after the update?"),
            title: KNOWN,
            tables: [table.clone(), table],
            answer: QuizAnswer::Number(h),
            reason,
            is_about_next_pop: false,
        })
    }

    fn stopping_question(&self) -> Option<Question> {
        let (best, [near, far]) = (self.earlier_meeting()?, self.lowest_of_sides().map(number));
        let stops = self.timeline.current()?.1 == PopResult::CutOff(Cut::Met);
        let rows = ["The search goes on", "The search stops"].map(|it| vec![it.into()]);
        let table = Table { headings: vec![Heading::left("")], rows: rows.into() };
        let facts = format!(
            "The best meeting costs {}. The lowest open g is {near} on the start's side, and {far} on the goal's. ",
            number(best.cost)
        );
        Some(Question {
            text: Phrase::from(facts) + Tone::Strong.of("What happens?"),
            title: "Choose one",
            tables: [table.clone(), table],
            answer: QuizAnswer::Row(stops.into()),
            reason: format!("Here {}.", self.stopping()).into(),
            is_about_next_pop: false,
        })
    }
}
