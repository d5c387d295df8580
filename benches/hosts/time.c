/* Usage: time JOB OPTIONS WARM-UP INPUT... Prints the mean processor time of a call; see benches/compare.py. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "speechnet.h"

#define S spn_cstr
#define WIDTH 128

static spn_error *error;

static void check(spn_status status) {
    if (status != SPN_OK) {
        fprintf(stderr, "%s\n", spn_error_message(error).data);
        exit(1);
    }
}

static void draw(const spn_analyzer *analyzer, const spn_corpus *corpus) {
    spn_networks *networks = NULL;
    check(spn_networks_new(analyzer, corpus, NULL, NULL, &networks, &error));
    for (size_t at = 0; at < spn_networks_count(networks); at++) {
        spn_network *network = NULL;
        spn_string *svg = NULL;
        check(spn_networks_get(networks, at, &network, &error));
        check(spn_network_export(network, S("svg"), &svg, &error));
        spn_string_free(svg);
        spn_network_free(network);
    }
    spn_networks_free(networks);
}

static clock_t timed(const char *job, const spn_analyzer *analyzer, spn_options *options, const char *path) {
    spn_corpus *corpus = spn_corpus_new();
    spn_analyzer *loaded = NULL;
    spn_table *given = NULL, *table = NULL;
    spn_string *text = NULL;
    double *matrix = NULL;
    clock_t start = clock();
    check(spn_corpus_add_path(corpus, S(path), &error));
    if (!strcmp(job, "load")) {
        check(spn_options_set(options, S("vectors"), S(path), &error));
        check(spn_analyzer_new(options, &loaded, &error));
    } else if (!strcmp(job, "lsa")) {
        check(spn_lsa(analyzer, corpus, NULL, NULL, &text, NULL, &error));
    } else if (!strcmp(job, "svg")) {
        draw(analyzer, corpus);
    } else if (!strcmp(job, "index")) {
        check(spn_analyze(analyzer, corpus, S("measures"), NULL, NULL, &given, &error));
        start = clock();
        check(spn_index_fit(given, NULL, NULL, NULL, &text, &error));
        check(spn_index_apply(spn_string_view(text), given, &table, &error));
    } else if (!strcmp(job, "matrix")) {
        check(spn_analyze(analyzer, corpus, S("sentences"), NULL, NULL, &given, &error));
        const size_t rows = spn_table_rows(given);
        matrix = calloc(rows * WIDTH + 1, sizeof *matrix);
        for (size_t at = 0; matrix && at < rows * WIDTH; at++) matrix[at] = rand();
        start = clock();
        check(spn_coherence(analyzer, matrix, rows, WIDTH, WIDTH, 1, given, NULL, NULL, &table, &error));
    } else {
        check(spn_analyze(analyzer, corpus, S(job), NULL, NULL, &table, &error));
    }
    const clock_t spent = clock() - start;
    free(matrix);
    spn_string_free(text);
    spn_table_free(table);
    spn_table_free(given);
    spn_analyzer_free(loaded);
    spn_corpus_free(corpus);
    return spent;
}

int main(int count, char **arguments) {
    spn_options *options = spn_options_new();
    spn_analyzer *analyzer = NULL;
    clock_t total = 0;
    for (const char *name = strtok(arguments[2], "="); name; name = strtok(NULL, "=")) {
        check(spn_options_set(options, S(name), S(strtok(NULL, ";")), &error));
    }
    check(spn_analyzer_new(options, &analyzer, &error));
    timed(arguments[1], analyzer, options, arguments[3]);
    for (int at = 4; at < count; at++) total += timed(arguments[1], analyzer, options, arguments[at]);
    printf("%f\n", (double)total / CLOCKS_PER_SEC / (count - 4));
    spn_analyzer_free(analyzer);
    spn_options_free(options);
    return 0;
}
