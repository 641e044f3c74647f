//! RBFS, LRTA* and bidirectional search, against their plain forms on random graphs.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::limits::{GaveUp, Limits};
use crate::planner::Termination;
use crate::search::{Cut, Key, NodeId, Observer, Pop};
use crate::testing;

const NONE: f64 = f64::INFINITY;

/// The start is the first node, and the goal the last.
struct Graph {
    edges: Vec<Vec<(usize, f64)>>,
    h: Vec<f64>,
}

impl Graph {
    /// Its h is admissible, and seldom consistent.
    fn random(seed: u64) -> (Self, f64) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let size = rng.random_range(2..9);
        let mut out = |from| {
            let cost = |to| {
                (to != from && rng.random_bool(0.35)).then(|| (to, rng.random_range(1..7).into()))
            };
            Vec::from_iter((0..size).filter_map(cost))
        };
        let edges: Vec<Vec<(usize, f64)>> = (0..size).map(&mut out).collect();
        let mut costs = vec![NONE; size];
        costs[size - 1] = 0.0;
        for from in (0..size * size).map(|it| it % size) {
            costs[from] =
                edges[from].iter().map(|&(to, cost)| cost + costs[to]).fold(costs[from], f64::min);
        }
        let h = costs.iter().map(|cost| (cost.min(9.0) * rng.random::<f64>()).floor()).collect();
        (Self { edges, h }, costs[0])
    }

    fn text(&self) -> String {
        let nodes = (0..self.h.len()).map(|it| format!("n{it}\n"));
        let edges = self.edges.iter().enumerate().flat_map(|(from, out)| {
            out.iter().map(move |(to, cost)| format!("n{from} -> n{to} {cost}\n"))
        });
        let h =
            String::from_iter(self.h.iter().enumerate().map(|(it, h)| format!("n{it} = {h}\n")));
        let graph = String::from_iter(nodes.chain(edges));
        format!("graph from n0 to n{} {{\n{graph}}}\nheuristic guess {{\n{h}}}", self.h.len() - 1)
    }

    /// The cost of a plan, or else the backed-up f.
    fn rbfs(
        &self,
        path: &mut Vec<usize>,
        [g, f, limit]: [f64; 3],
        visits: &mut Vec<(usize, f64)>,
    ) -> Result<f64, f64> {
        let here = path[path.len() - 1];
        visits.push((here, f));
        if here == self.h.len() - 1 {
            return Ok(g);
        }
        let new = self.edges[here].iter().filter(|it| !path.contains(&it.0));
        let mut children =
            Vec::from_iter(new.map(|&(to, cost)| (to, g + cost, f.max(g + cost + self.h[to]))));
        loop {
            let lowest = |but| {
                (0..children.len())
                    .filter(|&it| Some(it) != but)
                    .min_by(|&a, &b| children[a].2.total_cmp(&children[b].2))
            };
            let best = lowest(None).ok_or(NONE)?;
            let ((to, g, f), other) =
                (children[best], lowest(Some(best)).map_or(NONE, |it| children[it].2));
            if f > limit || f == NONE {
                return Err(f);
            }
            path.push(to);
            match self.rbfs(path, [g, f, limit.min(other)], visits) {
                Ok(cost) => return Ok(cost),
                Err(backed_up) => children[best].2 = backed_up,
            }
            path.pop();
        }
    }

    /// Every node stood on, in all trials. Only for a graph in which no walk can get stuck.
    fn lrta(&self) -> Vec<usize> {
        let (mut h, mut visits) = (self.h.clone(), Vec::new());
        loop {
            let (before, mut here) = (h.clone(), 0);
            while here != h.len() - 1 {
                visits.push(here);
                let score = |&&(to, cost): &&(usize, f64)| ((cost + h[to]) as u64, h[to] as u64);
                let &(to, cost) = self.edges[here].iter().min_by_key(score).unwrap();
                h[here] = h[here].max(cost + h[to]);
                here = to;
            }
            visits.push(here);
            if h == before {
                return visits;
            }
        }
    }

    fn reaches_goal(&self, from: usize) -> bool {
        let mut seen = vec![from];
        for at in 0..self.h.len() {
            let out = seen.get(at).map_or(&[][..], |&it| &self.edges[it]);
            out.iter().for_each(|it| seen.extend((!seen.contains(&it.0)).then_some(it.0)));
        }
        seen.contains(&(self.h.len() - 1))
    }

    /// Each expansion, with its side and its g, until the lowest g of the sides rule out better.
    fn bidirectional(&self) -> Vec<(usize, f64)> {
        let (size, mut best, mut visits) = (self.h.len(), NONE, Vec::new());
        let mut g = vec![vec![NONE; size]; 2];
        (g[0][0], g[1][size - 1]) = (0.0, 0.0);
        let mut open = vec![(0_usize, 0), (1, size - 1)];
        let reached = Vec::from_iter((0..size).map(|to| {
            let edges = self.edges.iter().map(|out| {
                Vec::from_iter(out.iter().map(|&(it, c)| (if it == to { size } else { it }, c)))
            });
            to == 0
                || Self { edges: edges.chain([vec![]]).collect(), h: vec![0.0; size + 1] }
                    .reaches_goal(0)
        }));
        loop {
            let top = |side: usize| {
                open.iter().filter(|it| it.0 == side).map(|it| g[side][it.1]).fold(NONE, f64::min)
            };
            if top(0) + top(1) >= best {
                return visits;
            }
            let first = (0..open.len()).min_by_key(|&it| g[open[it].0][open[it].1] as u64).unwrap();
            let (side, here) = open.remove(first);
            visits.push((here, g[side][here]));
            let into = (0..size).filter(|&it| reached[it]).flat_map(|from| {
                self.edges[from].iter().filter(|it| it.0 == here).map(move |it| (from, it.1))
            });
            for (next, cost) in if side == 0 { self.edges[here].clone() } else { into.collect() } {
                if g[side][here] + cost < g[side][next] {
                    g[side][next] = g[side][here] + cost;
                    open.retain(|it| *it != (side, next));
                    open.push((side, next));
                    best = best.min(g[0][next] + g[1][next]);
                }
            }
        }
    }
}

