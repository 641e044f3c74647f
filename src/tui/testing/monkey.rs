//! 100 000 random keys, clicks and resizes, through every view that they can reach.

use std::any::Any;
use std::collections::HashSet;
use std::time::Duration;

use ratatui::layout::Rect;

use super::harness::Harness;
use crate::load::Request;
use crate::testing::Dice;
use crate::tui::app::App;
use crate::tui::platform::{Input, KeyCode};
use crate::tui::popups::Prompt;
use crate::tui::shell::key_named;
use crate::tui::views::Browser;
use crate::tui::{AgentFlags, Start};

/// For each of the four tests.
const EVENTS: usize = 25_000;
const EVENTS_PER_SITTING: usize = 500;
const ANSWERS: &[&str] = &[
    "true",
    "hmax",
    "0",
    "3",
    "1.5",
    "f >= 5",
    "reopened",
    "g = h",
    "zero:dfs",
    "hff:backward",
    "💤 ((",
];

#[test]
fn from_the_picker() {
    rampage(1, "Picker Browser LessonView Explorer ComparisonView Help", |_| Start::Picker);
}

#[test]
fn in_the_explorer() {
    let views =
        "AuditView Workbench Quiz WhatIfView WhyNotView ByHandView GraphView TextPopup Menu Prompt";
    rampage(2, views, |dice| Start::Explorer(built_in(dice.pick(&["roads", "soldier"]))));
}

#[test]
fn in_the_comparison() {
    let tasks =
        |dice: &mut Dice| Start::Comparison(built_in(dice.pick(&["roads", "soldier", "ghost"])));
    rampage(3, "ComparisonView Explorer", tasks);
}

#[test]
fn with_an_agent() {
    rampage(4, "AgentView Explorer", |dice| {
        let agent = AgentFlags { seed: Some(1), ticks: dice.roll(0..=30) as u64, learned: None };
        Start::Agent(built_in(dice.pick(&["adventurer", "hero"])), agent)
    });
}

fn built_in(name: &str) -> Request {
    Request::Builtin(name.into())
}

/// `expected` names views that it must get to.
fn rampage(seed: u64, expected: &str, start: fn(&mut Dice) -> Start) {
    let (mut dice, mut views, mut sent) = (Dice::new(seed), HashSet::new(), 0);
    while sent < EVENTS {
        let mut screen = Harness::launch(start(&mut dice), |launch| {
            (launch.limits.iterations, launch.look.ascii) = (Some(60), dice.chance(0.2));
        });
        for _ in 0..EVENTS_PER_SITTING {
            let Some(top) = screen.app.layers().last() else { break };
            let is_new = views.insert(top.name());
            for event in next_events(&mut dice, &mut screen) {
                screen.hurry(&event, Duration::from_millis(10));
                sent += 1;
            }
            // Drawing takes most of the time, so it is left out as when keys come in a burst.
            if is_new || dice.chance(0.2) {
                screen.draw();
            }
        }
    }
    for name in expected.split(' ') {
        assert!(views.iter().any(|path| path.ends_with(name)), "{name} was never opened");
    }
}

fn next_events(dice: &mut Dice, screen: &mut Harness) -> Vec<Input> {
    let key = |code: KeyCode| Input::Key(code.into());
    let (layers, area) = (screen.app.layers(), screen.buffer.area);
    let (top, hints) = (&*layers[layers.len() - 1] as &dyn Any, layers[layers.len() - 1].hints());
    let prompt = top.downcast_ref::<Prompt>();
    let event = match dice.roll(0..=99) {
        0..4 => {
            screen.buffer.resize(random_size(dice));
            Input::Redraw
        }
        // The disk is left alone.
        _ if top.is::<Browser>() || prompt.is_some_and(Prompt::would_write_a_file) => {
            key(KeyCode::Esc)
        }
        _ if layers.len() > 6 => key(KeyCode::Esc),
        4..50 if prompt.is_some() => {
            let typed = dice.pick(ANSWERS).chars().map(KeyCode::Char);
            return typed.chain([KeyCode::Enter]).map(key).collect();
        }
        4..16 => {
            let wheel = dice.pick(&[None, Some(KeyCode::Down), Some(KeyCode::Up)]);
            let at = [area.width, area.height].map(|size| dice.roll(0..=size.into()) as u16);
            let at = (at[0], at[1]).into();
            wheel.map_or(Input::Click(at), |key| Input::Wheel(at, key))
        }
        16 => Input::Paste(dice.pick(ANSWERS).into()),
        17..20 => key(KeyCode::Char(char::from(dice.roll(32..=126) as u8))),
        20..28 => key(dice.pick(&[KeyCode::Char(' '), KeyCode::Down, KeyCode::Enter])),
        _ => {
            let hints = hints.into_iter().chain(App::global_hints());
            let names: Vec<_> = hints
                .flat_map(|hint| hint.keys())
                .filter(|name| !["q", "Ctrl-C"].contains(name))
                .collect();
            Input::Key(key_named(dice.pick(&names)).expect("a key's name"))
        }
    };
    vec![event]
}

/// From 1×1 to 300×100, and most often small, where layouts are most likely to break.
fn random_size(dice: &mut Dice) -> Rect {
    let (width, height) = dice.pick(&[
        (4, 4),
        (30, 12),
        (30, 12),
        (90, 26),
        (90, 26),
        (90, 26),
        (170, 50),
        (300, 100),
    ]);
    Rect::new(0, 0, dice.roll(1..=width) as u16, dice.roll(1..=height) as u16)
}
