//! `--html`, as a browser shows it.

use crate::browser::Browser;
use crate::common::{TestDir, have};

use serde_json::{Value, json};

const PAGE: &str = "page.html";
/// It would add an element if it became markup, in an attribute or out of one.
const MARKUP: &str = "\"'></script><img src=x onerror=alert(1)>{{7*7}}";

/// Opens the page, and puts the focus on its first map.
fn open_player(browser: &mut Browser, dir: &TestDir) {
    browser.open(&dir.path(PAGE));
    browser.until("document.querySelector('.player.ready')");
    browser.click("canvas");
}

fn show(browser: &mut Browser, dir: &TestDir, problem: &str, input: &str) {
    dir.feed(&["show", "-p", problem, "--html", PAGE], input)
        .exits(0);
    open_player(browser, dir);
}

fn after(browser: &mut Browser, keys: &[&str]) -> String {
    browser.press(keys);
    browser.text(".narration")
}

/// What is written on the canvas when `key` has it drawn again, in reading order.
fn written(browser: &mut Browser, key: &str) -> Vec<String> {
    browser.eval(
        "{ const pen = document.querySelector('canvas').getContext('2d');
           window.written = [];
           pen.reset = () => { written = []; Object.getPrototypeOf(pen).reset.call(pen); };
           pen.fillText = (text) => written.push(String(text)); }",
    );
    browser.press(&[key]);
    browser.eval("new Promise(requestAnimationFrame)");
    serde_json::from_value(browser.eval("written")).unwrap()
}

fn copied(browser: &mut Browser) -> Value {
    browser.click(".copy");
    browser.until("document.querySelector('.copy').innerText === 'Copied'");
    browser.eval("navigator.clipboard.readText()")
}

