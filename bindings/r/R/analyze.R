run_task <- function(task, x, analyzer, progress) {
  run_batch(x, analyzer, progress, function(analyzer, corpus, report) .Call(C_analyze, analyzer, corpus, task, report))
}

analyze <- function(x, ..., analyzer = NULL, progress = interactive()) {
  restore_classes(run_task("measures", x, choose_analyzer(..., analyzer = analyzer), progress), x)
}

speech_edges <- function(x, ..., analyzer = NULL, progress = interactive()) {
  run_task("edges", x, choose_analyzer(..., analyzer = analyzer), progress)
}

relations <- function(x, ..., analyzer = NULL, progress = interactive()) {
  run_task("relations", x, choose_analyzer(..., analyzer = analyzer), progress)
}

cleaned_text <- function(x, ..., analyzer = NULL, progress = interactive()) {
  run_task("text", x, choose_analyzer(..., analyzer = analyzer), progress)
}

annotate_speech <- function(x, ..., analyzer = NULL, progress = interactive()) {
  run_task("conllu", x, choose_analyzer(..., analyzer = analyzer), progress)
}

null_model <- function(nodes, edges, ..., analyzer = NULL, progress = interactive()) {
  analyzer <- choose_analyzer(..., analyzer = analyzer)
  result <- with_progress(progress, function(report) {
    .Call(C_null_model, handle(analyzer), as_count(nodes, "nodes"), as_count(edges, "edges"), report)
  })
  structure(result, provenance = provenance(analyzer))
}

measure_catalogue <- function() .Call(C_measures)
