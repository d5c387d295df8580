/* Runs the shared cases through the C interface. See README.md. */
#include <assert.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "speechnet.h"

#define S spn_cstr
#define TRY(call) \
    if ((call) != SPN_OK) return

enum { MAX_BYTES = 1 << 14, MAX_ROWS = 64, MAX_COLUMNS = 8 };

typedef struct {
    char text[MAX_BYTES];
    char *cells[MAX_ROWS][MAX_COLUMNS];
    size_t rows, columns;
} grid;

/* Everything that one case makes, so that it can be freed in one place. */
typedef struct {
    spn_error *error;
    spn_options *options;
    spn_analyzer *analyzer;
    spn_corpus *corpus;
    spn_builder *builder;
    spn_networks *networks;
    spn_network *network;
    spn_table *input, *table;
    spn_string *string;
    FILE *output;
} run;

static void read_file(const char *path, char *text) {
    FILE *file = fopen(path, "rb");
    assert(file);
    text[fread(text, 1, MAX_BYTES - 1, file)] = '\0';
    assert(feof(file));
    fclose(file);
}

static void split(grid *tsv) {
    size_t column = 0;
    tsv->rows = 0;
    for (char *cell = tsv->text, *end; (end = strpbrk(cell, "\t\n")); cell = end + 1) {
        assert(tsv->rows < MAX_ROWS && column < MAX_COLUMNS);
        tsv->cells[tsv->rows][column++] = cell;
        if (*end == '\n') tsv->rows++, tsv->columns = column, column = 0;
        *end = '\0';
    }
}

static void add_table(run *r, spn_str id, const grid *tsv) {
    for (size_t column = 0; column < tsv->columns; column++) {
        spn_str cells[MAX_ROWS] = {{NULL, 0}};
        for (size_t row = 1; row < tsv->rows; row++) cells[row - 1] = S(tsv->cells[row][column]);
        TRY(spn_table_add_texts(r->input, S(tsv->cells[0][column]), cells, tsv->rows - 1, &r->error));
    }
    spn_corpus_add_table(r->corpus, id, r->input, &r->error);
}

static void add_edges(run *r, spn_str id, const grid *tsv) {
    TRY(spn_builder_new(id, &r->builder, &r->error));
    for (size_t row = 1; row < tsv->rows; row++) {
        spn_str from = S(tsv->cells[row][0]), to = S(tsv->cells[row][1]), relation = S(tsv->cells[row][2]);
        TRY(spn_builder_add_node(r->builder, from, S(NULL), &r->error));
        TRY(spn_builder_add_node(r->builder, to, S(NULL), &r->error));
        TRY(*relation.data == '=' ? spn_builder_merge(r->builder, from, to, &r->error)
                                  : spn_builder_add_edge(r->builder, from, to, relation, &r->error));
    }
    spn_network *network;
    TRY(spn_builder_build(r->builder, &network, &r->error));
    spn_corpus_add_network(r->corpus, network, &r->error);
    spn_network_free(network);
}

static void add_input(run *r, const char *input, const char *source) {
    static grid file;
    const spn_str id = {source, strcspn(source, ".")};
    if (!strcmp(input, "-")) return;
    if (!strcmp(input, "path")) {
        spn_corpus_add_path(r->corpus, S(source), &r->error);
        return;
    }
    read_file(source, file.text);
    if (!strcmp(input, "text")) spn_corpus_add_text(r->corpus, id, S(file.text), &r->error);
    if (!strcmp(input, "conllu")) spn_corpus_add_conllu(r->corpus, id, S(file.text), &r->error);
    if (!strcmp(input, "table")) split(&file), add_table(r, id, &file);
    if (!strcmp(input, "edges")) split(&file), add_edges(r, id, &file);
}

static void run_case(run *r, const char *task, const char *input, const char *source, char *options) {
    for (char *name = strtok(options, " "), *sign; name && (sign = strchr(name, '=')); name = strtok(NULL, " ")) {
        *sign = '\0';
        TRY(spn_options_set(r->options, S(name), S(sign + 1), &r->error));
    }
    TRY(spn_analyzer_new(r->options, &r->analyzer, &r->error));
    add_input(r, input, source);
    if (r->error) return;

    if (strstr("json graphml dot svg", task)) {
        TRY(spn_networks_new(r->analyzer, r->corpus, NULL, NULL, &r->networks, &r->error));
        TRY(spn_networks_get(r->networks, 0, &r->network, &r->error));
        TRY(spn_network_export(r->network, S(task), &r->string, &r->error));
        fputs(spn_string_view(r->string).data, r->output);
        return;
    }
    if (!strcmp(task, "catalogue")) {
        TRY(spn_measures(&r->table, &r->error));
    } else if (!strcmp(task, "null")) {
        char *rest;
        size_t nodes = strtoul(source, &rest, 10), edges = strtoul(rest, NULL, 10);
        TRY(spn_null(r->analyzer, nodes, edges, NULL, NULL, &r->table, &r->error));
    } else {
        TRY(spn_analyze(r->analyzer, r->corpus, S(task), NULL, NULL, &r->table, &r->error));
    }
    if (!strcmp(task, "conllu") || !strcmp(task, "report")) {
        spn_str text;
        TRY(spn_table_texts(r->table, spn_table_columns(r->table) - 1, &text, 1, &r->error));
        fputs(text.data, r->output);
    } else {
        TRY(spn_table_to_csv(r->table, &r->string, &r->error));
        fputs(spn_string_view(r->string).data, r->output);
    }
}

int main(int count, char **arguments) {
    static grid cases;
    assert(count == 2 && setlocale(LC_ALL, ""));
    read_file("../cases.tsv", cases.text);
    split(&cases);
    for (size_t row = 1; row < cases.rows; row++) {
        char path[4096], **fields = cases.cells[row];
        snprintf(path, sizeof path, "%s/%s", arguments[1], fields[0]);
        run r = {.options = spn_options_new(), .corpus = spn_corpus_new(), .input = spn_table_new()};
        r.output = fopen(path, "wb");
        assert(r.output);
        run_case(&r, fields[1], fields[2], fields[3], fields[4]);
        fputs(spn_error_message(r.error).data, r.output);
        fclose(r.output);
        spn_error_free(r.error);
        spn_options_free(r.options);
        spn_analyzer_free(r.analyzer);
        spn_corpus_free(r.corpus);
        spn_builder_free(r.builder);
        spn_networks_free(r.networks);
        spn_network_free(r.network);
        spn_table_free(r.input);
        spn_table_free(r.table);
        spn_string_free(r.string);
    }
    return EXIT_SUCCESS;
}
