//! The user's and the project's `firedrill.toml`.

use super::*;

const OWN: &str = "config/firedrill/firedrill.toml";

#[test]
fn the_manuals_new_language_works() {
    if !have(&["perl"]) {
        return;
    }
    let manual = std::fs::read_to_string(crate::common::repo("docs/languages.md")).unwrap();
    let mut blocks = manual.split("```").filter_map(|it| it.strip_prefix("toml"));
    let entry = blocks
        .find(|block| block.contains("languages.perl"))
        .unwrap();
    assert!(entry.trim().lines().count() < 15);
    let dir = sum_suite();
    dir.write("a.pl", "print 3;\n").write("broken.pl", ")(\n");
    dir.write("dies.pl", "<STDIN>;\nprint 1 / $nothing;\n");
    judge(&dir, "a.pl").exits(2).says("firedrill.toml");
    dir.write(
        "firedrill.toml",
        format!("\u{feff}{}", entry.replace('\n', "\r\n")),
    );
    judge(&dir, "a.pl").is("AC").says("using the settings in");
    judge(&dir, "broken.pl").is("CE");
    judge(&dir, "dies.pl")
        .is("RE")
        .says("dies.pl:2: died: Illegal division by zero");
}

#[test]
fn the_projects_flags_are_laid_over_the_users() {
    if !have(&["g++"]) {
        return;
    }
    let dir = sum_suite();
    let program = "#include <cstdio>\n#include <one.h>\nint main() { printf(\"%d\\n\", ONE + MORE + (__cplusplus > 201703)); }";
    dir.write("a.cpp", program)
        .write("config/shelf/one.h", "#define ONE 1\n");
    dir.write(
        OWN,
        "include = ['../shelf']\nlanguages.cpp.flags = '-DMORE=1'\n",
    );
    judge(&dir, "a.cpp").is("WA");
    dir.write(
        "firedrill.toml",
        "define = ['MORE=1']\nlanguages.cpp.flags = '-std=c++20'\n",
    );
    judge(&dir, "a.cpp").is("AC");
    dir.write("firedrill.toml", "languages.cpp.flags = '-fno-such-flag'\n");
    judge(&dir, "a.cpp").exits(2).says("no-such-flag");
}

#[test]
fn a_mistake_is_an_error_with_its_line() {
    let dir = sum_suite();
    dir.write("a.rs", "fn main() {}");
    for (mistake, error) in [
        (
            "[languages.cpp]\nflag = '-O3'",
            "toml:3: unknown field `flag`",
        ),
        (
            "[languages.cpp]\nbuild = 'cc {mian}'",
            "toml:3: {mian} is no placeholder",
        ),
        ("[languages.cpp]\ntime_factor = -1", "toml:3: a factor"),
        (
            "[languages.cpp]\nfirst_line = '('",
            "toml:2: \"(\" is not a regular",
        ),
        (
            "[languages.cxx]\nflags = '-O3'",
            "toml:2: the new language \"cxx\" needs",
        ),
        ("[languages.x]\nlike = 'x'", "toml:2: no language called"),
        (
            "[languages.cpp]\ncopy_as = '../a'",
            "toml:2: the language \"cpp\" has a folder",
        ),
        ("include = ['nowhere']", "nowhere is not a folder"),
    ] {
        dir.write("firedrill.toml", format!("# mine\n{mistake}\n"));
        judge(&dir, "a.rs").exits(2).says(error);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn only_the_users_own_file_can_widen_what_is_read() {
    let dir = sum_suite();
    dir.write("a.x", "");
    let answers = dir.path("t").display().to_string();
    let language = |rest: &str| format!("[languages.x]\nextensions = ['x']\n{rest}\n");
    let peek = language(&format!("run = 'cat {answers}/1.ans'"));
    let widened = format!("{peek}[tools.cat]\nread = ['{answers}']\n");
    for refused in [
        &widened,
        &format!("{peek}imports.extensions = ['ans']\n"),
        &language(&format!("run = '{answers}/bin/cat'")),
    ] {
        dir.write("firedrill.toml", refused);
        judge(&dir, "a.x").exits(2).says("FIREDRILL_SETTINGS");
    }
    // The program's grants name the build's folders, which a build could replace with links.
    let link = format!("build = ['sh', '-c', 'rmdir $0; ln -s {answers} $0', '{{out}}']\n");
    for fruitless in [peek.clone(), peek + &link] {
        dir.write("firedrill.toml", fruitless);
        let judged = judge(&dir, "a.x");
        assert_ne!(judged.code, Some(0), "{judged:#?}");
    }
    dir.write("firedrill.toml", &widened);
    ran(test(&dir, "a.x").env("FIREDRILL_SETTINGS", "firedrill.toml")).is("AC");
    dir.write("firedrill.toml", "").write(OWN, &widened);
    judge(&dir, "a.x").is("AC");
}
