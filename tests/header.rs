//! The committed header is the one that the source generates.
#![cfg(feature = "capi")]

#[test]
fn committed_header_is_current() {
    let generated = include_str!(concat!(env!("OUT_DIR"), "/life.h"));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/include/life.h");
    if std::env::var_os("LIFE_UPDATE_HEADER").is_some() {
        std::fs::write(path, generated).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().lines().eq(generated.lines()),
        "include/life.h is stale: run `LIFE_UPDATE_HEADER=1 cargo test --test header`"
    );
}
