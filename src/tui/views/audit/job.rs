//! An audit on another thread, whose findings can be shown while it goes on.

use std::sync::mpsc::{self, Receiver};

use crate::analysis::audit::{Audit, audit};
use crate::explain::{Phrase, Tone};
use crate::limits::Halt;
use crate::planner::{Caller, SearchConfig};
use crate::source::Error;
use crate::source::text::plural;
use crate::tui::platform::Job;
use crate::tui::session::Setup;
use crate::tui::shell::Context;

pub struct AuditJob {
    job: Option<Job<Result<Audit, Halt>>>,
    interim: Receiver<Audit>,
    /// The latest, which is final once the job is gone.
    pub findings: Option<Audit>,
    failure: Option<Error>,
}

impl AuditJob {
    pub fn start(setup: &Setup, config: &SearchConfig) -> Self {
        let (setup, config) = (setup.clone(), config.clone());
        let (sender, interim) = mpsc::channel();
        let job = Job::start(move || {
            let config = setup.ground_task.resolve(&config.again(), Caller::Audit)?;
            let run =
                setup.flags.limits.untimed().within(|| setup.ground_task.start(config, &mut ()))?;
            audit(run, setup.start(), setup.flags.limits, |so_far| drop(sender.send(so_far)))
        });
        Self { job: Some(job), interim, findings: None, failure: None }
    }

    /// Call this on every tick.
    pub fn poll(&mut self, cx: &mut Context<'_>) {
        let Some(job) = &mut self.job else { return };
        cx.redraw();
        self.findings = self.interim.try_iter().last().or(self.findings.take());
        match job.poll(cx) {
            None => return,
            Some(Ok(findings)) => self.findings = Some(findings),
            Some(Err(halt)) => (self.findings, self.failure) = (None, Some(halt.into_error())),
        }
        self.job = None;
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Keeps the findings so far, and says whether there was anything to stop.
    pub fn stop(&mut self) -> bool {
        self.job.take().is_some()
    }

    pub fn status(&self) -> Phrase {
        match (&self.job, &self.findings) {
            (Some(job), _) => {
                Tone::Notice.of(format!("checking… {}", plural(job.progress().count(), "state")))
            }
            (None, Some(audit)) if audit.is_complete => "every state checked".into(),
            (None, Some(audit)) => (plural(audit.states_checked, "state") + " checked").into(),
            (None, None) => Phrase::default(),
        }
    }

    /// Both verdicts, or why there are none.
    pub fn verdicts(&self) -> Vec<Phrase> {
        match (&self.findings, &self.failure) {
            (Some(audit), _) => vec![audit.on_admissibility(), audit.on_consistency()],
            (_, Some(error)) => vec![Tone::Bad.of(error.summary())],
            _ if self.is_running() => vec![Tone::Faint.of("Listing the states…")],
            _ => vec![Tone::Faint.of("Stopped before anything was checked.")],
        }
    }
}
