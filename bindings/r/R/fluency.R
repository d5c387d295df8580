# A list of character vectors holds the items of a fluency list in each.
as_fluency_lists <- function(x) {
  if (is.list(x) && !is.object(x) && all(vapply(x, function(items) is.character(items) && !is.object(items), NA))) {
    join <- function(items) if (all(is.na(items))) NA_character_ else paste(items[!is.na(items)], collapse = "\n")
    return(vapply(lapply(x, as_utf8, "x"), join, ""))
  }
  is_vector <- (is.character(x) && !is.object(x) || is.factor(x)) && is.null(names(x)) && length(x) > 1
  if (is_vector && mean(grepl("^[^,;[:space:]]+$", trimws(as_utf8(x, "x")))) > 0.5) {
    fail("usage", "each element of x is taken for a whole list. If they are the items of one, give list(x)")
  }
  x
}

fluency <- function(x, ...) restore_classes(task("fluency")(as_fluency_lists(x), ...), x)

fluency_pairs <- function(x, ...) task("fluency_pairs")(as_fluency_lists(x), ...)
