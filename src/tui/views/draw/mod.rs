//! Drawing a grid or a graph, while its search follows each stroke.
//!
//! A stroke is an edit of the text, which is then loaded and searched like any other. What differs
//! between a grid and a graph is in the two kinds of [`Tool`].

mod graph;
mod keys;
mod screen;
mod terrain;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::sync::Arc;

use ratatui::layout::{Position, Rect};

use self::graph::GraphTool;
use self::terrain::TerrainTool;
use super::comparison::ComparisonView;
use super::explorer::Explorer;
use crate::explain::{Phrase, Tone};
use crate::goap::drawing::{Edited, has_graph};
use crate::limits::Halt;
use crate::model::{Square, Task};
use crate::planner::{SearchConfig, SearchRequest};
use crate::source::Source;
use crate::tui::picture::{Camera, Easel, PictureRenderer};
use crate::tui::playback::{Playback, Plays, Recorded};
use crate::tui::session::{Setup, Tunes};
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::widgets::Canvas;

pub trait Tool: Default + 'static {
    const LEGEND: &'static [(&'static str, &'static str)];

    fn bindings() -> Vec<KeyBinding<DrawView<Self>>>;

    /// How far the cursor may go.
    fn size(view: &DrawView<Self>) -> Square;

    /// The pointer has gone down on these squares, the first of which has the cursor.
    fn press(view: &mut DrawView<Self>, squares: Vec<Square>, cx: &mut Context<'_>);

    /// The pointer, or the cursor with its pen down, has moved on to these.
    fn drag(view: &mut DrawView<Self>, squares: Vec<Square>, cx: &mut Context<'_>);

    fn release(view: &mut DrawView<Self>, cx: &mut Context<'_>);

    /// Lets go of what it holds, and says whether there was anything.
    fn let_go(&mut self) -> bool;

    /// Whether a drag that is still going on has changed the text.
    fn is_half_done(_view: &DrawView<Self>) -> bool {
        false
    }

    /// Called once a new text has been loaded.
    fn follow(_view: &mut DrawView<Self>) {}

    fn easel(_view: &DrawView<Self>) -> Option<Easel<'_>> {
        None
    }

    /// What a stroke would do now.
    fn guidance(view: &DrawView<Self>) -> Phrase;
}

pub struct DrawView<T> {
    searches: ComparisonView,
    tool: T,
    cursor: Square,
    camera: Camera,
    /// Where the pointer was last, while its button is down.
    pointer: Option<(Position, usize)>,
    /// Whether the cursor drags as it moves.
    is_pen_down: bool,
    /// The iteration to show after a stroke.
    target: usize,
    playback: Playback,
    /// Why the file, as something else has saved it, does not load.
    failure: Option<String>,
}

#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a link asks"))]
pub fn is_drawing(view: &dyn Any) -> bool {
    view.is::<DrawView<TerrainTool>>() || view.is::<DrawView<GraphTool>>()
}

/// Over an explorer or a comparison, which takes the drawing over when Esc returns to it.
pub fn open(setup: &Setup, requests: Vec<SearchRequest>, position: usize, cx: &mut Context<'_>) {
    let (task, target) = (setup.task(), if position == 0 { usize::MAX } else { position });
    let opened = match (&task.terrain, task.sources.first()) {
        _ if setup.request().is_none() => {
            Err("This search is of a changed task. Go back to draw.".into())
        }
        (Some(terrain), _) => terrain::text_of(setup).and_then(|text| {
            DrawView::<TerrainTool>::open(
                setup,
                (&terrain.span.source, text),
                &requests,
                target,
                cx,
            )
        }),
        (_, Some(source)) if has_graph(&source.text) => {
            DrawView::<GraphTool>::open(setup, (source, source.text.clone()), &requests, target, cx)
        }
        _ => {
            Err("Only a `terrain` or a `graph` can be drawn on. The picker has blank ones.".into())
        }
    };
    opened.unwrap_or_else(|why| cx.notify(why));
}

/// Refuses searches that do not show the same kind of thing as `task` has to draw on.
fn check(searches: &ComparisonView, task: &Task) -> Edited<()> {
    let suits = |it: &PictureRenderer| {
        if task.terrain.is_some() { it.is_terrain() } else { it.graph().is_some() }
    };
    let all_suit = searches.lanes.iter().all(|lane| lane.renderer.as_ref().is_some_and(suits));
    all_suit
        .then_some(())
        .ok_or("Drawing needs a forward search, shown on its grid or graph.".into())
}

fn summary(halt: Halt) -> String {
    halt.into_error().summary()
}

impl<T: Tool> DrawView<T> {
    fn open(
        setup: &Setup,
        (source, text): (&Arc<Source>, String),
        requests: &[SearchRequest],
        target: usize,
        cx: &mut Context<'_>,
    ) -> Edited<()> {
        let searches = ComparisonView::of(setup.clone(), requests).map_err(summary)?;
        check(&searches, setup.task())?;
        let stem = source.name.rsplit(['/', '\\']).next().and_then(|it| it.split('.').next());
        setup.flags.draft.begin(source, &format!("{}.goap", stem.unwrap_or_default()), text);
        let (tool, cursor, camera, pointer, is_pen_down, playback, failure) = Default::default();
        let mut view = Self {
            searches,
            tool,
            cursor,
            camera,
            pointer,
            is_pen_down,
            target,
            playback,
            failure,
        };
        view.searches.setup.is_outdated(cx);
        T::follow(&mut view);
        view.move_cursor(T::size(&view).map(|it| it / 2));
        view.go_to(target, cx);
        cx.open(view);
        Ok(())
    }

    fn task(&self) -> &Arc<Task> {
        self.searches.setup.task()
    }

    fn text(&self) -> String {
        self.searches.setup.flags.draft.with(|it| it.text.clone()).unwrap_or_default()
    }

    /// Loads a text, and searches it as far as the last one was. A failure changes nothing.
    fn show(&mut self, text: &str, requests: &[SearchRequest], cx: &mut Context<'_>) -> Edited<()> {
        let setup = &self.searches.setup;
        let source = setup.flags.draft.with(|it| Source::in_place_of(&it.path, text));
        let request = setup.request().expect("only what was loaded is drawn on");
        let setup = setup.flags.load_drawn(request, source).map_err(summary)?;
        let requests = requests.iter().map(|it| Ok(setup.carried_over(it)?.request));
        let requests = requests.collect::<Result<Vec<_>, Halt>>().map_err(summary)?;
        let mut searches = ComparisonView::of(setup, &requests).map_err(summary)?;
        check(&searches, self.task())?;
        for (new, old) in searches.lanes.iter_mut().zip(&self.searches.lanes) {
            let placement = old.renderer.as_ref().and_then(|it| it.placement.get());
            new.renderer.iter().for_each(|it| it.placement.set(placement));
        }
        if self.playback.is_paused() {
            self.target = if self.searches.is_over() { usize::MAX } else { self.position() };
        }
        searches.focus = self.searches.focus.min(searches.lanes.len() - 1);
        (self.searches, self.failure) = (searches, None);
        T::follow(self);
        self.aim();
        self.go_to(self.target, cx);
        Ok(())
    }

    /// If it `continues` a stroke, one undo takes back both. Says whether the text has changed.
    fn edit(&mut self, edited: Edited, continues: bool, cx: &mut Context<'_>) -> Edited<bool> {
        let Some(text) = Some(edited?).filter(|it| *it != self.text()) else { return Ok(false) };
        self.show(&text, &self.searches.requests(), cx)?;
        self.searches.setup.flags.draft.with(|it| it.change(text, continues));
        self.searches.setup.is_outdated(cx);
        Ok(true)
    }

    /// As [`Self::edit`], and says why if it cannot be made.
    fn stroke(&mut self, edited: Edited, continues: bool, cx: &mut Context<'_>) -> bool {
        self.edit(edited, continues, cx).unwrap_or_else(|why| {
            cx.notify(Tone::Bad.of(why));
            false
        })
    }

    fn move_cursor(&mut self, to: Square) {
        (self.cursor, self.camera.centre) = (to, Some(to));
        self.aim();
    }

    fn aim(&mut self) {
        self.camera.cursor = Some(self.cursor);
        let renderers = self.searches.lanes.iter_mut().flat_map(|lane| &mut lane.renderer);
        renderers.for_each(|it| it.camera = self.camera);
    }

    fn renderer(&self) -> Option<&PictureRenderer> {
        self.searches.lanes[self.searches.focus].renderer.as_ref()
    }

    fn squares(&self, lane: usize, at: Position) -> Vec<Square> {
        let placement =
            self.searches.lanes.get(lane).and_then(|it| it.renderer.as_ref()?.placement.get());
        placement.map(|it| it.squares(at)).unwrap_or_default()
    }

    fn escape(&mut self, cx: &mut Context<'_>) {
        if T::is_half_done(self) {
            self.pointer = None;
            return self.revert(true, cx);
        }
        let is_held = std::mem::take(&mut self.is_pen_down) | self.pointer.take().is_some();
        if is_held | self.tool.let_go() || self.interrupt() {
            return;
        }
        let ComparisonView { setup, lanes, .. } = &mut self.searches;
        lanes
            .iter_mut()
            .flat_map(|it| &mut it.renderer)
            .for_each(|it| it.camera = Camera::default());
        match lanes.len() {
            1 => cx.with_below(|it: &mut Explorer, _| {
                it.take_over(setup.clone(), lanes.remove(0).view_model)
            }),
            _ => cx.with_below(|it: &mut ComparisonView, _| it.take_over(&mut self.searches)),
        };
        cx.close();
    }
}

impl<T: Tool> Plays for DrawView<T> {
    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }

    fn position(&self) -> usize {
        self.searches.position()
    }

    fn record(&mut self, target: usize) -> Recorded {
        self.searches.record(target)
    }

    fn seek(&mut self, position: usize) {
        self.searches.seek(position);
    }
}

