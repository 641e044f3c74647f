//! The table of conventions in the manual, each row held to a plain version of its textbook's search.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::key;
use crate::testing::{self, Dice};

/// It may have cycles. The start is S, and the goal G.
struct Graph {
    /// In alphabetical order.
    edges: BTreeMap<(char, char), i32>,
    h: BTreeMap<char, i32>,
}

/// Where a recursive search does not go again.
#[derive(Clone, Copy, PartialEq)]
enum Avoid {
    Nothing,
    Path,
    Visited,
}

impl Graph {
    /// The nodes first appear out of alphabetical order, and a chain of edges leads to the goal.
    fn random(dice: &mut Dice) -> (Self, String) {
        let chain = ['S', 'E', 'B', 'H', 'D', 'A', 'C', 'G'];
        let mut ends = Vec::from_iter(chain.windows(2).map(|pair| (pair[0], pair[1])));
        ends.extend(
            (0..9)
                .map(|_| [0, 1].map(|_| chain[dice.roll(0..=7)]).into())
                .filter(|(a, b): &(char, char)| a != b),
        );
        let edges = BTreeMap::from_iter(ends.iter().map(|&ends| (ends, dice.roll(1..=4) as i32)));
        let h = BTreeMap::from(
            chain.map(|node| (node, if node == 'G' { 0 } else { dice.roll(0..=6) as i32 })),
        );
        let mut written = BTreeSet::new();
        let lines = ends
            .iter()
            .filter(|&&it| written.insert(it))
            .map(|it| format!("{} -> {} {}\n", it.0, it.1, edges[it]));
        let table = h.iter().map(|(node, h)| format!("{node} = {h}\n"));
        let (lines, table) = (String::from_iter(lines), String::from_iter(table));
        (
            Self { edges, h },
            format!("graph from S to G {{\n{lines}}}\nheuristic given {{\n{table}}}"),
        )
    }

    fn children(&self, node: char) -> impl Iterator<Item = (char, i32)> {
        self.edges
            .iter()
            .filter(move |(ends, _)| ends.0 == node)
            .map(|(ends, &cost)| (ends.1, cost))
    }

    /// The third edition's: an explored set, and a frontier whose entries are replaced.
    fn explored_set(&self) -> String {
        let (mut frontier, mut explored) = (vec![('S', 0)], String::new());
        loop {
            frontier.sort_by_key(|&(node, g)| (g + self.h[&node], node));
            let (node, g) = frontier.remove(0);
            if node == 'G' {
                return explored;
            }
            explored.push(node);
            for (child, cost) in self.children(node).filter(|it| !explored.contains(it.0)) {
                match frontier.iter_mut().find(|entry| entry.0 == child) {
                    Some(entry) => entry.1 = entry.1.min(g + cost),
                    None => frontier.push((child, g + cost)),
                }
            }
        }
    }

    /// The fourth edition's, with a table of reached states; or without one, tree search.
    fn reached_table(&self, has_table: bool) -> String {
        let (mut frontier, mut reached) = (vec![('S', 0)], BTreeMap::from([('S', 0)]));
        let mut expanded = String::new();
        loop {
            frontier.sort_by_key(|&(node, g)| (g + self.h[&node], node));
            let (node, g) = frontier.remove(0);
            if node == 'G' {
                return expanded;
            }
            // The book expands an outdone entry too, to no effect.
            expanded.extend((!has_table || reached[&node] == g).then_some(node));
            for (child, cost) in self.children(node) {
                if !has_table || reached.get(&child).is_none_or(|&old| g + cost < old) {
                    reached.insert(child, g + cost);
                    frontier.push((child, g + cost));
                }
            }
        }
    }

    fn queue(&self, tests_early: bool) -> String {
        let (mut queue, mut seen, mut expanded) =
            (VecDeque::from(['S']), BTreeSet::from(['S']), String::new());
        while let Some(node) = queue.pop_front().filter(|&node| node != 'G') {
            expanded.push(node);
            queue.extend(self.children(node).map(|it| it.0).filter(|&child| seen.insert(child)));
            if tests_early && seen.contains(&'G') {
                break;
            }
        }
        expanded
    }

