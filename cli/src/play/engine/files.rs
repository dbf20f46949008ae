//! Saving and loading, with the messages that tell how it went.

use std::path::Path;

use life::{Automaton, Format};

use crate::input::{self, Input};

pub fn save(automaton: &Automaton, path: &Path) -> Result<String, String> {
    let attempt = || {
        refuse_special(path)?;
        let pattern = automaton.to_pattern()?;
        pattern.save(path)?;
        let format = Format::from_path(path).unwrap_or_default();
        let saved = format!("saved generation {} as {}", automaton.generation(), path.display());
        anyhow::Ok(match pattern.dropped_by(format).join(", ").as_str() {
            "" => saved,
            dropped => format!("{saved}; dropped, as {format} cannot hold it: {dropped}"),
        })
    };
    attempt().map_err(|error| format!("cannot save: {error:#}"))
}

/// A file or a built-in pattern, under the options that the player was started with.
pub fn load(input: &Input, path: &Path) -> Result<(Automaton, String), String> {
    let attempt = || {
        refuse_special(path)?;
        let pattern = input::find(path)?;
        let edges = input.edges.filter(|_| input.size.is_some());
        let input = Input { random: None, edges, ..input.clone() };
        let mut notes = vec![format!("loaded {}", path.display())];
        let automaton = input.build(pattern, &mut |warning| notes.push(warning))?;
        anyhow::Ok((automaton, notes.join("; ")))
    };
    attempt().map_err(|error| format!("cannot load: {error:#}"))
}

/// A pipe could block the engine for good, and a device could be the player's own terminal.
fn refuse_special(path: &Path) -> anyhow::Result<()> {
    let is_special = path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
    anyhow::ensure!(!is_special, "{}: not an ordinary file", path.display());
    Ok(())
}
