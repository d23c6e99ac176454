//! How to run a server, and why one will not start.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use subtle::ConstantTimeEq;

use crate::Limits;

/// How to run a server. Start from [`Config::new`] and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Where to listen. Port 0 takes any free port.
    pub listen: SocketAddr,
    /// Who may call.
    pub access: Access,
    /// With this, the server speaks only TLS.
    pub tls: Option<Identity>,
    /// The origins whose pages may call, such as `http://localhost:8080`; `*` is any.
    pub allowed_origins: Vec<String>,
    /// What callers may ask.
    pub limits: Limits,
    /// How long calls in progress may go on once the server is told to stop.
    pub drain_timeout: Duration,
    /// By how much to lower the priority of heavy work on Linux, from 0 to 19 as for `nice`.
    pub heavy_nice: u8,
}

impl Config {
    /// The default of [`drain_timeout`](Self::drain_timeout). Docker kills after ten seconds.
    pub const DRAIN_TIMEOUT: Duration = Duration::from_secs(8);

    /// The default of [`heavy_nice`](Self::heavy_nice).
    pub const HEAVY_NICE: u8 = 10;

    /// The defaults: no token, no TLS and no browsers.
    pub fn new(listen: SocketAddr) -> Self {
        Self {
            listen,
            access: Access::Loopback,
            tls: None,
            allowed_origins: Vec::new(),
            limits: Limits::default(),
            drain_timeout: Self::DRAIN_TIMEOUT,
            heavy_nice: Self::HEAVY_NICE,
        }
    }
}

/// Who may call. Health checks are always open, since probes carry no token.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Access {
    /// Anyone on this machine. The server refuses to listen on any other address.
    Loopback,
    /// Those who send `authorization: Bearer` and this token.
    Bearer(Token),
    /// Anyone who can reach the address.
    Anyone,
}

/// A bearer token. It never displays.
#[derive(Clone, derive_more::Debug)]
#[debug("Token(..)")]
pub struct Token(String);

impl Token {
    /// Reads a token, less any white space around it.
    ///
    /// # Errors
    ///
    /// It is empty, or has a character that is not visible ASCII.
    pub fn new(text: &str) -> Result<Self, StartError> {
        let token = text.trim();
        if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(StartError::Token);
        }
        Ok(Self(token.to_owned()))
    }

    /// Whether an `authorization` header bears this token. The time taken does not depend on
    /// how much of it is right.
    pub(crate) fn is_borne_by(&self, header: &str) -> bool {
        header.split_once(' ').is_some_and(|(scheme, offered)| {
            let is_same = offered.trim().as_bytes().ct_eq(self.0.as_bytes());
            scheme.eq_ignore_ascii_case("bearer") && is_same.into()
        })
    }
}

/// A certificate chain and its private key, both in PEM.
#[derive(Clone, derive_more::Debug)]
#[debug("Identity(..)")]
pub struct Identity {
    pub(crate) certificates: String,
    pub(crate) key: String,
}

impl Identity {
    /// Takes the text of the two files. [`Server::bind`](crate::Server::bind) checks it.
    pub fn from_pem(certificates: impl Into<String>, key: impl Into<String>) -> Self {
        Self {
            certificates: certificates.into(),
            key: key.into(),
        }
    }
}

/// Why a server will not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The address is not loopback, and the access is [`Access::Loopback`].
    #[error("{0} is not a loopback address, so it needs a bearer token")]
    Exposed(SocketAddr),
    /// The text is no token.
    #[error("a token must be one word of visible ASCII characters")]
    Token,
    /// The certificates or the key cannot be used.
    #[error("cannot set up TLS: {0}")]
    Tls(String),
    /// The text is no origin.
    #[error("{0:?} is not an origin; write one as http://localhost:8080, or * for any")]
    Origin(String),
    /// The limit of this name is zero, or too large to keep.
    #[error("the limit {0} is out of range")]
    Limit(&'static str),
    /// The system refused the address.
    #[error("cannot listen on {0}")]
    Listen(SocketAddr, #[source] io::Error),
}
