use std::collections::BTreeSet;

use super::*;

#[test]
fn it_agrees_with_an_ordered_set_as_chunks_split_and_empty() {
    let (mut list, mut set) = (RankedList::new(&[0, 1, 2]), BTreeSet::from_iter(0..3));
    let scattered = |step: usize| (0..6000).map(move |n| n * step % 6007);
    let edits = scattered(31).map(|n| (n, true)).chain((0..6007).map(|n| (n, false)));
    for (count, (item, is_member)) in edits.enumerate() {
        list.set(item, is_member, |n| n);
        let _ = if is_member { set.insert(item) } else { set.remove(&item) };
        if count % 500 == 0 {
            assert!(list.read(3..list.len()).eq(set.iter().copied().skip(3)));
            assert_eq!(list.rank(4000, |n| n), set.iter().position(|&n| n == 4000));
        }
    }
    assert_eq!(list.len(), 0);
}
