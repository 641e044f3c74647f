//! Quiz mode: predict each step of the explorer below, and be told why.
//!
//! It has a screen of its own, since the explorer's would give the answers away.

mod screen;
#[cfg(test)]
mod tests;

use std::time::Duration;

use ratatui::layout::{Position, Rect};

use super::explorer::Explorer;
use crate::explain::{Question, QuizAnswer};
use crate::tui::platform::{KeyCode, KeyPress};
use crate::tui::playback::Plays;
use crate::tui::shell::{Context, FRAME, KeyBinding, View};
use crate::tui::widgets::{Canvas, Keyboard, Motion, Scroll};

const LONGEST_ANSWER: usize = 20;

#[derive(Default)]
pub struct Quiz {
    /// `None` once the search is over.
    question: Option<Question>,
    /// The search is still on its way to the next question.
    is_busy: bool,
    scroll: Scroll,
    typed: String,
    verdict: Option<Grade>,
    right: usize,
    answered: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Grade {
    Right,
    Wrong,
    /// The user asked to be shown.
    Shown,
}

impl Quiz {
    /// Starts at the explorer's iteration or, if its search is over, from the beginning.
    pub fn open(explorer: &mut Explorer, cx: &mut Context<'_>) {
        let is_over = explorer.timeline().ending().is_some();
        cx.open(Self::at(if is_over { 0 } else { explorer.position() }, explorer));
    }

    fn at(iteration: usize, explorer: &mut Explorer) -> Self {
        explorer.interrupt();
        explorer.seek(iteration);
        let mut quiz = Self { question: explorer.view_model.pop_question(), ..Self::default() };
        quiz.step_to_question(explorer);
        quiz
    }

    fn next(&mut self, cx: &mut Context<'_>) {
        if self.is_busy {
            return;
        }
        let Some(asked) = self.question.take() else { return cx.close() };
        *self = Self { right: self.right, answered: self.answered, ..Self::default() };
        cx.with_below(|explorer: &mut Explorer, _| {
            if !asked.is_about_next_pop {
                self.question = explorer.view_model.pop_question();
            }
            self.step_to_question(explorer);
        });
    }

    /// Steps on until there is a question, which is soon: popping the only open node and pushing
    /// nothing empties the open list. A slow step is left for the next tick to go on with.
    fn step_to_question(&mut self, explorer: &mut Explorer) {
        self.is_busy = false;
        while self.question.is_none() && explorer.timeline().ending().is_none() {
            let target = explorer.position() + 1;
            let recorder = &mut explorer.view_model.timeline.recorder;
            recorder.record(target, FRAME);
            if recorder.iterations() < target {
                self.is_busy = !recorder.is_complete();
                return;
            }
            explorer.seek(target);
            self.question = explorer
                .view_model
                .iteration_question()
                .or_else(|| explorer.view_model.pop_question());
        }
    }

    fn enter(&mut self, cx: &mut Context<'_>) {
        let Some(question) = self.question.as_ref().filter(|_| self.verdict.is_none()) else {
            return self.next(cx);
        };
        let is_right = match question.answer {
            QuizAnswer::Row(_) => {
                self.scroll.selected().map(|row| question.answer.accepts(QuizAnswer::Row(row)))
            }
            QuizAnswer::Number(_) if self.typed.is_empty() => None,
            QuizAnswer::Number(_) => match readings(&self.typed) {
                none if none.is_empty() => return cx.notify("Type a number, such as 12 or 7.5."),
                all => Some(all.iter().any(|&it| question.answer.accepts(QuizAnswer::Number(it)))),
            },
        };
        self.right += usize::from(is_right == Some(true));
        self.answered += usize::from(is_right.is_some());
        let grade = is_right.map(|is_right| if is_right { Grade::Right } else { Grade::Wrong });
        self.verdict = grade.or(Some(Grade::Shown));
    }

    /// The number of rows to choose from, while one is to be chosen.
    fn choices(&self) -> Option<usize> {
        let question = self.question.as_ref().filter(|_| self.verdict.is_none())?;
        matches!(question.answer, QuizAnswer::Row(_)).then_some(question.tables[0].rows.len())
    }

    fn point(&mut self, motion: Motion) {
        if self.choices().is_some() {
            self.scroll.go(motion);
        }
    }
}

/// A comma may set thousands apart, as a space does, or be a decimal point.
fn readings(typed: &str) -> Vec<f64> {
    let digits = typed.replace([' ', '_'], "");
    [".", ""].iter().filter_map(|comma| digits.replace(',', comma).parse().ok()).collect()
}

fn is_part_of_number(c: char) -> bool {
    matches!(c, '0'..='9' | '.' | ',' | '-' | ' ' | '_')
}

impl View for Quiz {
    fn bindings() -> Vec<KeyBinding<Self>> {
        type Bind = KeyBinding<Quiz>;
        let enter = "answer, or with no answer be shown it; then go on";
        vec![
            Bind::new("Enter →", enter, Self::enter).footer("answer / next"),
            Bind::new("↓ j", "the next candidate; its number picks it at once", |quiz, _| {
                quiz.point(Motion::Rows(1))
            })
            .footer("choose"),
            Bind::new("↑ k", "the candidate before", |quiz, _| quiz.point(Motion::Rows(-1))),
            Bind::new("Esc u", "back to the explorer, at this iteration", |_, cx| cx.close())
                .footer("explorer"),
        ]
    }

    fn paste(&mut self, text: &str) -> bool {
        let text = text.trim();
        let fits = self.choices().is_none()
            && self.verdict.is_none()
            && self.typed.len() + text.len() <= LONGEST_ANSWER
            && text.chars().all(is_part_of_number);
        self.typed.extend(fits.then_some(text));
        fits
    }

    fn type_key(&mut self, key: KeyPress, cx: &mut Context<'_>) -> bool {
        match (key.code, self.choices()) {
            // Within a number it sets thousands apart, as on screen.
            (KeyCode::Char(' '), _) if self.typed.is_empty() || self.verdict.is_some() => {
                self.enter(cx)
            }
            (KeyCode::Char(c @ '1'..='9'), Some(count)) if (c as usize - '1' as usize) < count => {
                self.scroll.select(Some(c as usize - '1' as usize));
                self.enter(cx);
            }
            (_, Some(_)) => return false,
            _ if self.verdict.is_some() => return false,
            (KeyCode::Char(c), _) if is_part_of_number(c) && self.typed.len() < LONGEST_ANSWER => {
                self.typed.push(c)
            }
            (KeyCode::Backspace, _) => _ = self.typed.pop(),
            _ => return false,
        }
        true
    }

    fn click(&mut self, at: Position, cx: &mut Context<'_>) {
        if self.choices().is_some() && self.scroll.click(at) {
            self.enter(cx);
        }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        cx.with_below(|explorer: &mut Explorer, cx| {
            if explorer.follow_files(cx) {
                *self = Self::at(0, explorer);
            }
        });
        if self.is_busy {
            cx.with_below(|explorer, _| self.step_to_question(explorer));
            cx.wake_in(Duration::ZERO);
            cx.redraw();
        }
        cx.with_below(Explorer::update_picture);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        if let Some(explorer) = canvas.below() {
            screen::draw(self, explorer, canvas, area);
            explorer.reload.draw_plain(canvas, area);
        }
        if self.question.is_some() && self.verdict.is_none() && self.choices().is_none() {
            canvas.keyboard = Keyboard::Number;
        }
    }
}
