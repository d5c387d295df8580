stopifnot(identical(consumer::count_words("I see, um, a man."), c(4, 4)))
