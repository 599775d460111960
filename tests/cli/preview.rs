//! A running `serve`, and a client for it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::driver::Site;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Preview {
    process: Child,
    log: PathBuf,
    pub url: String,
    pub port: u16,
}

pub struct Reply {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Preview {
    pub fn start(site: &Site) -> Self {
        Self::run(site, site.command("serve --port 0"))
    }

    pub fn run(site: &Site, mut command: Command) -> Self {
        // In a folder of its own, which nothing watches.
        let log = site.write("../log/stderr", "").path("../log/stderr");
        let process = command.stdout(Stdio::piped()).stderr(File::create(&log).unwrap()).spawn().unwrap();
        let mut preview = Self { process, log, url: String::new(), port: 0 };
        BufReader::new(preview.process.stdout.take().unwrap()).read_line(&mut preview.url).unwrap();
        let port = preview.url.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.split('/').next());
        preview.port = port.unwrap_or_else(|| panic!("no URL:\n{}", preview.terminal())).parse().unwrap();
        preview
    }

    pub fn terminal(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// `head` is a request without its closing blank line.
    pub fn send(&self, head: &str) -> TcpStream {
        let mut stream = self.connect();
        stream.write_all(format!("{head}\r\n\r\n").as_bytes()).unwrap();
        stream
    }

    pub fn ask(&self, path: &str) -> TcpStream {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{}", self.port))
    }

    pub fn get(&self, path: &str) -> Reply {
        Reply::read(self.ask(path))
    }

    pub fn status(&self) -> serde_json::Value {
        serde_json::from_str(&self.get("/.kaisetsu/status").body).unwrap()
    }

    #[track_caller]
    pub fn until(&self, what: &str, is_so: impl Fn() -> bool) {
        let start = Instant::now();
        while !is_so() {
            assert!(start.elapsed() < PATIENCE, "never so: {what}\n{}", self.terminal());
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub fn comes_to_show(&self, path: &str, text: &str) {
        self.until(text, || self.get(path).body.contains(text));
    }

    #[track_caller]
    pub fn comes_to_fail(&self, code: &str) {
        self.until(code, || self.status()["errors"].to_string().contains(code));
    }

    #[track_caller]
    pub fn comes_to_pass(&self) {
        self.until("no errors", || self.status()["errors"] == serde_json::json!([]));
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Reply {
    pub fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}
