//! Evaluates the axioms stratum by stratum (Thiébaux, Hoffmann and Nebel, 2005).

use super::guard::Guard;
use super::layout::{Bits, Layout};
use crate::ground::Read;

pub struct Axioms {
    strata: Vec<Vec<CompiledAxiom>>,
    /// The derived facts, as masks to clear.
    derived: Vec<Bits>,
}

struct CompiledAxiom {
    head: Bits,
    body: Guard,
    /// The rules of the same layer that read this one's head.
    readers: Vec<u32>,
}

impl Axioms {
    pub fn new(layout: &Layout) -> Self {
        let mut strata = Vec::new();
        let mut masks = vec![0; layout.words];
        for axioms in &layout.ground.strata {
            let kept: Vec<_> =
                axioms.iter().filter(|a| layout.kept.variables.facts[a.head]).collect();
            let mut readers = rustc_hash::FxHashMap::<Read, Vec<u32>>::default();
            for (position, axiom) in (0..).zip(&kept) {
                axiom.body.visit_reads(&mut |read| readers.entry(read).or_default().push(position));
            }
            let compile = |axiom: &&crate::ground::Axiom| CompiledAxiom {
                head: layout.bits(axiom.head),
                body: Guard::new(layout, axiom.body.conjuncts()),
                readers: readers.get(&Read::Fact(axiom.head)).cloned().unwrap_or_default(),
            };
            let rules: Vec<_> = kept.iter().map(compile).collect();
            rules.iter().for_each(|rule| masks[rule.head.word as usize] |= rule.head.mask);
            strata.push(rules);
        }
        let derived = (0..).zip(masks).map(|(word, mask)| Bits { word, mask, value: 0 });
        Self { strata, derived: derived.filter(|bits| bits.mask != 0).collect() }
    }

    /// Tries each rule once, and again whenever something that it reads has been derived.
    #[inline]
    pub fn derive(&self, layout: &Layout, state: &mut [u64]) {
        self.derived.iter().for_each(|bits| bits.write(state));
        let mut again = Vec::new();
        for rules in &self.strata {
            for next in 0..rules.len() as u32 {
                again.push(next);
                while let Some(position) = again.pop() {
                    let rule = &rules[position as usize];
                    if !rule.head.test(state) && rule.body.holds(layout, state) {
                        rule.head.write(state);
                        again.extend(rule.readers.iter().filter(|&&reader| reader < next));
                    }
                }
            }
        }
    }
}
