//! The words under a lesson's stage: a caption, a question with its answers, or the way on.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::{LessonView, Reply};
use crate::explain::{Phrase, Tone, stressed};
use crate::model::{Choices, LessonStop};
use crate::tui::theme::Chrome;
use crate::tui::widgets::{Canvas, hang};

/// Draws it along the bottom, and returns the room above.
pub fn draw(view: &LessonView, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
    let (stop, width) = (view.stop(), area.width.saturating_sub(2));
    // One height for all its captions, and one for its questions, so that the panes do not jump.
    let alike =
        view.lesson.stops.iter().filter(|it| it.choices.is_some() == stop.choices.is_some());
    let tallest =
        alike.map(|it| lines(it, Some(Reply::Chose(usize::MAX)), canvas, width).0.len()).max();
    let (mut words, rows) = match view.stage.progress() {
        Some(busy) => (vec![busy], Vec::new()),
        None if view.has_ended => (canvas.wrap(&ending(view), width), Vec::new()),
        None => lines(stop, view.replies[view.index], canvas, width),
    };
    let most = if stop.choices.is_some() { area.height * 3 / 4 } else { area.height / 2 };
    let height = (tallest.unwrap_or(0).max(words.len()) + 1).min(most.into()) as u16;
    let [stage, band] = Layout::vertical([Fill(1), Length(height)]).areas(area);
    let [title, body] = Layout::vertical([Length(1), Fill(1)]).areas(band);

    let count = format!("{} of {}", view.index + 1, view.lesson.stops.len());
    let room = canvas.text_right(title.inner(Margin::new(1, 0)), &Phrase::from(count));
    let place = view.place_in_course.map(|it| format!(" {it}")).unwrap_or_default();
    canvas.text(room, &Tone::Strong.of(format!("Lesson{place}: {}", view.lesson.title)));
    canvas.shade(title, Chrome::Highlight);
    words.truncate(body.height.into());
    canvas.lines(body.inner(Margin::new(1, 0)), &words);
    canvas.spoken.extend(words);
    view.answer_rows.replace(rows.into_iter().map(|row| body.y + row as u16).collect());
    stage
}

/// Also gives the line on which each answer begins, and the one after the last.
fn lines(
    stop: &LessonStop,
    reply: Option<Reply>,
    canvas: &Canvas<'_>,
    width: u16,
) -> (Vec<Phrase>, Vec<usize>) {
    let (mut lines, mut rows) = (canvas.wrap(&[stressed(&stop.caption)], width), Vec::new());
    let Some(Choices { answers, right, why }) = &stop.choices else { return (lines, rows) };
    for (at, answer) in answers.iter().enumerate() {
        let (mark, tone) = match reply {
            Some(_) if at == *right => (Tone::Good.of(" ✓ "), Tone::Good),
            Some(Reply::Chose(chosen)) if at == chosen => (Tone::Bad.of(" ✗ "), Tone::Bad),
            Some(_) => ("   ".into(), Tone::Faint),
            None => (Tone::Accent.of(format!(" {} ", at + 1)), Tone::Plain),
        };
        rows.push(lines.len());
        let answer = canvas.spell(&stressed(answer).plain_as(tone));
        lines.extend(hang(canvas.spell(&mark), &answer, 3, width.into()));
    }
    rows.push(lines.len());
    let verdict = match reply {
        None => Tone::Faint.of("Press an answer's number. Space shows the right one."),
        Some(Reply::Chose(chosen)) if chosen == *right => Tone::Good.of("Right. ") + stressed(why),
        Some(Reply::Chose(_)) => Tone::Bad.of("No, it is the one with ✓. ") + stressed(why),
        Some(Reply::Shown) => Tone::Faint.of("Why: ") + stressed(why),
    };
    lines.extend(canvas.wrap(&[verdict], width));
    (lines, rows)
}

fn ending(view: &LessonView) -> Vec<Phrase> {
    let replies = view.lesson.stops.iter().zip(&view.replies);
    let marks = Vec::from_iter(replies.filter_map(|(stop, reply)| {
        let right = stop.choices.as_ref()?.right;
        Some(matches!((*reply)?, Reply::Chose(chosen) if chosen == right))
    }));
    let right = marks.iter().filter(|&&is_right| is_right).count();
    let has_tried = view.replies.iter().any(|it| matches!(it, Some(Reply::Chose(_))));
    let score = has_tried.then(|| format!(" You had {right} of {} right.", marks.len()));
    let key = |key: &str, what: &str| Tone::Accent.of(key) + " " + what;
    let next =
        view.next.iter().map(|it| key("Space", "next lesson: ") + Tone::Strong.of(&it.title));
    let others = [key("Enter", "explore from here"), key("l", "all lessons")];
    let mut lines = vec![Phrase::from("That is the end.") + score.unwrap_or_default()];
    lines.extend(next.chain([Phrase::join(others, " · ")]));
    lines
}
