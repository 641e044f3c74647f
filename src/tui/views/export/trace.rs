//! A search on its way to a file, in any format. `trace` and the explorer's `x` both come here.

use std::io::{self, Write};

use ratatui::buffer::Buffer;

use crate::export::paper::{Markup, Sheet};
use crate::export::trace::{Sink, TraceFormat, Tracer, Writer};
use crate::limits::{self, Halt, Limit, Limits};
use crate::planner::{Run, SearchRequest, Termination};
use crate::timeline::Timeline;
use crate::tui::screenshot::slides::{self, SLIDE};
use crate::tui::session::Setup;
use crate::tui::theme::Look;
use crate::tui::views::explorer::Explorer;
use crate::tui::widgets::Canvas;

/// Unless more are asked for. A frame takes some tens of kilobytes.
const MOST_SLIDES: u64 = 500;

pub struct Export {
    source: Source,
    iterations: Option<u64>,
}

enum Source {
    Events(Box<Tracer>, Box<dyn Sink>),
    Paper(Box<Timeline>, Sheet, Markup),
    Slides(Box<Explorer>, Look),
}

impl Export {
    /// Starts the search, which can be slow. It will stop at the setup's limit on iterations.
    pub fn new(
        mut setup: Setup,
        request: &SearchRequest,
        format: TraceFormat,
        look: Look,
    ) -> Result<Self, Halt> {
        let limits = &mut setup.flags.limits;
        limits.time = None;
        limits.iterations =
            limits.iterations.or((format == TraceFormat::Slides).then_some(MOST_SLIDES));
        let iterations = limits.iterations;
        let source = match format.writer() {
            Writer::Events(sink) => {
                Source::Events(Box::new(Tracer::new(setup.run(request)?)), sink)
            }
            Writer::Paper(sheet, markup) => {
                Source::Paper(Box::new(setup.view_model(request)?.timeline), sheet, markup)
            }
            Writer::Slides => Source::Slides(Box::new(Explorer::new(setup, request)?), look),
        };
        Ok(Self { source, iterations })
    }

    /// Under the `limits` on time and memory.
    pub fn write(&mut self, limits: &Limits, out: &mut dyn Write) -> io::Result<Termination> {
        let limits = Limits { iterations: self.iterations, ..*limits };
        let _scope = Limits { megabytes: usize::MAX, ..limits }.enter();
        match &mut self.source {
            Source::Events(tracer, sink) => tracer.write(&mut **sink, &limits, out),
            Source::Paper(timeline, sheet, markup) => sheet.write(*markup, timeline, out),
            Source::Slides(explorer, look) => write_slides(explorer, *look, out),
        }
    }

    pub fn run(&self) -> &Run {
        match &self.source {
            Source::Events(tracer, _) => &tracer.run,
            Source::Paper(timeline, ..) => timeline.run(),
            Source::Slides(explorer, _) => explorer.timeline().run(),
        }
    }
}

fn write_slides(
    explorer: &mut Explorer,
    look: Look,
    out: &mut dyn Write,
) -> io::Result<Termination> {
    // Panes grow with what they have had to show. After a rehearsal they keep still.
    let ending = loop {
        match explorer.view_model.timeline.next_iteration() {
            Ok(()) => explorer.pose(explorer.timeline().now().iteration),
            Err(ending) => break ending,
        }
    };
    let (last, mut stopped) = (explorer.timeline().now().iteration, None::<Limit>);
    for iteration in 0..=last {
        explorer.pose(iteration);
        let mut screen = Buffer::empty(SLIDE);
        explorer.draw_slide(&mut Canvas::new(&mut screen, look.ascii), SLIDE);
        look.paint(&mut screen);
        if iteration == 0 {
            slides::begin(explorer.setup.title(), &screen, out)?;
        }
        slides::frame(&screen, out)?;
        stopped = limits::poll().err().filter(|_| iteration < last);
        if stopped.is_some() {
            break;
        }
    }
    slides::end(out).map(|()| stopped.map_or(ending, Termination::Limit))
}
