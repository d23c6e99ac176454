//! `arbiter campaign`, run as its users run it.

mod external_campaign;
mod nights;
mod replays;
mod shards;
mod support;
mod survival;
