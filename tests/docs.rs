//! The manual holds together: its links lead somewhere, and its code is compiled.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The path and text of each file under `folder` whose name ends in `.extension`.
fn files(folder: &Path, extension: &str) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(Path::new(ROOT).join(folder)).expect("the folder exists") {
        let path = entry.expect("the folder can be read").path();
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|it| it == extension) {
            found.push((path.clone(), read(&path)));
        }
    }
    found
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn readme() -> (PathBuf, String) {
    let path = Path::new(ROOT).join("README.md");
    (path.clone(), read(&path))
}

fn pages() -> Vec<(PathBuf, String)> {
    files("docs".as_ref(), "md").into_iter().chain([readme()]).collect()
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// The lines of a page that are outside its blocks of code.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    page.split("\n```").step_by(2).flat_map(str::lines)
}

/// What a link to the heading on `line` has after its `#`.
fn anchor(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    let kept = title.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    Some(kept.collect::<String>().replace(' ', "-"))
}

#[test]
fn links_lead_somewhere() {
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let outside_code = prose(&page).flat_map(|line| line.split('`').step_by(2));
        let links = outside_code.flat_map(|text| text.split("](").skip(1));
        for link in links.filter_map(|rest| rest.split(')').next()).filter(|it| !it.contains(':')) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || prose(&read(&target)).filter_map(anchor).any(|it| it == heading);
            if !(target.exists() && (heading.is_empty() || has_heading())) {
                broken.push(format!("{}: {link}", name(&path)));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page_and_example() {
    let (_, readme) = readme();
    let all = files("docs".as_ref(), "md").into_iter().chain(files("examples".as_ref(), "rs"));
    let is_listed = |name: &String| readme.contains(&format!("/{name})"));
    let missing: Vec<_> = all.map(|(path, _)| name(&path)).filter(|it| !is_listed(it)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn each_page_with_rust_in_it_is_a_doctest() {
    let sources: String = files("src".as_ref(), "rs").into_iter().map(|(_, text)| text).collect();
    let has_code = |page: &str| {
        page.lines().any(|line| line.starts_with("```rust") && !line.contains("ignore"))
    };
    let with_code = pages().into_iter().filter(|(_, page)| has_code(page));
    let is_included = |name: &String| sources.contains(&format!("/{name}\")"));
    let missing: Vec<_> =
        with_code.map(|(path, _)| name(&path)).filter(|it| !is_included(it)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
