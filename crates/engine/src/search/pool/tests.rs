use super::*;

#[test]
fn records_survive_the_first_that_needs_a_long_header() {
    for (operator, g) in [(65_536, 1.0), (1, 16_384.0), (1, 0.5), (1, 1e12)] {
        let path = |parent, operator, g| Path {
            parent: NodeId(parent),
            operator: OperatorId(operator),
            g,
        };
        let paths = [
            path(0, 0, 0.0),
            path(u32::MAX, 65_535, 16_383.0),
            path(1, operator, g),
            path(2, 7, 3.0),
        ];
        let mut pool = Pool::new(2);
        for (word, path) in (0..).zip(paths) {
            assert_eq!(pool.is_short(), word <= 2);
            let node = pool.add(&[word, !word], path);
            pool.toggle(node, NodeFlag::Closed);
        }
        for (node, path) in NodeId::all(4).zip(paths) {
            let word = u64::from(node.0);
            assert_eq!((pool.path(node), pool.state(node)), (path, &[word, !word][..]));
            assert!(pool.has(node, NodeFlag::Closed) && !pool.has(node, NodeFlag::InMap));
        }
    }
}
