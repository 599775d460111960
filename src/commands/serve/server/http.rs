//! A small HTTP server on 127.0.0.1. It reads one `Request` from each connection, and sends the `Response`.
//!
//! Each connection has a thread and serves one request. A pool, as in tiny_http 0.12, leaves some of a
//! browser's simultaneous connections waiting behind others that stay open.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::ops::Range;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crate::base::diagnostic::Diagnostic;

/// Cookies are shared by all the ports of a host, so a request can carry many of other servers.
const HEAD_BYTES: u64 = 256 << 10;
const IDLE_LIMIT: Duration = Duration::from_secs(60);

pub struct Server {
    listener: TcpListener,
    pub address: SocketAddr,
}

pub struct Request<'a> {
    pub host: &'a str,
    /// Still percent-encoded.
    pub path: &'a str,
    pub query: Option<&'a str>,
}

pub struct Response {
    /// Such as `200 OK`.
    pub status: &'static str,
    pub headers: Vec<(&'static str, String)>,
    pub body: Body,
}

pub enum Body {
    Bytes(Vec<u8>),
    File(File),
}

impl Response {
    pub fn new(status: &'static str, content_type: &str, body: Body) -> Self {
        Self { status, headers: vec![("Content-Type", content_type.into())], body }
    }

    pub fn text(status: &'static str, text: &str) -> Self {
        Self::new(status, "text/plain; charset=utf-8", Body::Bytes(text.into()))
    }

    pub fn with_header(mut self, name: &'static str, value: String) -> Self {
        self.headers.push((name, value));
        self
    }

    /// `range` is the request's header of that name. Audio and video cannot seek without an answer to it.
    fn send(mut self, mut stream: &TcpStream, has_body: bool, range: Option<&str>) -> io::Result<()> {
        let whole = match &self.body {
            Body::Bytes(bytes) => bytes.len() as u64,
            Body::File(file) => file.metadata()?.len(),
        };
        let mut sent = 0..whole;
        if self.status.starts_with("200") {
            self.headers.push(("Accept-Ranges", "bytes".into()));
            if let Some(part) = range.and_then(|range| asked_part(range, whole)) {
                let bytes;
                (self.status, bytes, sent) = match part.is_empty() {
                    true => ("416 Range Not Satisfiable", "*".into(), 0..0),
                    false => ("206 Partial Content", format!("{}-{}", part.start, part.end - 1), part),
                };
                self.headers.push(("Content-Range", format!("bytes {bytes}/{whole}")));
            }
        }
        let length = sent.end - sent.start;
        let mut head = format!("HTTP/1.1 {}\r\nContent-Length: {length}\r\n", self.status);
        head.extend(self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")));
        head += "Cache-Control: no-cache\r\nConnection: close\r\n\r\n";
        stream.write_all(head.as_bytes())?;
        match self.body {
            _ if !has_body => Ok(()),
            Body::Bytes(bytes) => stream.write_all(&bytes[sent.start as usize..sent.end as usize]),
            Body::File(mut file) => {
                file.seek(SeekFrom::Start(sent.start))?;
                io::copy(&mut file.take(length), &mut stream).map(drop)
            }
        }
    }
}

/// The bytes that a `Range` header asks for. A server may ignore the header, and this one does for several ranges at
/// once, and for any that it cannot read.
fn asked_part(header: &str, length: u64) -> Option<Range<u64>> {
    let (first, last) = header.strip_prefix("bytes=")?.trim().split_once('-')?;
    match (first.parse::<u64>(), last.parse::<u64>()) {
        (Ok(first), Ok(last)) if first <= last => Some(first..last.saturating_add(1).min(length)),
        (Ok(first), _) if last.is_empty() => Some(first..length),
        (_, Ok(count)) if first.is_empty() => Some(length.saturating_sub(count)..length),
        _ => None,
    }
}

impl Server {
    /// Connections wait until `start`. Port 0 is any free one.
    pub fn bind(port: u16) -> Result<Self, Diagnostic> {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .and_then(|listener| Ok(Self { address: listener.local_addr()?, listener }));
        bound.map_err(|error| {
            let message = match error.kind() {
                io::ErrorKind::AddrInUse => format!("port {port} is in use by another program"),
                _ => format!("cannot listen on port {port}: {error}"),
            };
            Diagnostic::error("port-unavailable", message)
                .hint("choose another with `--port N`, or any free one with `--port 0`")
        })
    }

    pub fn start(self, answer: impl Fn(&Request) -> Response + Send + Sync + 'static) {
        let answer = Arc::new(answer);
        thread::spawn(move || {
            for stream in self.listener.incoming().flatten() {
                let answer = Arc::clone(&answer);
                // Browsers drop connections all the time, so a failure here concerns nobody else.
                let _ = thread::Builder::new().spawn(move || converse(&stream, &*answer));
            }
        });
    }
}

fn converse(stream: &TcpStream, answer: &dyn Fn(&Request) -> Response) -> io::Result<()> {
    stream.set_read_timeout(Some(IDLE_LIMIT))?;
    stream.set_nodelay(true)?;
    let (mut reader, mut head) = (BufReader::new(stream.take(HEAD_BYTES)), Vec::new());
    while reader.read_until(b'\n', &mut head)? > "\r\n".len() {}

    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut parsed = httparse::Request::new(&mut headers);
    let is_complete = parsed.parse(&head).is_ok_and(|status| status.is_complete());
    let header = |name: &str| {
        let found = parsed.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
        str::from_utf8(found.value).ok()
    };
    let response = match (parsed.method, parsed.path.filter(|_| is_complete)) {
        (Some("GET" | "HEAD"), Some(target)) => {
            let host = header("host").unwrap_or_default();
            let (path, query) = target.split_once('?').map_or((target, None), |(a, b)| (a, Some(b)));
            answer(&Request { host, path, query })
        }
        (_, Some(_)) => Response::text("405 Method Not Allowed", "A preview can only be read.")
            .with_header("Allow", "GET, HEAD".into()),
        _ => Response::text("400 Bad Request", "This is not an HTTP request."),
    };
    // `If-Range` asks for the whole file if it has changed, and we keep no record of that.
    let range = header("range").filter(|_| parsed.method == Some("GET") && header("if-range").is_none());
    response.send(stream, parsed.method != Some("HEAD"), range)
}
