//! The preview server, over HTTP. The browser's side of it is tested in `xtask/web`.

use crate::{ESSAY, Folder};
use serde_json::Value;
use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::{Child, ChildStdout},
};

struct Server {
    child: Child,
    address: String,
    _output: BufReader<ChildStdout>,
}

impl Server {
    fn start(site: &Folder, port: u16) -> Server {
        let mut child = site.command(&["serve", "--port", &port.to_string()]).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        let address =
            |line: String| Some(line.strip_prefix("Serving at http://")?.split('/').next()?.to_string());
        let address = output.by_ref().lines().find_map(|line| address(line.unwrap())).unwrap();
        Server { child, address, _output: output }
    }

    fn get_as(&self, host: &str, path: &str) -> (u16, String) {
        let (mut stream, mut response) = (TcpStream::connect(&self.address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_string())
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.get_as(&self.address, path)
    }

    /// Waits for a build after which `is_done` holds of its errors.
    fn until(&self, is_done: impl Fn(&str) -> bool) {
        let mut version = Value::Null;
        for _ in 0..60 {
            let state: Value =
                serde_json::from_str(&self.get(&format!("/__upstar/changes?{version}")).1).unwrap();
            if state["working"] == false && is_done(state["errors"].as_str().unwrap()) {
                return;
            }
            version = state["version"].clone();
        }
        panic!("no such build came");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn it_serves_the_site_and_nothing_else_on_the_next_free_port() {
    let (site, taken) = (Folder::with_essay(ESSAY), TcpListener::bind("127.0.0.1:0").unwrap());
    site.write("secret.txt", "secret");
    let server = Server::start(&site, taken.local_addr().unwrap().port());
    assert!(
        server.address.starts_with("127.0.0.1:") && server.address != taken.local_addr().unwrap().to_string()
    );
    assert_eq!(["/", "/essay.html", "/style.css"].map(|path| server.get(path).0), [200; 3]);
    let absolute = format!("/{}", site.path("secret.txt").display());
    for path in ["/secret.txt", "/../secret.txt", "/%2e%2e/secret.txt", "/essay.md", &absolute] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
    assert_eq!(server.get_as("elsewhere.example", "/").0, 403);
}

#[test]
fn it_follows_renames_and_deletions_and_keeps_the_last_good_page() {
    let site = Folder::with_essay(ESSAY);
    let server = Server::start(&site, 0);
    let save = |text: &str| {
        site.write("content/.essay.tmp", text);
        fs::rename(site.path("content/.essay.tmp"), site.path("content/essay.md")).unwrap();
    };
    save(&ESSAY.replace("all-small", "negative"));
    server.until(|errors| errors.contains("`The row is negative` is false"));
    assert!(server.get("/essay.html").1.contains("all-small"));
    save("Mended.");
    server.until(|errors| errors.is_empty() && server.get("/essay.html").1.contains("Mended."));
    fs::remove_dir_all(site.path("content")).unwrap();
    server.until(|errors| errors.contains("content"));
    site.write("content/a/new.md", "New.");
    server.until(|_| server.get("/a/new.html").0 == 200 && server.get("/essay.html").0 == 404);
}

#[test]
fn it_serves_and_watches_a_bare_folder_of_notes() {
    let notes = Folder::new();
    notes.write("note.md", "Before.");
    let server = Server::start(&notes, 0);
    assert!(server.get("/note.html").1.contains("Before."));
    notes.write("note.md", "After.");
    notes.write("week/two.md", "Two.");
    server.until(|_| server.get("/note.html").1.contains("After.") && server.get("/week/two.html").0 == 200);
}

#[test]
fn a_newer_save_cancels_a_search_that_would_never_end() {
    let site = Folder::with_essay(ESSAY);
    let server = Server::start(&site, 0);
    site.write("content/essay.md", "---\nbudget: 1000\n---\n[The first player wins](?checkerboard(7,8)).");
    let is_working = || server.get("/__upstar/changes").1.contains("\"working\":true");
    while !is_working() {
        std::thread::yield_now();
    }
    site.write("content/essay.md", "Mended.");
    server.until(|errors| errors.is_empty() && server.get("/essay.html").1.contains("Mended."));
}

#[cfg(unix)]
#[test]
fn it_watches_an_essay_through_a_link() {
    let site = Folder::with_essay(ESSAY);
    site.write("elsewhere/real.md", "Before.");
    std::os::unix::fs::symlink("../elsewhere/real.md", site.path("content/linked.md")).unwrap();
    let server = Server::start(&site, 0);
    site.write("elsewhere/real.md", "After.");
    server.until(|_| server.get("/linked.html").1.contains("After."));
}
