\name{sentence_vectors}
\alias{sentence_vectors}
\alias{word_vectors}
\title{Vectors from a transformer}
\description{
Embeds each cleaned sentence, or each word in its context, with the model that the option \code{encoder} names:
a folder, or a Hugging Face name, which is downloaded if it is not in the cache.
}
\usage{
sentence_vectors(x, ..., metadata = NULL, analyzer = NULL, progress = interactive())
word_vectors(x, ..., metadata = NULL, analyzer = NULL, progress = interactive())
}
\arguments{
\item{x, \dots, metadata, analyzer, progress}{As in \code{\link{analyze}}.}
}
\value{
A data frame of \code{doc_id}, \code{speaker}, \code{sentence}, \code{text}, \code{notes}, and the vector in \code{d1}
onwards.
}
\examples{
\dontrun{
# This downloads the model the first time.
vectors <- sentence_vectors("I see a man. He wears a hat.", encoder = "sentence-transformers/all-MiniLM-L6-v2")
as.matrix(vectors[grep("^d[0-9]+$", names(vectors))])
}
}
