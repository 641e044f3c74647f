//! Steps with the same time stamp must not interfere: PDDL 2.1's rule of no moving targets (Fox and
//! Long, 2003). Those that pass give the same result in any order.

use rustc_hash::FxHashMap;

use crate::model::{Access, Accesses, Task, Variable};

/// What has happened so far at one time. For each access, the first step to make it: its position
/// in the plan, and its name.
#[derive(Clone, Default)]
pub struct Happening(FxHashMap<(Variable, Access), (usize, String)>);

impl Happening {
    /// Adds what a step is about to do, or says what it interferes with.
    pub fn join(
        &mut self,
        task: &Task,
        (position, name): (usize, String),
        accesses: Accesses<'_>,
    ) -> Result<(), String> {
        for (variable, access) in &accesses.found {
            let mut others = access.clashing().filter_map(|it| self.0.get(&(variable.clone(), it)));
            if let Some((_, other)) = others.find(|other| other.0 != position) {
                let variable = task.show_variable(variable);
                let clash = format!("{name} has the same time as {other}");
                return Err(format!("{clash}, and they interfere over {variable}"));
            }
        }
        for access in accesses.found {
            self.0.entry(access).or_insert_with(|| (position, name.clone()));
        }
        Ok(())
    }

    /// The name of a step that has changed one of the variables in `reads`.
    pub fn writer_of(&self, reads: Accesses<'_>) -> Option<&str> {
        let writer = |(variable, read): &(Variable, Access)| {
            read.clashing().find_map(|write| self.0.get(&(variable.clone(), write)))
        };
        reads.found.iter().find_map(writer).map(|(_, name)| &name[..])
    }
}
