//! Imports point one way: a stage uses only those that `src/lib.rs` declares before it.

use std::fs;
use std::path::{Path, PathBuf};

/// Tests may build their input with any stage, so they are left out.
fn product_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| !path.file_stem().unwrap().to_string_lossy().ends_with("tests"))
        .flat_map(|path| if path.is_dir() { product_files(&path) } else { vec![path] })
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .collect()
}

#[test]
fn no_stage_imports_from_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let library = fs::read_to_string(root.join("lib.rs")).unwrap();
    let declared = library.lines().map(|line| line.trim_start_matches("pub "));
    let modules = declared.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    let stages: Vec<_> = modules.filter(|&module| module != "testing").collect();
    assert!(stages.len() > 10);

    for (position, stage) in stages.iter().enumerate() {
        for file in product_files(&root.join(stage)) {
            let text = fs::read_to_string(&file).unwrap();
            let product = text.split("mod tests {").next().unwrap();
            for later in &stages[position + 1..] {
                let is_used =
                    [';', ':'].iter().any(|end| product.contains(&format!("crate::{later}{end}")));
                assert!(!is_used, "{} imports from `{later}`", file.display());
            }
        }
    }
}
