//! How long the language server takes over a changed word, against a fresh check of the same essay.

use super::head;
use crate::{Result, root, upstar};
use lsp_server::{Message, Notification, Request};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use std::{
    fs,
    io::BufReader,
    process::{ChildStdin, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// Words that are changed in each essay, one at a time. They are evenly spaced, so some are in captions and claims.
const WORDS: usize = 15;

struct Editor(ChildStdin, BufReader<ChildStdout>, u64);

impl Editor {
    fn tell(&mut self, method: &str, params: Value) -> Result<()> {
        Ok(Message::from(Notification::new(method.into(), params)).write(&mut self.0)?)
    }

    /// The seconds from sending `text` to having its diagnostics.
    fn diagnose(&mut self, uri: &str, text: &str, is_open: bool) -> Result<f64> {
        self.2 += 1;
        let (start, mut document) = (Instant::now(), json!({ "uri": uri, "version": self.2 }));
        if is_open {
            self.tell(
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
            )?;
        } else {
            (document["languageId"], document["text"]) = (json!("markdown"), json!(text));
            self.tell("textDocument/didOpen", json!({ "textDocument": document }))?;
        }
        while !matches!(Message::read(&mut self.1)?.ok_or("the server stopped")?, Message::Notification(own) if own.params["version"] == self.2)
        {
        }
        Ok(start.elapsed().as_secs_f64())
    }
}

pub fn run() -> Result<()> {
    let command = upstar(&["--release"])?;
    let mut server =
        Command::new(&command).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (input, output) = server.stdin.take().zip(server.stdout.take()).ok_or("no pipes")?;
    let mut editor = Editor(input, BufReader::new(output), 0);
    Message::from(Request::new(0.into(), "initialize".into(), json!({ "capabilities": {} })))
        .write(&mut editor.0)?;
    editor.tell("initialized", json!({}))?;
    let content = root().join("content").canonicalize()?;
    let mut essays = Vec::new();
    for entry in walkdir::WalkDir::new(&content).sort_by_file_name() {
        let path = entry?.into_path();
        if let Some(name) = path.to_str().filter(|name| name.ends_with(".md")) {
            // The `url` crate would be compiled twice in a first build, for this alone.
            let uri = format!("file://{}", utf8_percent_encode(name, ESCAPED));
            let text = fs::read_to_string(&path)?;
            editor.diagnose(uri.as_str(), &text, false)?;
            essays.push((path, uri, text));
        }
    }
    head(&["Essay", "`upstar check`", "A changed word: median", "Slowest", "Median's share"]);
    for (path, uri, text) in essays {
        let start = Instant::now();
        Command::new(&command).arg("check").arg(&path).output()?;
        let (fresh, mut seconds) = (start.elapsed().as_secs_f64(), Vec::new());
        let words = Vec::from_iter(
            text.split(' ').filter(|word| word.len() > 3 && word.bytes().all(|own| own.is_ascii_lowercase())),
        );
        for word in words.iter().step_by(words.len().div_ceil(WORDS).max(1)) {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            seconds.push(editor.diagnose(
                uri.as_str(),
                &[&text[..start], "other", &text[start + word.len()..]].concat(),
                true,
            )?);
            editor.diagnose(uri.as_str(), &text, true)?;
            std::thread::sleep(Duration::from_millis(20));
        }
        seconds.sort_by(f64::total_cmp);
        let (name, median) = (path.strip_prefix(&content)?.display(), seconds[seconds.len() / 2]);
        println!(
            "| `{name}` | {fresh:.2} s | {median:.3} s | {:.3} s | {:.2} |",
            seconds[seconds.len() - 1],
            median / fresh
        );
    }
    Ok(server.kill().and_then(|()| server.wait()).map(drop)?)
}
