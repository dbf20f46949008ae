//! The choice of instruction set.

use core::fmt;

use super::cpu::Kernel;

/// An instruction set that this CPU has.
///
/// Everything uses [`Backend::best`] unless told otherwise, and all back ends give the same cells.
///
/// ```
/// println!("stepping with {}", life::Backend::best());
/// for backend in life::Backend::available() {
///     let mut cells = [0, 1, 0];
///     backend.step(&mut cells, 3, 1)?;
///     assert_eq!(cells, [255; 3]);
/// }
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(InstructionSet);

/// Those that build.rs chose to compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InstructionSet {
    #[cfg(backend = "avx512")]
    Avx512,
    #[cfg(backend = "avx512bw")]
    Avx512Bw,
    #[cfg(backend = "avx2")]
    Avx2,
    /// The one that every CPU of the target has: SSE2, NEON, SIMD128, or else plain integers.
    Baseline,
}

impl Backend {
    /// The fastest one.
    #[inline]
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(InstructionSet::Baseline))
    }

    /// All that were compiled and that this CPU can run, fastest first.
    ///
    /// `portable` is compiled only for a target without vectors, or if `LIFE_BACKEND` names it.
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(backend = "avx512")]
            super::avx512::has_ice_lake().then_some(InstructionSet::Avx512),
            #[cfg(backend = "avx512bw")]
            super::avx512::has_skylake().then_some(InstructionSet::Avx512Bw),
            #[cfg(backend = "avx2")]
            super::avx2::is_available().then_some(InstructionSet::Avx2),
            Some(InstructionSet::Baseline),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    /// `avx512`, `avx512bw`, `avx2`, `sse2`, `neon`, `simd128` or `portable`.
    pub fn name(self) -> &'static str {
        self.c_name().to_str().unwrap_or_default()
    }

    pub(crate) fn c_name(self) -> &'static core::ffi::CStr {
        match self.0 {
            #[cfg(backend = "avx512")]
            InstructionSet::Avx512 => c"avx512",
            #[cfg(backend = "avx512bw")]
            InstructionSet::Avx512Bw => c"avx512bw",
            #[cfg(backend = "avx2")]
            InstructionSet::Avx2 => c"avx2",
            InstructionSet::Baseline => super::baseline::NAME,
        }
    }

    /// The most bytes in a vector that [`run`](Self::run) gives a kernel.
    #[inline]
    pub(crate) fn vector_bytes(self) -> usize {
        match self.0 {
            #[cfg(backend = "avx512")]
            InstructionSet::Avx512 => 64,
            #[cfg(backend = "avx512bw")]
            InstructionSet::Avx512Bw => 64,
            #[cfg(backend = "avx2")]
            InstructionSet::Avx2 => 32,
            InstructionSet::Baseline => super::baseline::BYTES,
        }
    }

    /// This one, or else the best whose vector has at most `bytes` bytes.
    #[inline]
    pub(crate) fn no_wider_than(self, bytes: usize) -> Option<Self> {
        let fits = |backend: &Self| backend.vector_bytes() <= bytes;
        Some(self).filter(fits).or_else(|| Self::available().find(fits))
    }

    #[inline(always)]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(backend = "avx512")]
            // SAFETY: only `available` makes this variant, after asking the CPU.
            InstructionSet::Avx512 => unsafe { super::avx512::run_ice_lake(kernel) },
            #[cfg(backend = "avx512bw")]
            // SAFETY: only `available` makes this variant, after asking the CPU.
            InstructionSet::Avx512Bw => unsafe { super::avx512::run_skylake(kernel) },
            #[cfg(backend = "avx2")]
            // SAFETY: only `available` makes this variant, after asking the CPU.
            InstructionSet::Avx2 => unsafe { super::avx2::run(kernel) },
            InstructionSet::Baseline => super::baseline::run(kernel),
        }
    }
}

/// What can run a kernel: a [`Backend`], or [`Integers`] in its place.
pub(crate) trait Executor {
    fn execute<K: Kernel>(self, kernel: K) -> K::Output;
}

impl Executor for Backend {
    #[inline(always)]
    fn execute<K: Kernel>(self, kernel: K) -> K::Output {
        self.run(kernel)
    }
}

/// The portable back end alone, for a kernel that gains nothing from vectors. It is compiled once.
pub(crate) struct Integers;

impl Executor for Integers {
    #[inline(always)]
    fn execute<K: Kernel>(self, kernel: K) -> K::Output {
        super::portable::run(kernel)
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
