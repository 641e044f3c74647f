//! The keys that change a task.

use super::WhatIfView;
use super::fields::{Field, FieldEditor, FieldGroup};
use crate::explain::Tone;
use crate::goap::SettingValue;
use crate::load::Override;
use crate::tui::popups::{Menu, MenuItem, Prompt};
use crate::tui::shell::Context;

impl WhatIfView {
    pub(super) fn edit(&mut self, cx: &mut Context<'_>) {
        let Some(field) = self.list.selected().and_then(|row| self.fields.get(row)) else { return };
        let field = field.clone();
        match &field.editor {
            FieldEditor::Toggle(holds) => self.set_field(&field, SettingValue::Truth(!holds)),
            FieldEditor::Type(text, hint) => {
                cx.open(typing(&field).with_text(text).with_hint(hint))
            }
            FieldEditor::Pick(options) => {
                let choice = |(name, about): &(String, String)| {
                    let (edited, value) = (field.clone(), SettingValue::Name(name.clone()));
                    let choose =
                        move |view: &mut Self, _: &mut Context<'_>| view.set_field(&edited, value);
                    MenuItem::new([Tone::Strong.of(name), about.into()], choose)
                        .current(*name == field.shown)
                };
                let mut choices: Vec<_> = options.iter().map(choice).collect();
                if field.group == FieldGroup::Goal {
                    let prompt =
                        typing(&field).with_hint("A condition on the state, as after --goal.");
                    if choices.is_empty() {
                        return cx.open(prompt);
                    }
                    let cells = [Tone::Accent.of("other…"), "type a condition".into()];
                    choices.push(MenuItem::new(cells, |_: &mut Self, cx| cx.open(prompt)));
                }
                cx.open(Menu::new(&field.name, choices));
            }
        }
    }

    fn set_field(&mut self, field: &Field, value: SettingValue) {
        self.change(|changes| match field.group {
            FieldGroup::Goal => changes.goal = Some(value.to_string()),
            FieldGroup::Cost => {
                changes.costs.retain(|(action, _)| *action != field.target.name);
                changes.costs.push((field.target.name.clone(), value.to_string()));
            }
            FieldGroup::Start | FieldGroup::Constant | FieldGroup::Table => {
                let is_same =
                    |old: &_| matches!(old, Override::Chosen(key, _) if *key == field.target);
                changes.settings.retain(|old| !is_same(old));
                changes.settings.push(Override::Chosen(field.target.clone(), value));
            }
        });
    }

    pub(super) fn ask_for_setting(&mut self, cx: &mut Context<'_>) {
        let submit = |view: &mut Self, text: &str, _: &mut Context<'_>| {
            view.change(|changes| changes.settings.push(Override::Typed(text.into())));
            Ok(())
        };
        cx.open(Prompt::new("Start with", submit).with_hint("NAME=VALUE, as after --set."));
    }

    pub(super) fn ask_for_state(&mut self, cx: &mut Context<'_>) {
        let submit = |view: &mut Self, path: &str, _: &mut Context<'_>| {
            view.change(|changes| changes.state = Some(path.into()));
            Ok(())
        };
        let hint = "A file holding a flat JSON object, as after --state.";
        cx.open(Prompt::new("Load a state", submit).with_hint(hint));
    }
}

fn typing(field: &Field) -> Prompt {
    let prefix = if field.group == FieldGroup::Cost { "The cost of " } else { "" };
    let (title, field) = (format!("{prefix}{}", field.name), field.clone());
    Prompt::new(title, move |view: &mut WhatIfView, text, _| {
        view.set_field(&field, SettingValue::Formula(text.into()));
        Ok(())
    })
}
