//! A lane for each search, their shared chart, and the verdict.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Direction, Layout, Rect, Spacing};

use super::{ComparisonView, Lane};
use crate::explain::{Phrase, Score, SearchViewModel, Tone, verdict};
use crate::model::exact;
use crate::planner::{Outcome, Termination};
use crate::search::Counters;
use crate::source::text::{number, plural};
use crate::timeline::Timeline;
use crate::tui::picture::PaneShape;
use crate::tui::widgets::{
    Canvas, Frame, Series, TableRows, columns, counter, is_narrow, progress, rows,
};

/// Each lane's letter and colour, on its title, its bar and its line in the chart.
const COLOURS: [(&str, Tone); 4] =
    [("A", Tone::Notice), ("B", Tone::G), ("C", Tone::H), ("D", Tone::Good)];

pub fn draw(comparison: &ComparisonView, canvas: &mut Canvas<'_>, area: Rect) {
    let lanes = canvas.narration(area, &commentary(comparison));
    draw_lanes(comparison, canvas, lanes);
}

pub fn draw_lanes(comparison: &ComparisonView, canvas: &mut Canvas<'_>, area: Rect) {
    let setup = &comparison.setup;
    let remarks =
        vec!["comparison".into(), Tone::Notice.of(&setup.remark), comparison.reload.badge(setup)];
    let clock = comparison.playback.badge() + progress("Iteration", comparison.position as u64);
    let body = canvas.header(area, setup.title(), remarks, clock, Vec::new());

    let cheapest = comparison.cheapest();
    let has_maps = comparison.lanes[0].renderer.as_ref().is_some_and(|it| it.is_terrain());
    let has_chart = body.height >= if has_maps { 50 } else { 15 } && !is_narrow(body);
    let [lanes, shared] =
        if has_chart { rows(body, [Fill(4), Fill(3)]) } else { [body, Rect::ZERO] };
    let direction = if is_narrow(body) { Direction::Vertical } else { Direction::Horizontal };
    let areas = Layout::new(direction, comparison.lanes.iter().map(|_| Fill(1)))
        .spacing(Spacing::Overlap(1))
        .split(lanes);
    for (index, (lane, &area)) in comparison.lanes.iter().zip(areas.iter()).enumerate() {
        let (letter, tone) = COLOURS[index];
        let title =
            tone.of(format!("{letter} {}", lane.view_model.timeline.run().config.full_label()));
        let inside = canvas.pane(area, Frame::new(title).focused(index == comparison.focus));
        draw_lane(lane, cheapest, canvas, inside);
    }
    comparison.areas.replace(areas.to_vec());
    if has_chart {
        let [chart, work, memory] = columns(shared, [Fill(9), Fill(5), Fill(5)]);
        draw_chart(comparison, canvas, chart);
        draw_bars(comparison, "Nodes expanded", |it| it.expanded, canvas, work);
        draw_bars(comparison, "Most nodes held", |it| it.most_held, canvas, memory);
    }
    comparison.reload.draw(canvas, body);
}

impl ComparisonView {
    fn cheapest(&self) -> f64 {
        self.lanes.iter().filter_map(Lane::cost).fold(f64::INFINITY, f64::min)
    }

    pub fn status(&self, lane: &Lane) -> Phrase {
        status(&lane.view_model, self.cheapest())
    }
}

impl Lane {
    fn cost(&self) -> Option<f64> {
        let timeline = &self.view_model.timeline;
        let Termination::Solved(goal) = timeline.ending()? else { return None };
        Some(timeline.run().cost(*goal))
    }
}

fn draw_lane(
    Lane { view_model, scroll, renderer, path }: &Lane,
    cheapest: f64,
    canvas: &mut Canvas<'_>,
    area: Rect,
) {
    let (timeline, node) = (&view_model.timeline, view_model.subject());
    let status = status(view_model, cheapest);
    let counters = timeline.counters();
    let counts = [
        counter("expanded", counters.expanded),
        counter("generated", counters.generated),
        counter("open", timeline.open_len() as u64),
    ];
    let sum = view_model.sum(node);
    let compact = || {
        let named = |it: Score| Tone::Faint.of(it.name()) + " " + view_model.score(node, it);
        let scores = view_model.shown_scores().into_iter();
        Phrase::join(scores.filter(|&it| it != Score::Depth || !view_model.has_f()).map(named), " ")
    };
    let mut lines = vec![status, if sum.width() <= area.width.into() { sum } else { compact() }];
    match Phrase::join(counts.clone(), " · ") {
        all if area.width >= 56 => lines.push(all),
        _ => lines.extend(counts),
    }
    lines.extend((area.height > 14).then(Phrase::default));
    let [summary, mut list] = Layout::vertical([Length(lines.len() as u16), Fill(1)]).areas(area);
    canvas.lines(summary, &lines);
    if let Some(map) = renderer.as_ref().filter(|it| it.is_terrain()) {
        return map.draw(canvas, list, view_model, path, true);
    }
    if let Some(renderer) = renderer.as_ref().filter(|_| list.height >= 15 && list.width >= 36) {
        let height = match renderer.format() {
            PaneShape::Flat(rows) => (rows * 76).div_ceil(list.width).min(list.height / 2) + 1,
            PaneShape::Tall | PaneShape::Dense => 11.max(list.height / 2),
        };
        let [picture, rest] = Layout::vertical([Length(height), Fill(1)]).areas(list);
        renderer.draw(canvas, picture, view_model, path, true);
        list = rest;
    }
    canvas.table(list, scroll, TableRows::new(timeline.open_len()), |visible| {
        view_model.open_table(&timeline.open(visible).collect::<Vec<_>>())
    });
}

