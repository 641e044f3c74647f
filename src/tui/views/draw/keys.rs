//! The keys that a grid and a graph share.

use std::path::Path;

use super::{DrawView, Tool};
use crate::explain::Tone;
use crate::tui::playback::{Plays, playback_bindings};
use crate::tui::popups::Prompt;
use crate::tui::session::{SharedDraft, tuning_bindings};
use crate::tui::shell::{Context, KeyBinding};

pub fn bindings<T: Tool>() -> Vec<KeyBinding<DrawView<T>>> {
    let bind = KeyBinding::<DrawView<T>>::new;
    let ([cursor, step], mut own) =
        (["move the cursor", "one step of the search forwards or back"], T::bindings());
    let mut table = Vec::from_iter(own.drain(..3));
    table.extend([
        bind("u", "undo", |it, cx| it.revert(true, cx)).footer("undo"),
        bind("U", "redo", |it, cx| it.revert(false, cx)),
        bind("w", "save the drawing to its file", DrawView::save).footer("save"),
        bind("Esc", "cancel a drag, stop, or go to the explorer", DrawView::escape)
            .footer("explore"),
    ]);
    table.extend(own);
    table.extend([
        bind("←", "cursor left", |it, cx| it.nudge([-1, 0], cx)).group(cursor),
        bind("→", "cursor right", |it, cx| it.nudge([1, 0], cx)).group(cursor),
        bind("↑", "cursor up", |it, cx| it.nudge([0, -1], cx)).group(cursor),
        bind("↓", "cursor down", |it, cx| it.nudge([0, 1], cx)).group(cursor),
        bind(".", "one step forwards", DrawView::step_forwards).group(step).section("The search"),
        bind(",", "one step back", DrawView::step_back).group(step),
    ]);
    let is_free = |it: &KeyBinding<_>| !["Space →", "←", "g"].contains(&it.hint.key_list());
    table.extend(playback_bindings().into_iter().filter(is_free));
    table.extend(tuning_bindings().into_iter().take(2));
    table.push(bind("Tab", "next contestant", |it, _| {
        it.searches.focus = (it.searches.focus + 1) % it.searches.lanes.len();
    }));
    table
}

impl<T: Tool> DrawView<T> {
    /// Where a character shows several cells, the cursor crosses it in one step.
    fn nudge(&mut self, by: [i32; 2], cx: &mut Context<'_>) {
        let placement = self.renderer().and_then(|it| it.placement.get());
        let (stride, size) = (placement.map_or(1, |it| it.scale.squares.0), T::size(self));
        let from = self.cursor;
        let after = |steps: i32| {
            [0, 1]
                .map(|axis| from[axis].saturating_add_signed(by[axis] * steps).min(size[axis] - 1))
        };
        self.move_cursor(after(stride));
        if self.is_pen_down {
            T::drag(self, (1..=stride).map(after).collect(), cx);
        }
    }

    pub(super) fn revert(&mut self, undoes: bool, cx: &mut Context<'_>) {
        self.is_pen_down = false;
        self.tool.let_go();
        let draft = self.searches.setup.flags.draft.clone();
        let Some(text) = draft.with(|it| it.earlier(undoes)).flatten() else {
            return cx
                .notify(format!("There is nothing to {}.", if undoes { "undo" } else { "redo" }));
        };
        self.failure = self.show(&text, &self.searches.requests(), cx).err();
        draft.with(|it| it.revert(undoes));
        self.searches.setup.is_outdated(cx);
    }

    fn save(&mut self, cx: &mut Context<'_>) {
        let draft = self.searches.setup.flags.draft.clone();
        let own =
            draft.with(|it| it.has_file.then(|| (it.path.clone(), it.changed_file().is_some())));
        let title = match own.flatten() {
            Some((path, false)) => {
                return write(&draft, &path, cx).unwrap_or_else(|why| cx.notify(Tone::Bad.of(why)));
            }
            Some(_) => "The file has changed on disk. Save the drawing as",
            None => "Save the drawing",
        };
        cx.open(Prompt::for_file(title, "goap", move |name, cx| {
            write(&draft, Path::new(name), cx)
        }));
    }
}

fn write(draft: &SharedDraft, path: &Path, cx: &mut Context<'_>) -> Result<(), String> {
    draft.with(|it| it.save(path)).transpose()?;
    cx.notify(Tone::Good.of(format!("Saved {}", path.display())));
    Ok(())
}
