# See benches/hosts/run.
library(speechnet)

seconds <- function(work) sum(system.time(work)[c("user.self", "sys.self")])
texts <- readLines(Sys.getenv("TRANSCRIPTS"))

invisible(analyze(texts[1], threads = 1))
batch <- seconds(stopifnot(nrow(analyze(texts, threads = 1)) == length(texts)))
cat(batch, seconds(for (text in texts[1:100]) analyze(text, threads = 1)), "\n")
