//! The table of counts that all threads share, with no lock.

use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::MmapMut;
use twox_hash::XxHash3_128;

use crate::PositionKey;

/// An entry's data holds, from the top: the depth in 8 bits, this flag, and 55 bits of the count.
/// The flag says that higher bits follow in another entry.
const CONTINUED: u64 = 1 << LIMB_BITS;
const LIMB_BITS: u32 = 55;
const DEPTH_SHIFT: u32 = 56;

/// The data, and the two halves of a 128-bit signature, each XORed with the data.
///
/// Racing threads can leave words from different writes side by side. Such a mixture decodes to
/// the signature of neither write, unless their data agree, and then the answer is right anyway.
type TableEntry = [AtomicU64; 3];

#[repr(C, align(128))]
struct Bucket([TableEntry; 5]);

/// Where a position's count at one depth belongs, and how to recognise it.
#[derive(Clone, Copy)]
pub(super) struct Address {
    /// From a hash that has nothing to do with the signature, so all 128 bits of that tell.
    bucket_hash: u64,
    signature: [u64; 2],
    depth: u32,
}

impl Address {
    #[inline]
    pub fn new(key: &PositionKey, depth: u32) -> Self {
        let mut bytes = [0; 32];
        for (chunk, word) in bytes.chunks_exact_mut(8).zip(key.0) {
            chunk.copy_from_slice(&word.to_le_bytes());
        }
        let signature = XxHash3_128::oneshot(&bytes);
        Self {
            bucket_hash: key
                .fingerprint()
                .wrapping_add(u64::from(depth).wrapping_mul(STRIDE)),
            signature: [signature as u64, (signature >> 64) as u64],
            depth,
        }
    }

    /// Where the next 55 bits of a huge count belong.
    fn continuation(self) -> Self {
        Self {
            bucket_hash: self.bucket_hash.wrapping_mul(STRIDE),
            signature: self.signature.map(|half| half.wrapping_add(STRIDE)),
            ..self
        }
    }
}

/// 2^64 divided by the golden ratio, whose multiples spread evenly.
const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

pub(super) struct Table {
    /// Zeroed pages, which cost nothing until they are touched.
    memory: memmap2::MmapRaw,
}

impl Table {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let memory = MmapMut::map_anon(bytes.max(size_of::<Bucket>()))?;
        // Probes are scattered, so large pages save most misses of the TLB. It is only a hint.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self {
            memory: memory.into(),
        })
    }

    #[inline]
    #[allow(unsafe_code)]
    fn bucket(&self, address: &Address) -> &Bucket {
        let (start, len) = (
            self.memory.as_mut_ptr(),
            self.memory.len() / size_of::<Bucket>(),
        );
        // SAFETY: the mapping lives as long as `self`, starts on a page and so is aligned, and
        // holds `len` buckets. Any bytes are a valid bucket, and all access is atomic.
        let buckets = unsafe { std::slice::from_raw_parts(start.cast::<Bucket>(), len) };
        &buckets[((u128::from(address.bucket_hash) * len as u128) >> 64) as usize]
    }

    /// Starts to fetch a bucket from memory, so that it has arrived when it is needed.
    #[inline]
    #[allow(unsafe_code)]
    pub fn prefetch(&self, address: &Address) {
        let entries = &self.bucket(address).0;
        for entry in [&entries[0], &entries[4]] {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
            unsafe {
                use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
                _mm_prefetch::<_MM_HINT_T0>(entry.as_ptr().cast());
            }
            #[cfg(not(target_arch = "x86_64"))]
            std::hint::black_box(entry[0].load(Relaxed));
        }
    }

    #[inline]
    pub fn get(&self, address: &Address) -> Option<u128> {
        let data = self
            .bucket(address)
            .0
            .iter()
            .find_map(|[data, low, high]| {
                let data = data.load(Relaxed);
                let signature = [low.load(Relaxed) ^ data, high.load(Relaxed) ^ data];
                let is_match = signature == address.signature
                    && data >> DEPTH_SHIFT == u64::from(address.depth);
                is_match.then_some(data)
            })?;
        let higher = match data & CONTINUED {
            0 => 0,
            _ => self.get(&address.continuation())?,
        };
        Some(higher << LIMB_BITS | u128::from(data % CONTINUED))
    }

    #[inline]
    pub fn insert(&self, address: &Address, count: u128) {
        let mut data = u64::from(address.depth) << DEPTH_SHIFT | (count as u64 % CONTINUED);
        if count >> LIMB_BITS > 0 {
            data |= CONTINUED;
            self.insert(&address.continuation(), count >> LIMB_BITS);
        }
        // The shallowest entry goes, since it saves the least work. Among equals the choice varies
        // with the signature, so that old entries do not stay for ever.
        let entries = &self.bucket(address).0;
        let first = address.signature[0] as usize % entries.len();
        let victim = (entries[first..].iter().chain(&entries[..first]))
            .min_by_key(|entry| entry[0].load(Relaxed) >> DEPTH_SHIFT);
        if let Some([stored, low, high]) = victim {
            stored.store(data, Relaxed);
            low.store(address.signature[0] ^ data, Relaxed);
            high.store(address.signature[1] ^ data, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    fn address(number: u64, depth: u32) -> Address {
        Address::new(&PositionKey([number, 1, 2, 3]), depth)
    }

    #[test]
    fn a_count_is_found_only_by_its_own_position_and_depth() {
        let one_bucket = Table::new(0).unwrap();
        one_bucket.insert(&address(7, 4), 197_281);
        assert_eq!(one_bucket.get(&address(7, 4)), Some(197_281));
        assert_eq!(one_bucket.get(&address(7, 5)), None);
        assert_eq!(one_bucket.get(&address(8, 4)), None);
    }

    #[test]
    fn counts_of_every_size_come_back_whole() {
        let table = Table::new(1 << 20).unwrap();
        for bits in 0..128 {
            for (depth, count) in [(2, u128::MAX >> bits), (255, 1 << bits), (3, 0)] {
                table.insert(&address(bits, depth), count);
                assert_eq!(table.get(&address(bits, depth)), Some(count));
            }
        }
    }

    #[test]
    fn a_torn_entry_matches_neither_write() {
        let words = |number: u64, count: u128| {
            let table = Table::new(0).unwrap();
            table.insert(&address(number, 2), count);
            let entries = &table.bucket(&address(number, 2)).0;
            let entry = entries.iter().find(|entry| entry[0].load(Relaxed) != 0);
            entry.unwrap().each_ref().map(|word| word.load(Relaxed))
        };
        let writes = [words(1, 400), words(2, 401)];
        for mixture in 1..7 {
            let table = Table::new(0).unwrap();
            for (index, word) in table.bucket(&address(1, 2)).0[0].iter().enumerate() {
                word.store(writes[mixture >> index & 1][index], Relaxed);
            }
            assert_eq!(table.get(&address(1, 2)), None);
            assert_eq!(table.get(&address(2, 2)), None);
        }
    }

    #[test]
    fn threads_that_fight_over_one_bucket_never_read_a_wrong_count() {
        let table = Table::new(0).unwrap();
        let count_of = |number: u64| u128::from(number + 1) << (number * 9);
        thread::scope(|scope| {
            for stride in [1, 5, 7, 11] {
                let table = &table;
                scope.spawn(move || {
                    for number in (0..50_000).map(|round| round * stride % 12) {
                        match table.get(&address(number, 3)) {
                            Some(count) => assert_eq!(count, count_of(number)),
                            None => table.insert(&address(number, 3), count_of(number)),
                        }
                    }
                });
            }
        });
    }
}
