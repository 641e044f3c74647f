//! Pictures of tasks that declare none.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{explore, zoomed};
use crate::load::builtins::FILES;
use crate::planner::GroundTask;
use crate::testing::{self, Dice, Flavour};
use crate::timeline::Moment;
use crate::tui::picture::PictureRenderer;
use crate::tui::session::Setup;
use crate::tui::testing::Harness;
use crate::tui::widgets::Canvas;

const DISCS: &str = "(define (domain discs) (:predicates (bare ?x) (over ?x ?y) (wider ?y ?x))
  (:action lift :parameters (?d ?old ?new)
    :precondition (and (over ?d ?old) (bare ?d) (bare ?new) (wider ?new ?d))
    :effect (and (over ?d ?new) (bare ?old) (not (over ?d ?old)) (not (bare ?new)))))
(define (problem three) (:domain discs) (:objects s m l west hub east)
  (:init (over s m) (over m l) (over l west) (bare s) (bare hub) (bare east)
    (wider m s) (wider l s) (wider l m) (wider west s) (wider west m) (wider west l)
    (wider hub s) (wider hub m) (wider hub l) (wider east s) (wider east m) (wider east l))
  (:goal (and (over s m) (over m l) (over l east))))";

/// The hands belong to the waiter, though no fact says so. The tiredness is a level, not a place.
const WAITER: &str = "(define (domain cafe) (:types dish room hand level)
  (:predicates (waiter ?r - room) (lies ?d - dish ?r - room) (grips ?h - hand ?d - dish)
    (idle ?h - hand) (tired ?l - level) (after ?a ?b - level))
  (:action walk :parameters (?a ?b - room) :precondition (waiter ?a)
    :effect (and (not (waiter ?a)) (waiter ?b)))
  (:action take :parameters (?d - dish ?r - room ?h - hand ?a ?b - level)
    :precondition (and (waiter ?r) (lies ?d ?r) (idle ?h) (tired ?a) (after ?a ?b))
    :effect (and (grips ?h ?d) (not (lies ?d ?r)) (not (idle ?h)) (not (tired ?a)) (tired ?b)))
  (:action serve :parameters (?d - dish ?r - room ?h - hand)
    :precondition (and (waiter ?r) (grips ?h ?d))
    :effect (and (lies ?d ?r) (idle ?h) (not (grips ?h ?d)))))
(define (problem lunch) (:domain cafe)
  (:objects soup pie - dish kitchen hall - room left right - hand no bit very - level)
  (:init (waiter kitchen) (lies soup kitchen) (lies pie kitchen) (idle left) (idle right)
    (tired no) (after no bit) (after bit very))
  (:goal (and (lies soup hall) (lies pie hall))))";

/// No fact of the state says where a rider is.
const TAXI: &str = "(define (domain taxi) (:types rider stop)
  (:predicates (cab ?s - stop) (hails ?r - rider ?s - stop) (bound ?r - rider ?s - stop)
    (riding ?r - rider) (home ?r - rider))
  (:action go :parameters (?a ?b - stop) :precondition (cab ?a) :effect (and (not (cab ?a)) (cab ?b)))
  (:action enter :parameters (?r - rider ?s - stop) :precondition (and (cab ?s) (hails ?r ?s))
    :effect (riding ?r))
  (:action leave :parameters (?r - rider ?s - stop)
    :precondition (and (cab ?s) (bound ?r ?s) (riding ?r)) :effect (and (not (riding ?r)) (home ?r))))
(define (problem night) (:domain taxi) (:objects ann bob - rider pier mall - stop)
  (:init (cab pier) (hails ann pier) (bound ann mall) (hails bob mall) (bound bob pier))
  (:goal (and (home ann) (home bob))))";

const CAMP: &str = "var wood = 2 in 0..10\nvar warmth = 0\nvar lit = false\nvar fed = false
action Chop { then wood += 3 }
action Light { when wood >= 5 and not lit; then lit, wood -= 4, warmth += 20 }
action Cook { when lit; then fed }
goal fed and warmth >= 20";

