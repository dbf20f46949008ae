//! Byte arrays: each back end beside plain C and the speed of memory.

use std::env;
use std::ffi::c_uint;
use std::path::Path;
use std::process::Command;

use criterion::{BenchmarkId, Criterion, Throughput};
use libloading::Library;
use life::Backend;

use crate::soup;

type CStep = unsafe extern "C" fn(*mut u8, c_uint, c_uint);

/// plain.c and rewrite.c, compiled for this very CPU, with the vectors of the best back end.
fn baselines() -> Library {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("baselines.so");
    let mut cc = Command::new(env::var_os("CC").unwrap_or("cc".into()));
    cc.args(["-O3", "-march=native", "-Wall", "-Wextra", "-Werror", "-fPIC", "-shared"]);
    if cfg!(target_arch = "x86_64") {
        let has_avx512 = Backend::best().name().starts_with("avx512");
        cc.arg(if has_avx512 { "-mprefer-vector-width=512" } else { "-mno-avx512f" });
    }
    cc.args(["speed/plain.c", "speed/rewrite.c", "-o"]);
    assert!(cc.arg(&path).status().unwrap().success());
    // SAFETY: the library has no code that runs when it is loaded.
    unsafe { Library::new(path) }.unwrap()
}

/// A copy that starts on a cache line, as the allocator's choice would otherwise sway the result.
fn aligned<'a>(cells: &[u8], storage: &'a mut Vec<u8>) -> &'a mut [u8] {
    storage.resize(cells.len() + 64, 0);
    let start = storage.as_ptr().align_offset(64);
    let copy = &mut storage[start..][..cells.len()];
    copy.copy_from_slice(cells);
    copy
}

pub fn step(criterion: &mut Criterion) {
    let library = baselines();
    let call_c = |name: &str| {
        // SAFETY: both functions have this signature.
        let function = *unsafe { library.get::<CStep>(name.as_bytes()) }.unwrap();
        move |cells: &mut [u8], cols: usize, rows: usize| {
            assert_eq!(cells.len(), cols * rows);
            // SAFETY: the array has that many bytes.
            unsafe { function(cells.as_mut_ptr(), cols as c_uint, rows as c_uint) }
        }
    };
    let (plain, rewrite) = (call_c("plain_life"), call_c("rewrite"));

    let mut group = criterion.benchmark_group("step");
    let squares = [64, 256, 1000, 1024, 4096, 8192].map(|side| (side, side));
    for (cols, rows) in
        [(75, 25), (1920, 1080), (8, 100_000), (300_000, 8)].into_iter().chain(squares)
    {
        let start = std::cell::LazyCell::new(|| soup(cols, rows).to_bytes().unwrap());
        let next =
            std::cell::LazyCell::new(|| soup(cols, rows).advanced(1).unwrap().to_bytes().unwrap());
        let mut storage = Vec::new();
        let mut bench = |name: &str, steps: bool, function: &dyn Fn(&mut [u8], usize, usize)| {
            group.throughput(Throughput::Elements((cols * rows) as u64));
            group.bench_function(BenchmarkId::new(name, format!("{cols}x{rows}")), |bencher| {
                let cells = aligned(&start, &mut storage);
                function(cells, cols, rows);
                assert!(cells == if steps { &*next } else { &*start });
                bencher.iter(|| function(cells, cols, rows));
            });
        };
        bench("rewrite", false, &rewrite);
        bench("plain.c", true, &plain);
        for backend in Backend::available() {
            bench(backend.name(), true, &|cells, cols, rows| {
                backend.step(cells, cols, rows).unwrap()
            });
        }
    }
}

/// Many generations, with the packing and unpacking included.
pub fn steps(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("steps");
    let small =
        [(32, 32), (75, 25), (64, 64), (100, 100), (128, 64), (300, 300)].map(|size| (size, 200));
    let large = [(256, 1000), (1024, 1000), (4096, 200)].map(|(side, n)| ((side, side), n));
    for ((cols, rows), generations) in small.into_iter().chain(large) {
        group.throughput(Throughput::Elements((cols * rows) as u64 * generations));
        group.bench_function(format!("{cols}x{rows}"), |bencher| {
            let mut cells = soup(cols, rows).to_bytes().unwrap();
            life::steps(&mut cells, cols, rows, generations).unwrap();
            assert!(cells == soup(cols, rows).advanced(generations).unwrap().to_bytes().unwrap());
            bencher.iter(|| life::steps(&mut cells, cols, rows, generations).unwrap());
        });
    }
}
