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
pub struct Backend(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    #[cfg(x86_simd)]
    Avx512,
    #[cfg(x86_simd)]
    Avx512Bw,
    #[cfg(x86_simd)]
    Avx2,
    #[cfg(x86_simd)]
    Sse2,
    #[cfg(arm_simd)]
    Neon,
    #[cfg(wasm_simd)]
    Wasm,
    Portable,
}

impl Backend {
    /// The fastest one.
    #[inline]
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(Kind::Portable))
    }

    /// All that this CPU can run, fastest first.
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(x86_simd)]
            super::avx512::has_ice_lake().then_some(Kind::Avx512),
            #[cfg(x86_simd)]
            super::avx512::has_skylake().then_some(Kind::Avx512Bw),
            #[cfg(x86_simd)]
            super::avx2::is_available().then_some(Kind::Avx2),
            #[cfg(x86_simd)]
            Some(Kind::Sse2),
            #[cfg(arm_simd)]
            Some(Kind::Neon),
            #[cfg(wasm_simd)]
            Some(Kind::Wasm),
            Some(Kind::Portable),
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
            #[cfg(x86_simd)]
            Kind::Avx512 => c"avx512",
            #[cfg(x86_simd)]
            Kind::Avx512Bw => c"avx512bw",
            #[cfg(x86_simd)]
            Kind::Avx2 => c"avx2",
            #[cfg(x86_simd)]
            Kind::Sse2 => c"sse2",
            #[cfg(arm_simd)]
            Kind::Neon => c"neon",
            #[cfg(wasm_simd)]
            Kind::Wasm => c"simd128",
            Kind::Portable => c"portable",
        }
    }

    /// This one or the best after it whose vector has at most `bytes` bytes, or else the portable.
    #[inline]
    pub(crate) fn no_wider_than(self, bytes: usize) -> Self {
        let width = |backend: Self| match backend.0 {
            #[cfg(x86_simd)]
            Kind::Avx512 | Kind::Avx512Bw => 64,
            #[cfg(x86_simd)]
            Kind::Avx2 => 32,
            #[cfg(x86_simd)]
            Kind::Sse2 => 16,
            #[cfg(arm_simd)]
            Kind::Neon => 16,
            #[cfg(wasm_simd)]
            Kind::Wasm => 16,
            Kind::Portable => 0,
        };
        if width(self) <= bytes {
            return self;
        }
        Self::available().find(|&other| width(other) <= bytes).unwrap_or(Self(Kind::Portable))
    }

    /// Runs on the best one. Every x86-64 has SSE2, so there the portable code is not linked.
    #[inline(always)]
    pub(crate) fn run_best<K: Kernel>(kernel: K) -> K::Output {
        Self::best().dispatch::<K, true>(kernel)
    }

    #[inline(always)]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        self.dispatch::<K, false>(kernel)
    }

    #[inline(always)]
    fn dispatch<K: Kernel, const IS_BEST: bool>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(x86_simd)]
            // SAFETY: only `available` makes this kind, after asking the CPU.
            Kind::Avx512 => unsafe { super::avx512::run_ice_lake(kernel) },
            #[cfg(x86_simd)]
            // SAFETY: only `available` makes this kind, after asking the CPU.
            Kind::Avx512Bw => unsafe { super::avx512::run_skylake(kernel) },
            #[cfg(x86_simd)]
            // SAFETY: only `available` makes this kind, after asking the CPU.
            Kind::Avx2 => unsafe { super::avx2::run(kernel) },
            #[cfg(x86_simd)]
            Kind::Sse2 => super::sse2::run(kernel),
            #[cfg(x86_simd)]
            Kind::Portable if IS_BEST => super::sse2::run(kernel),
            #[cfg(arm_simd)]
            Kind::Neon => super::neon::run(kernel),
            #[cfg(wasm_simd)]
            Kind::Wasm => super::wasm::run(kernel),
            Kind::Portable => super::portable::run(kernel),
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
