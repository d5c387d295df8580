\name{speech_network}
\alias{speech_network}
\alias{speech_networks}
\alias{network_from_edges}
\title{Make semantic speech networks}
\description{
A network's nodes are the entities spoken of, and its edges the relations between them.
Make one from text, or from your own edges. \code{\link{analyze}} gives its measures.
}
\usage{
speech_network(x, ..., metadata = NULL, analyzer = NULL, progress = interactive())
speech_networks(x, ..., metadata = NULL, analyzer = NULL, progress = interactive())
network_from_edges(edges, merges = NULL, nodes = NULL, doc_id = "network")
}
\arguments{
\item{x, \dots, metadata, analyzer, progress}{As in \code{\link{analyze}}.}
\item{edges}{A data frame of \code{from}, \code{to} and optionally \code{relation}, in the order spoken.
  Equal edges collapse into one.}
\item{merges}{A data frame of \code{keep} and \code{other}: names that are one entity, which has the label of
  \code{keep}.}
\item{nodes}{The nodes' names, or a data frame of \code{name} and \code{label}; by default the names in \code{edges}.
  A node in no edge counts as unconnected.}
\item{doc_id}{The network's name in results.}
}
\value{
A network or, from \code{speech_networks}, a named list with one for each transcript and speaker.
Networks are plain data, and survive \code{saveRDS}.
}
\seealso{\code{\link{plot.speechnet_network}}, \code{\link{write_network}}}
\examples{
speech_network("I see a man. He wears a black hat.")

edges <- data.frame(from = c("i", "he"), to = c("man", "hat"), relation = c("see", "wears"))
network <- network_from_edges(edges, merges = data.frame(keep = "man", other = "he"))
analyze(network)[c("nodes", "edges", "connected_components")]
}
