library(testthat)
library(speechnet)

test_check("speechnet")
