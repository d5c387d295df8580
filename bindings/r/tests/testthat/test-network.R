test_that("a network is built from edges and merges", {
  expect_identical(as.data.frame(built())$from, c("i", "man", "hat"))
  expect_identical(as.data.frame(built(), part = "nodes")$name, c("i", "man", "hat", "black"))
  # Of the 220 graphs in G(4, 3), 128 are connected and 92 have two components.
  expect_equal(analyze(built())$connected_components_z, (1 - 312 / 220) / sqrt(128 * 92 / 220^2))
})

test_that("nodes may be numbers, have labels, or be in no edge", {
  nodes <- data.frame(name = c(1L, 100000L, 3L), label = c("man", "hat", "dog"))
  network <- network_from_edges(cbind(1, 1e5), nodes = nodes)
  expect_identical(unlist(as.data.frame(network)[1:3]), c(from = "man", to = "hat", relation = ""))
  expect_identical(as.data.frame(network, part = "unconnected")$label, "dog")
  expect_identical(analyze(network_from_edges(data.frame(from = character(), to = character())))$nodes, 0L)
})

test_that("wrong edges are refused", {
  expect_error(network_from_edges(data.frame(from = c("a", NA), to = "b")), "edges\\$from\\[2\\] is NA")
  expect_error(network_from_edges(data.frame(from = "a", target = "b")), "needs the columns from and to")
  expect_error(network_from_edges(cbind("a", "b"), merges = cbind("a", "c")), "merge 1 names an unknown node")
})

test_that("networks from text have the text's network measures", {
  texts <- c(a = picture, b = "A girl feeds the ducks.")
  networks <- speech_networks(texts)
  expect_named(networks, c("a", "b"))
  expect_identical(capture.output(print(networks, n = 1))[-2], c("<speech networks: 2>", "  and 1 more"))
  expect_identical(analyze(networks)$cc_size_max_z, analyze(texts)$cc_size_max_z)
  expect_identical(as.data.frame(networks$b), as.data.frame(speech_network(texts["b"])))
  expect_error(speech_network(texts), "2 networks")
})

test_that("a network survives being saved", {
  expect_identical(analyze(saved_and_read(built())), analyze(built()))
  file <- tempfile(fileext = ".json")
  write_network(built(), file)
  expect_identical(read_network(file), built())
  expect_error(write_network(built(), file, "png"), class = "speechnet_usage_error")
  expect_identical(read_network(file), built())
  expect_match(export_network(built(), "dot"), "^digraph")
})

test_that("a network prints", {
  expected <- c("<speech network built: 4 nodes, 3 edges, 1 component>", "  i -[see]-> man", "  and 2 more")
  expect_identical(capture.output(print(built(), n = 1)), expected)
})

test_that("a plot has every label", {
  file <- tempfile()
  grDevices::pdf(file, compress = FALSE, useKerning = FALSE)
  plot(built(), main = "Title")
  plot(speech_network(""))
  grDevices::dev.off()
  drawn <- sub(".*Tm \\((.*)\\) Tj", "\\1", grep(" Tj$", readLines(file, warn = FALSE), value = TRUE, useBytes = TRUE))
  expect_setequal(drawn, c("Title", "i", "man", "hat", "black", "see", "wears", "\\(is\\)", "no edges"))
})

test_that("igraph gets the same graph", {
  skip_if_not_installed("igraph")
  graph <- igraph::as.igraph(built())
  expect_identical(igraph::as_edgelist(graph), cbind(c("i", "man", "hat"), c("man", "hat", "black")))
  expect_identical(igraph::E(graph)$relation, c("see", "wears", "(is)"))
  expect_equal(igraph::vcount(as_igraph(speech_network(""))), 0)
})
