use super::*;

#[test]
fn lines_stop_at_a_memory_limit_that_their_tokens_fit_in() {
    let source = Source::new("long.goap", "var a = 0\n".repeat(13_000));
    let _scope = limits::Limits { megabytes: 3, ..Default::default() }.enter();
    assert_eq!(tokens(&source).0.len(), 65_000);
    assert!(layout(&source).is_err());
}
