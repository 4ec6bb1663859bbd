//! A full disk and a damaged, unusable, shared or overgrown cache all end well.

use super::*;

#[test]
fn a_program_cannot_pass_for_a_full_disk() {
    judge("main.c", "#error No space left on device\n", |run| {
        run.is("CE")
    });
}

#[test]
fn a_disk_that_fills_is_an_error_and_leaves_no_entry() {
    let Some(dir) = with_c(IsolatedTestDir::new()) else {
        return;
    };
    // Writes fail past a few kilobytes, as they would with that much room left.
    let mut cramped = dir.command("sh");
    cramped.args([
        "-c",
        "trap '' XFSZ; ulimit -f 8; exec \"$@\"",
        "sh",
        FIREDRILL,
    ]);
    ran(cramped.args(test_arguments("main.c")))
        .gives_no_verdict()
        .says("cannot write");
    assert_eq!(entries(&dir), [] as [PathBuf; 0]);
    dir.judge("main.c", &[]).is("AC");
}

#[test]
fn a_damaged_entry_is_rebuilt() {
    let Some(dir) = with_c(IsolatedTestDir::new()) else {
        return;
    };
    dir.judge("main.c", &[]).is("AC");
    let mut all = entries(&dir).into_iter();
    let entry = all.find(|it| it.join("out/program").exists()).unwrap();
    let program = entry.join("out/program");
    let damages: [&dyn Fn() -> std::io::Result<()>; 5] = [
        &|| File::options().write(true).open(&program)?.set_len(4096),
        &|| fs::remove_file(&program),
        &|| fs::set_permissions(&program, Permissions::from_mode(0o600)),
        &|| fs::write(entry.join("note.json"), "{"),
        &|| fs::remove_dir_all(&entry).and_then(|()| fs::write(&entry, "")),
    ];
    for damage in damages {
        damage().unwrap();
        dir.judge("main.c", &[]).is("AC");
    }
}

#[test]
fn an_unusable_cache_is_replaced_by_a_temporary_one() {
    for mode in [0o500, 0o777] {
        let Some(dir) = with_c(IsolatedTestDir::unprivileged()) else {
            return;
        };
        fs::create_dir_all(dir.path("cache/builds")).unwrap();
        fs::set_permissions(dir.path("cache/builds"), Permissions::from_mode(mode)).unwrap();
        dir.judge("main.c", &[]).is("AC");
        ran(dir
            .test("main.c")
            .env("FIREDRILL_CACHE_DIR", "main.c/below"))
        .is("AC");
        assert_eq!(
            [entries(&dir), dir.list("tmp")].concat(),
            [] as [PathBuf; 0]
        );
    }
}

#[test]
fn runs_at_once_share_one_private_entry() {
    let Some(dir) = with_c(IsolatedTestDir::new()) else {
        return;
    };
    let start = |_| dir.test("main.c").stdout(Stdio::piped()).spawn().unwrap();
    for child in (0..4).map(start).collect::<Vec<_>>() {
        Ran::of(child.wait_with_output().unwrap()).is("AC");
    }
    let is_program = |entry: &&PathBuf| entry.join("out/program").exists();
    assert_eq!(entries(&dir).iter().filter(is_program).count(), 1);
    assert_eq!(
        dir.path("cache/builds")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o077,
        0
    );
}

#[test]
fn the_cache_drops_what_was_used_longest_ago_and_nothing_else() {
    let Some(dir) = with_c(IsolatedTestDir::new()) else {
        return;
    };
    let plant = |name: &str, hours: u64| {
        let file = dir.write(format!("cache/builds/{name}/file"), "");
        // A hole, which takes no room on the disk.
        File::create(&file).unwrap().set_len(300 << 20).unwrap();
        let folder = File::open(file.parent().unwrap()).unwrap();
        folder
            .set_modified(SystemTime::now() - Duration::from_secs(hours * 3600))
            .unwrap();
        (file, folder)
    };
    let (recent, _) = plant(&"a".repeat(32), 1);
    let (old, _) = plant(&"b".repeat(32), 2);
    let (in_use, lock) = plant(&"c".repeat(32), 3);
    let (abandoned, _) = plant("draft-killed", 1);
    let (foreign, _) = plant("not-ours", 4);
    lock.lock_shared().unwrap();
    fs::set_permissions(dir.path("cache/builds"), Permissions::from_mode(0o700)).unwrap();
    dir.judge("main.c", &[]).is("AC");
    let kept = [recent, old, in_use, abandoned, foreign].map(|file| file.exists());
    assert_eq!(kept, [true, false, true, false, true]);
}
