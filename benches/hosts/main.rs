//! The baseline of `benches/hosts/run`, which says what each host's program does.

use speechnet::{Analyzer, Options, Result, Source};

/// The process's processor time, which Linux counts in hundredths of a second.
fn seconds() -> Result<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat")?;
    Ok(stat.split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / 100.0)
}

fn main() -> Result<()> {
    let Some(path) = std::env::var_os("TRANSCRIPTS") else {
        println!("run benches/hosts/run");
        return Ok(());
    };
    let file = std::fs::read_to_string(path)?;
    let (analyzer, texts) = (Analyzer::new(Options::from_pairs([("threads", "1")])?)?, Vec::from_iter(file.lines()));
    let analyze = |texts: &[&str]| {
        let sources = texts.iter().enumerate().map(|(id, &text)| Source::text(id.to_string(), text));
        analyzer.analyze(&sources.collect::<Vec<_>>()).map(|output| assert_eq!(output.value.rows(), texts.len()))
    };
    analyze(&texts[..1])?;
    let start = seconds()?;
    analyze(&texts)?;
    let middle = seconds()?;
    texts[..100].chunks(1).try_for_each(analyze)?;
    println!("{} {}", middle - start, seconds()? - middle);
    Ok(())
}