/// A lawn to mow, of which the task knows only which patches touch. They are declared out of order.
fn lawn(rows: &[&str]) -> String {
    let is_grass = |&(x, y): &(usize, usize)| rows.get(y).and_then(|it| it.get(x..=x)) == Some(".");
    let cells = (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (x, y)));
    let mut cells: Vec<_> = cells.filter(is_grass).collect();
    cells[1..].rotate_left(2);
    let name = |(x, y): (usize, usize)| format!("p{}", (x * 31 + y) * 7919 % 1009);
    let (mut objects, mut facts, mut goals) = (String::new(), String::new(), String::new());
    for &(x, y) in &cells {
        let here = name((x, y));
        for other in [(x + 1, y), (x, y + 1)].into_iter().filter(is_grass).map(name) {
            facts += &format!("(touch {here} {other}) (touch {other} {here}) ");
        }
        objects += &format!("{here} ");
        goals += &format!("(mown {here}) ");
    }
    let first = name(cells[0]);
    format!(
        "(define (domain lawn) (:predicates (mower ?p) (mown ?p) (touch ?p ?q))
          (:action push :parameters (?p ?q) :precondition (and (mower ?p) (touch ?p ?q))
            :effect (and (not (mower ?p)) (mower ?q) (mown ?q))))
        (define (problem front) (:domain lawn) (:objects {objects})
          (:init (mower {first}) (mown {first}) {facts}) (:goal (and {goals})))"
    )
}

fn built_in(name: &str) -> String {
    let files = FILES.iter().filter(|(path, _)| path.starts_with(&format!("pddl/{name}-")));
    files
        .flat_map(|(_, text)| text.split_inclusive('\n'))
        .filter(|line| !line.starts_with(';'))
        .collect()
}

