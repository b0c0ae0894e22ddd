//! Runs every example in the manual, each page in a folder of its own.
//!
//! A `console` block is a transcript of `upstar` commands. A block with a path after its language is
//! saved there, and any other `markdown` block must pass the gate.

use crate::{Folder, repository};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use std::fs;

#[test]
fn every_example_does_what_the_manual_says() {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let others = ["README.md", "CHANGELOG.md", "content/how-this-site-checks-itself.md"]
        .map(|name| repository().join(name));
    let mut examples = 0;
    for page in docs.filter(|path| path.extension().is_some_and(|e| e == "md")).chain(others) {
        let (folder, text) = (Folder::new(), fs::read_to_string(&page).unwrap());
        let mut events = Parser::new(&text);
        while let Some(event) = events.next() {
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    let lines = events
                        .by_ref()
                        .map_while(|e| if let Event::Text(text) = e { Some(text.to_string()) } else { None });
                    examples += try_block(&folder, &info, &lines.collect::<String>());
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. })
                    if !dest_url.contains([':', '?']) =>
                {
                    assert!(page.with_file_name(dest_url.split('#').next().unwrap()).exists(), "{dest_url}");
                }
                _ => {}
            }
        }
    }
    assert!(examples >= 15, "only {examples} examples were found");
}

fn try_block(folder: &Folder, info: &str, block: &str) -> usize {
    match info.split(' ').collect::<Vec<_>>()[..] {
        ["console"] => {
            for exchange in format!("\n{block}").split("\n$ upstar ").skip(1) {
                let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
                let words = |(index, part): (usize, &str)| {
                    if index % 2 == 1 {
                        vec![part.to_string()]
                    } else {
                        part.split_whitespace().map(String::from).collect()
                    }
                };
                let arguments: Vec<String> = command.split('\'').enumerate().flat_map(words).collect();
                let run = folder.run(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
                assert_eq!(format!("{}{}", run.err, run.out).trim(), expected.trim(), "upstar {command}");
            }
            block.matches("$ upstar ").count()
        }
        ["markdown"] => {
            Folder::with_essay(block).run(&["check"]).expect(0, &[]);
            1
        }
        [_, path] => {
            folder.write(path, block);
            0
        }
        _ => 0,
    }
}
