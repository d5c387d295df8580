//! Each module uses only those that lib.rs declares above it, and `unsafe` stays where it is expected.

use std::fs;

use crate::common::root;

/// The module and the text of each file of the library.
fn sources() -> Vec<(String, String)> {
    let files = walkdir::WalkDir::new(root().join("src")).into_iter().map(|entry| entry.unwrap().into_path());
    let files = files.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    let source = |path: std::path::PathBuf| {
        let module = path.strip_prefix(root().join("src")).unwrap().iter().next().unwrap().to_str().unwrap();
        (module.trim_end_matches(".rs").to_owned(), fs::read_to_string(&path).unwrap())
    };
    files.map(source).filter(|(module, _)| !matches!(module.as_str(), "lib" | "bin")).collect()
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

#[test]
fn dependencies_run_one_way() {
    let lib = fs::read_to_string(root().join("src/lib.rs")).unwrap();
    let order: Vec<&str> = lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    let exports: Vec<Vec<&str>> =
        lib.split("pub use ").skip(1).map(|rest| names(rest.split(';').next().unwrap()).collect()).collect();
    let rank = |name: &str| {
        let exporter = || exports.iter().find(|names| names.contains(&name)).map(|names| names[0]);
        let module = if order.contains(&name) { name } else { exporter()? };
        order.iter().position(|own| *own == module)
    };
    let mut count = 0;
    for (module, text) in sources() {
        let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for path in code.split("crate::").skip(1) {
            let first = path.strip_prefix('{').map_or(names(path).next(), |list| list.split('}').next()).unwrap();
            for used in names(first) {
                assert!(rank(used) <= rank(&module), "{module} uses {used}, which comes after it");
                count += 1;
            }
        }
    }
    assert!(count > 500);
}

#[test]
fn only_the_c_abi_and_the_kernels_may_be_unsafe() {
    let mut modules: Vec<String> =
        sources().into_iter().filter(|(_, text)| text.contains("unsafe")).map(|(module, _)| module).collect();
    modules.dedup();
    modules.sort();
    assert_eq!(modules, ["capi", "nn"]);
}
