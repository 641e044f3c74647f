//! A page has no threads, so a job waits here until the host runs it, between two ticks.

use std::cell::RefCell;
use std::collections::VecDeque;

type Work = Box<dyn FnOnce() + Send>;

thread_local!(static QUEUE: RefCell<VecDeque<Work>> = RefCell::default());

pub(super) fn spawn(work: Work) {
    QUEUE.with_borrow_mut(|queue| queue.push_back(work));
}

pub fn take() -> Option<Work> {
    QUEUE.with_borrow_mut(VecDeque::pop_front)
}

pub fn is_empty() -> bool {
    QUEUE.with_borrow(VecDeque::is_empty)
}
