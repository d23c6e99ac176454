//! The methods that are served, as their descriptors list them.

use std::collections::HashMap;
use std::sync::Arc;

use prost::Message;
use prost_types::FileDescriptorSet;

use super::services::DESCRIPTOR_SETS;

/// Whose method it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RpcFamily {
    Arbiter,
    Health,
    /// Reflection, and paths that name no method.
    Other,
}

pub(super) struct RpcMethod {
    /// Such as `arbiter.v1.RulesService/Perft`.
    pub name: Arc<str>,
    pub family: RpcFamily,
    pub takes_a_stream: bool,
    pub gives_a_stream: bool,
}

pub(super) struct Methods {
    by_path: HashMap<String, RpcMethod>,
    /// Stands for every other path, so that a caller's text reaches neither logs nor metrics.
    unknown: RpcMethod,
}

impl Methods {
    pub fn new() -> Self {
        let files = DESCRIPTOR_SETS.into_iter().flat_map(|bytes| {
            let set = FileDescriptorSet::decode(bytes);
            set.expect("the build wrote the descriptors").file
        });
        let mut by_path = HashMap::new();
        for file in files {
            let family = match file.package() {
                "arbiter.v1" => RpcFamily::Arbiter,
                "grpc.health.v1" => RpcFamily::Health,
                _ => RpcFamily::Other,
            };
            for service in &file.service {
                for method in &service.method {
                    let name = format!("{}.{}/{}", file.package(), service.name(), method.name());
                    let method = RpcMethod {
                        name: name.as_str().into(),
                        family,
                        takes_a_stream: method.client_streaming(),
                        gives_a_stream: method.server_streaming(),
                    };
                    by_path.insert(format!("/{name}"), method);
                }
            }
        }
        let unknown = RpcMethod {
            name: "unknown".into(),
            family: RpcFamily::Other,
            takes_a_stream: false,
            gives_a_stream: false,
        };
        Self { by_path, unknown }
    }

    pub fn at(&self, path: &str) -> &RpcMethod {
        self.by_path.get(path).unwrap_or(&self.unknown)
    }
}
