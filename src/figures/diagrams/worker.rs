//! Draws on a thread of its own. Takes the statements, and returns a drawing or a refusal, even if the crate
//! panics or hangs.

use std::sync::{Once, mpsc};
use std::time::Duration;

use super::{Drawing, Refusal, paint, restate};
use crate::base::limits;

const THREAD_NAME: &str = "diagram";
const STACK_BYTES: usize = 32 << 20;

/// `None` if time ran out. The thread is then left to end by itself.
pub fn draw(statements: String, clicks: Vec<(String, usize)>) -> Option<Result<Drawing, Refusal>> {
    keep_its_panics_quiet();
    let (sender, receiver) = mpsc::channel();
    let work = move || sender.send(restate::restate(&statements, &clicks).and_then(paint::paint)).is_ok();
    std::thread::Builder::new().name(THREAD_NAME.into()).stack_size(STACK_BYTES).spawn(work).ok()?;
    match receiver.recv_timeout(Duration::from_secs(limits::DIAGRAM_SECONDS)) {
        Ok(drawn) => Some(drawn),
        Err(mpsc::RecvTimeoutError::Timeout) => None,
        Err(mpsc::RecvTimeoutError::Disconnected) => Some(Err(Refusal::no_layout())),
    }
}

/// Prints nothing for a panic on the drawing thread, since the refusal says all that an author can act on.
fn keep_its_panics_quiet() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if std::thread::current().name() != Some(THREAD_NAME) {
                usual(panic);
            }
        }));
    });
}
