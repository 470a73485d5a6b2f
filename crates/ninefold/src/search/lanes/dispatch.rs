//! Run-time selection of the instruction set.

use fearless_simd::Simd;

/// Whether `count_ones` takes seven instructions with `simd`, as on x86 before AVX-512.
#[inline(always)]
pub fn is_popcount_emulated<S: Simd>(simd: S) -> bool {
    let _level = simd.level();
    cfg_select! {
        target_arch = "x86_64" => _level.as_sse4_2().is_some() && _level.as_avx512().is_none(),
        _ => cfg!(target_feature = "simd128"),
    }
}

/// Evaluates `$body` with `$simd` bound to the token of `$level`, or `$fallback` if that level is
/// below SSE4.2. `fearless_simd::dispatch!` would also compile `$body` for SSE2 and scalar code,
/// which doubles the build time.
macro_rules! dispatch_simd {
    ($level:expr, $simd:ident => $body:expr, else $fallback:expr) => {
        'dispatch: {
            #[cfg(target_arch = "x86_64")]
            if let Some($simd) = $level.as_avx512() {
                break 'dispatch $body;
            } else if let Some($simd) = $level.as_avx2() {
                break 'dispatch $body;
            } else if let Some($simd) = $level.as_sse4_2() {
                break 'dispatch $body;
            }
            #[cfg(target_arch = "aarch64")]
            if let Some($simd) = $level.as_neon() {
                break 'dispatch $body;
            }
            #[cfg(target_feature = "simd128")]
            if let Some($simd) = $level.as_wasm_simd128() {
                break 'dispatch $body;
            }
            let _ = $level;
            break 'dispatch $fallback;
        }
    };
}
pub(super) use dispatch_simd;

/// Compiles `$expression` as a separate function with the target features of `$simd`. Every
/// function that it calls must be inlined.
macro_rules! outline_simd {
    ($simd:expr, $expression:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $expression,
        )
    };
}
pub(super) use outline_simd;
