//! Cuts a typed list into items, whether commas, lines or only spaces separate them.

use unicode_categories::UnicodeCategories;
use unicode_normalization::UnicodeNormalization;

use crate::doc::normalise;
use crate::words::WordSet;

const COMMAS: [char; 7] = [',', ';', '|', '\t', '，', '、', '/'];
const ENDS: [char; 5] = ['\n', '\r', '.', '!', '?'];
/// No item has more words.
const LONGEST: usize = 4;

static HESITATIONS: WordSet = WordSet::new("um umm uh uhh uhm er erm hm hmm mm mmm ah oh eh a");
static LINKS: WordSet = WordSet::new("and or an the then also ok okay");

/// The letter that nearly all the words start with, if this is a test of letter fluency.
pub(super) fn common_letter<'a>(texts: impl Iterator<Item = &'a str>) -> Option<char> {
    let spoken = texts.flat_map(words).filter(|word| !HESITATIONS.has(word));
    let mut letters: Vec<char> = spoken.filter_map(|word| word.to_lowercase().chars().next()).collect();
    letters.sort_unstable();
    let longest = letters.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?;
    (longest.len() >= 4 && 4 * longest.len() >= 3 * letters.len()).then_some(longest[0])
}

/// "And" is an item in a list of words that start with A.
fn is_filler(word: &str, letter: Option<char>) -> bool {
    HESITATIONS.has(word) || LINKS.has(word) && word.chars().next() != letter
}

/// The words of some text, without numbering, bullets or quotation marks.
pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let parts = text.split(|c: char| !c.is_alphanumeric() && !"-'’".contains(c) && (c.is_ascii() || !c.is_mark()));
    parts.map(|word| word.trim_matches(['-', '\'', '’'])).filter(|word| word.contains(char::is_alphabetic))
}

/// Whether a cell holds several items.
pub(super) fn is_list(cell: &str) -> bool {
    cell.split(COMMAS).flat_map(str::lines).filter(|piece| words(piece).next().is_some()).count() > 1
        || words(cell).count() >= LONGEST
}

/// A line less a label such as "Animals:".
pub(super) fn without_title(line: &str) -> &str {
    let title = line.split_once(':').filter(|(title, _)| (1..=LONGEST).contains(&words(title).count()));
    title.filter(|(title, _)| !title.contains(COMMAS)).map_or(line, |(_, rest)| rest)
}

/// The text in lower case, without notes such as "[laughs]".
fn spoken(text: &str) -> String {
    let (mut kept, mut opened) = (String::new(), None);
    let text = normalise(text).replace("--", ",");
    for c in if text.is_ascii() { text } else { text.nfkc().collect() }.chars() {
        match (c, opened) {
            ('[' | '(' | '<' | '{', _) => opened = Some(kept.len()),
            (']' | ')' | '>' | '}', Some(start)) => {
                kept.truncate(start);
                opened = None;
            }
            ('\n', _) => opened = None,
            _ => {}
        }
        kept.push(c);
    }
    kept
}

/// The words of one item, without the fillers and articles around it.
pub(super) fn item(text: &str, letter: Option<char>) -> String {
    let text = spoken(text);
    let words: Vec<&str> = words(&text).skip_while(|word| is_filler(word, letter)).collect();
    let end = words.iter().rposition(|word| !is_filler(word, letter)).map_or(0, |last| last + 1);
    words[..end].join(" ")
}

/// `is_name` says whether several words are one item.
pub(super) fn items(text: &str, is_name: impl Fn(&[&str]) -> bool) -> Vec<String> {
    let text = spoken(&text.lines().map(without_title).collect::<Vec<_>>().join("\n"));
    // The stops in "St. Bernard" and "T. rex" end no item.
    let text = ["st", "t"]
        .iter()
        .fold(format!(" {text}"), |text, short| text.replace(&format!(" {short}. "), &format!(" {short} ")));
    let letter = common_letter([text.as_str()].into_iter());
    let is_name = |words: &[&str]| letter.is_none() && is_name(words);
    let pieces: Vec<String> = text
        .split(COMMAS)
        .flat_map(|part| part.split(ENDS))
        .map(|piece| item(piece, letter))
        .filter(|piece| !piece.is_empty())
        .collect();
    // A few commas or line breaks do not show that they separate all the items.
    let count: usize = pieces.iter().map(|piece| piece.split(' ').count()).sum();
    let most = if text.contains(COMMAS) { 5 * pieces.len() } else { 4 * pieces.len() - pieces.len().min(1) };
    let is_separated = pieces.len() > 1 && 2 * count <= most;
    let mut items = Vec::new();
    for piece in &pieces {
        let words: Vec<&str> = piece.split(' ').collect();
        let is_one = is_separated && words.len() <= LONGEST && !words.iter().any(|word| is_filler(word, letter));
        if is_one || is_name(&words) {
            items.push(piece.clone());
            continue;
        }
        let mut rest = &words[..];
        while !rest.is_empty() {
            let length = (2..=LONGEST.min(rest.len())).rev().find(|&length| is_name(&rest[..length])).unwrap_or(1);
            items.extend((length > 1 || !is_filler(rest[0], letter)).then(|| rest[..length].join(" ")));
            rest = &rest[length..];
        }
    }
    items
}
