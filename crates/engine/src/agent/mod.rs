//! Living agents: sense, choose a goal, plan, act, learn and replan.
//!
//! This is goal-oriented action planning (Orkin, 2006).
//!
//! A scenario declares the goals, the actions and the stages of the loop. A game supplies the
//! world, through [`Sensor`]s and an [`Executor`], and calls [`Agent::tick`]:
//!
//! ```
//! # extern crate goapscope_engine as goapscope;
//! use goapscope::Task;
//! use goapscope::agent::{Agent, Executor, Percepts, Status, Step};
//!
//! struct Cat { hunger: f64 }
//! struct Paws;
//!
//! impl Executor<Cat> for Paws {
//!     fn execute(&mut self, cat: &mut Cat, _eat: &Step<'_>) -> Status {
//!         cat.hunger = 0.0;
//!         Status::Done
//!     }
//! }
//!
//! let task = Task::from_scenario(
//!     "var hunger = 0 in 0..1
//!      goal Fed { satisfaction 1 - hunger }
//!      action Eat { then hunger = 0 }",
//! )?;
//! let hunger = task.variable("hunger")?;
//! let belly = move |cat: &Cat, percepts: &mut Percepts<'_>| percepts.set(&hunger, cat.hunger);
//! let mut agent = Agent::new(&task, Paws)?.with_sensor(belly);
//!
//! let events = agent.tick(&mut Cat { hunger: 0.8 }, 1.0)?;
//! assert_eq!(events[0].to_string(), "Fed: Eat (cost 1)");
//! # Ok::<(), goapscope::Error>(())
//! ```

#[doc(hidden)]
pub mod embedded;
mod event;
mod game;
#[doc(hidden)]
pub mod learned_file;
#[doc(hidden)]
pub mod mind;
#[doc(hidden)]
pub mod routes;
mod shared;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod world;

pub use embedded::Agent;
pub use event::Event;
pub use game::{Executor, Percepts, Sensor, Status, Step};
