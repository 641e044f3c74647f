//! Turns lines into judged calls, with what it remembers of each agent.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::call::{Call, Domain};
use super::flips::{Flips, changes};
use super::lines::Line;
use super::parse::{Fault, Fields, name};
use super::usage::Usage;
use super::{Judgement, chain, json};
use crate::capture::MAX_LINE_MIB;
use crate::limits::{Limit, Limits};
use crate::sort::StableSort;

/// Beyond this much memory, or half of the limit, the agents that have been silent for longest are forgotten.
const AGENTS_BYTES: usize = 64 << 20;

pub enum Event {
    Call(Arc<JudgedCall>),
    Bad(BadLine),
    /// The file was truncated or replaced, and is being read from its start.
    Restarted,
}

#[derive(Debug)]
pub struct JudgedCall {
    pub call: Arc<Call>,
    pub judgement: Judgement,
    /// The line of the agent's previous call or, for a flip, of its previous plan.
    pub previous: Option<usize>,
    /// What has changed since that line.
    pub changes: Vec<String>,
    /// For a flip, the line of the plan that the agent returns to.
    pub flips_to: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct BadLine {
    pub line: usize,
    pub column: Option<usize>,
    pub message: String,
    pub help: String,
    pub problem: LineProblem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineProblem {
    Mistake,
    /// The game stopped in the middle of writing it.
    CutShort,
    /// It, or the actions that it relies on, did not fit in the memory limit.
    Limit,
}

/// Why a line of JSON gave no call.
enum Unread {
    Mistake(Fault),
    /// With the start of a sentence that the limit ends.
    Stopped(&'static str, Limit),
}

impl From<Fault> for Unread {
    fn from(fault: Fault) -> Self {
        Self::Mistake(fault)
    }
}

/// Why an agent's latest actions are unknown. Older ones would give false verdicts.
#[derive(Clone, Copy)]
enum Loss {
    BadLine(usize),
    Stopped(Limit),
}

pub struct Watcher {
    limits: Limits,
    agents: FxHashMap<String, AgentMemory>,
    /// The last that was read, since agents of one kind have equal domains.
    domain: Option<Arc<Domain>>,
    /// The last loss that could have been any agent's, with the value of `lines_read` then.
    lost: Option<(u64, Loss)>,
    lines_read: u64,
    bytes_since_sweep: usize,
}

#[derive(Default)]
struct AgentMemory {
    domain: Option<Arc<Domain>>,
    lost: Option<Loss>,
    last: Option<Arc<JudgedCall>>,
    flips: Flips,
    /// The value of `lines_read` at its last call.
    heard: u64,
}

impl Watcher {
    /// Each call's search may pop this many nodes, unless the limits say otherwise.
    pub const ITERATIONS: u64 = 20_000;

    pub fn new(limits: Limits) -> Self {
        let limits = Limits { iterations: limits.iterations.or(Some(Self::ITERATIONS)), ..limits };
        let (agents, domain) = Default::default();
        Self { limits, agents, domain, lost: None, lines_read: 0, bytes_since_sweep: 0 }
    }

    pub fn take(&mut self, line: Line, events: &mut Vec<Event>) {
        let call = self.read(line, &mut |bad| events.push(Event::Bad(bad)));
        events.extend(call.map(|call| Event::Call(self.judge(call))));
    }

    /// A new file starts each agent afresh. Their actions are kept, since a game whose file was
    /// truncated under it does not know to send them again.
    pub fn restart(&mut self) {
        self.agents.values_mut().for_each(|it| (it.last, it.flips) = Default::default());
    }

    /// Reads a line without judging it.
    pub fn read(&mut self, line: Line, report: &mut dyn FnMut(BadLine)) -> Option<Call> {
        let Line { number, column, text, is_ended, is_open } = line;
        let mut complain = |Fault { message, help }, place: Option<(usize, usize)>, problem| {
            let (line, column) = (place.map_or(number, |it| it.0), place.map(|it| it.1));
            report(BadLine { line, column, message, help, problem });
        };
        let Some(text) = text else {
            let message = format!("this call is longer than the limit of {MAX_LINE_MIB} MiB");
            let help = "leave out what the planner does not read".into();
            complain(Fault { message, help }, None, LineProblem::Mistake);
            self.lose_actions("", Loss::BadLine(number));
            return None;
        };
        let limits = self.limits.untimed();
        let parse = |text: &str| limits.within(|| Ok::<_, Limit>(json::parse(text)));
        let (mut text, mut parsed) = (&text[..], parse(&text));
        if let Ok(Err(cause)) = &parsed {
            let is_cut_short = !is_ended && cause.is_eof();
            let problem = if is_cut_short { LineProblem::CutShort } else { LineProblem::Mistake };
            let below = cause.line().saturating_sub(1);
            let row = text.split('\n').nth(below).unwrap_or_default();
            let before = row[..row.floor_char_boundary(cause.column())].chars().count();
            let column = before.max(1) + if below == 0 { column } else { 0 };
            complain(not_json(row, cause, is_cut_short), Some((number + below, column)), problem);
            // A game that crashed in mid-line, and was started again, goes on in the same line.
            let restart = text.rfind("{\"format\"").filter(|&at| at > 0);
            let lost = &text[..restart.unwrap_or(text.len())];
            if (is_open && !is_cut_short) || mentions_actions(lost) {
                self.lose_actions(lost, Loss::BadLine(number));
            }
            text = &text[restart?..];
            parsed = parse(text);
        }
        let call = match parsed {
            Ok(Ok(json)) => self.read_call(number, text, json),
            Ok(Err(_)) => {
                self.lose_actions(text, Loss::BadLine(number));
                return None;
            }
            Err(limit) => {
                if mentions_actions(text) {
                    self.lose_actions(text, Loss::Stopped(limit));
                }
                Err(Unread::Stopped("this call was not judged: reading it", limit))
            }
        };
        call.map_err(|unread| match unread {
            Unread::Mistake(fault) => complain(fault, None, LineProblem::Mistake),
            Unread::Stopped(what, limit) => {
                let (message, help) = (format!("{what} {limit}"), "raise `--memory-limit`".into());
                complain(Fault { message, help }, None, LineProblem::Limit);
            }
        })
        .ok()
    }

    /// Forgets the actions of the agent that a text names, or else of all.
    fn lose_actions(&mut self, text: &str, loss: Loss) {
        match json::agent_in(text).and_then(|it| name(it, "").ok()) {
            Some(owner) => {
                self.bytes_since_sweep += 256 + owner.len();
                let agent = self.agents.entry(owner).or_default();
                (agent.domain, agent.lost, agent.heard) = (None, Some(loss), self.lines_read);
            }
            None => self.lost = Some((self.lines_read, loss)),
        }
    }

    fn read_call(
        &mut self,
        line: usize,
        text: &str,
        json: serde_json::Value,
    ) -> Result<Call, Unread> {
        self.forget_the_silent();
        let is_domain =
            |key: &str| ["actions", "ranges"].iter().any(|it| it.eq_ignore_ascii_case(key.trim()));
        let has_actions = match json.as_object() {
            Some(fields) => fields.iter().any(|(key, it)| is_domain(key) && !it.is_null()),
            None => mentions_actions(text),
        };
        let opening = Fields::of(json).and_then(|mut fields| Ok((fields.domain()?, fields)));
        if opening.is_err() && has_actions {
            self.lose_actions(text, Loss::BadLine(line));
        }
        let (given, fields) = opening?;
        self.lines_read += 1;
        self.bytes_since_sweep += 256 + fields.agent.len();
        let agent = self.agents.entry(fields.agent.clone()).or_default();
        if let Some((_, loss)) = self.lost.filter(|&(when, _)| when >= agent.heard) {
            (agent.domain, agent.lost) = (None, Some(loss));
        }
        agent.heard = self.lines_read;
        if let Some(given) = given {
            let known = agent.domain.iter().chain(&self.domain).find(|it| ***it == given).cloned();
            self.bytes_since_sweep += if known.is_some() { 0 } else { given.bytes };
            self.domain = Some(known.unwrap_or_else(|| Arc::new(given)));
            agent.domain.clone_from(&self.domain);
        }
        let Some(domain) = agent.domain.clone() else {
            let message = match agent.lost {
                Some(Loss::Stopped(limit)) => {
                    return Err(Unread::Stopped(
                        "this call was not judged: reading its actions",
                        limit,
                    ));
                }
                Some(Loss::BadLine(bad)) => {
                    format!(
                        "the call has no `actions`, and line {bad}, which is bad, may have changed them"
                    )
                }
                None => {
                    format!("the call has no `actions`, and none are known for `{}`", fields.agent)
                }
            };
            let help = match agent.lost {
                Some(_) => "mend that line, or give the actions in every call",
                None => "give them in each agent's first call, and whenever they change",
            };
            return Err(Fault { message, help: help.into() }.into());
        };
        let call = fields.into_call(line, domain)?;
        self.bytes_since_sweep += call.bytes;
        match &call.partial {
            Some(partial) => chain::check(&call, partial)?,
            None => drop(Usage::of(&call)?),
        }
        Ok(call)
    }

    pub fn judge(&mut self, call: Call) -> Arc<JudgedCall> {
        let (agent, call) = (self.agents.entry(call.agent.clone()).or_default(), Arc::new(call));
        let judgement = match &agent.last {
            Some(last) if call.repeats(&last.call) => last.judgement.clone(),
            _ => Judgement::of(&call, self.limits),
        };
        let (flips_to, previous) = match agent.flips.follow(&call) {
            Some([earlier, left]) => (Some(earlier.line), Some(left)),
            None => (None, agent.last.as_ref().map(|last| last.call.clone())),
        };
        let changes = previous.as_ref().map(|it| changes(it, &call)).unwrap_or_default();
        let previous = previous.map(|it| it.line);
        let judged = Arc::new(JudgedCall { call, judgement, previous, changes, flips_to });
        agent.last.insert(judged).clone()
    }

    fn forget_the_silent(&mut self) {
        let most = AGENTS_BYTES.min(self.limits.megabytes.saturating_mul(1 << 19));
        if self.bytes_since_sweep < most / 4 {
            return;
        }
        let mut agents = Vec::from_iter(self.agents.drain());
        agents.stable_sort_by_key(|(_, agent)| u64::MAX - agent.heard);
        let mut footprint = Footprint::default();
        self.agents.extend(agents.into_iter().take_while(|(name, agent)| {
            let Flips { current, abandoned } = &agent.flips;
            let last = agent.last.as_ref().map(|last| &last.call);
            let is_last = |call: &&Arc<Call>| last.is_some_and(|last| Arc::ptr_eq(last, call));
            let older = current.iter().chain(abandoned).filter(|call| !is_last(call));
            older.chain(last).for_each(|call| footprint.add(call));
            agent.domain.iter().for_each(|domain| footprint.add_domain(domain));
            footprint.bytes += 256 + name.len();
            footprint.bytes < most
        }));
        self.bytes_since_sweep = 0;
    }
}

/// The memory of some calls, which counts a domain that they share once.
#[derive(Default)]
pub struct Footprint {
    pub bytes: usize,
    domains: FxHashSet<usize>,
}

impl Footprint {
    pub fn add(&mut self, call: &Call) {
        self.bytes += call.bytes;
        self.add_domain(&call.domain);
    }

    fn add_domain(&mut self, domain: &Arc<Domain>) {
        if self.domains.insert(Arc::as_ptr(domain).addr()) {
            self.bytes += domain.bytes;
        }
    }
}

/// A line of a log may speak of actions, but not as a key.
fn mentions_actions(text: &str) -> bool {
    let is_word = |bytes: &[u8]| bytes.eq_ignore_ascii_case(b"actions");
    text.contains(['{', '"']) && text.as_bytes().windows(7).any(is_word)
}

/// Given the line on which the reader stopped.
fn not_json(text: &str, cause: &serde_json::Error, is_cut_short: bool) -> Fault {
    let why = cause.to_string();
    let why = why.rsplit_once(" at line ").map_or(&*why, |(why, _)| why);
    let rest = &text.as_bytes()[cause.column().saturating_sub(3).min(text.len())..];
    let (message, help) = match rest {
        _ if is_cut_short => ("the last line is only half written".into(), "it is left out"),
        _ if cause.is_data() => (why.into(), "give different things different names"),
        [b'0'..=b'9', b',', b'0'..=b'9', ..] => {
            ("a number has a decimal comma".into(), "format numbers in the invariant culture: 1.5")
        }
        _ if cause.is_eof() => {
            ("this line ends in the middle of a call".into(), "the game must write each call whole")
        }
        _ if ["NaN", "Infinity"].iter().any(|word| text.contains(word)) => {
            (format!("this line is not JSON: {why}"), "JSON has no NaN or Infinity")
        }
        _ => (format!("this line is not JSON: {why}"), "write each call as one object"),
    };
    Fault { message, help: help.into() }
}
