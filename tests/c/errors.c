/* Wrong calls get a status and a message, write nothing, and leave every handle usable. */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "speechnet.h"

#define S spn_cstr

static spn_error *error = NULL;

static void fails(spn_status found, spn_status expected, const char *words) {
    assert(found == expected);
    assert(strstr(spn_error_message(error).data, words));
    spn_error_free(error);
    error = NULL;
}

static int32_t cancel(size_t done, size_t total, void *calls) {
    assert(done <= total);
    return ++*(int *)calls;
}

int main(void) {
    spn_analyzer *analyzer = NULL;
    spn_table *table = NULL, *problems = NULL;
    spn_network *network = NULL;
    spn_builder *builder = NULL;
    spn_options *options = spn_options_new();
    spn_corpus *corpus = spn_corpus_new();
    const spn_str unbacked = {NULL, 3};
    const double *values;
    size_t column;
    int calls = 0;

    assert(spn_abi_version() == SPN_ABI_VERSION);
    fails(spn_options_set(options, S("thread"), S("2"), &error), SPN_ERROR_USAGE, "did you mean threads");
    fails(spn_options_set(options, S("threads"), S("-1"), &error), SPN_ERROR_USAGE, "whole number");
    fails(spn_options_set(NULL, S("threads"), S("2"), &error), SPN_ERROR_USAGE, "options is NULL");
    fails(spn_analyzer_new(options, NULL, &error), SPN_ERROR_USAGE, "out is NULL");
    assert(spn_analyzer_new(options, &analyzer, NULL) == SPN_OK);

    fails(spn_analyze_text(NULL, S("A man."), &table, &error), SPN_ERROR_USAGE, "analyzer is NULL");
    fails(spn_analyze_text(analyzer, S("caf\xe9 au lait"), &table, &error), SPN_ERROR_INPUT, "UTF-8 at byte 3");
    fails(spn_analyze_text(analyzer, unbacked, &table, &error), SPN_ERROR_USAGE, "text is NULL");
    fails(spn_analyze(analyzer, corpus, S("edge"), NULL, NULL, &table, &error), SPN_ERROR_USAGE, "edges");
    fails(spn_null(analyzer, 3, 7, NULL, NULL, &table, &error), SPN_ERROR_USAGE, "more edges");
    fails(spn_null(analyzer, (size_t)-1, 7, NULL, NULL, &table, &error), SPN_ERROR_LIMIT, "nodes");
    assert(spn_analyze_text(NULL, S(""), &table, NULL) == SPN_ERROR_USAGE);
    assert(table == NULL && spn_table_rows(NULL) == 0 && spn_table_name(NULL, 0).data == NULL);

    assert(spn_builder_new(S("built"), &builder, NULL) == SPN_OK);
    assert(spn_builder_add_edge(builder, S("a"), S("b"), S("sees"), NULL) == SPN_OK);
    assert(spn_builder_add_node(builder, S("a"), S(NULL), NULL) == SPN_OK);
    fails(spn_builder_build(builder, &network, &error), SPN_ERROR_INPUT, "edge 1 names an unknown node");
    assert(spn_builder_add_node(builder, S("b"), S(NULL), NULL) == SPN_OK);
    assert(spn_builder_build(builder, &network, NULL) == SPN_OK);

    /* Empty text keeps its row, and a bad input costs the batch nothing else. */
    assert(spn_corpus_add_text(corpus, S("empty"), S(NULL), NULL) == SPN_OK);
    assert(spn_corpus_add_conllu(corpus, S("bad"), S("1\tword\n"), NULL) == SPN_OK);
    assert(spn_corpus_add_network(corpus, network, NULL) == SPN_OK);
    fails(spn_analyze(analyzer, corpus, S("measures"), cancel, &calls, &table, &error), SPN_ERROR_CANCELLED,
          "cancelled");
    assert(calls == 1 && table == NULL);
    assert(spn_analyze(analyzer, corpus, S("measures"), NULL, NULL, &table, NULL) == SPN_OK);
    spn_analyzer_free(analyzer);
    spn_corpus_free(corpus);
    assert(spn_table_problems(table, &problems, NULL) == SPN_OK);
    assert(spn_table_rows(table) == 2 && spn_table_rows(problems) == 1);
    assert(spn_table_find(table, S("cc_size_max"), &column, NULL) == SPN_OK);
    assert(spn_table_numbers(table, column, &values, NULL) == SPN_OK);
    assert(isnan(values[0]) && values[1] == 2);
    fails(spn_table_numbers(table, 0, &values, &error), SPN_ERROR_USAGE, "holds text");
    fails(spn_table_texts(table, 0, NULL, 0, &error), SPN_ERROR_USAGE, "room for 2");

    spn_table_free(problems);
    spn_table_free(table);
    spn_network_free(network);
    spn_builder_free(builder);
    spn_options_free(options);
    spn_table_free(NULL);
    spn_error_free(NULL);
    puts("ok");
    return 0;
}
