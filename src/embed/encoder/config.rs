//! A model's small files: its architecture, and what sentence-transformers does with its output.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::source::Source;
use crate::cancel::Progress;
use crate::options::TokenPooling;
use crate::{Error, ErrorKind, Result, files, limits};

/// What config.json says.
#[derive(Deserialize)]
pub(super) struct Architecture {
    model_type: String,
    architectures: Option<Vec<String>>,
    pub hidden_size: usize,
    pub intermediate_size: usize,
    pub num_attention_heads: usize,
    pub num_hidden_layers: usize,
    max_position_embeddings: usize,
    pub layer_norm_eps: Option<f32>,
}

impl Architecture {
    pub fn read(source: &Source, progress: Progress) -> Result<Self> {
        let config = source.find("config.json", progress)?;
        let config: Value = read_json(&config.ok_or_else(|| Error::input("it has no config.json"))?)?;
        let allowed: [(&str, &[Value]); 4] = [
            ("model_type", &["bert".into(), "mpnet".into()]),
            ("hidden_act", &["gelu".into()]),
            ("position_embedding_type", &["absolute".into()]),
            ("is_decoder", &[false.into()]),
        ];
        for (key, allowed) in allowed {
            if !config[key].is_null() && !allowed.contains(&config[key]) {
                let class = config["architectures"][0].as_str().map(|class| format!(" ({class})")).unwrap_or_default();
                return Err(unsupported(format_args!("the architecture with {key} {}{class}", config[key])));
            }
        }
        let architecture = Self::deserialize(config).map_err(|error| Error::input(error).at("config.json"))?;
        let Self { hidden_size: width, num_attention_heads: heads, .. } = architecture;
        if width.min(architecture.intermediate_size).min(architecture.num_hidden_layers) == 0
            || !width.is_multiple_of(heads)
        {
            return Err(Error::input("config.json: the sizes of its layers are impossible"));
        }
        Ok(architecture)
    }

    pub fn is_mpnet(&self) -> bool {
        self.model_type == "mpnet"
    }

    /// MPNet counts positions from after its padding token.
    pub fn first_position(&self) -> usize {
        if self.is_mpnet() { 2 } else { 0 }
    }

    /// The most tokens that it can read at once.
    pub fn window(&self) -> usize {
        self.max_position_embeddings.saturating_sub(self.first_position())
    }

    /// Whether it was saved with a pretraining or task head, which sentence-transformers leaves out.
    fn has_head(&self) -> bool {
        self.architectures.iter().flatten().any(|class| class.starts_with("BertFor"))
    }
}

/// What a sentence-transformers model adds to its transformer.
#[derive(Debug)]
pub(super) struct Pipeline {
    pub pooling: TokenPooling,
    pub normalise: bool,
    pub lowercase: bool,
    /// The most tokens that it was trained to read at once.
    pub window: Option<usize>,
}

impl Pipeline {
    /// `None` for a plain model.
    pub fn read(source: &Source, architecture: &Architecture, progress: Progress) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Module {
            path: String,
            r#type: String,
        }
        let modules: Vec<Module> = match source.find("modules.json", progress) {
            Ok(Some(path)) => read_json(&path)?,
            Ok(None) => return Ok(None),
            // A BERT that Python's transformers cached must work offline, although nobody asked for this file.
            Err(error) if error.kind() == ErrorKind::Io && architecture.has_head() => return Ok(None),
            Err(error) => return Err(error),
        };
        let kinds: Vec<&str> = modules.iter().filter_map(|module| module.r#type.rsplit('.').next()).collect();
        if !matches!(kinds[..], ["Transformer", "Pooling"] | ["Transformer", "Pooling", "Normalize"]) {
            return Err(unsupported(format_args!("the sequence of modules {}", kinds.join(", "))));
        }
        let pooling = pooling(&read_json(&source.require(&format!("{}/config.json", modules[1].path), progress)?)?)?;
        let mut settings = |file| source.find(file, progress)?.map_or(Ok(Value::Null), |path| read_json(&path));
        if let Some(prompt) = settings("config_sentence_transformers.json")?["default_prompt_name"].as_str() {
            return Err(unsupported(format_args!("the default prompt '{prompt}'")));
        }
        let transformer = settings("sentence_bert_config.json")?;
        let window = match transformer["max_seq_length"].as_u64() {
            None => settings("tokenizer_config.json")?["model_max_length"].as_u64(),
            window => window,
        };
        let (normalise, lowercase) = (kinds.len() == 3, transformer["do_lower_case"] == true);
        Ok(Some(Self { pooling, normalise, lowercase, window: window.map(|window| window as usize) }))
    }
}

/// Older models have a switch for each mode, and newer ones name the mode.
fn pooling(config: &Map<String, Value>) -> Result<TokenPooling> {
    let switched =
        config.iter().filter(|(_, on)| **on == true).filter_map(|(key, _)| key.strip_prefix("pooling_mode_"));
    let modes: Vec<&str> = match config.get("pooling_mode") {
        Some(Value::String(mode)) => vec![mode],
        Some(Value::Array(modes)) => modes.iter().filter_map(Value::as_str).collect(),
        _ => switched.collect(),
    };
    match modes[..] {
        [] | ["mean" | "mean_tokens"] => Ok(TokenPooling::Mean),
        ["max" | "max_tokens"] => Ok(TokenPooling::Max),
        ["cls" | "cls_token"] => Ok(TokenPooling::Cls),
        _ => Err(unsupported(format_args!("the pooling {}", modes.join(" and ")))),
    }
}

pub(super) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let parsed = files::bytes(path).and_then(|bytes| {
        let text = str::from_utf8(&bytes).map_err(Error::input)?;
        limits::JSON_VALUES.check_json(text).and_then(|()| serde_json::from_str(text).map_err(Error::input))
    });
    parsed.map_err(|error| error.at(path.display()))
}

pub(super) fn unsupported(what: impl std::fmt::Display) -> Error {
    Error::usage(format!("{what} is not supported; speechnet runs BERT and MPNet encoders"))
}
