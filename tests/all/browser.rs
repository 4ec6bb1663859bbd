//! Headless Chromium, driven through its debugging pipe.
//!
//! `headless_chrome` would replace only the pipe, a third of this file, and brings some 70 crates and a TLS stack.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Browser {
    child: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    calls: u64,
    _profile: tempfile::TempDir,
}

impl Browser {
    /// `None`, and a word on skipping, where there is no Chromium.
    pub fn start() -> Option<Self> {
        let names = ["chromium", "chromium-browser", "google-chrome"];
        let name = names.into_iter().find(|name| which::which(name).is_ok());
        let name = name.unwrap_or(names[0]);
        if !crate::common::have(&[name]) {
            return None;
        }
        let profile = tempfile::tempdir().unwrap();
        // Chromium reads commands from descriptor 3, and answers on 4.
        let mut child = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null"#, "sh"])
            .args([name, "--headless", "--remote-debugging-pipe"])
            .args(["--disable-gpu", "--disable-quic", "--no-first-run"])
            .args(["--disable-background-networking", "--disable-sync"])
            .args(["--disable-component-update", "--window-size=1200,1000"])
            .args(
                rustix::process::geteuid()
                    .is_root()
                    .then_some("--no-sandbox"),
            )
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (sender, messages) = channel();
        let answers = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            let texts = answers.split(0).map_while(Result::ok);
            let mut parsed = texts.map_while(|text| serde_json::from_slice(&text).ok());
            parsed.try_for_each(|message| sender.send(message))
        });
        let mut browser = Self {
            child,
            messages,
            session: None,
            calls: 0,
            _profile: profile,
        };
        let permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"];
        browser.call(
            "Browser.grantPermissions",
            json!({"permissions": permissions}),
        );
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let tab = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", tab)["sessionId"].take());
        for domain in ["Page", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call(
            "Emulation.setFocusEmulationEnabled",
            json!({"enabled": true}),
        );
        Some(browser)
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let id = self.calls;
        let mut command = json!({"id": id, "method": method, "params": params});
        if let Some(session) = &self.session {
            command["sessionId"] = session.clone();
        }
        let pipe = self.child.stdin.as_mut().unwrap();
        pipe.write_all(format!("{command}\0").as_bytes()).unwrap();
        let mut answer = self.receive(|message| message["id"] == id);
        assert!(answer["error"].is_null(), "{command}: {answer}");
        answer["result"].take()
    }

    /// Fails on the way if the page throws, or breaks its own policy.
    fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(PATIENCE);
            let message = message.expect("Chromium answers");
            assert!(
                message["method"] != "Runtime.exceptionThrown"
                    && message["params"]["entry"]["level"] != "error",
                "{message}"
            );
            if is_wanted(&message) {
                return message;
            }
        }
    }

    pub fn open(&mut self, page: &Path) {
        let url = format!("file://{}", page.display());
        let loader = self.call("Page.navigate", json!({"url": url}));
        assert!(loader["errorText"].is_null(), "{loader}");
        self.until("document.readyState === 'complete'");
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        let mut answer = self.call("Runtime.evaluate", params);
        assert!(
            answer["exceptionDetails"].is_null(),
            "{expression}: {answer}"
        );
        answer["result"]["value"].take()
    }

    /// Waits, frame by frame, for `condition` to hold.
    pub fn until(&mut self, condition: &str) {
        self.eval(&format!(
            "(async () => {{
                for (const start = Date.now(); !({condition}); await new Promise(requestAnimationFrame))
                    if (Date.now() - start > {}) throw new Error(document.body.innerText.slice(0, 3000));
            }})()",
            PATIENCE.as_millis() / 2
        ));
    }

    /// The visible text of the first match, with single spaces.
    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({selector:?}).innerText"));
        Vec::from_iter(text.as_str().unwrap().split_whitespace()).join(" ")
    }

    pub fn count(&mut self, selector: &str) -> Value {
        self.eval(&format!("document.querySelectorAll({selector:?}).length"))
    }

    pub fn press(&mut self, keys: &[&str]) {
        for key in keys {
            for kind in ["keyDown", "keyUp"] {
                self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key}));
            }
        }
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size);
        self.until(&format!(
            "innerWidth === {width} && innerHeight === {height}"
        ));
    }

    /// Brings the first match into view, and gives its middle.
    fn aim(&mut self, selector: &str) -> Value {
        self.eval(&format!(
            "{{ const target = document.querySelector({selector:?});
                target.scrollIntoView({{block: 'center', inline: 'end'}});
                const box = target.getBoundingClientRect();
                [box.x + box.width / 2, box.y + box.height / 2] }}"
        ))
    }

    pub fn turn_wheel(&mut self, selector: &str, down: i32, holds_ctrl: bool) {
        let place = self.aim(selector);
        let event = json!({
            "type": "mouseWheel", "x": place[0], "y": place[1], "deltaX": 0, "deltaY": down,
            "modifiers": if holds_ctrl { 2 } else { 0 },
        });
        self.call("Input.dispatchMouseEvent", event);
    }

    pub fn click(&mut self, selector: &str) {
        let place = self.aim(selector);
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }
}

impl Drop for Browser {
    /// Chromium quits when its pipe closes, which `wait` sees to.
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.child.kill().ok();
        }
        self.child.wait().ok();
    }
}
