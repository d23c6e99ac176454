//! The body of a response, which ends early if the call runs out of time.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use http::HeaderMap;
use http_body::Frame;
use tonic::Status;
use tonic::body::Body;

use super::inbound::Holding;
use super::record::CallRecord;
use crate::fault::Fault;
use crate::work::Slot;

/// Completes when a call must end, with the reason.
pub(super) type Cutoff = Pin<Box<dyn Future<Output = Fault> + Send>>;

/// `None` once the status has been sent. Dropping the call stops its work.
pub(super) struct Outbound(Option<Call>);

struct Call {
    body: Body,
    cutoff: Cutoff,
    record: CallRecord,
    _stream_slot: Option<Slot>,
    _request: Holding,
}

impl Outbound {
    pub fn new(
        body: Body,
        cutoff: Cutoff,
        record: CallRecord,
        stream_slot: Option<Slot>,
        request: Holding,
    ) -> Self {
        Self(Some(Call {
            body,
            cutoff,
            record,
            _stream_slot: stream_slot,
            _request: request,
        }))
    }
}

impl http_body::Body for Outbound {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let Some(call) = &mut self.0 else {
            return Poll::Ready(None);
        };
        // What is ready goes first, so that a health watch hears of a drain before it ends.
        // Each frame holds whole messages, so the status may follow any of them.
        let trailers = match Pin::new(&mut call.body).poll_frame(cx) {
            Poll::Ready(Some(Ok(frame))) => match frame.into_trailers() {
                Ok(trailers) => trailers,
                Err(data) => return Poll::Ready(Some(Ok(data))),
            },
            Poll::Ready(ended) => return Poll::Ready(ended),
            Poll::Pending => {
                let fault = ready!(call.cutoff.as_mut().poll(cx));
                let mut trailers = HeaderMap::new();
                Status::from(fault).add_header(&mut trailers)?;
                trailers
            }
        };
        call.record.note_status(&trailers);
        self.0 = None;
        Poll::Ready(Some(Ok(Frame::trailers(trailers))))
    }
}
