//! Batches for subjects that take one request at a time.

use std::time::{Duration, Instant};

use arbiter_protocol::{Outcome, Request, SubjectError};

/// After this long a batch is cut short, so that the checker can look at its clock.
const BATCH_TIME: Duration = Duration::from_millis(250);

pub(crate) fn ask_in_turn(
    requests: &[Request],
    mut answer: impl FnMut(&Request) -> Result<Outcome, SubjectError>,
) -> Result<Vec<Outcome>, SubjectError> {
    let start = Instant::now();
    let mut outcomes = Vec::with_capacity(requests.len());
    for request in requests {
        outcomes.push(answer(request)?);
        if matches!(outcomes[..], [.., Outcome::Failed(..)]) || start.elapsed() > BATCH_TIME {
            break;
        }
    }
    Ok(outcomes)
}
