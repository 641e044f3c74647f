//! What a screen or a popup must provide to go on the stack.

use std::any::Any;

use ratatui::layout::{Position, Rect};

use super::{Context, Hint, KeyBinding};
use crate::source::Error;
use crate::tui::platform::KeyPress;
use crate::tui::widgets::{Canvas, Motion};

/// A screen or a popup. Bindings change its state, and `draw` only reads it.
pub trait View: Any {
    /// A popup is drawn over the view below, which keeps running.
    fn is_popup(&self) -> bool {
        false
    }

    /// Its keys. Esc closes it, unless it binds Esc itself.
    fn bindings() -> Vec<KeyBinding<Self>>
    where
        Self: Sized;

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect);

    /// Lines that help shows after the keys: each a mark on screen, and what it means.
    fn legend(&self) -> &'static [(&'static str, &'static str)] {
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

    /// What the keys of `scroll_bindings` do.
    fn scroll(&mut self, _motion: Motion) {}

    fn click(&mut self, _at: Position, _cx: &mut Context<'_>) {}

    /// The pointer has moved here since a click, with its button still down.
    fn drag(&mut self, _at: Position, _cx: &mut Context<'_>) {}

    fn release(&mut self, _cx: &mut Context<'_>) {}

    /// Whether it shows a drawing that no file has. The last such view closes only at the second try.
    fn is_unsaved(&self) -> bool {
        false
    }

    /// The mouse wheel is turning here. The scrolling itself then arrives as ↑ or ↓.
    fn point_at(&mut self, _at: Position) {}

    /// Called after every event, and when [`Context::wake_in`] asked. Must return within a frame.
    fn tick(&mut self, _cx: &mut Context<'_>) {}

    /// Called as it closes, for whatever reason. The program reports an error when it ends.
    fn leave(&mut self) -> Result<(), Error> {
        Ok(())
    }
}

/// Any [`View`] with its bindings, as the stack holds it.
pub trait Layer: View {
    #[cfg(test)]
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }

    fn hints(&self) -> Vec<Hint>;

    fn run_binding(&mut self, index: usize, cx: &mut Context<'_>);

    /// Says whether the key was used.
    fn on_key(&mut self, key: KeyPress, cx: &mut Context<'_>) -> bool;
}

impl<V: View> Layer for V {
    fn hints(&self) -> Vec<Hint> {
        V::bindings().iter().map(|binding| binding.hint).collect()
    }

    fn run_binding(&mut self, index: usize, cx: &mut Context<'_>) {
        V::bindings().get(index).inspect(|binding| (binding.run)(self, cx));
    }

    fn on_key(&mut self, key: KeyPress, cx: &mut Context<'_>) -> bool {
        let Some(binding) = KeyBinding::find(V::bindings(), key) else {
            return self.type_key(key, cx);
        };
        (binding.run)(self, cx);
        true
    }
}