impl<T: Tool> Tunes for DrawView<T> {
    fn setup(&self) -> &Setup {
        &self.searches.setup
    }

    fn config(&self) -> &SearchConfig {
        self.searches.config()
    }

    fn retune(&mut self, request: SearchRequest, cx: &mut Context<'_>) {
        let mut requests = self.searches.requests();
        requests[self.searches.focus] = request.clone();
        let checked = self.setup().resolve(&request).map_err(|error| error.summary());
        let shown = checked.and_then(|_| self.show(&self.text(), &requests, cx));
        shown.unwrap_or_else(|why| cx.notify(Tone::Bad.of(why)));
    }
}

impl<T: Tool> View for DrawView<T> {
    fn bindings() -> Vec<KeyBinding<Self>> {
        keys::bindings()
    }

    fn legend(&self) -> &'static [(&'static str, &'static str)] {
        T::LEGEND
    }

    fn is_unsaved(&self) -> bool {
        self.searches.setup.is_unsaved()
    }

    fn click(&mut self, at: Position, cx: &mut Context<'_>) {
        let hits = (0..self.searches.lanes.len()).map(|lane| (lane, self.squares(lane, at)));
        let Some((lane, squares)) = hits.into_iter().find(|it| !it.1.is_empty()) else { return };
        (self.searches.focus, self.cursor, self.pointer, self.is_pen_down) =
            (lane, squares[0], Some((at, lane)), false);
        self.aim();
        T::press(self, squares, cx);
    }

    /// A fast pointer skips characters, so those on the line between are taken too.
    fn drag(&mut self, at: Position, cx: &mut Context<'_>) {
        let Some((from, lane)) = self.pointer.filter(|it| it.0 != at) else { return };
        let steps = i32::from(from.x.abs_diff(at.x).max(from.y.abs_diff(at.y)));
        let along = |from: u16, to: u16, step| {
            (i32::from(from) + (i32::from(to) - i32::from(from)) * step / steps) as u16
        };
        let line = (1..=steps)
            .map(|step| Position::new(along(from.x, at.x, step), along(from.y, at.y, step)));
        let squares = Vec::from_iter(line.flat_map(|it| self.squares(lane, it)));
        self.pointer = Some((at, lane));
        if let Some(&first) = self.squares(lane, at).first().or(squares.last()) {
            self.cursor = first;
            self.aim();
            T::drag(self, squares, cx);
        }
    }

    fn release(&mut self, cx: &mut Context<'_>) {
        if self.pointer.take().is_some() {
            T::release(self, cx);
        }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        let shown = self.task().sources.iter().find(|it| it.path.is_some()).cloned();
        if self.searches.setup.is_outdated(cx)
            && let Some(now) = self.searches.setup.flags.draft.source()
            && shown.is_none_or(|it| (&it.text, &it.path) != (&now.text, &now.path))
        {
            self.tool.let_go();
            self.failure = self.show(&now.text, &self.searches.requests(), cx).err();
            cx.redraw();
        }
        self.play_on(cx);
        for lane in &mut self.searches.lanes {
            lane.renderer.iter_mut().for_each(|it| it.finish(&lane.view_model));
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        screen::draw(self, canvas, area);
    }
}
