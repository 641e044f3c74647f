//! The keys that change a task.

use super::WhatIfView;
use super::knobs::{Editor, Group, Knob, quoted};
use crate::explain::Tone;
use crate::tui::popups::{Choice, Chooser, Prompt};
use crate::tui::shell::Context;

impl WhatIfView {
    pub(super) fn edit_selected(&mut self, cx: &mut Context<'_>) {
        let Some(knob) = self.list.selected().and_then(|row| self.knobs.get(row)).cloned() else {
            return;
        };
        match &knob.editor {
            Editor::Toggle => self.turn(&knob, if knob.shown == "true" { "false" } else { "true" }),
            Editor::Type(text, hint) => cx.open(typing(&knob).with_text(text).with_hint(hint)),
            Editor::Pick(options) => {
                let choice = |(name, about): &(String, String)| {
                    let (turned, value) = (knob.clone(), quoted(name));
                    let choose =
                        move |view: &mut Self, _: &mut Context<'_>| view.turn(&turned, &value);
                    Choice::new([Tone::Strong.of(name), about.into()], choose)
                        .current(*name == knob.shown)
                };
                let mut choices: Vec<_> = options.iter().map(choice).collect();
                if knob.group == Group::Goal {
                    let prompt =
                        typing(&knob).with_hint("A condition on the state, as after --goal.");
                    if choices.is_empty() {
                        return cx.open(prompt);
                    }
                    let cells = [Tone::Accent.of("other…"), "type a condition".into()];
                    choices.push(Choice::new(cells, |_: &mut Self, cx| cx.open(prompt)));
                }
                cx.open(Chooser::new(&knob.name, choices));
            }
        }
    }

    fn turn(&mut self, knob: &Knob, value: &str) {
        self.change(|changes| match knob.group {
            Group::Goal => changes.goal = Some(value.into()),
            Group::Cost => {
                changes.costs.retain(|(action, _)| *action != knob.target);
                changes.costs.push((knob.target.clone(), value.into()));
            }
            Group::Start | Group::Constant | Group::Table => {
                let prefix = format!("{}=", knob.target);
                changes.settings.retain(|setting| !setting.starts_with(&prefix));
                changes.settings.push(prefix + value);
            }
        });
    }

    pub(super) fn ask_for_setting(&mut self, cx: &mut Context<'_>) {
        let submit = |view: &mut Self, text: &str, _: &mut Context<'_>| {
            view.change(|changes| changes.settings.push(text.into()));
            Ok(())
        };
        cx.open(Prompt::new("Start with", submit).with_hint("NAME=VALUE, as after --set."));
    }

    pub(super) fn ask_for_state(&mut self, cx: &mut Context<'_>) {
        let submit = |view: &mut Self, path: &str, _: &mut Context<'_>| {
            view.change(|changes| changes.state = Some(path.into()));
            Ok(())
        };
        cx.open(
            Prompt::new("Load a state", submit)
                .with_hint("A file holding a flat JSON object, as after --state."),
        );
    }
}

fn typing(knob: &Knob) -> Prompt {
    let title = if knob.group == Group::Cost {
        format!("The cost of {}", knob.name)
    } else {
        knob.name.clone()
    };
    let knob = knob.clone();
    Prompt::new(title, move |view: &mut WhatIfView, text, _| {
        view.turn(&knob, text);
        Ok(())
    })
}
