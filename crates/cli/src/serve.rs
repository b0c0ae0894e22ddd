//! `upstar serve`: a live preview. It serves the last good site from memory, so it can reach no other file.

use crate::{Outcome, arguments::Format, diagnostics, progress::Progress};
use notify::{RecursiveMode, Watcher};
use oxhttp::{
    Server,
    model::{Body, Request, Response, StatusCode, header},
};
use std::{
    io::{self, Write},
    net::{IpAddr, SocketAddr, TcpListener},
    path::{Path, PathBuf},
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc,
    },
    time::Duration,
};
use upstar_site::{FileError, Gate, Output, Report, content_of};

/// How long a page's question waits for news. A browser has few connections to share among its tabs.
const WAIT: Duration = Duration::from_secs(1);
const SCRIPT: &str = include_str!("reload.js");

#[derive(Default)]
struct Preview {
    site: Output,
    /// Changes as each build starts and ends, and with every good one. Both start from the clock, so that a
    /// page left open notices when the server is restarted.
    version: u64,
    good_version: u64,
    errors: String,
    is_working: bool,
}

#[derive(Default)]
struct Shared(Mutex<Preview>, Condvar);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Preview> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes a change, and tells the open pages.
    fn change(&self, change: impl FnOnce(&mut Preview)) {
        let mut preview = self.lock();
        preview.version += 1;
        change(&mut preview);
        self.1.notify_all();
    }
}

/// `stop` is the flag that ends the gate's work. A save sets it, so that it never waits behind an older one.
pub fn serve(
    mut gate: Gate,
    stop: Arc<AtomicBool>,
    dir: &Path,
    address: SocketAddr,
    progress: &Progress,
) -> Outcome {
    let root = dir.canonicalize().map_err(FileError::at(dir))?;
    let ((sender, edits), linked) = (mpsc::channel(), Arc::new(Mutex::new(Vec::new())));
    let (top, targets, stopper) = (root.clone(), linked.clone(), stop.clone());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let targets = targets.lock().unwrap_or_else(PoisonError::into_inner);
        let is_source = |path: &PathBuf| {
            let is_hidden = path.strip_prefix(&top).is_ok_and(|own| own.to_string_lossy().starts_with('.'));
            let others = ["content", "site.toml"].map(|name| top.join(name));
            !is_hidden
                && sources(&top).iter().chain(&others).chain(&*targets).any(|source| path.starts_with(source))
        };
        if event.is_ok_and(|event| {
            !event.kind.is_access() && (event.need_rescan() || event.paths.iter().any(is_source))
        }) {
            stopper.store(true, Relaxed);
            let _ = sender.send(());
        }
    })?;
    let shared = Arc::new(Shared::default());
    shared.lock().version = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64);
    gate.keep_work();
    let mut last = String::new();
    let mut build = || -> Result<(), Box<dyn std::error::Error>> {
        // Folders and links come and go, so they are watched afresh before each build.
        let targets = link_targets(&root);
        for folder in targets.iter().filter_map(|target| target.parent()).chain([&*root]) {
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        *linked.lock().unwrap_or_else(PoisonError::into_inner) = targets;
        sources(&root).iter().for_each(|folder| drop(watcher.watch(folder, RecursiveMode::Recursive)));
        stop.store(false, Relaxed);
        shared.change(|preview| preview.is_working = true);
        let Some(report) = rebuild(&mut gate, &stop, dir, &shared, progress)? else { return Ok(()) };
        // In a folder of notes, a log of this very output may be among the files that are watched.
        let said = serde_json::to_string(&report)?;
        if std::mem::replace(&mut last, said) != last || content_of(&root) != root {
            diagnostics::report(&report, Format::Human, "")?;
        }
        Ok(())
    };
    build()?;

    let (address, site) = (free_address(address)?, shared.clone());
    let _server = Server::new(move |request| respond(request, &site, address.ip().is_loopback()))
        .bind(address)
        .spawn()?;
    writeln!(io::stdout(), "Serving at http://{address}/ (Ctrl-C stops)")?;
    while edits.recv().is_ok() {
        // An editor's save is a burst of events.
        std::thread::sleep(Duration::from_millis(20));
        edits.try_iter().for_each(drop);
        if let Err(error) = build() {
            diagnostics::complain(&error.to_string());
            publish(&shared, None, format!("error: {error}"));
        }
    }
    Ok(true)
}

/// The folders that a site is made from.
fn sources(root: &Path) -> [PathBuf; 3] {
    [content_of(root), root.join("templates"), root.join("static")]
}

