//! The log line and the metrics of one call. They hold nothing that the caller sent.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use http::HeaderMap;
use tonic::{Code, Status};
use tracing::Level;

use super::Shared;
use super::methods::RpcMethod;
use crate::fault::{LIMIT_TRAILER, REASON_TRAILER};

/// A successful call that is quicker than this is logged only at the debug level.
const NOTABLE: Duration = Duration::from_secs(1);

/// Written when it is dropped, so that a call counts however it ends.
pub(super) struct CallRecord {
    shared: Arc<Shared>,
    method: Arc<str>,
    peer: SocketAddr,
    start: Instant,
    code: Code,
    reason: Option<String>,
    limit: Option<String>,
}

impl CallRecord {
    pub fn begin(shared: Arc<Shared>, method: &RpcMethod, peer: SocketAddr) -> Self {
        shared.metrics.begin_call();
        Self {
            shared,
            method: Arc::clone(&method.name),
            peer,
            start: Instant::now(),
            // Only a call whose caller has gone ends with no status.
            code: Code::Cancelled,
            reason: None,
            limit: None,
        }
    }

    pub fn note_status(&mut self, trailers: &HeaderMap) {
        let code = trailers.get(Status::GRPC_STATUS);
        self.code = code.map_or(Code::Unknown, |code| Code::from_bytes(code.as_bytes()));
        if self.code != Code::Ok {
            let text = |name| Some(trailers.get(name)?.to_str().ok()?.to_owned());
            self.reason = text(REASON_TRAILER);
            self.limit = text(LIMIT_TRAILER);
        }
    }
}

impl Drop for CallRecord {
    fn drop(&mut self) {
        let time = self.start.elapsed();
        let (method, code) = (&self.method, code_name(self.code));
        let limit = self.limit.as_deref();
        self.shared.metrics.end_call(method, code, limit, time);

        // A level must be a constant, so this cannot be a function.
        macro_rules! log {
            ($level:expr) => {
                tracing::event!(
                    $level,
                    method = &**method,
                    code,
                    reason = self.reason.as_deref(),
                    limit,
                    seconds = time.as_secs_f64(),
                    peer = %self.peer,
                    "call"
                )
            };
        }
        match self.code {
            Code::Ok if time < NOTABLE => log!(Level::DEBUG),
            Code::Internal => log!(Level::ERROR),
            _ => log!(Level::INFO),
        }
    }
}

/// The name that gRPC's own documents and other servers' metrics use.
fn code_name(code: Code) -> &'static str {
    const NAMES: [&str; 17] = [
        "OK",
        "CANCELLED",
        "UNKNOWN",
        "INVALID_ARGUMENT",
        "DEADLINE_EXCEEDED",
        "NOT_FOUND",
        "ALREADY_EXISTS",
        "PERMISSION_DENIED",
        "RESOURCE_EXHAUSTED",
        "FAILED_PRECONDITION",
        "ABORTED",
        "OUT_OF_RANGE",
        "UNIMPLEMENTED",
        "INTERNAL",
        "UNAVAILABLE",
        "DATA_LOSS",
        "UNAUTHENTICATED",
    ];
    NAMES[code as usize]
}
