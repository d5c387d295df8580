## ---- include = FALSE-----------------------------------------------------------------------------
knitr::opts_chunk$set(collapse = TRUE, comment = "#>", error = FALSE, fig.width = 8, fig.height = 5, dpi = 100)
options(digits = 3, width = 100)

## -------------------------------------------------------------------------------------------------
library(speechnet)
set.seed(1)

scenes <- strsplit(readLines(system.file("scenes.txt", package = "speechnet")), "(?<=[.]) ", perl = TRUE)
describe <- function(picture, wandering) {
  sentences <- head(scenes[[picture]], sample(9:14, 1))
  strays <- runif(length(sentences)) < wandering
  sentences[strays] <- sample(unlist(scenes[-picture]), sum(strays))
  paste(sentences, collapse = " ")
}

people <- data.frame(participant = sprintf("p%02d", 1:48), group = gl(2, 24, labels = c("steady", "wandering")))
people$age <- sample(18:40, 48, replace = TRUE)
visits <- merge(cbind(people, tendency = rnorm(48, sd = 0.5)), data.frame(visit = 1:2))
visits$wandering <- with(visits, plogis(tendency - 2.5 + (group == "wandering") * ifelse(visit == 1, 2.2, 1.4)))
visits$rating <- findInterval(visits$wandering + rnorm(96, sd = 0.1), c(0.15, 0.35))

plan <- merge(visits, data.frame(picture = 1:2))
study <- plan[c("participant", "group", "age", "visit")]
study$doc_id <- with(plan, paste(participant, visit, picture, sep = "-"))
study$text <- mapply(describe, plan$picture, plan$wandering)

## ----steady, fig.cap = "The network of a steady speaker"------------------------------------------
plot(speech_network(study[study$doc_id == "p01-1-1", ]), main = "steady")

## ----wandering, fig.cap = "The network of a wandering speaker"------------------------------------
plot(speech_network(study[study$doc_id == "p25-1-1", ]), main = "wandering")

## -------------------------------------------------------------------------------------------------
baseline <- study[study$visit == 1, ]
outcomes <- c("connected_components_z", "cc_size_mean_z", "cc_size_med_z", "coherence_adjusted")
comparison <- compare_groups(baseline, measures = outcomes)
comparison[c("measure", "cohens_d", "mann_whitney_p_holm", "length_adjusted_p", "r_mean_sentence_length")]
comparison$flags

## -------------------------------------------------------------------------------------------------
means <- participant_means(baseline)
coef(summary(lm(connected_components_z ~ group + words + age, means)))
coef(summary(lm(coherence_adjusted ~ group + mean_sentence_length + age, means)))

## -------------------------------------------------------------------------------------------------
rated <- merge(means, visits[c("participant", "visit", "rating")])
coef(summary(lm(rating ~ connected_components_z + group, rated)))

## ----correlations, fig.height = 7, fig.cap = "Correlations between the measures, by community"----
measures <- c(
  "words", "sentences", "mean_sentence_length", "nodes", "edges", "connected_components_z", "cc_size_mean_z",
  "cc_size_med_z", "wg_lsc", "wg_nodes", "coherence_mean_content", "coherence_adjusted", "tangentiality_mean_content"
)
r <- cor(means[measures], use = "pairwise.complete.obs")
graph <- igraph::graph_from_adjacency_matrix(abs(r), mode = "undirected", weighted = TRUE, diag = FALSE)
community <- igraph::membership(igraph::cluster_louvain(graph))
split(measures, community)

sorted <- order(community)
heatmap(r[sorted, sorted], Rowv = NA, Colv = NA, scale = "none", zlim = c(-1, 1), margins = c(13, 13),
        col = hcl.colors(21, "Blue-Red"), RowSideColors = palette.colors()[1 + community[sorted]])

## -------------------------------------------------------------------------------------------------
features <- analyze(study, measures = "series")
index <- fit_index(features, baseline = list(visit = 1))
index

scores <- aggregate(index ~ participant + group + age + visit, predict(index, features), mean)
scores <- merge(scores, visits[c("participant", "visit", "rating")])

## -------------------------------------------------------------------------------------------------
stopifnot(scores$index > 0)
mixed <- nlme::lme(log(index) ~ group * factor(visit) + age, random = ~ 1 | participant, data = scores)
coef(summary(mixed))

## -------------------------------------------------------------------------------------------------
ordinal <- MASS::polr(ordered(rating) ~ log(index), scores[scores$visit == 1, ], Hess = TRUE)
coef(summary(ordinal))

