//! The question, its evidence, the picture, and the verdict.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::{Grade, Quiz};
use crate::explain::{Heading, Phrase, Question, QuizAnswer, Tone};
use crate::tui::picture::{PaneShape, PictureRenderer};
use crate::tui::playback::{BUSY, Plays};
use crate::tui::views::explorer::Explorer;
use crate::tui::widgets::{Canvas, Frame, TableRows, columns, progress, rows};

/// Beyond this it is centred, and stays easy to take in.
const LARGEST: (u16, u16) = (130, 34);

pub fn draw(quiz: &Quiz, explorer: &Explorer, canvas: &mut Canvas<'_>, area: Rect) {
    let area = area.centered(Length(LARGEST.0), Length(LARGEST.1));

    let score = Tone::Good.of(format!("{} of {} right", quiz.right, quiz.answered));
    let clock = progress("Iteration", explorer.position() as u64);
    let title = explorer.setup.title();
    let body = canvas.header(area, title, vec!["quiz".into()], clock, vec![score.clone()]);

    let margin = Length(if body.height >= 16 { 5 } else { 3 });
    let [top, middle, bottom] = rows(body, [margin, Fill(1), margin]);
    if quiz.is_busy {
        let inside = canvas.pane(top, Frame::new("Question"));
        return canvas.paragraphs(inside, &[BUSY.into()]);
    }
    let title = if quiz.question.is_some() { "Question" } else { "The search is over" };
    let inside = canvas.pane(top, Frame::new(title));
    let text =
        quiz.question.as_ref().map_or_else(|| explorer.view_model.sentence(), |it| it.text.clone());
    canvas.paragraphs(inside, &[text]);

    let fits =
        |it: &&PictureRenderer| !matches!(it.format(), PaneShape::Flat(_)) && middle.width >= 70;
    let renderer = explorer.renderer.as_ref().filter(fits);
    let [left, right] = columns(middle, [Fill(1), Fill(u16::from(renderer.is_some()))]);
    draw_evidence(quiz, explorer, canvas, if renderer.is_some() { left } else { middle });
    if let Some(renderer) = renderer {
        let inside = canvas.pane(right, Frame::new(renderer.title()));
        let is_told = quiz.verdict.is_some() || quiz.question.is_none();
        renderer.draw(canvas, inside, &explorer.view_model, &explorer.inspection.path, is_told);
    }
    let inside = canvas.pane(bottom, Frame::new("Your answer"));
    let closing = || vec![Phrase::from("You had ") + score + ". Enter goes back to the explorer."];
    canvas
        .paragraphs(inside, &quiz.question.as_ref().map_or_else(closing, |it| response(quiz, it)));
}

fn draw_evidence(quiz: &Quiz, explorer: &Explorer, canvas: &mut Canvas<'_>, area: Rect) {
    let Some(question) = &quiz.question else {
        let inside = canvas.pane(area, Frame::new("The plan"));
        let rows = TableRows::new(explorer.inspection.path.len()).following(usize::MAX);
        return canvas.table(inside, &quiz.scroll, rows, |visible| {
            explorer.view_model.formatter.plan(visible)
        });
    };
    let mut table = question.tables[usize::from(quiz.verdict.is_some())].clone();
    if let QuizAnswer::Row(right) = question.answer {
        table.headings.insert(0, Heading::left(""));
        for (index, row) in table.rows.iter_mut().enumerate() {
            let mark = match quiz.verdict {
                Some(_) if index == right => Tone::Good.of("✓"),
                Some(_) if Some(index) == quiz.scroll.selected() => Tone::Bad.of("✗"),
                _ => Tone::Accent.of((index + 1).to_string()),
            };
            row.insert(0, mark);
        }
    }
    let inside = canvas.pane(area, Frame::new(question.title));
    canvas.whole_table(inside, &quiz.scroll, &table, 0);
}

fn response(quiz: &Quiz, question: &Question) -> Vec<Phrase> {
    let hint = |how: &str| Tone::Faint.of(format!("{how} Enter alone shows the answer."));
    let verdict = match (quiz.verdict, question.answer) {
        (None, QuizAnswer::Row(_)) => return vec![hint("Press its number in the list.")],
        (None, QuizAnswer::Number(_)) => {
            let field = Tone::Accent.of("› ") + Tone::Strong.of(&quiz.typed) + Tone::Accent.of("_");
            return vec![field, hint("Type a number, then Enter.")];
        }
        (Some(Grade::Right), _) => Tone::Good.of("✓ Right. "),
        (Some(Grade::Wrong), QuizAnswer::Row(_)) => Tone::Bad.of("✗ Not that one. "),
        (Some(Grade::Wrong), QuizAnswer::Number(_)) => {
            Tone::Bad.of(format!("✗ Not {}. ", quiz.typed))
        }
        (Some(Grade::Shown), _) => Phrase::default(),
    };
    vec![verdict + question.reason.clone(), Tone::Faint.of("Enter goes on.")]
}
