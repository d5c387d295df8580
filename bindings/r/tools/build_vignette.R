# Renders the vignette into inst/doc with the installed package. Run it in bindings/r.
#
# The result is committed, so that R CMD build needs neither knitr nor a compiled library.
folder <- tempfile()
dir.create(folder)
stopifnot(file.copy("vignettes/study.Rmd", folder))
options(markdown.html.template = normalizePath("tools/page.html"))
tools::buildVignette(file.path(folder, "study.Rmd"), dir = folder)
dir.create("inst/doc", showWarnings = FALSE)
stopifnot(file.copy(file.path(folder, c("study.Rmd", "study.R", "study.html")), "inst/doc", overwrite = TRUE))
