\name{analyzer}
\alias{analyzer}
\alias{speechnet_options}
\title{Options and loaded models}
\description{
An analyzer holds options and the models that they name. A function that is given options reuses the previous call's
analyzer if they are the same, so you need your own only to keep several loaded. One that was saved or sent to a
worker loads again when it is used.
}
\usage{
analyzer(...)
speechnet_options(..., analyzer = NULL)
}
\arguments{
\item{\dots}{Options by name: the command line's flags, with underscores. \code{NULL} leaves one at its default.}
\item{analyzer}{An analyzer, in place of options.}
}
\value{
\code{speechnet_options} returns a row for every option: \code{option}, \code{group}, \code{kind}, \code{value}
(the one in force) and \code{help}.
}
\examples{
head(speechnet_options()[c("option", "value")])

netts <- analyzer(preset = "netts", measures = "network")
analyze("I see a man. He wears a black hat.", analyzer = netts)$nodes
}
