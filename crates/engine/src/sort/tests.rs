use super::StableSort;
use crate::testing::Dice;

#[test]
fn it_agrees_with_the_standard_library() {
    let mut dice = Dice::new(0);
    for len in 0..100 {
        let mut ours: Vec<_> = (0..len).map(|at| (dice.roll(0..=9), at)).collect();
        let mut theirs = ours.clone();
        ours.stable_sort_by_key(|&(key, _)| key);
        theirs.sort_by_key(|&(key, _)| key);
        assert_eq!(ours, theirs);
    }
}
