use super::*;

#[test]
fn markup_in_a_name_stays_text() {
    let svg = render(&Buffer::with_lines(["</text><script>a & b"]));
    assert!(svg.contains(">&lt;/text&gt;&lt;script&gt;a &amp; b</text>"), "{svg}");
}

#[test]
fn palette_indices_become_their_standard_colours() {
    let shown = [16, 111, 231, 234].map(|index| hex(Color::Indexed(index), 0));
    assert_eq!(shown, ["#000000", "#87afff", "#ffffff", "#1c1c1c"]);
}
