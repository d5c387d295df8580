//! `dump_candidates WEIGHTS CONLLU`: the resolver's choices, for train_resolver.py.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, weights, conllu] =
        <[String; 3]>::try_from(std::env::args().collect::<Vec<_>>()).map_err(|_| "give WEIGHTS and CONLLU")?;
    let (weights, conllu) = (std::fs::read(weights)?.leak(), std::fs::read_to_string(conllu)?);
    Ok(speechnet::dump_candidates(weights, conllu, &mut std::io::stdout().lock())?)
}
