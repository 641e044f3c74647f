//! When the running actions may end, as a difference-bound matrix (Dill, 1989).
//!
//! Where each action starts right after an event, all the differences are fixed, and this is the
//! time left of decision-epoch search. An action that may start at any moment leaves ranges.

/// Time in whole ticks. One tick parts instants that interfere, and is too short to count.
pub type Ticks = i64;

const PER_MICRO: Ticks = 4096;
pub const NEVER: Ticks = Ticks::MAX / 4;
/// The longest duration, and the latest timed literal.
pub const MOST_TIME: f64 = 1e8;

pub fn ticks(time: f64) -> Ticks {
    if time > MOST_TIME { NEVER } else { (time * 1e6).round() as Ticks * PER_MICRO }
}

/// Without the separations.
pub fn time(ticks: Ticks) -> f64 {
    (rounded(ticks) / PER_MICRO) as f64 / 1e6
}

fn rounded(ticks: Ticks) -> Ticks {
    if ticks == NEVER { NEVER } else { (ticks + PER_MICRO / 2).div_euclid(PER_MICRO) * PER_MICRO }
}

fn add(a: Ticks, b: Ticks) -> Ticks {
    if a == NEVER || b == NEVER { NEVER } else { a + b }
}

/// The earliest that the latest event can be. Nothing is bounded from above by it.
const ORIGIN: usize = 0;
/// The latest event. The ends of the running actions follow, by their slots.
const NOW: usize = 1;
const ENDS: usize = 2;

/// Every bound is as tight as the others make it, so equal zones compare equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Zone {
    size: usize,
    /// Row `a`, column `b` has the most that `a` can be later than `b`.
    most: Vec<Ticks>,
}

impl Zone {
    pub fn new() -> Self {
        Self { size: ENDS, most: vec![0, 0, NEVER, 0] }
    }

    fn get(&self, a: usize, b: usize) -> Ticks {
        self.most[a * self.size + b]
    }

    /// `None` if the zone has no such times.
    fn limit(&mut self, a: usize, b: usize, most: Ticks) -> Option<()> {
        (add(self.get(b, a), most) >= 0).then_some(())?;
        if most < self.get(a, b) {
            for row in 0..self.size {
                let to_b = add(self.get(row, a), most);
                for column in 0..self.size {
                    let through = add(to_b, self.get(b, column));
                    let bound = &mut self.most[row * self.size + column];
                    *bound = through.min(*bound);
                }
            }
        }
        Some(())
    }

    /// Moves on by at least and at most so much, but past no end.
    pub fn wait(&mut self, [least, most]: [Ticks; 2]) -> Option<()> {
        for other in (0..self.size).filter(|&it| it != NOW) {
            self.most[NOW * self.size + other] = add(self.get(NOW, other), most);
            self.most[other * self.size + NOW] = add(self.get(other, NOW), -least);
        }
        (ENDS..self.size).try_for_each(|end| self.limit(NOW, end, 0))
    }

    /// An action starts now, and takes the slot before which it is put.
    pub fn start(&mut self, slot: usize, [least, most]: [Ticks; 2]) {
        let new = ENDS + slot;
        let old = |at: usize| if at == new { NOW } else { at - usize::from(at > new) };
        let bound = |a: usize, b: usize| match (a == new, b == new) {
            (true, false) => add(self.get(NOW, old(b)), most),
            (false, true) => add(self.get(old(a), NOW), -least),
            _ => self.get(old(a), old(b)),
        };
        *self = Self::from_fn(self.size + 1, bound);
    }

    /// An action ends now, and gives up its slot.
    pub fn end(&mut self, slot: usize) -> Option<()> {
        let gone = ENDS + slot;
        self.limit(gone, NOW, 0)?;
        let old = |at: usize| at + usize::from(at >= gone);
        *self = Self::from_fn(self.size - 1, |a, b| self.get(old(a), old(b)));
        Some(())
    }

    fn from_fn(size: usize, bound: impl Fn(usize, usize) -> Ticks) -> Self {
        Self { size, most: (0..size * size).map(|at| bound(at / size, at % size)).collect() }
    }

    /// The action in one slot must end no later than that in another.
    pub fn order(&mut self, first: usize, second: usize) -> Option<()> {
        self.limit(ENDS + first, ENDS + second, 0)
    }

    /// Moves the origin up to the latest event, and says how far.
    pub fn catch_up(&mut self) -> Ticks {
        let passed = -self.get(ORIGIN, NOW);
        self.most[NOW..self.size].iter_mut().for_each(|bound| *bound += passed);
        passed
    }

    pub fn forget_separations(&mut self) {
        self.most.iter_mut().for_each(|bound| *bound = rounded(*bound));
    }

    /// The earliest end of the action in a slot, counted from the origin.
    pub fn left(&self, slot: usize) -> Ticks {
        -self.get(ORIGIN, ENDS + slot)
    }

    /// Whether no time can pass before it ends.
    pub fn is_due(&self, slot: usize) -> bool {
        self.get(ENDS + slot, NOW) == 0
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.most[..])
    }
}
