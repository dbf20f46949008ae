//! Completing a file's name, as a shell does.

use std::path::{self, Path, PathBuf};
use std::{env, fs};

/// A folder is read on the thread that answers keys, so only this far.
const MAX_ENTRIES: usize = 100_000;

/// The names that the last Tab found, through which further Tabs go.
pub struct Completion {
    /// What was typed before the name.
    folder: String,
    /// Sorted. A folder's ends with a separator.
    pub names: Vec<String>,
    pub chosen: Option<usize>,
}

impl Completion {
    /// The files, folders and `others` that begin with `text`.
    pub fn of<'a>(text: &str, others: impl Iterator<Item = &'a str>) -> Self {
        let (folder, start) = text.split_at(text.rfind(path::is_separator).map_or(0, |at| at + 1));
        let entries = fs::read_dir(Path::new(".").join(expand_home(folder)));
        let mut names = Vec::new();
        for entry in entries.into_iter().flatten().take(MAX_ENTRIES).flatten() {
            // A name that is not Unicode could not be typed either.
            let Ok(mut name) = entry.file_name().into_string() else { continue };
            let is_hidden = name.starts_with('.') && start.is_empty();
            if name.starts_with(start) && !is_hidden {
                name.extend(entry.path().is_dir().then_some(path::MAIN_SEPARATOR));
                names.push(name);
            }
        }
        if folder.is_empty() {
            names.extend(others.filter(|name| name.starts_with(start)).map(String::from));
        }
        names.sort_unstable();
        names.dedup();
        Self { folder: folder.into(), names, chosen: None }
    }

    /// The text as far as all the names agree, if there are any.
    pub fn common_text(&self) -> Option<String> {
        let (first, last) = (self.names.first()?, self.names.last()?);
        let shared = first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c);
        Some(self.folder.chars().chain(shared).collect())
    }

    /// Chooses the next name, or with a negative `step` the one before, and returns the whole text.
    pub fn choose(&mut self, step: isize) -> String {
        let from = self.chosen.map_or(if step < 0 { 0 } else { -1 }, |at| at as isize);
        let at = *self.chosen.insert((from + step).rem_euclid(self.names.len() as isize) as usize);
        format!("{}{}", self.folder, self.names[at])
    }
}

/// The path that `text` stands for, where `~/` is the home folder.
pub fn expand_home(text: &str) -> PathBuf {
    match text.strip_prefix("~/").zip(env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => text.into(),
    }
}
