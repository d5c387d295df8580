count_words <- function(text) c(.Call(count_words_in_c, text), .Call(count_words_in_cpp, text))
