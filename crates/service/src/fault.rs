//! Why a request gets no answer.

use std::collections::HashMap;
use std::fmt::Display;

use tonic::metadata::MetadataValue;
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::limits::Limit;
use crate::v1;

/// The trailer that carries [`Reason::name`].
pub(crate) const REASON_TRAILER: &str = "arbiter-reason";
/// The trailer that names the field at fault.
pub(crate) const FIELD_TRAILER: &str = "arbiter-field";
/// The trailer that names the limit that was reached.
pub(crate) const LIMIT_TRAILER: &str = "arbiter-limit";

/// The stable causes. `Error.reason` in common.proto lists them for callers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub(crate) enum Reason {
    MalformedMessage,
    InvalidFen,
    ImpossiblePosition,
    InvalidMove,
    InvalidEvent,
    InvalidValue,
    UnexpectedMessage,
    LimitExceeded(Limit),
    TimedOut(Limit),
    DeadlineExceeded,
    Unauthenticated,
    ShuttingDown,
    Cancelled,
    CheckAborted,
    EnginesDisagree,
    Internal,
}

impl Reason {
    fn name(self) -> &'static str {
        self.into()
    }

    fn code(self) -> Code {
        match self {
            Self::MalformedMessage
            | Self::InvalidFen
            | Self::ImpossiblePosition
            | Self::InvalidMove
            | Self::InvalidEvent
            | Self::InvalidValue
            | Self::UnexpectedMessage => Code::InvalidArgument,
            Self::LimitExceeded(_) => Code::ResourceExhausted,
            Self::TimedOut(_) | Self::DeadlineExceeded => Code::DeadlineExceeded,
            Self::Unauthenticated => Code::Unauthenticated,
            Self::ShuttingDown => Code::Unavailable,
            Self::Cancelled => Code::Cancelled,
            Self::CheckAborted => Code::Aborted,
            Self::EnginesDisagree | Self::Internal => Code::Internal,
        }
    }

    fn limit(self) -> Option<&'static str> {
        match self {
            Self::LimitExceeded(limit) | Self::TimedOut(limit) => Some(limit.name()),
            _ => None,
        }
    }
}

/// A refusal. It becomes the status of a call, or the `Error` of one item in a batch or stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    reason: Reason,
    field: Option<String>,
    message: String,
}

impl Fault {
    pub fn new(reason: Reason, message: impl Display) -> Self {
        Self {
            reason,
            field: None,
            message: message.to_string(),
        }
    }

    /// Names the request's field that is at fault, such as `moves[3]`.
    pub fn in_field(mut self, field: impl Into<String>) -> Self {
        self.field = Some(field.into());
        self
    }

    /// The caller has gone, so nobody will read this.
    pub fn cancelled() -> Self {
        Self::new(Reason::Cancelled, "the call was cancelled")
    }

    fn sentence(&self) -> String {
        match &self.field {
            Some(field) => format!("{field}: {}", self.message),
            None => self.message.clone(),
        }
    }
}

/// Reads an enum field, which on the wire may hold any number.
pub(crate) fn known<E: TryFrom<i32>>(number: i32, field: &str) -> Result<E, Fault> {
    E::try_from(number).map_err(|_| {
        let message = format!("this server knows no value numbered {number}");
        Fault::new(Reason::InvalidValue, message).in_field(field)
    })
}

impl From<Fault> for v1::Error {
    fn from(fault: Fault) -> Self {
        Self {
            reason: fault.reason.name().to_owned(),
            message: fault.sentence(),
            limit: fault.reason.limit().unwrap_or_default().to_owned(),
            field: fault.field.unwrap_or_default(),
        }
    }
}

/// The facts go both into Google's standard details and into plain trailers, which a client can
/// read with no further protos.
impl From<Fault> for Status {
    fn from(fault: Fault) -> Self {
        let (reason, code) = (fault.reason.name(), fault.reason.code());
        let (field, limit) = (fault.field.as_deref(), fault.reason.limit());

        let facts: HashMap<String, String> = [("field", field), ("limit", limit)]
            .into_iter()
            .filter_map(|(key, value)| Some((key.to_owned(), value?.to_owned())))
            .collect();
        let mut details = ErrorDetails::with_error_info(reason, "arbiter.v1", facts);
        if let (Code::InvalidArgument, Some(field)) = (code, field) {
            details.add_bad_request_violation(field, &fault.message);
        }

        let mut status = Self::with_error_details(code, fault.sentence(), details);
        for (trailer, value) in [
            (REASON_TRAILER, Some(reason)),
            (FIELD_TRAILER, field),
            (LIMIT_TRAILER, limit),
        ] {
            if let Some(Ok(value)) = value.map(MetadataValue::try_from) {
                status.metadata_mut().insert(trailer, value);
            }
        }
        status
    }
}
