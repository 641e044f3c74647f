//! An event as a line of JSON.

use serde::Serialize;
use web_time::SystemTime;

use crate::agent::Event;
use crate::agent::world::TICK_SECONDS;

/// An event with the fields that every line has.
#[derive(Serialize)]
pub struct EventRecord<'a> {
    #[serde(flatten)]
    event: &'a Event,
    ts: f64,
    elapsed: f64,
    session_id: &'a str,
    level: &'static str,
    logger: &'static str,
    msg: String,
}

impl<'a> EventRecord<'a> {
    pub fn new(event: &'a Event, tick_start: f64, session_id: &'a str) -> Self {
        let ends_the_tick = matches!(event, Event::Stepped { .. } | Event::Completed { .. });
        let is_warning = matches!(
            event,
            Event::Invalidated { .. } | Event::NoPlan { .. } | Event::Waiting { .. }
        );
        Self {
            event,
            ts: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as f64 / 1e3,
            elapsed: if ends_the_tick { tick_start + TICK_SECONDS } else { tick_start },
            session_id,
            level: if is_warning { "WARNING" } else { "INFO" },
            logger: "goapscope.agent",
            msg: event.to_string(),
        }
    }
}
