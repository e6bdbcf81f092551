//! What rustc shows for a mistake at the boundary of the macro.

use std::fs;
use std::path::Path;

#[test]
fn messages() {
    // The macro reads from the package that it is used in, which is trybuild's own.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let folder = target.join("tests/trybuild").join(env!("CARGO_PKG_NAME")).join("definitions");
    fs::create_dir_all(&folder).unwrap();
    for entry in fs::read_dir("tests/ui/definitions").unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
    }
    trybuild::TestCases::new().compile_fail("tests/ui/cases/*.rs");
}
