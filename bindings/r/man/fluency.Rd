\name{fluency}
\alias{fluency}
\alias{fluency_pairs}
\title{Verbal fluency}
\description{Measures the similarity, clusters and switches in lists such as "name all the animals you can".}
\usage{
fluency(x, ...)
fluency_pairs(x, ...)
}
\arguments{
\item{x}{A character vector with a typed list in each element; a list with the items of one in each element;
  a data frame with an \code{item} or a list in each row; or files, from \code{\link{read_transcripts}}.}
\item{\dots}{Options and other arguments, as in \code{\link{analyze}}.}
}
\value{
\code{fluency} returns a row for each list. \code{fluency_pairs} returns a row for each item: its \code{position},
its \code{similarity} to the item before, and whether a cluster \code{boundary} lies between them.
}
\examples{
fluency(c(p01 = "cat, dog, guinea pig, whale, shark"))[c("doc_id", "items", "mean_similarity", "switches")]
fluency_pairs(list(p01 = c("cat", "dog", "guinea pig", "whale", "shark")))
}
