//! Room for libraries that recurse once for each level of their input, such as a parser of nested brackets.
//! An ordinary thread has 2 MiB of stack, and running out of it ends the program without a message of ours.

/// What is free on any thread that the build works on.
const ANY_THREAD_HAS: usize = 1 << 20;

/// Runs `work` with at least `bytes` of free stack, on a new thread if need be. Fails if the system cannot
/// start that thread.
pub fn with_room<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    if bytes < ANY_THREAD_HAS {
        return Ok(work());
    }
    let thread = std::thread::Builder::new().stack_size(ANY_THREAD_HAS + bytes);
    std::thread::scope(|scope| {
        Ok(thread.spawn_scoped(scope, work)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
