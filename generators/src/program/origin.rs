//! Where a case's randomness comes from.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::Settings;

/// Raise this whenever an origin stops giving the program that it gave before.
pub const GENERATOR_VERSION: u32 = 3;

/// Fills the key. It is not the version, so that a new one keeps the programs that it can.
const SALT: u64 = 1;

/// With the generator's version and its settings, this is all that a case depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub seed: u64,
    /// Keeps apart the cases of different users of one seed, such as the modes of a campaign.
    pub stream: u32,
    pub case: u64,
}

impl Origin {
    /// Enough bytes for one program with these settings.
    pub fn bytes(self, settings: Settings) -> Vec<u8> {
        let mut key = [0; 32];
        let words = [self.seed, self.stream.into(), self.case, SALT];
        for (part, word) in key.chunks_exact_mut(8).zip(words) {
            part.copy_from_slice(&word.to_le_bytes());
        }
        let mut bytes = vec![0; settings.size() * 4 + 2048];
        ChaCha8Rng::from_seed(key).fill_bytes(&mut bytes);
        bytes
    }
}
