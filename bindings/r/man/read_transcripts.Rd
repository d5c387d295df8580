\name{read_transcripts}
\alias{read_transcripts}
\alias{conllu}
\title{Transcripts in files, and your own parses}
\description{
\code{read_transcripts} takes files and folders in any format that speechnet reads. They are read when they are
analysed, so that nothing that their format marks is lost; give options such as \code{encoding} then.
\code{as.data.frame} shows what is read, after cleaning.

\code{conllu} marks text as a parse in CoNLL-U.
}
\usage{
read_transcripts(path)
conllu(x, doc_id = "text1")
}
\arguments{
\item{path}{Files and folders. A file's \code{doc_id} is its name without the extension, led by its subfolders.}
\item{x}{The text of a CoNLL-U file, or its lines.}
\item{doc_id}{The name of a document that has no \code{newdoc id}.}
}
\value{An input for \code{\link{analyze}} and the functions like it.}
\examples{
transcripts <- read_transcripts(system.file("transcripts", package = "speechnet"))
analyze(transcripts, measures = "basic")

parse <- annotate_speech("Dogs chase cats.")$conllu
speech_edges(conllu(parse))
}
