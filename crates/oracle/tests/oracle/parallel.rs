//! Mapping on several threads.

use std::num::NonZeroUsize;
use std::sync::Barrier;

use arbiter_oracle::parallel::map_in_order;

const TWO: NonZeroUsize = NonZeroUsize::new(2).unwrap();

#[test]
fn results_keep_their_order_when_later_jobs_finish_first() {
    // The first job waits for the fourth to begin, by when the two between have ended.
    let meeting = Barrier::new(2);
    let work = |job| {
        if job == 0 || job == 3 {
            meeting.wait();
        }
        job
    };
    let mut results = Vec::new();
    let deliver = |result| {
        results.push(result);
        Ok::<(), ()>(())
    };
    assert_eq!(
        map_in_order(0..100, TWO, 4, || work, deliver).unwrap(),
        Ok(())
    );
    assert!(results.into_iter().eq(0..100));
}

#[test]
fn an_error_in_delivery_ends_an_endless_stream() {
    for threads in [NonZeroUsize::MIN, TWO] {
        let deliver = |result: u64| if result < 50 { Ok(()) } else { Err(result) };
        let outcome = map_in_order(0.., threads, 4, || |job| job, deliver);
        assert_eq!(outcome.unwrap(), Err(50));
    }
}