    /// The fourth edition's, which looks for a cycle when it pops a path.
    fn deepening_stack(&self) -> String {
        let (mut stack, mut limit, mut expanded) = (vec![String::from("S")], 0, String::new());
        loop {
            let Some(mut path) = stack.pop() else {
                (stack, limit) = (vec!["S".into()], limit + 1);
                continue;
            };
            let node = path.pop().unwrap();
            if node == 'G' {
                return expanded;
            }
            if path.len() < limit && !path.contains(node) {
                expanded.push(node);
                stack.extend(self.children(node).map(|it| format!("{path}{node}{}", it.0)));
            }
        }
    }

    fn recursion(&self, avoid: Avoid, depths: impl IntoIterator<Item = usize>) -> String {
        fn visit(
            graph: &Graph,
            node: char,
            left: usize,
            avoid: Avoid,
            marked: &mut String,
            expanded: &mut String,
        ) -> bool {
            if node == 'G' || left == 0 || marked.contains(node) {
                return node == 'G';
            }
            marked.extend((avoid != Avoid::Nothing).then_some(node));
            expanded.push(node);
            let is_found = graph
                .children(node)
                .any(|it| visit(graph, it.0, left - 1, avoid, marked, expanded));
            marked.retain(|it| avoid == Avoid::Visited || it != node);
            is_found
        }
        let mut expanded = String::new();
        let mut search = |depth| visit(self, 'S', depth, avoid, &mut String::new(), &mut expanded);
        assert!(depths.into_iter().any(&mut search));
        expanded
    }

    /// Berkeley's graph search, whose fringe pops the least of a priority of g, h and age.
    fn fringe(&self, priority: fn(i32, i32, i32) -> i32) -> String {
        let (mut fringe, mut closed, mut age) =
            (BTreeSet::from([(0, 0, 'S', 0)]), String::new(), 0);
        while let Some((.., node, g)) = fringe.pop_first().filter(|entry| entry.2 != 'G') {
            if !closed.contains(node) {
                closed.push(node);
                for (child, cost) in self.children(node) {
                    age += 1;
                    fringe.insert((priority(g + cost, self.h[&child], age), age, child, g + cost));
                }
            }
        }
        closed
    }
}

type Textbook = fn(&Graph) -> String;

const ROWS: [(&str, Textbook); 14] = [
    ("given:ties=name", |it| it.reached_table(true)),
    ("given:ties=name:no-reopen", Graph::explored_set),
    ("given:ties=name:duplicates=keep", |it| it.reached_table(false)),
    ("zero:bfs:goal-test=push:order=name", |it| it.queue(true)),
    ("zero:iddfs:duplicates=keep:order=name", |it| it.recursion(Avoid::Nothing, 0..)),
    ("zero:iddfs:order=name", |it| it.recursion(Avoid::Path, 0..)),
    ("zero:iddfs:ties=lifo:order=name", Graph::deepening_stack),
    ("zero:dfs:duplicates=pop:order=name", |it| it.recursion(Avoid::Visited, [usize::MAX])),
    ("zero:dfs:duplicates=path:order=name", |it| it.recursion(Avoid::Path, [usize::MAX])),
    ("zero:bfs:order=name", |it| it.queue(false)),
    ("zero:dfs:duplicates=pop:ties=lifo", |it| it.fringe(|_, _, age| -age)),
    ("zero:bfs:duplicates=pop", |it| it.fringe(|_, _, age| age)),
    ("zero:duplicates=pop", |it| it.fringe(|g, _, _| g)),
    ("manhattan:duplicates=pop:ties=fifo:no-reopen", |it| it.fringe(|g, h, _| g + h)),
];

#[test]
fn each_convention_in_the_manual_expands_what_its_textbook_does() {
    let manual = include_str!("../../../../../../docs/teaching.md");
    for seed in 0..testing::seeds(25) {
        let (graph, text) = Graph::random(&mut Dice::new(seed));
        let task = testing::task(&text);
        for (options, textbook) in ROWS {
            assert!(manual.contains(&format!("| `{options}` |")), "{options}");
            // Berkeley's rows keep a maze's order of moves, for which the alphabet stands in here.
            let key = key(&task, &(options.replace("manhattan", "given") + ":order=name"));
            let expanded = key.rsplit("Expanded:").next().unwrap().replace([' ', '\n'], "");
            assert_eq!(expanded, textbook(&graph), "{options}\n{text}");
        }
    }
}