#[test]
fn the_player_tells_each_minute() {
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let dir = TestDir::new();

    show(
        browser,
        &dir,
        "uva11624",
        "1\n4 4\n####\n#JF#\n#..#\n#..#\n",
    );
    assert_eq!(browser.text("figcaption b"), "Way out: 3 minutes");
    let start = "Minute 0 of 3. The walker starts at row 2, column 2. The fire starts on 1 cell.";
    let one =
        "Minute 1 of 3. The walker steps down to row 3, column 2. The fire spreads to 2 cells.";
    let end =
        "Minute 3 of 3. The walker steps down off the map, and is out. The fire spreads to 1 cell.";
    assert_eq!(after(browser, &["ArrowLeft"]), start);
    assert_eq!(after(browser, &["ArrowRight"]), one);
    assert_eq!(browser.eval("document.querySelector('input').value"), "1");
    assert_eq!(after(browser, &["End", "ArrowRight"]), end);
    assert_eq!(after(browser, &["ArrowLeft", "ArrowLeft"]), one);
    assert_eq!(after(browser, &["Home"]), start);
    browser.click("[data-action=forward]");
    assert_eq!(browser.text(".narration"), one);
    browser.click("input");
    assert_eq!(
        after(browser, &["End", "ArrowLeft", " "]).get(..14),
        Some("Minute 2 of 3.")
    );
    browser.until("document.querySelector('[aria-pressed=false]')");
    assert_eq!(browser.text(".narration[aria-live=polite]"), end);

    show(browser, &dir, "slikar", "1 6\nS...*D\n");
    assert_eq!(
        after(browser, &["End"]),
        "Minute 2 of 2. The walker can reach no new cell. The water spreads to 1 cell. \
         The walker is cut off from row 1, column 3."
    );
    assert!(
        browser
            .text(".legend")
            .starts_with("* water S walker D exit")
    );
    // The water's minutes 4 to 0, the walker's 0 and 1, and last the walker itself.
    assert_eq!(written(browser, "Home").join(" "), "4 0 3 1 2 1 * 0 D S");

    let maze = dir.line(
        "gen --rows 15 --cols 21 --walls 30% --fire 1% --count 1 --seed 4 --scenario race-won",
    );
    let maze = maze.exits(0).stdout;
    show(browser, &dir, "uva11624", &maze);
    // The terminal's picture, in which the arrival minutes are the only numbers after the header.
    let drawn = dir.feed(&["show"], maze.as_str()).stdout;
    let rows = drawn.lines().filter(|line| line.contains('│')).skip(1);
    let arrivals: Vec<u32> = rows
        .flat_map(str::split_whitespace)
        .flat_map(str::parse)
        .collect();
    assert!(arrivals.len() > 20, "{maze}");
    let numbers = written(browser, "Home")
        .into_iter()
        .flat_map(|text| text.parse());
    assert_eq!(numbers.collect::<Vec<u32>>(), arrivals);

    let described = dir.line("problems slikar").exits(0).stdout;
    let (layout, _) = described.split_once("[rules]").unwrap();
    dir.write(
        "still.toml",
        layout.replace(r#"wall = "X""#, r#"wall = "<""#),
    );
    show(browser, &dir, "still.toml", "2 2\nS<\n*D\n");
    assert_eq!(browser.count(".controls"), 0);
    assert!(browser.text(".legend").starts_with("< wall"));
}

#[test]
fn a_map_leaves_the_window_the_keys_and_the_wheel_usable() {
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let dir = TestDir::new();
    let maps = dir.line("gen --rows 60 --cols 60 --count 3 --seed 1 --scenario serpentine");
    show(browser, &dir, "uva11624", &maps.exits(0).stdout);

    browser.resize(1200, 700);
    browser.eval("scrollTo(0, 0)");
    browser.until("document.querySelector('.controls').getBoundingClientRect().bottom < 700");
    // The width stays, so only the height can have made the map shrink.
    browser.resize(1200, 1000);
    browser.resize(1200, 400);
    browser.until(
        "document.querySelector('.controls').getBoundingClientRect().bottom
            - document.querySelector('figure').getBoundingClientRect().top < 400",
    );

    for button in ["[data-action=forward]", "[data-action=fit]"] {
        browser.click(button);
        browser.press(&[" "]);
        assert_eq!(browser.count("[aria-pressed=true]"), 1, "{button}");
        browser.press(&["Home"]);
    }
    browser.click("summary");
    browser.click("canvas");
    browser.click(".copy");
    assert!(after(browser, &["ArrowRight"]).starts_with("Minute 1 of"));

    browser.turn_wheel("canvas", 600, false);
    browser.until("document.querySelector('canvas').getBoundingClientRect().bottom < 0");
    assert_eq!(browser.count(".zoomed"), 0);
    browser.turn_wheel("canvas", -100, true);
    browser.until("document.querySelector('.zoomed')");
}

#[test]
fn paper_gets_every_map_in_light_colours() {
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let dir = TestDir::new();
    browser.resize(600, 600);
    let input = "10\n".to_owned() + &"2 2\nJ#\n.F\n".repeat(10);
    show(browser, &dir, "uva11624", &input);
    browser.until("document.querySelector('.unpacked')");
    let pictures = "[...document.querySelectorAll('canvas')].map((canvas) => canvas.toDataURL())";
    let light = browser.eval(&format!(
        "new Promise(requestAnimationFrame).then(() => {pictures})"
    ));
    assert!(light[0] != light[9], "a far map is not drawn yet");

    let features = json!([{"name": "prefers-color-scheme", "value": "dark"}]);
    browser.call("Emulation.setEmulatedMedia", json!({"features": features}));
    browser.until(&format!("{pictures}[0] !== {}", light[0]));
    browser.eval(&format!(
        "addEventListener('beforeprint', () => window.printed = {pictures})"
    ));
    browser.call("Page.printToPDF", json!({}));
    assert!(browser.eval("printed") == json!(vec![&light[0]; 10]));
}

#[test]
fn the_wrong_case_is_marked_and_the_input_can_be_downloaded() {
    if !have(&["gcc"]) {
        return;
    }
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let dir = TestDir::new();
    dir.copy(
        "solutions/uva11624/wrong_answer/stale_state.c",
        "stale.c",
        &[],
    );
    dir.write("data/a.in", "2\n3 3\n...\n..J\n...\n2 2\n..\n.J\n")
        .write("data/a.ans", "1\n1");
    let line = "shrink stale.c data/a.in -p uva11624 --shrink-time 1s --json --html page.html";
    let finding = &dir.line(line).exits(1).json()["solutions"][0]["findings"][0];
    open_player(browser, &dir);
    assert_eq!(browser.count(".wrong"), 1);
    let caption = browser.text(".wrong figcaption");
    assert!(caption.contains("first wrong answer case 2 "), "{caption}");

    let folder = json!({"behavior": "allow", "downloadPath": dir.path("downloads")});
    browser.call("Browser.setDownloadBehavior", folder);
    browser.click(".download");
    let saved = std::path::Path::new(finding["saved"].as_str().unwrap());
    let file = dir.path("downloads").join(saved.file_name().unwrap());
    let downloaded = (0..3000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        std::fs::read_to_string(&file)
            .ok()
            .filter(|text| !text.is_empty())
    });
    assert_eq!(json!(downloaded), finding["input"]);

    dir.write(
        "sums.spec",
        "version 1\nt cases:\n  n\n1 <= t <= 9\n1 <= n <= 9\n",
    )
    .write(
        "seven.c",
        "#include <stdio.h>\nint main(void) { puts(\"7\\n7\\n7\"); }\n",
    )
    .write("numbers/a.in", "3\n7\n7\n5\n")
    .write("numbers/a.ans", "7\n7\n5\n");
    for (flags, marked) in [
        (
            "stale.c -p uva11624 --suite data",
            "case 2 of 2, the first answered wrongly 2 2 .. .J",
        ),
        (
            "seven.c -p sums.spec --suite numbers",
            "case 3 of 3, the first answered wrongly 5",
        ),
    ] {
        dir.line(&format!("test {flags} --html page.html")).exits(1);
        browser.open(&dir.path(PAGE));
        browser.until("document.querySelector('.run')");
        assert_eq!(browser.text(".wrong-case"), marked);
    }
}

