//! Downloads from a mock of the Hugging Face hub on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};

use crate::common::{Ran, cli, folder};
use crate::encoders::tiny;

const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
const WEIGHTS: &str = "model.safetensors";

#[derive(Clone, Copy, Default, PartialEq)]
enum Fault {
    #[default]
    None,
    Truncated,
    Corrupted,
}

#[derive(Default)]
struct State {
    requests: Vec<String>,
    fault: Fault,
}

/// Serves each tiny model as lab/NAME, and a user's home with a transcript and an empty cache.
struct Hub {
    address: String,
    state: Arc<Mutex<State>>,
    home: tempfile::TempDir,
}

impl Hub {
    fn start() -> Self {
        let (listener, state) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(State::default())));
        let (address, shared) = (format!("http://{}", listener.local_addr().unwrap()), state.clone());
        std::thread::spawn(move || listener.incoming().for_each(|stream| serve(&stream.unwrap(), &shared)));
        Self { address, state, home: folder(&[("a.txt", "A man waves. He smiles.")]) }
    }

    fn embed(&self, model: &str, variables: &[(&str, &str)]) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_speechnet"));
        command.current_dir(&self.home).args(["embed", "a.txt", "--encoder", model]).env_clear();
        command.env("HF_ENDPOINT", &self.address).env("HF_HOME", self.home.path()).envs(variables.iter().copied());
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// The requests since the last call.
    fn requests(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().unwrap().requests)
    }
}

fn serve(mut stream: &TcpStream, state: &Mutex<State>) {
    let head = BufReader::new(stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let request = head.collect::<Vec<_>>()[0].trim_end_matches(" HTTP/1.1").to_owned();
    state.lock().unwrap().requests.push(request.clone());
    let (method, path) = request.split_once(' ').unwrap();
    // A proxy is sent the whole URL.
    let path = path.strip_prefix("http://").map_or(path, |rest| &rest[rest.find('/').unwrap()..]);
    // A model may have no owner.
    let path = &if path.split('/').nth(2) == Some("resolve") { format!("/none{path}") } else { path.to_owned() };
    let [owner, model, place, _, file] = path[1..].splitn(5, '/').collect::<Vec<_>>()[..] else { panic!("{path}") };
    let mut body = std::fs::read(Path::new(&tiny(model)).join(file)).unwrap_or_default();
    let digest = ring::digest::digest(&ring::digest::SHA256, &body);
    let tag: String = digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
    let status = match (owner, place) {
        ("renamed", _) => format!("307 Moved\r\nLocation: {}", path.replace("renamed", "lab")),
        ("sentence-transformers", _) if model == "bert" => "401 Unauthorized".into(),
        _ if body.is_empty() => "404 Not Found".into(),
        (_, "resolve") if file == WEIGHTS => {
            let location = path.replace("resolve", "storage");
            format!("302 Found\r\nX-Repo-Commit: {COMMIT}\r\nX-Linked-Etag: \"{tag}\"\r\nLocation: {location}")
        }
        _ => format!("200 OK\r\nX-Repo-Commit: {COMMIT}\r\nETag: W/\"{}\"", &tag[..40]),
    };
    let length = body.len();
    match state.lock().unwrap().fault {
        Fault::Truncated if place == "storage" => body.truncate(length / 2),
        Fault::Corrupted if place == "storage" => body[length - 4] ^= 1,
        _ => {}
    }
    let head = format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n");
    let _ = stream.write_all(&[head.as_bytes(), if method == "GET" { &body } else { &[] }].concat());
}

#[test]
fn a_model_is_downloaded_once_into_the_standard_cache() {
    let hub = Hub::start();
    for name in ["mpnet", "bert"] {
        let from_folder = cli(hub.home.path(), &["embed", "a.txt", "--encoder", &tiny(name)]).stdout;
        assert_eq!(from_folder.lines().count(), 3);
        let (model, cache) = (format!("lab/{name}"), hub.home.path().join(format!("hub/models--lab--{name}")));
        assert_eq!(hub.embed(&model, &[]).stdout, from_folder);
        assert_eq!(std::fs::read_to_string(cache.join("refs/main")).unwrap(), COMMIT);
        assert!(!hub.requests().is_empty());

        assert_eq!(hub.embed(&model, &[]).stdout, from_folder);
        assert_eq!(hub.embed(&format!("{model}@{COMMIT}"), &[("HF_HUB_OFFLINE", "1")]).stdout, from_folder);
        assert_eq!(hub.requests(), [""; 0]);

        let tokenizer = cache.join("snapshots").join(COMMIT).join("tokenizer.json");
        std::fs::remove_file(tokenizer.canonicalize().unwrap()).unwrap();
        assert_eq!(hub.embed(&model, &[]).stdout, from_folder);
        assert_eq!(
            hub.requests(),
            ["HEAD", "GET"].map(|verb| format!("{verb} /{model}/resolve/{COMMIT}/tokenizer.json"))
        );
    }
}

#[test]
fn a_broken_download_leaves_nothing_behind_and_can_be_repeated() {
    let hub = Hub::start();
    for fault in [Fault::Truncated, Fault::Corrupted] {
        hub.state.lock().unwrap().fault = fault;
        let ran = hub.embed("lab/bert", &[]);
        assert!(ran.status == 1 && ran.stderr.contains("the download failed"), "{}", ran.stderr);
        // Only config.json and tokenizer.json.
        assert_eq!(std::fs::read_dir(hub.home.path().join("hub/models--lab--bert/blobs")).unwrap().count(), 2);
    }
    hub.state.lock().unwrap().fault = Fault::None;
    assert_eq!(hub.embed("lab/bert", &[]).status, 0);
}

#[test]
fn offline_mode_and_paths_make_no_request() {
    let hub = Hub::start();
    assert!(hub.embed("lab/bert", &[("HF_HUB_OFFLINE", "1")]).stderr.contains("HF_HUB_OFFLINE"));
    for path in ["./bert", "../lab/bert", "a/b/c", "lab/bert@../x", "lab/bert?x"] {
        assert_eq!(hub.embed(path, &[]).status, 2);
    }
    assert_eq!(hub.requests(), [""; 0]);
}

#[test]
fn a_bert_that_transformers_cached_works_offline_under_its_short_name() {
    let hub = Hub::start();
    hub.embed("lab/bert", &[]);
    let cache = hub.home.path().join("hub/models--bert-tiny");
    std::fs::rename(hub.home.path().join("hub/models--lab--bert"), &cache).unwrap();
    std::fs::remove_dir_all(cache.join(".no_exist")).unwrap();
    assert_eq!(hub.embed("bert-tiny", &[("HF_HUB_OFFLINE", "1")]).status, 0);
}

#[test]
fn names_are_completed_followed_or_refused() {
    let hub = Hub::start();
    assert_eq!(hub.embed("mpnet", &[]).status, 0);
    assert_eq!(hub.requests()[0], "HEAD /sentence-transformers/mpnet/resolve/main/config.json");
    assert_eq!(hub.embed("bert", &[]).status, 0);
    assert_eq!(hub.embed("renamed/bert", &[]).status, 0);
    let ran = hub.embed("lab/absent", &[]);
    assert!(ran.status == 2 && ran.stderr.contains("no public model lab/absent"), "{}", ran.stderr);
}

#[test]
fn a_proxy_is_used() {
    let (hub, proxy) = (Hub::start(), Hub::start());
    assert_eq!(hub.embed("lab/bert", &[("HTTP_PROXY", &proxy.address)]).status, 0);
    assert!(hub.requests().is_empty() && !proxy.requests().is_empty());
}
