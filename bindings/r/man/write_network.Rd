\name{write_network}
\alias{write_network}
\alias{export_network}
\alias{read_network}
\title{Save and open networks}
\description{Networks as files for other tools. Only JSON can be opened again.}
\usage{
write_network(x, file, format = file_ext(file))
export_network(x, format = "json")
read_network(file)
}
\arguments{
\item{x}{A network.}
\item{file}{The file.}
\item{format}{\code{"json"} (networkx's node-link form), \code{"graphml"}, \code{"dot"} or \code{"svg"}.}
}
\value{
\code{write_network} returns \code{x}, invisibly; \code{export_network} the file's text; \code{read_network} a network.
}
\examples{
file <- tempfile(fileext = ".json")
write_network(speech_network("A dog chases a cat."), file)
cat(export_network(read_network(file), "dot"))
}
