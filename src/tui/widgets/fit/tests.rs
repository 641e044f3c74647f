use super::*;

#[test]
fn a_wide_glyph_is_never_cut_in_half() {
    let cut = |width| truncate(&"a💤b💤".into(), width).to_string();
    assert_eq!([0, 1, 3, 4, 6].map(cut), ["", "…", "a…", "a💤…", "a💤b💤"]);
}

#[test]
fn wrapping_keeps_numbers_whole_and_splits_long_words() {
    let lines = wrap(&"costs 1 022 000 unquestionably".into(), 10);
    let lines: Vec<_> = lines.iter().map(Phrase::to_string).collect();
    assert_eq!(lines, ["costs", "1 022 000", "unquestion", "ably"]);
}