#[test]
fn large_inputs_make_small_pages() {
    let dir = TestDir::new();
    let page_of = |flags: &str| {
        let input = dir.line(&format!("gen --seed 1 {flags}")).exits(0).stdout;
        dir.write("large.in", input);
        dir.line("show large.in --html page.html").exits(0);
        dir.read(PAGE)
    };
    let many = page_of("--rows 3 --cols 3 --count 20000");
    assert!(many.contains("Left out: 19,800 of 20,000 cases.") && many.len() < 1 << 20);
    let large = page_of("--rows 1000 --cols 1000 --count 6 --scenario serpentine");
    assert!(large.contains("Left out: 2 of 6 cases."));
    assert!(page_of("--rows 1000 --cols 1000 --count 1 --scenario maze").len() < 2 << 20);
    assert!(
        page_of("--rows 1000 --cols 1000 --count 1 --scenario serpentine-chase").len() < 1 << 20
    );

    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let answer = dir.line("solve large.in").exits(0).stdout;
    let answer: u64 = answer.trim().parse().unwrap();
    assert!(answer > 490_000);
    let minutes = indicatif::HumanCount(answer);
    open_player(browser, &dir);
    let end = after(browser, &["End"]);
    assert!(
        end.starts_with(&format!("Minute {minutes} of {minutes}.")) && end.contains("is out"),
        "{end}"
    );
    assert_eq!(written(browser, "0"), ["J"]);
    browser.press(&["+"; 7]);
    let near = written(browser, "ArrowLeft")
        .into_iter()
        .flat_map(|text| text.parse::<u64>());
    assert!(
        near.filter(|minute| minute.abs_diff(answer) < 20).count() > 3,
        "the view follows the walker"
    );
}

#[test]
fn findings_show_other_peoples_text_as_text() {
    if !have(&["gcc"]) {
        return;
    }
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let dir = TestDir::new();
    let name = "\"><img src=x>.c";
    let program = |body: &str| format!("#include <stdio.h>\nint main(void) {{ {body}; }}\n");
    dir.write(name, program(&format!("puts({MARKUP:?})")));
    dir.write(
        "crash.c",
        program(&format!("fputs({MARKUP:?}, stderr); return 3")),
    );
    dir.write("broken.c", "#error <img src=x>\n");
    dir.copy("solutions/soj1754/accepted/one_queue.c", "right.c", &[]);
    let flags = [
        "-p", "soj1754", "--seed", "1", "--first", "--cases", "50", "--json", "--html", PAGE,
    ];
    let report = dir.run(
        &[
            &["fuzz", name, "crash.c", "broken.c", "right.c"],
            &flags[..],
        ]
        .concat(),
    );
    let finding = &report.exits(1).json()["solutions"][0]["findings"][0];

    open_player(browser, &dir);
    assert_eq!(
        (browser.count("img"), browser.count("script")),
        (json!(0), json!(1))
    );
    assert_eq!(browser.text("#solution-1 h1"), name);
    assert_eq!(browser.text(".diff .got td:last-child"), MARKUP);
    let summary = finding["summary"].as_str().unwrap();
    assert!(browser.text(".finding h2").eq_ignore_ascii_case(summary));
    assert_eq!(copied(browser), finding["input"]);
    assert!(
        browser
            .text("#solution-2")
            .contains(&format!("standard error {MARKUP}"))
    );
    assert!(
        browser
            .text("#solution-3 pre")
            .contains("#error <img src=x>")
    );
    assert!(
        browser
            .text("#solution-4 .result")
            .starts_with("AC No fault in ")
    );
    assert!(browser.text("#solution-4 .coverage").contains("samples"));

    let looks = |browser: &mut Browser, scheme: &str| {
        let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
        browser.call("Emulation.setEmulatedMedia", json!({"features": features}));
        browser.eval(
            "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))",
        );
        browser.eval("document.querySelector('canvas').toDataURL()")
    };
    assert!(looks(browser, "light") != looks(browser, "dark"));
    browser.resize(340, 700);
    assert_eq!(
        browser.eval("document.documentElement.scrollWidth <= 340"),
        true
    );

    // Without a problem there is no map, and the input is only text.
    dir.write(
        "echo.c",
        program("for (int c; (c = getchar()) != EOF;) putchar(c)"),
    );
    dir.write("gen.c", program(&format!("puts({MARKUP:?})")));
    let line = "fuzz crash.c --generator gen.c --reference echo.c --first --json --html page.html";
    let input = &dir.line(line).exits(1).json()["solutions"][0]["findings"][0]["input"];
    browser.open(&dir.path(PAGE));
    assert_eq!(browser.count("img, .player"), 0);
    assert_eq!(&copied(browser), input);
}

