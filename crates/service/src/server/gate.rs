//! What every call goes through: admission, its deadline, and its record.

use std::sync::Arc;
use std::time::Duration;

use http::header::AUTHORIZATION;
use http::{HeaderMap, Request, Response};
use tokio::time::{Instant, sleep_until};
use tonic::Status;
use tonic::body::Body;
use tonic::service::Routes;
use tower::ServiceExt;

use super::Shared;
use super::inbound::Inbound;
use super::methods::{RpcFamily, RpcMethod};
use super::outbound::{Cutoff, Outbound};
use super::peer::{Admission, Peer};
use super::record::CallRecord;
use crate::Access;
use crate::fault::{Fault, Reason};
use crate::limits::Limit;
use crate::work::Slot;

pub(super) async fn call(
    shared: &Arc<Shared>,
    routes: Routes,
    mut request: Request<Body>,
) -> Response<Body> {
    let peer: Option<Arc<Peer>> = request.extensions_mut().remove();
    let peer = peer.expect("the connection names the peer of each request");
    let method = shared.methods.at(request.uri().path());
    let mut record = CallRecord::begin(Arc::clone(shared), method, peer.address);

    let admitted = admit(shared, method, &peer, request.headers());
    let response = match admitted {
        Err(fault) => Status::from(fault).into_http(),
        Ok(stream_slot) => {
            let mut cutoff = cutoff(shared, method, request.headers());
            let (request, held) = Inbound::wrap(request, shared, method);
            let response = tokio::select! {
                biased;
                Ok(response) = routes.oneshot(request) => response,
                fault = &mut cutoff => Status::from(fault).into_http(),
            };
            if !response.headers().contains_key(Status::GRPC_STATUS) {
                let outbound = |body| Outbound::new(body, cutoff, record, stream_slot, held);
                return response.map(|body| Body::new(outbound(body)));
            }
            response
        }
    };
    record.note_status(response.headers());
    response
}

/// Gives the call its slot, if it is a stream of Arbiter's. Health and reflection take none, so
/// that a busy server can still be looked at.
fn admit(
    shared: &Shared,
    method: &RpcMethod,
    peer: &Peer,
    headers: &HeaderMap,
) -> Result<Option<Slot>, Fault> {
    if method.family != RpcFamily::Health {
        authenticate(&shared.access, headers)?;
    }
    if peer.admission == Admission::OverTheLimit {
        return Err(shared.limits.busy(Limit::Connections));
    }
    if method.family != RpcFamily::Arbiter || !method.gives_a_stream {
        return Ok(None);
    }
    let slot = shared.streams.try_take();
    slot.map(Some)
        .ok_or_else(|| shared.limits.busy(Limit::Streams))
}

pub(super) fn authenticate(access: &Access, headers: &HeaderMap) -> Result<(), Fault> {
    let Access::Bearer(token) = access else {
        return Ok(());
    };
    let message = match headers.get(AUTHORIZATION).map(|header| header.to_str()) {
        Some(Ok(header)) if token.is_borne_by(header) => return Ok(()),
        Some(_) => "the bearer token is wrong",
        None => "this server needs the header `authorization: Bearer TOKEN`",
    };
    Err(Fault::new(Reason::Unauthenticated, message))
}

/// Completes when the call must end, with the reason.
fn cutoff(shared: &Arc<Shared>, method: &RpcMethod, headers: &HeaderMap) -> Cutoff {
    let shared = Arc::clone(shared);
    let start = Instant::now();
    let longest = shared.limits.max_call_time;
    let asked = headers
        .get("grpc-timeout")
        .and_then(|header| read_timeout(header.to_str().ok()?))
        .filter(|&asked| asked <= longest);
    // Nobody ends a health watch, so a drain that waited for one would always run out of time.
    let is_watch = method.family == RpcFamily::Health && method.gives_a_stream;
    Box::pin(async move {
        let shutdown = if is_watch {
            &shared.draining
        } else {
            &shared.closing
        };
        let time_up = sleep_until(start + asked.unwrap_or(longest));
        match (shutdown.run_until_cancelled(time_up).await, asked) {
            (None, _) => Fault::new(Reason::ShuttingDown, "the server is shutting down"),
            (Some(()), Some(_)) => Fault::new(Reason::DeadlineExceeded, "the deadline has passed"),
            (Some(()), None) => shared
                .limits
                .timed_out(Limit::CallTime, "the call has lasted too long"),
        }
    })
}

/// Reads a `grpc-timeout` header: up to eight digits, and a letter for the unit.
fn read_timeout(header: &str) -> Option<Duration> {
    let (digits, unit) = header.split_at_checked(header.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_secs(60 * 60),
        "M" => Duration::from_secs(60),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    unit.checked_mul(digits.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timeouts_are_read_in_every_unit() {
        for header in ["1M", "60S", "60000m", "60000000u"] {
            assert_eq!(read_timeout(header), Some(Duration::from_secs(60)));
        }
        assert_eq!(read_timeout("2H"), Some(Duration::from_secs(7200)));
        assert_eq!(read_timeout("5n"), Some(Duration::from_nanos(5)));
        for header in ["", "S", "5", "5s", "-1S", "99999999999999999999H", "5é"] {
            assert_eq!(read_timeout(header), None, "{header}");
        }
    }
}
