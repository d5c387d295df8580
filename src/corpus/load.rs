//! Turns sources into transcripts, parsed documents and networks, one at a time.

use std::collections::VecDeque;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::Source;
use super::walk::{self, File};
use crate::doc::{ConlluReader, Doc, is_conllu};
use crate::network::{Network, is_saved_network};
use crate::read::{self, Transcript};
use crate::{Error, Options, Result};

/// The extensions of the files that are read from a folder.
const EXTENSIONS: &[&str] = &["txt", "text", "md", "conllu", "conll", "json", ""];

/// One unit of work.
pub(crate) enum Item {
    Transcript(Transcript),
    Parsed(Doc),
    Network(Network),
}

/// An item, or the reason that there is none.
pub(crate) struct Loaded {
    /// The file or id that it came from, for messages.
    pub source: String,
    /// `Ok(None)` for a file in a folder that is not of a kind that holds transcripts.
    pub item: Result<Option<Item>>,
}

type Items = Box<dyn Iterator<Item = Result<Item>>>;

enum Waiting<'a> {
    File(File),
    Given(&'a Source),
    Failed(String, Error),
}

/// Reads each file only when its turn comes.
pub(crate) struct Loader<'a> {
    options: &'a Options,
    waiting: VecDeque<Waiting<'a>>,
    current: (String, Items),
    /// The source of each id, speaker and turn so far.
    seen: FxHashMap<(String, Option<String>, Option<usize>), String>,
}

impl<'a> Loader<'a> {
    pub fn new(sources: &'a [Source], options: &'a Options) -> Self {
        let waiting = sources.iter().flat_map(|source| match source {
            Source::Path(root) => {
                let waiting = |file: Result<File>| {
                    file.map_or_else(|error| Waiting::Failed(root.display().to_string(), error), Waiting::File)
                };
                walk::files(root).into_iter().map(waiting).collect()
            }
            _ => vec![Waiting::Given(source)],
        });
        Self {
            options,
            waiting: waiting.collect(),
            current: (String::new(), Box::new(std::iter::empty())),
            seen: FxHashMap::default(),
        }
    }

    /// How many items are known to be left.
    pub fn remaining(&self) -> usize {
        self.waiting.len() + self.current.1.size_hint().0
    }

    /// The files that will be read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.waiting.iter().filter_map(|waiting| match waiting {
            Waiting::File(file) if is_wanted(file) => Some(file.path.as_path()),
            _ => None,
        })
    }

    fn open_file(&self, File { path, id, .. }: &File) -> Result<Items> {
        let text = read::decode(&read::bytes(path)?, self.options.read.encoding.as_deref())?;
        if extension(path).starts_with("conll") || is_conllu(&text) {
            Ok(self.open_conllu(id, text))
        } else if is_saved_network(&text) || extension(path) == "json" {
            Ok(one(Item::Network(Network::from_json(&text)?)))
        } else {
            self.open_text(id, &text)
        }
    }

    fn open_text(&self, id: &str, text: &str) -> Result<Items> {
        if text.contains('\0') {
            return Err(Error::input("holds NUL characters"));
        }
        Ok(one(Item::Transcript(Transcript::monologue(id, text))))
    }

    fn open_conllu(&self, id: &str, text: String) -> Items {
        Box::new(ConlluReader::new(id, text, !self.options.annotate.reannotate).map(|doc| doc.map(Item::Parsed)))
    }

    fn open_given(&self, source: &Source) -> (String, Result<Items>) {
        match source {
            Source::Text { id, text } => (id.clone(), self.open_text(id, text)),
            Source::Conllu { id, text } => (id.clone(), Ok(self.open_conllu(id, text.clone()))),
            Source::Transcript(transcript) => {
                (transcript.id.clone(), transcript.check().map(|()| one(Item::Transcript(transcript.clone()))))
            }
            Source::Network(network) => (network.origin.doc_id.clone(), Ok(one(Item::Network(network.clone())))),
            Source::Path(_) => unreachable!("paths wait as files"),
        }
    }

    fn claim_id(&mut self, item: Item) -> Result<Item> {
        let key = match &item {
            Item::Transcript(transcript) | Item::Parsed(Doc { transcript, .. }) => (transcript.id.clone(), None, None),
            Item::Network(Network { origin, .. }) => (origin.doc_id.clone(), origin.speaker.clone(), origin.turn),
        };
        if let Some(first) = self.seen.get(&key) {
            return Err(Error::input(format!("doc_id '{}' is already taken by {first}", key.0)));
        }
        self.seen.insert(key, self.current.0.clone());
        Ok(item)
    }
}

impl Iterator for Loader<'_> {
    type Item = Loaded;

    fn next(&mut self) -> Option<Loaded> {
        loop {
            if let Some(item) = Error::catching(|| self.current.1.next().transpose()).transpose() {
                return Some(Loaded {
                    item: item.and_then(|item| self.claim_id(item)).map(Some),
                    source: self.current.0.clone(),
                });
            }
            let (source, items) = match self.waiting.pop_front()? {
                Waiting::File(file) if !is_wanted(&file) => {
                    return Some(Loaded { source: file.path.display().to_string(), item: Ok(None) });
                }
                Waiting::File(file) => (file.path.display().to_string(), Error::catching(|| self.open_file(&file))),
                Waiting::Given(source) => self.open_given(source),
                Waiting::Failed(source, error) => (source, Err(error)),
            };
            self.current = (source, items.unwrap_or_else(|error| Box::new(std::iter::once(Err(error)))));
        }
    }
}

fn one(item: Item) -> Items {
    Box::new(std::iter::once(Ok(item)))
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_wanted(file: &File) -> bool {
    !file.was_found || EXTENSIONS.contains(&extension(&file.path).as_str())
}
