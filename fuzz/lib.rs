//! libFuzzer's way into the targets. `run` links it, and names the target in FUZZ_TARGET.
#![allow(unsafe_code)]

#[path = "../tests/suite/office.rs"]
mod office;
mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<&targets::Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET names a target");
    targets::ALL.iter().find(|target| target.name == name).expect("a known target")
});

/// Writes the target's seeds into the folder that FUZZ_CORPUS names.
#[unsafe(no_mangle)]
pub extern "C" fn LLVMFuzzerInitialize(_count: *mut i32, _arguments: *mut *mut *mut u8) -> i32 {
    for (number, seed) in TARGET.inputs().enumerate() {
        let folder = std::env::var("FUZZ_CORPUS").expect("FUZZ_CORPUS names a folder");
        std::fs::write(format!("{folder}/seed-{number}"), seed).expect("the corpus is writable");
    }
    0
}

/// Checks one input. A panic cannot leave this function, so it ends the program.
///
/// # Safety
///
/// `data` points to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMFuzzerTestOneInput(data: *const u8, length: usize) -> i32 {
    // SAFETY: as the caller promises.
    TARGET.run(unsafe { std::slice::from_raw_parts(data, length) });
    0
}