/// Where the symbolic links among the sources lead, if that is outside them.
fn link_targets(root: &Path) -> Vec<PathBuf> {
    let entries = sources(root).into_iter().flat_map(walkdir::WalkDir::new).flatten();
    let targets =
        entries.filter(|entry| entry.path_is_symlink()).filter_map(|link| link.path().canonicalize().ok());
    targets.filter(|target| sources(root).iter().all(|source| !target.starts_with(source))).collect()
}

/// `address`, or the next port that is free.
fn free_address(address: SocketAddr) -> io::Result<SocketAddr> {
    for port in address.port()..address.port().saturating_add(50) {
        match TcpListener::bind((address.ip(), port)) {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => {
                eprintln!("Port {port} is in use; trying the next.")
            }
            bound => return bound?.local_addr(),
        }
    }
    TcpListener::bind(address)?.local_addr()
}

/// `None` if a newer save has stopped it.
fn rebuild(
    gate: &mut Gate,
    stop: &AtomicBool,
    dir: &Path,
    shared: &Shared,
    progress: &Progress,
) -> Result<Option<Report>, FileError> {
    let (mut report, checked) = progress.during(|| gate.check_site(dir))?;
    if stop.load(Relaxed) {
        return Ok(None);
    }
    let site = checked.map(|checked| checked.render(true, &mut report)).transpose()?.flatten();
    let errors = report
        .errors
        .iter()
        .take(50)
        .map(|error| diagnostics::human(error, true, &annotate_snippets::Renderer::plain()));
    publish(shared, site, errors.collect::<Vec<_>>().join("\n\n"));
    Ok(Some(report))
}

fn publish(shared: &Shared, site: Option<Output>, errors: String) {
    shared.change(|preview| {
        (preview.errors, preview.is_working) = (errors, false);
        if let Some(site) = site {
            (preview.site, preview.good_version) = (site, preview.version);
        }
    });
}

fn respond(request: &Request<Body>, shared: &Shared, is_private: bool) -> Response<Body> {
    let (path, query) = (request.uri().path(), request.uri().query().unwrap_or_default());
    let path =
        percent_encoding::percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy().into_owned();
    // Another site can point its own name at this machine, and so read a preview that trusts any name.
    let name = request.uri().host().unwrap_or("localhost").trim_matches(['[', ']']);
    let (status, kind, body) = if is_private
        && name != "localhost"
        && !name.ends_with(".localhost")
        && name.parse::<IpAddr>().is_err()
    {
        (403, "txt", b"This preview answers only to localhost.".to_vec())
    } else if path == "__upstar/changes" {
        let is_current = |preview: &mut Preview| query == preview.version.to_string();
        let (preview, _) = shared
            .1
            .wait_timeout_while(shared.lock(), WAIT, is_current)
            .unwrap_or_else(PoisonError::into_inner);
        (200, "json", serde_json::json!({ "version": preview.version, "good": preview.good_version, "errors": preview.errors, "working": preview.is_working }).to_string().into())
    } else {
        let (preview, file) = (
            shared.lock(),
            if path.is_empty() || path.ends_with('/') { format!("{path}index.html") } else { path },
        );
        let missing = preview
            .site
            .get("404.html")
            .unwrap_or(b"<!doctype html><meta charset=utf-8><title>Upstar</title><body></body>");
        let (status, kind, body) = preview
            .site
            .get(&file)
            .map_or((404, "html", missing), |body| (200, file.rsplit('.').next().unwrap_or_default(), body));
        let script = format!("<script data-good=\"{}\">{SCRIPT}</script>", preview.good_version);
        let body = [body, if kind == "html" { script.as_bytes() } else { &[] }].concat();
        return response(status, kind, body);
    };
    response(status, kind, body)
}

fn response(status: u16, extension: &str, body: Vec<u8>) -> Response<Body> {
    let kind = match extension {
        "html" | "css" | "xml" => format!("text/{extension}; charset=utf-8"),
        "js" => "text/javascript; charset=utf-8".into(),
        "txt" => "text/plain; charset=utf-8".into(),
        "json" | "pdf" => format!("application/{extension}"),
        "png" | "gif" | "webp" | "avif" | "jpeg" => format!("image/{extension}"),
        "jpg" => "image/jpeg".into(),
        "svg" => "image/svg+xml".into(),
        "woff2" => "font/woff2".into(),
        _ => "application/octet-stream".into(),
    };
    let cache = if extension == "woff2" { "max-age=3600" } else { "no-store" };
    let head = Response::builder().status(StatusCode::from_u16(status).unwrap_or_default());
    let response =
        head.header(header::CONTENT_TYPE, kind).header(header::CACHE_CONTROL, cache).body(body.into());
    response.unwrap_or_else(|_| Response::new(Body::empty()))
}
