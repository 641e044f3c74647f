//! Stepping forwards and back, by iterations and by lines of the algorithm.

use super::Explorer;
use super::algorithm::AlgorithmLine;
use crate::timeline::Moment;
use crate::tui::playback::{Playback, Plays, Recorded};
use crate::tui::shell::{Context, FRAME};

impl Plays for Explorer {
    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }

    fn position(&self) -> usize {
        self.timeline().now().finished()
    }

    fn record(&mut self, target: usize) -> Recorded {
        let recorder = &mut self.view_model.timeline.recorder;
        if self.breakpoint.as_ref().is_none_or(|it| it.has_checked(recorder.iterations())) {
            recorder.record(target, FRAME);
        }
        let recorded =
            Recorded { steps: recorder.iterations(), is_complete: recorder.is_complete() };
        match &mut self.breakpoint {
            Some(breakpoint) => breakpoint.limit(&self.view_model, target, recorded),
            None => recorded,
        }
    }

    fn seek(&mut self, position: usize) {
        if self.line_stepping_to == Some(position) {
            return self.stop_after(position, 1);
        }
        self.move_to(Moment::after(position), None);
    }

    fn step_back(&mut self, cx: &mut Context<'_>) {
        self.go_to(self.timeline().now().iteration.saturating_sub(1), cx);
    }
}

impl Explorer {
    fn move_to(&mut self, moment: Moment, line: Option<AlgorithmLine>) {
        self.view_model.timeline.seek(moment);
        (self.line, self.selected) = (line, None);
        self.filter.iter_mut().for_each(|filter| filter.restart());
        self.breakpoint.iter_mut().for_each(|breakpoint| breakpoint.moved_to(moment.finished()));
        self.tree.expire();
        self.refresh();
    }

    /// The line that ran last.
    pub(super) fn current_line(&self) -> Option<AlgorithmLine> {
        self.line.or_else(|| {
            AlgorithmLine::run_in(&self.view_model, self.timeline().now().iteration).pop()
        })
    }

    /// How many lines of the iteration on screen have run.
    fn lines_done(&self) -> usize {
        let lines = AlgorithmLine::run_in(&self.view_model, self.timeline().now().iteration);
        lines.iter().position(|&line| Some(line) == self.line).map_or(lines.len(), |at| at + 1)
    }

    fn stop_after(&mut self, iteration: usize, done: usize) {
        let lines = AlgorithmLine::run_in(&self.view_model, iteration);
        let line = lines[..done.min(lines.len())].last().copied();
        self.move_to(Moment { iteration, is_midway: done < lines.len() }, line);
    }

    pub(super) fn next_line(&mut self, cx: &mut Context<'_>) {
        self.interrupt();
        let Moment { iteration, is_midway } = self.timeline().now();
        if is_midway {
            return self.stop_after(iteration, self.lines_done() + 1);
        }
        self.view_model.timeline.recorder.record(iteration + 1, FRAME);
        if self.view_model.timeline.recorder.iterations() > iteration {
            self.stop_after(iteration + 1, 1);
        } else if !self.view_model.timeline.recorder.is_complete() {
            self.line_stepping_to = Some(iteration + 1);
            self.go_to(iteration + 1, cx);
        }
    }

    pub(super) fn previous_line(&mut self) {
        self.interrupt();
        let iteration = self.timeline().now().iteration;
        match self.lines_done() {
            0 => {}
            1 => self.stop_after(iteration - 1, usize::MAX),
            done => self.stop_after(iteration, done - 1),
        }
    }
}
