\name{fit_lsa}
\alias{fit_lsa}
\title{Word vectors from your own transcripts}
\description{Fits a latent semantic analysis space, and saves it as a file for the option \code{vectors}.}
\usage{
fit_lsa(x, file, ..., analyzer = NULL, progress = interactive())
}
\arguments{
\item{x, \dots, analyzer, progress}{As in \code{\link{analyze}}.}
\item{file}{The file to write, in word2vec's text format.}
}
\value{\code{file}, invisibly.}
\examples{
transcripts <- read_transcripts(system.file("transcripts", package = "speechnet"))
space <- fit_lsa(transcripts, tempfile(fileext = ".vec"))
analyze(transcripts, vectors = space, measures = "coherence_mean_content")
}