/// Each task, and the title of its picture.
fn examples() -> [(String, &'static str); 6] {
    [
        (built_in("blocks"), "Towers"),
        (DISCS.into(), "Towers"),
        (WAITER.into(), "Places"),
        (TAXI.into(), "Places"),
        (built_in("delivery"), "Places"),
        (lawn(&["......", "..#...", "......", "....##"]), "Board"),
    ]
}

/// At the size that the pane has on a small terminal.
fn picture(text: &str, title: &str, steps: usize) -> String {
    zoomed(explore(text).0.press(&"Space ".repeat(steps)), title, (45, 11))
}

#[test]
fn towers_boxes_a_map_and_a_grid() {
    insta::assert_snapshot!(examples().map(|(text, title)| picture(&text, title, 4)).concat());
}

#[test]
fn gauges_and_lamps() {
    insta::assert_snapshot!(zoomed(explore(CAMP).0.press("Space Space Space"), "Facts", (45, 5)));
}

#[test]
fn blocks_on_a_projector() {
    insta::assert_snapshot!(Harness::explore("blocks").press("Space Space Space").screen());
}

#[test]
fn renaming_everything_changes_only_the_names() {
    const KEYWORDS: &str = "define domain problem and not increase minimize object total-cost";
    // This turns the alphabetical order round, and changes every letter.
    let mirror = |c: char| if c.is_ascii_lowercase() { (b'a' + b'z' - c as u8) as char } else { c };
    for (text, title) in examples() {
        let rename = |piece: &str| {
            let word = piece.trim_end_matches([' ', '\n', '(', ')']);
            let is_kept = word.starts_with(':') || KEYWORDS.split(' ').any(|it| it == word);
            if is_kept { piece.into() } else { piece.chars().map(mirror).collect::<String>() }
        };
        let renamed: String = text.split_inclusive([' ', '\n', '(', ')']).map(rename).collect();
        let [before, after] = [&text, &renamed].map(|text| picture(text, title, 0));
        let is_same = |(a, b): (char, char)| a == b || mirror(a) == b;
        assert!(before != after && before.len() == after.len(), "{before}{after}");
        assert!(before.chars().zip(after.chars()).all(is_same), "{before}{after}");
    }
}

#[test]
fn a_thing_that_can_be_in_two_places_is_not_drawn_in_one() {
    let forgetful = DISCS.replace("(not (over ?d ?old))", "");
    explore(&forgetful).0.press("Space Space").lacks("Towers").shows("over:");
}

#[test]
fn a_carrier_is_drawn_at_its_town_and_not_at_its_level_of_fuel() {
    let steps = (0..6).map(|n| format!("(less f{n} f{}) (less f{} f{n}) ", n + 1, (n + 2) % 7));
    let fuelled = built_in("delivery")
        .replace("(:types", "(:types level - object")
        .replace("(:predicates", "(:predicates (fuel ?v - truck ?f - level) (less ?a ?b - level)")
        .replace("(:action load", "(:action pump :parameters (?v - truck ?a ?b - level)
            :precondition (and (fuel ?v ?a) (less ?a ?b)) :effect (and (not (fuel ?v ?a)) (fuel ?v ?b)))
          (:action load")
        .replace("(:objects", "(:objects f0 f1 f2 f3 f4 f5 f6 - level")
        .replace("(:init", &format!("(:init (fuel van f0) (fuel lorry f3) {}", String::from_iter(steps)));
    let shown = picture(&fuelled, "Places", 0);
    assert!(shown.contains(" ash ") && shown.contains("fuel: ● van f0"), "{shown}");
}

#[test]
fn a_start_that_breaks_the_structure_shows_the_odd_facts_as_lamps() {
    let crowded = built_in("blocks").replace("(on-table b)", "(on b a)");
    let shown = picture(&crowded, "Towers", 0);
    assert!(!shown.contains("● b a") && shown.contains("● c a"), "{shown}");
    let looped = built_in("blocks").replace("(on-table a)", "(on a c)");
    explore(&looped).0.lacks("Towers").shows("● c a").shows("● a c");
}

#[test]
fn a_large_grid_is_recovered_and_says_that_it_goes_on() {
    let shown = picture(&lawn(&[".".repeat(30).as_str(); 25]), "Board", 0);
    assert!(shown.contains('→') && shown.contains('↓') && shown.contains('@'), "{shown}");
}

#[test]
fn lamps_that_do_not_fit_are_counted() {
    let shown = zoomed(&mut explore(&testing::switches(60)).0, "Facts", (45, 3));
    let more = shown.split_once('+').and_then(|(_, rest)| rest.split_once(" more")).unwrap().0;
    assert_eq!(shown.matches(['○', '●']).count() + more.parse::<usize>().unwrap(), 60, "{shown}");
}

#[test]
fn the_comparison_draws_each_side_where_there_is_room() {
    let mut ui = Harness::compare("blocks");
    assert_eq!(ui.press("Space Space").screen().matches("holding: ").count(), 0);
    let screen = ui.resize(160, 48).screen();
    assert!(screen.matches("holding: ").count() >= 2, "{screen}");
}

#[test]
fn any_task_is_drawn_at_any_size_and_in_plain_text() {
    let seeds = 0..testing::seeds(6);
    let random = seeds.flat_map(|seed| Flavour::ALL.map(|it| testing::random_text(it, seed)));
    let mut dice = Dice::new(1);
    for text in examples().map(|it| it.0).into_iter().chain(random) {
        let Ok(task) = GroundTask::new(testing::task(&text)) else { continue };
        let setup = Setup::new(task);
        let mut view_model = setup
            .view_model(&crate::planner::SearchRequest::parse("blind", Default::default()).unwrap())
            .unwrap();
        let Some(renderer) = PictureRenderer::of(&view_model, None) else { continue };
        view_model.timeline.recorder.record(8, Duration::from_secs(60));
        for iteration in 0..=view_model.timeline.recorder.iterations().min(8) {
            view_model.timeline.seek(Moment::after(iteration));
            let (path, is_ascii) = (view_model.focus(view_model.current()), iteration % 2 == 0);
            for most in [(6, 3), (30, 8), (60, 14), (150, 40)] {
                let area =
                    Rect::new(1, 1, dice.roll(0..=most.0) as u16, dice.roll(0..=most.1) as u16);
                let mut buffer =
                    Buffer::empty(Rect::new(0, 0, area.right() + 1, area.bottom() + 1));
                let canvas = &mut Canvas::new(&mut buffer, is_ascii);
                renderer.draw(canvas, area, &view_model, &path, true);
                for at in buffer.area.positions() {
                    let symbol = buffer[at].symbol();
                    // The theme turns an ellipsis into a tilde afterwards.
                    let is_fit = symbol.is_ascii() || symbol == "…" || !is_ascii;
                    assert!(symbol == " " || area.contains(at) && is_fit, "{buffer:?}\n{text}");
                }
            }
        }
    }
}

#[test]
fn an_agents_search_shows_a_fact_that_only_its_world_changes() {
    let text = "var open = true\nvar ore = false\nvar lit = false\nvar sold = false
        goal Sold { satisfaction sold }\nevent shut { when sold; then not open }
        action Mine { then ore }\naction Light { then lit }
        action Sell { when open and ore and lit; then sold }";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shop.goap");
    std::fs::write(&path, text).unwrap();
    let request = crate::load::Request::from_arguments(vec![path.to_str().unwrap().into()]);
    let mut ui = Harness::launch(crate::tui::Start::Agent(request, Default::default()), |_| {});
    ui.resize(160, 48).press("Space Enter").shows("● open");
}
