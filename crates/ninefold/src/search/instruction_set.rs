use std::str::FromStr;
use std::sync::LazyLock;

use fearless_simd::Level;

/// The widest SIMD instruction set that a [`Solver`](super::Solver) may use. Results do not depend
/// on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum InstructionSet {
    /// No explicit SIMD instructions.
    Scalar,
    /// 128 bits: SSE on x86, NEON on Arm, SIMD128 in WebAssembly.
    Sse42,
    /// 256 bits.
    Avx2,
    /// 512 bits.
    Avx512,
}

/// The text is not the name of an [`InstructionSet`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an instruction set: choose avx512, avx2, sse4.2 or scalar")]
pub struct ParseInstructionSetError(String);

impl InstructionSet {
    /// From narrowest to widest.
    pub const ALL: [Self; 4] = [Self::Scalar, Self::Sse42, Self::Avx2, Self::Avx512];

    /// Parses the environment variable `NINEFOLD_SIMD`. Returns the widest set if it is unset or
    /// empty.
    pub fn from_environment() -> Result<Self, ParseInstructionSetError> {
        static LIMIT: LazyLock<Result<InstructionSet, ParseInstructionSetError>> =
            LazyLock::new(|| {
                let name = std::env::var("NINEFOLD_SIMD").ok().filter(|name| !name.is_empty());
                name.map_or(Ok(InstructionSet::Avx512), |name| name.parse())
            });
        LIMIT.clone()
    }

    /// Returns the widest SIMD level that the CPU supports, up to `self`.
    pub(crate) fn detect_level(self) -> Level {
        let detected = Level::new();
        let limited = match self {
            Self::Scalar => Some(Level::fallback()),
            #[cfg(target_arch = "x86_64")]
            Self::Sse42 => detected.as_sse4_2().map(fearless_simd::Simd::level),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => detected.as_avx2().map(fearless_simd::Simd::level),
            _ => None,
        };
        limited.unwrap_or(detected)
    }
}

/// The value of `NINEFOLD_SIMD` if it is valid, and otherwise the widest set.
impl Default for InstructionSet {
    fn default() -> Self {
        Self::from_environment().unwrap_or(Self::Avx512)
    }
}

impl FromStr for InstructionSet {
    type Err = ParseInstructionSetError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "scalar" => Ok(Self::Scalar),
            "sse4.2" | "neon" => Ok(Self::Sse42),
            "avx2" => Ok(Self::Avx2),
            "avx512" => Ok(Self::Avx512),
            _ => Err(ParseInstructionSetError(name.to_owned())),
        }
    }
}
