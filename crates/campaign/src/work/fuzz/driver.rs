//! What a night asks of a fuzz target.

use std::collections::BTreeSet;

use super::binary::FuzzBinary;
use super::directory::Sanitizer;
use super::inputs::{read_inputs, write_inputs};
use super::log::is_sanitizer_report;
use super::process::Exit;
use crate::error::Result;
use crate::limit::Limit;
use crate::record::{Digest, Fault};
use crate::recorder::RunRecorder;
use crate::store::{Records, Store};
use crate::work::driver::{Corpus, Driver, Gain, Keep, Replay, Slice};

impl Driver for FuzzBinary {
    fn prepare(&self, store: &Store, _: &Records) -> Result<()> {
        for seeds in ["corpus", "../corpus/seeds"] {
            for seed in read_inputs(&self.directory.path.join(seeds).join(self.name.as_str()))? {
                store.save_input(&self.name, &seed)?;
            }
        }
        write_inputs(self.corpus.path(), store.corpus(&self.name)?.values())
    }

    fn replay(&self, faults: &[&Fault], limit: Limit) -> Result<Vec<Replay>> {
        (faults.iter().map(|fault| self.replay_one(fault, limit))).collect()
    }

    fn confirm(&self, fault: &Fault, limit: Limit) -> Result<Option<Fault>> {
        let Fault::Fuzz(crash) = fault else {
            return Ok(None);
        };
        let minimised = (crash.input()).map(|input| self.minimised(crash.clone(), &input, limit));
        Ok(minimised.transpose()?.map(Fault::Fuzz))
    }

    fn search(&self, slice: &Slice, recorder: &RunRecorder) -> Result<Gain> {
        self.fuzz(slice, recorder)
    }

    fn cover(&self, corpus: &Corpus, keep: Keep, limit: Limit) -> Result<BTreeSet<Digest>> {
        let chosen = self.choose_cover(corpus.values(), keep, limit)?;
        Ok(chosen.passing.into_iter().chain(chosen.failing).collect())
    }
}

impl FuzzBinary {
    fn replay_one(&self, fault: &Fault, limit: Limit) -> Result<Replay> {
        let Fault::Fuzz(stored) = fault else {
            return Ok(Replay::undecided("It was found in a subject of this name."));
        };
        let Some(input) = stored.input() else {
            return Ok(Replay::undecided(
                "The target died without saving its input.",
            ));
        };
        let is_sanitized = self.directory.sanitizer == Sanitizer::Address;
        Ok(match self.execute(&input, limit)? {
            Exit::Success if is_sanitizer_report(&stored.output) && !is_sanitized => {
                Replay::undecided("Only a build with AddressSanitizer can show it.")
            }
            Exit::Success => Replay::Right,
            Exit::Failure(crash) => match self.with_input(*crash, &input, limit)? {
                now if stored.is_same_as(&now) => Replay::SameFault(Box::new(Fault::Fuzz(now))),
                now => Replay::AnotherFault(Box::new(Fault::Fuzz(now))),
            },
            Exit::CutShort => Replay::undecided("The time ran out, or the target was killed."),
        })
    }
}
