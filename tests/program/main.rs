//! Tests of the real binary. They are one crate, so that there is one link step.
#![cfg(feature = "ui")]

mod sandbox;
#[cfg(unix)]
mod terminal;

mod agent;
mod audit;
mod bounds;
mod combinations;
mod compare;
mod debugging;
mod docs;
mod exercise;
mod grade;
mod hosts;
#[cfg(unix)]
mod interface;
mod lesson;
#[cfg(target_os = "linux")]
mod limits;
mod new;
mod pddl;
mod requests;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod screenshots;
mod solve;
mod trace;
mod usage;
mod watch;

use sandbox::Sandbox;
