\name{write_results}
\alias{write_results}
\title{Write a table as the command line does}
\description{
Writes CSV in UTF-8, with every digit, an empty cell for \code{NA}, and an apostrophe before text that a spreadsheet
would run as a formula.
}
\usage{
write_results(x, file)
}
\arguments{
\item{x}{A data frame.}
\item{file}{The file to write.}
}
\value{\code{x}, invisibly.}
\examples{
write_results(analyze("A dog chases a cat."), tempfile(fileext = ".csv"))
}
