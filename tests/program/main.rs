//! Tests of the real binary. They are one crate, so that there is one link step.
#![cfg(feature = "ui")]

mod sandbox;

mod audit;
mod compare;
mod debugging;
mod new;
mod solve;
mod trace;
mod usage;

use sandbox::Sandbox;