/// Each node that is expanded or is a goal, with its priority.
#[derive(Default)]
struct Visits {
    priorities: Vec<f64>,
    popped: Vec<(NodeId, f64)>,
}

impl Observer for Visits {
    fn pushed(&mut self, _: NodeId, _: f64, key: Option<Key>) {
        self.priorities.push(key.map_or(NONE, |it| it.priority.0));
    }

    fn popped(&mut self, node: NodeId, outcome: Pop) {
        if matches!(outcome, Pop::Expanded | Pop::Goal | Pop::CutOff(Cut::Trial)) {
            self.popped.push((node, self.priorities[node]));
        }
    }
}

fn visits(text: &str, label: &str) -> Vec<(String, f64)> {
    let (task, mut seen) = (testing::ground_task(&testing::task(text)), Visits::default());
    let mut run = task.start(testing::config(&task, label).unwrap(), &mut seen).unwrap();
    run.advance_observed(&Limits::default(), &mut seen);
    let name =
        |node| task.task().name_state(&run.space.values(run.search.nodes().state(node))).unwrap();
    seen.popped.iter().map(|&(node, priority)| (name(node), priority)).collect()
}

#[test]
fn each_visits_the_nodes_that_its_textbook_form_does_and_finds_the_cheapest_plan() {
    let mut walks = 0;
    for (graph, cheapest) in (0..testing::seeds(300)).map(Graph::random) {
        let (text, named) =
            (graph.text(), |(node, value): (usize, f64)| (format!("n{node}"), value));
        let task = testing::ground_task(&testing::task(&text));
        for label in ["guess:rbfs", "guess:lrta", "zero:bidirectional"] {
            let mut run = testing::start(&task, label);
            assert_eq!(testing::solve(&mut run).unwrap_or(NONE), cheapest, "{label}\n{text}");
            assert!(cheapest == NONE || run.suboptimality_reason().is_none(), "{label}\n{text}");
        }
        if cheapest == NONE {
            continue;
        }
        // Pruning would drop the edges that lead nowhere.
        let mut expected = Vec::new();
        assert_eq!(graph.rbfs(&mut vec![0], [0.0, graph.h[0], NONE], &mut expected), Ok(cheapest));
        assert_eq!(
            visits(&text, "guess:rbfs:no-prune"),
            Vec::from_iter(expected.into_iter().map(named)),
            "{text}"
        );
        let expected = Vec::from_iter(graph.bidirectional().into_iter().map(named));
        assert_eq!(visits(&text, "zero:bidirectional:no-prune"), expected, "{text}");
        if (0..graph.h.len()).all(|it| graph.reaches_goal(it)) {
            let walked = visits(&text, "guess:lrta:no-prune").into_iter().map(|it| it.0);
            assert!(walked.eq(graph.lrta().into_iter().map(|it| format!("n{it}"))), "{text}");
            walks += 1;
        }
    }
    assert!(walks > 30, "only {walks} graphs had no trap");
}

#[test]
fn rbfs_backs_up_417_and_450_on_the_way_to_bucharest() {
    // The figures of Russell and Norvig's map, as far as the search sees it.
    let text = "graph from Arad to Bucharest {
        Arad <-> Sibiu 140, Arad <-> Timisoara 118, Arad <-> Zerind 75, Sibiu <-> Fagaras 99
        Sibiu <-> Oradea 151, Sibiu <-> Rimnicu 80, Rimnicu <-> Craiova 146, Rimnicu <-> Pitesti 97
        Fagaras <-> Bucharest 211, Pitesti <-> Bucharest 101, Pitesti <-> Craiova 138 }
        heuristic sld { Arad = 366, Sibiu = 253, Timisoara = 329, Zerind = 374, Fagaras = 176
        Oradea = 380, Rimnicu = 193, Craiova = 160, Pitesti = 100, Bucharest = 0 }";
    let figure = [
        ("Arad", 366),
        ("Sibiu", 393),
        ("Rimnicu", 413),
        ("Fagaras", 415),
        ("Rimnicu", 417),
        ("Pitesti", 417),
        ("Bucharest", 418),
    ];
    for label in ["sld:rbfs", "sld:rbfs:duplicates=keep"] {
        assert_eq!(visits(text, label), figure.map(|(town, f)| (town.to_owned(), f64::from(f))));
    }
    let (task, mut seen) = (testing::ground_task(&testing::task(text)), Visits::default());
    let mut run = task.start(testing::config(&task, "sld:rbfs").unwrap(), &mut seen).unwrap();
    run.advance_observed(&Limits::default(), &mut seen);
    assert_eq!(
        seen.priorities.iter().filter(|&&f| f == 450.0).count(),
        2,
        "Bucharest, and then Fagaras"
    );
}

#[test]
fn lrta_says_so_when_a_free_loop_holds_it() {
    let task = testing::ground_task(&testing::task("graph from S to G { S <-> A 0, A -> G 1 }"));
    let ending = testing::start(&task, "zero:lrta").advance(&Limits::default());
    assert!(matches!(ending, Termination::GaveUp(GaveUp::FreeLoop)), "{ending:?}");
}
