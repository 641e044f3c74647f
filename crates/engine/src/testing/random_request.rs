//! Random searches, as they are typed after `-H`, and a scenario that every front end can run.

use super::Dice;
use crate::heuristics::BuiltIn;
use crate::planner::{SEARCHES, SWITCHES, SearchOption};

/// An agent with one goal. It takes the names of two built-ins, for a heuristic and for a number.
pub const SETTLER: &str = "format 2
    type place = camp, wood, mill
    var at = camp; var gap = 3 in 0..3; var axe = false; var hut = false
    action Go(to: place) { when at != to; cost 2; then at = to }
    action Buy { when at == mill and not axe; cost 3; then axe }
    action Chop { when at == wood and axe and gap > 0; then gap -= 2 }
    action Gather { when at == wood and gap > 0; cost 4; then gap -= 1 }
    action Build { when at == camp and gap == 0; then hut }
    goal Housed { satisfaction if hut then 1 else 0 }
    heuristic lmcut = 9 * gap";

/// A heuristic and some options, which may well contradict one another.
pub fn random_request(dice: &mut Dice) -> (&'static str, Vec<String>) {
    let others = ["builtin.lmcut", "max(hmax, gap)", "gap / 2", "domain", "nothing"];
    let names = Vec::from_iter(BuiltIn::ALL.iter().map(|it| it.name()).chain(others));
    let (heuristic, mut options) = (dice.pick(&names), Vec::new());
    for (table, most) in [(SEARCHES, 1), (SWITCHES, 2), (SEARCHES, usize::from(dice.chance(0.1)))] {
        for _ in 0..dice.roll(0..=most) {
            let spellings = SearchOption::spellings(&table[dice.roll(0..=table.len() - 1)]);
            let (spelling, _) = &spellings[dice.roll(0..=spellings.len() - 1)];
            options.push(spelling.replace('N', dice.pick(&["1", "3", "20"])));
        }
    }
    (heuristic, options)
}
