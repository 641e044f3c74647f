//! Many short lists in one allocation.

use std::ops::Index;

#[derive(Clone, Debug)]
pub struct Lists {
    /// Where each list starts, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Default for Lists {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl Lists {
    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The items of all lists.
    pub fn total(&self) -> usize {
        self.items.len()
    }

    pub fn ids(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    /// For each of `count` items, the lists that hold it.
    pub fn inverted(&self, count: usize) -> Self {
        let mut holders = vec![Vec::new(); count];
        for list in self.ids() {
            self[list].iter().for_each(|&item| holders[item as usize].push(list));
        }
        let mut inverted = Self::default();
        holders.into_iter().for_each(|lists| inverted.push(lists));
        inverted
    }
}

impl Index<u32> for Lists {
    type Output = [u32];

    #[inline(always)]
    fn index(&self, list: u32) -> &[u32] {
        let bounds = &self.starts[list as usize..][..2];
        &self.items[bounds[0] as usize..bounds[1] as usize]
    }
}