/// Where a search is, or how it ended.
fn status(view_model: &SearchViewModel, cheapest: f64) -> Phrase {
    let (timeline, node) = (&view_model.timeline, view_model.subject());
    match timeline.ending() {
        None if timeline.current().is_none() => Tone::Faint.of("at the start"),
        None => {
            let popped = Phrase::from("popped ") + Tone::Strong.of(view_model.name(node));
            Phrase::join([popped].into_iter().chain(view_model.bound()), " · ")
        }
        Some(ending) => match (timeline.run().outcome(ending), ending) {
            (Outcome::Plan { cost, .. }, _) if exact::is_clearly_less(cheapest, cost) => {
                Tone::Bad.of(format!("✗ cost {}, dearer", number(cost)))
            }
            (it, Termination::Solved(_)) => Tone::Good.of(format!("✓ {}", it.brief())),
            (it, Termination::Limit(_) | Termination::GaveUp(_)) => Tone::Notice.of(it.brief()),
            (it, _) => Tone::Bad.of(format!("✗ {}", it.brief())),
        },
    }
}

fn draw_chart(comparison: &ComparisonView, canvas: &mut Canvas<'_>, area: Rect) {
    let inside = canvas.pane(area, Frame::new("f of the popped node, by iteration"));
    let line = |(lane, (label, tone)): (&Lane, (&str, Tone))| Series {
        tone,
        label: label.into(),
        points: lane.view_model.timeline.curve(Timeline::f, usize::from(inside.width) * 2),
    };
    canvas.chart(inside, comparison.lanes.iter().zip(COLOURS).map(line).collect());
}

fn draw_bars(
    comparison: &ComparisonView,
    title: &str,
    count: fn(Counters) -> u64,
    canvas: &mut Canvas<'_>,
    area: Rect,
) {
    let inside = canvas.pane(area, Frame::new(title));
    let counts: Vec<_> = comparison
        .lanes
        .iter()
        .map(|lane| count(lane.view_model.timeline.counters()) as f64)
        .collect();
    let most = counts.iter().copied().fold(1.0, f64::max);
    let room = usize::from(inside.width).saturating_sub(number(most).len() + 3) as f64;
    let is_airy = usize::from(inside.height) + 1 >= 2 * counts.len();
    let bar = |(count, (letter, tone)): (&f64, (&str, Tone))| {
        let bar = "█".repeat((count / most * room).ceil() as usize);
        [tone.of(format!("{letter} {bar} ")) + number(*count)]
            .into_iter()
            .chain(is_airy.then(Phrase::default))
    };
    canvas.lines(inside, &counts.iter().zip(COLOURS).flat_map(bar).collect::<Vec<_>>());
}

fn commentary(comparison: &ComparisonView) -> Vec<Phrase> {
    if let Some(standings) = comparison.standings() {
        return verdict(&standings);
    }
    let news = comparison.lanes.iter().filter_map(|Lane { view_model, .. }| {
        let (timeline, name) =
            (&view_model.timeline, Tone::Strong.of(&view_model.timeline.run().config.label));
        let after = plural(timeline.now().iteration, "iteration");
        Some(match timeline.run().outcome(timeline.ending()?) {
            outcome @ Outcome::NoAnswer(_) => name + format!(" {outcome}."),
            outcome => name + format!(" {outcome} after {after}."),
        })
    });
    let story = match Phrase::join(news, " ") {
        news if !news.is_empty() => news,
        _ => {
            "Each step pops one node for every contestant. End runs them all to the finish.".into()
        }
    };
    vec![comparison.playback.progress().unwrap_or(story)]
}
