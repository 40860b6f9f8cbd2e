//! A headless Chromium. `chromedriver` steers it, and takes WebDriver's commands as JSON over HTTP.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::tool::needs;

pub struct Browser {
    driver: Child,
    /// The address to which a command's name is added.
    session: String,
}

impl Browser {
    pub fn open(page: &Path) -> Browser {
        needs(&["chromium", "chromedriver", "curl"]);
        let mut command = Command::new("chromedriver");
        command.arg("--port=0").stdout(Stdio::piped());
        // From here on, a failed test ends the driver too.
        let mut browser = Browser {
            driver: command.spawn().unwrap(),
            session: String::new(),
        };
        let printed = BufReader::new(browser.driver.stdout.as_mut().unwrap());
        let mut lines = printed.lines().map(Result::unwrap);
        let started = lines.find(|line| line.contains("started successfully on port"));
        let started = started.expect("chromedriver has not started");
        let port = started.trim_matches(|sign: char| !sign.is_ascii_digit());
        browser.session = format!("http://127.0.0.1:{port}/session");

        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ];
        // Chromium refuses to start its sandbox as root.
        if rustix::process::geteuid().is_root() {
            flags.push("--no-sandbox");
        }
        let options = json!({ "binary": which::which("chromium").unwrap(), "args": flags });
        let wishes = json!({ "alwaysMatch": { "goog:chromeOptions": options } });
        let session = browser.post("", json!({ "capabilities": wishes }));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser.post(
            "/url",
            json!({ "url": format!("file://{}", page.display()) }),
        );
        browser
    }

    pub fn reload(&self) {
        self.post("/refresh", json!({}));
    }

    /// Clicks with the mouse on the first element that this CSS selector finds.
    pub fn click(&self, selector: &str) {
        let found = self.post(
            "/element",
            json!({ "using": "css selector", "value": selector }),
        );
        // The answer has one field, which holds the element's id.
        let id = found.as_object().unwrap().values().next().unwrap();
        self.post(
            &format!("/element/{}/click", id.as_str().unwrap()),
            json!({}),
        );
    }

    /// The text of the first element that this CSS selector finds, or nothing.
    pub fn text(&self, selector: &str) -> String {
        let script = "return document.querySelector(arguments[0])?.innerText ?? ''";
        let text = self.post(
            "/execute/sync",
            json!({ "script": script, "args": [selector] }),
        );
        text.as_str().unwrap().into()
    }

    fn post(&self, name: &str, body: Value) -> Value {
        let output = self.curl(name).args(["--data", &body.to_string()]).output();
        let answer: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        assert!(answer["value"]["error"].is_null(), "{body} gave {answer}");
        answer["value"].clone()
    }

    fn curl(&self, name: &str) -> Command {
        let mut curl = Command::new("curl");
        curl.args([
            "--silent",
            "--noproxy",
            "*",
            "--header",
            "Content-Type: application/json",
        ]);
        curl.arg(format!("{}{name}", self.session));
        curl
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Deleting the session closes Chromium.
        let _ = self.curl("").args(["--request", "DELETE"]).output();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