#[test]
fn the_table_opens_each_failure() {
    if !have(&["gcc"]) {
        return;
    }
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let dir = TestDir::new();
    let program = |body: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int n; scanf(\"%d\", &n); {body}; printf(\"%d\\n\", n); }}\n"
        )
    };
    dir.write("a.c", program(""));
    dir.write(
        "b.c",
        program(&format!(
            "if (n == 2) puts({MARKUP:?}); if (n == 3) return fputs(\"<img>\", stderr), 9"
        )),
    );
    dir.write("c.c", "#error <img src=x>\n");
    for (number, name) in [(1, "one"), (2, "two\"><img>"), (3, "z")] {
        for ending in ["in", "ans"] {
            dir.write(&format!("data/{name}.{ending}"), format!("{number}\n"));
        }
    }
    dir.line("test a.c b.c c.c --suite data --html page.html")
        .exits(1);
    browser.open(&dir.path(PAGE));
    assert_eq!(
        browser.text("tbody"),
        "ok AC a.c AC AC AC FAIL WA b.c AC WA RE FAIL CE c.c not run"
    );

    let opens = |browser: &mut Browser, run: &str, text: &str| {
        browser.until(&format!(
            "document.querySelector('.run')?.innerText.startsWith({run:?})"
        ));
        let pane = browser.text(".pane");
        assert!(pane.contains(text), "{pane}");
        assert_eq!(browser.count("img"), 0);
    };
    opens(browser, "WA b.c on two\"><img>", MARKUP);
    browser.press(&["n"]);
    opens(browser, "RE b.c on z", "standard error <img>");
    browser.resize(340, 400);
    browser.click("tbody td");
    browser.until("document.querySelector('.run').getBoundingClientRect().bottom < innerHeight");
    opens(browser, "AC a.c on one", "accepted");
    browser.press(&["n", "n"]);
    opens(browser, "RE b.c on z", "standard error <img>");
    browser.press(&["ArrowDown", "Home"]);
    opens(browser, "CE c.c", "#error <img src=x>");
    browser.press(&["ArrowUp", "ArrowRight", "ArrowRight"]);
    opens(browser, "WA b.c on two", MARKUP);
}

#[test]
fn a_wide_table_says_which_cases_are_in_view() {
    let Some(browser) = &mut Browser::start().filter(|_| have(&["gcc"])) else {
        return;
    };
    let dir = TestDir::new();
    dir.write(
        "a.c",
        "#include <stdio.h>\nint main(void) { puts(\"1\"); }\n",
    );
    for number in 1..=20 {
        dir.write(&format!("data/{number}.in"), "1\n")
            .write(&format!("data/{number}.ans"), "1\n");
    }
    dir.line("test a.c --suite data --html page.html").exits(0);
    browser.resize(500, 700);
    browser.open(&dir.path(PAGE));
    let says = |words| {
        format!("document.querySelector('.more:not([hidden])')?.innerText.includes('{words}')")
    };
    browser.until(&says("Cases 1 to "));
    browser.eval("document.querySelector('.scroll').scrollLeft = 9999");
    browser.until(&says(" to 20 of 20."));
    browser.resize(1400, 700);
    browser.until("document.querySelector('.more').hidden");
}

#[test]
fn replaces_only_its_own_page() {
    let dir = TestDir::new();
    dir.write("maps.in", "1\n1 1\nJ\n")
        .write("data/a.in", "")
        .write("data/a.ans", "");
    dir.write("main.c", "int main(void) {}\n")
        .write("mine.html", "<p>mine</p>");
    for command in [
        "show maps.in",
        "fuzz main.c",
        "shrink main.c maps.in",
        "test main.c",
    ] {
        let refusal = dir.line(&format!("{command} --html mine.html")).exits(2);
        assert_eq!(
            refusal.says("not a firedrill report").stdout,
            "",
            "it is refused before the work"
        );
    }
    assert_eq!(dir.read("mine.html"), "<p>mine</p>");
}
