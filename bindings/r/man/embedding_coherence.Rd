\name{embedding_coherence}
\alias{embedding_coherence}
\alias{speech_sentences}
\alias{speech_words}
\title{Coherence from your own embeddings}
\description{
\code{speech_sentences} and \code{speech_words} give the units that coherence compares. Embed them with any model, and
\code{embedding_coherence} gives the measures.
}
\usage{
speech_sentences(x, ..., metadata = NULL, analyzer = NULL, progress = interactive())
speech_words(x, ..., metadata = NULL, analyzer = NULL, progress = interactive())
embedding_coherence(embeddings, keys = NULL, ..., analyzer = NULL, progress = interactive())
}
\arguments{
\item{x, \dots, metadata, analyzer, progress}{As in \code{\link{analyze}}.}
\item{embeddings}{A matrix with a row for each sentence or word. A matrix of doubles is not copied.
  A row that is all \code{NA} or all zero is unknown.}
\item{keys}{A data frame with a row for each of the matrix's, as the other two functions return.
  Without it, the rows are the sentences of one transcript.}
}
\value{
\code{speech_sentences} returns \code{doc_id}, \code{speaker}, \code{response}, \code{sentence}, \code{role} and
\code{text}; \code{speech_words} has \code{word} and \code{upos} in place of \code{text}.

\code{embedding_coherence} returns a row for each transcript and speaker. Sentence vectors give the columns of the
\code{encoder} method, and word vectors those of the option \code{pooling}.
}
\examples{
sentences <- speech_sentences("I see a man. He wears a hat. The hat is black.")
# Letter counts stand in for a real model.
embeddings <- t(sapply(strsplit(sentences$text, ""), function(x) table(factor(x, letters))))
embedding_coherence(embeddings, sentences)$coherence_encoder
}
