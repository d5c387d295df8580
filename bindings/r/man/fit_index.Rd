\name{fit_index}
\alias{fit_index}
\alias{predict.speechnet_index}
\alias{summary.speechnet_index}
\alias{write_index}
\alias{read_index}
\title{The composite index}
\description{Fits the composite index of Palominos et al. on a baseline, and scores any visit with the frozen model.}
\usage{
fit_index(x, baseline = NULL, ..., progress = interactive())
\method{predict}{speechnet_index}(object, newdata, ...)
\method{summary}{speechnet_index}(object, ...)
write_index(x, file)
read_index(file)
}
\arguments{
\item{x}{For \code{fit_index}, what \code{analyze(measures = "series")} returns; for \code{write_index}, an index.}
\item{baseline}{The rows to fit on, as in \code{list(visit = 1, speaker = "patient")}.
  A table that mixes visits or speakers needs it.}
\item{\dots}{For \code{fit_index}, the options \code{impute_by} and \code{seed}.}
\item{progress}{As in \code{\link{analyze}}.}
\item{object}{An index.}
\item{newdata}{The rows to score. Features that were made with other embeddings or cleaning are refused.}
\item{file}{A JSON file, which the command line also reads.}
}
\value{
\code{fit_index} and \code{read_index} return an index, which survives \code{saveRDS}.

\code{predict} returns the columns of \code{newdata} that are not measures, and \code{index} (1 to 10 on the
baseline), \code{index_z}, \code{imputed} and \code{notes}.

\code{summary} returns the data frames \code{summary}, \code{features}, \code{components} and \code{loadings}.
}
\examples{
features <- analyze(read_transcripts(system.file("transcripts", package = "speechnet")), measures = "series")
index <- fit_index(features)
predict(index, features)[c("doc_id", "index")]
summary(index)$components
}
