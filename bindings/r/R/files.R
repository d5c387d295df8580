# Refuses, before a long call, a file that could not be written or that is one of the call's inputs.
check_output <- function(file, ...) {
  if (!dir.exists(dirname(as_string(file, "file")))) fail("io", dirname(file), ": no such folder")
  inputs <- as.character(rapply(list(...), unclass, c("speechnet_files", "character"), how = "unlist"))
  inputs <- inputs[!is.na(inputs) & basename(file) == sub(".*[/\\]", "", inputs, useBytes = TRUE)]
  if (normalizePath(file, mustWork = FALSE) %in% normalizePath(inputs[file.exists(inputs)])) {
    fail("usage", file, " is an input, and would be overwritten")
  }
}

# Replaces the file in one step, so that a failure leaves the old one.
write_utf8 <- function(text, file) {
  check_output(file)
  partial <- tempfile(".speechnet", dirname(file))
  on.exit(unlink(partial))
  bytes <- charToRaw(text)
  writeBin(bytes, partial)
  if (file.size(partial) != length(bytes) || !file.rename(partial, file)) fail("io", file, ": could not be written")
  invisible(file)
}

read_utf8 <- function(file) {
  if (!utils::file_test("-f", file)) fail("io", file, ": no such file")
  paste0(readLines(file, warn = FALSE, encoding = "UTF-8"), "\n", collapse = "")
}

write_results <- function(x, file) {
  write_utf8(.Call(C_to_csv, as_columns(x)), file)
  invisible(x)
}
