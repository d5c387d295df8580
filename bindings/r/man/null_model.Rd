\name{null_model}
\alias{null_model}
\title{Components of random graphs}
\description{The component statistics in the random directed graphs that a network of one size is compared with.}
\usage{
null_model(nodes, edges, ..., analyzer = NULL, progress = interactive())
}
\arguments{
\item{nodes, edges}{The size.}
\item{\dots}{Options: \code{no_isolates}, \code{sample}, \code{samples} and \code{seed} choose the null.}
\item{analyzer, progress}{As in \code{\link{analyze}}.}
}
\value{A data frame of \code{statistic}, \code{mean}, \code{sd} and \code{method} (exact or sampled).}
\examples{
null_model(16, 15)
null_model(16, 15, no_isolates = TRUE)
}
