//! Writes the JavaScript bindings of a WebAssembly file into a folder. The `wasm-bindgen` command
//! does the same, but takes several times as long to build.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { return Err("usage: WASM FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.remove_name_section(true).omit_default_module_path(true);
    Ok(bindgen.generate(folder)?)
}
