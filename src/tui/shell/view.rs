//! What a screen or a popup must provide to go on the stack.

use std::any::Any;

use ratatui::layout::{Position, Rect};

use super::{Binding, Context, Hint};
use crate::source::Error;
use crate::tui::platform::KeyPress;
use crate::tui::widgets::Canvas;

/// A screen or a popup. Bindings change its state, and `draw` only reads it.
pub trait View: Any + Sized {
    /// A popup is drawn over the view below, which keeps running.
    const IS_POPUP: bool = false;

    /// Its keys. Esc closes it, unless it binds Esc itself.
    fn bindings() -> Vec<Binding<Self>>;

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect);

    /// Lines that help shows after the keys: each a mark on screen, and what it means.
    fn legend() -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// Offered each key that it does not bind, before the global keys are. Says if it took it.
    fn type_key(&mut self, _key: KeyPress, _cx: &mut Context<'_>) -> bool {
        false
    }

    /// Offered pasted text, which is never run as keys. Says if it took it.
    fn paste(&mut self, _text: &str) -> bool {
        false
    }

    fn click(&mut self, _at: Position, _cx: &mut Context<'_>) {}

    /// The wheel is about to turn here, which arrives as ↑ or ↓.
    fn aim(&mut self, _at: Position) {}

    /// Called after every event, and when [`Context::wake_in`] asked. Must return within a frame.
    fn tick(&mut self, _cx: &mut Context<'_>) {}

    /// Called as it closes, for whatever reason. The program reports an error when it ends.
    fn leave(&mut self) -> Result<(), Error> {
        Ok(())
    }
}

/// Any [`View`], as the stack holds it.
pub trait Layer: Any {
    #[cfg(test)]
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }

    fn is_popup(&self) -> bool;
    fn hints(&self) -> Vec<Hint>;
    fn marks(&self) -> &'static [(&'static str, &'static str)];
    fn on_draw(&self, canvas: &mut Canvas<'_>, area: Rect);
    /// Says whether the key was used.
    fn on_key(&mut self, key: KeyPress, cx: &mut Context<'_>) -> bool;
    fn on_paste(&mut self, text: &str) -> bool;
    fn on_click(&mut self, at: Position, cx: &mut Context<'_>);
    fn on_aim(&mut self, at: Position);
    fn on_tick(&mut self, cx: &mut Context<'_>);
    fn on_leave(&mut self) -> Result<(), Error>;
}

impl<V: View> Layer for V {
    fn is_popup(&self) -> bool {
        V::IS_POPUP
    }

    fn hints(&self) -> Vec<Hint> {
        V::bindings().iter().map(|binding| binding.hint).collect()
    }

    fn marks(&self) -> &'static [(&'static str, &'static str)] {
        V::legend()
    }

    fn on_draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        self.draw(canvas, area);
    }

    fn on_key(&mut self, key: KeyPress, cx: &mut Context<'_>) -> bool {
        let Some(binding) = Binding::find(V::bindings(), key) else {
            return self.type_key(key, cx);
        };
        (binding.run)(self, cx);
        true
    }

    fn on_click(&mut self, at: Position, cx: &mut Context<'_>) {
        self.click(at, cx);
    }

    fn on_paste(&mut self, text: &str) -> bool {
        self.paste(text)
    }

    fn on_aim(&mut self, at: Position) {
        self.aim(at);
    }

    fn on_tick(&mut self, cx: &mut Context<'_>) {
        self.tick(cx);
    }

    fn on_leave(&mut self) -> Result<(), Error> {
        self.leave()
    }
}
