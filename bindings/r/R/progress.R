# Gives `work` the function that the library tells of its progress, or NULL. A bar appears once a second has passed.
with_progress <- function(progress, work) {
  if (is.function(progress)) return(work(progress))
  if (!isTRUE(progress) && !isFALSE(progress)) fail("usage", "progress must be TRUE, FALSE or a function")
  if (!progress) return(work(NULL))
  started <- proc.time()[["elapsed"]]
  bar <- NULL
  on.exit(if (!is.null(bar)) close(bar))
  work(function(done, total) {
    if (is.null(bar) && proc.time()[["elapsed"]] - started >= 1) {
      bar <<- utils::txtProgressBar(style = 3, file = stderr())
    }
    if (!is.null(bar)) utils::setTxtProgressBar(bar, done / max(total, 1))
  })
}
