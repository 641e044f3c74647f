use super::*;
use crate::testing::{Dice, seeds};

#[test]
fn a_diagnostic_shows_its_place_its_cause_and_a_way_out() {
    let text = format!("var café = 1\n{}\tgoal café > tea\n", "\n".repeat(98));
    let source = Source::new("a.goap", &*text);
    let tea = text.find("tea").unwrap();
    let diagnostic = source
        .span(tea..tea + 3)
        .error("there is no `tea`")
        .with_label(&source.span(4..9), "this is declared")
        .with_help("declare it");
    insta::assert_snapshot!(diagnostic, @r"
    error: there is no `tea`
         ╭─[ a.goap:100:14 ]
     100 │  goal café > tea
         │              ─┬─
         │               ╰─── here
         ├─[ a.goap:1:5 ]
       1 │ var café = 1
         │     ──┬─
         │       ╰─── this is declared
    ─────╯
    help: declare it
    ");
}

#[test]
fn a_huge_line_is_cut_around_the_mark_and_keeps_its_true_column() {
    let source = Source::new("big", format!("{0}bad{0}", "(".repeat(100_000)));
    let shown = source.span(100_000..100_003).error("no").to_string();
    assert!(shown.contains("big:1:100001 ]") && shown.contains("(bad("), "{shown}");
    assert!(shown.lines().all(|line| line.chars().count() <= 120), "{shown}");
}

#[test]
fn any_span_of_any_text_is_drawn_without_control_characters() {
    let alphabet = ['a', ' ', 'é', '😀', '\t', '\n', '\x1b', '\x0c', '\u{2028}', '\0'];
    for seed in 0..seeds(256) {
        let mut dice = Dice::new(seed);
        let text: String = (0..dice.roll(0..=80)).map(|_| dice.pick(&alphabet)).collect();
        let mut cuts = [(); 3].map(|()| text.floor_char_boundary(dice.roll(0..=text.len())));
        cuts.sort();
        let source = Source::new(&*text, &*text);
        let diagnostic = source
            .span(cuts[0]..cuts[1])
            .error(&*text)
            .with_label(&source.span(cuts[2]..cuts[2]), "label");
        let lines = diagnostic.render(dice.roll(0..=59));
        assert!(lines.iter().all(|(_, line)| !line.contains(char::is_control)), "seed {seed}");
        assert!(lines.iter().any(|(_, line)| line.ends_with("label")), "seed {seed}");
    }
}
