//! The header, and C programs built against the shared library.

use std::process::Command;

use crate::common::root;

/// Compiles and runs a C program, and returns what it printed.
fn run_c(source: &str) -> String {
    let libraries = std::env::current_exe().unwrap().parent().unwrap().to_owned();
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("program");
    let compiled = Command::new(std::env::var_os("CC").unwrap_or("cc".into()))
        .current_dir(root())
        .args(["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-Iinclude", source, "-lspeechnet", "-lm", "-o"])
        .arg(&program)
        .args(["-L", "-Wl,-rpath,"].map(|flag| format!("{flag}{}", libraries.display())))
        .status();
    assert!(compiled.unwrap().success());
    // Cargo's own search path may hold an older build of the library.
    let output = Command::new(program).env_remove("LD_LIBRARY_PATH").output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(0), ""));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_header_is_what_cbindgen_makes() {
    let config = cbindgen::Config::from_file(root().join("cbindgen.toml")).unwrap();
    let bindings =
        cbindgen::Builder::new().with_config(config).with_src(root().join("src/capi/mod.rs")).generate().unwrap();
    let (path, mut made) = (root().join("include/speechnet.h"), Vec::new());
    bindings.write(&mut made);
    if std::env::var_os("SPEECHNET_UPDATE").is_some() {
        std::fs::write(&path, &made).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == made, "the header is stale: SPEECHNET_UPDATE=1 cargo test header");
}

#[test]
fn the_example_gets_the_same_measures_from_text_and_by_hand() {
    // Four nodes in one component. Of the 220 graphs in G(4, 3), 128 are connected and 92 have two components.
    let z = (1.0 - 312.0 / 220.0) / (128.0 * 92.0 / (220.0 * 220.0_f64)).sqrt();
    let expected = format!(
        "i -[see]-> man\nman -[wears]-> hat\nhat -[(is)]-> black\n\
         from text: 4 nodes, z = {z:.4}\nby hand: 4 nodes, z = {z:.4}\nG(16, 15) has 3.53 components on average\n"
    );
    assert_eq!(run_c("examples/c/network.c"), expected);
}

#[test]
fn wrong_calls_get_errors() {
    assert_eq!(run_c("tests/c/errors.c"), "ok\n");
}
