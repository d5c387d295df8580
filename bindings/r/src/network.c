/* Networks. R holds each as its JSON, which survives being saved or sent to a worker. */
#include "bridge.h"

/* Leaves its result protected. */
static SEXP open_network(SEXP json) {
    CREATE(network, network, spn_network_from_json(text_at(json, 0), &out, &error));
    return network;
}

/* Like take_string, for a network in some format. */
static SEXP take_network(SEXP network, spn_str format) {
    CREATE(string, exported, spn_network_export(get_network(network), format, &out, &error));
    release(network);
    SEXP text = take_string(exported);
    UNPROTECT(1);
    return text;
}

SEXP network_export(SEXP json, SEXP format) {
    spn_str name = text_at(format, 0);
    return take_network(open_network(json), name);
}

SEXP network_table(SEXP json, SEXP part) {
    SEXP network = open_network(json);
    CREATE(table, table, spn_network_table(get_network(network), text_at(part, 0), &out, &error));
    release(network);
    SEXP frame = take_table(table);
    UNPROTECT(1);
    return frame;
}

SEXP corpus_add_network(SEXP corpus, SEXP json) {
    SEXP network = open_network(json);
    CHECK(spn_corpus_add_network(get_corpus(corpus), get_network(network), &error));
    release(network);
    UNPROTECT(1);
    return R_NilValue;
}

/* A list of JSON texts, with the attribute "problems". */
SEXP networks_new(SEXP analyzer, SEXP corpus, SEXP function) {
    CREATE_WATCHED(networks, networks, function,
                   spn_networks_new(get_analyzer(analyzer), get_corpus(corpus), report, &watch, &out, &error));
    size_t count = spn_networks_count(get_networks(networks));
    SEXP list = PROTECT(Rf_allocVector(VECSXP, (R_xlen_t)count)), name = Rf_install("problems");
    for (size_t index = 0; index < count; index++) {
        CREATE(network, network, spn_networks_get(get_networks(networks), index, &out, &error));
        SET_VECTOR_ELT(list, (R_xlen_t)index, take_network(network, spn_cstr("json")));
    }
    CREATE(table, problems, spn_networks_problems(get_networks(networks), &out, &error));
    release(networks);
    Rf_setAttrib(list, name, take_table(problems));
    UNPROTECT(2);
    return list;
}

static R_xlen_t rows(SEXP columns) { return Rf_xlength(VECTOR_ELT(columns, 0)); }

static spn_str cell(SEXP columns, R_xlen_t column, R_xlen_t row) { return text_at(VECTOR_ELT(columns, column), row); }

/* The last three are lists of columns: name and label; from, to and relation; keep and other. */
SEXP network_build(SEXP id, SEXP nodes, SEXP edges, SEXP merges) {
    CREATE(builder, pointer, spn_builder_new(text_at(id, 0), &out, &error));
    spn_builder *builder = get_builder(pointer);
    for (R_xlen_t row = 0; row < rows(nodes); row++) {
        CHECK(spn_builder_add_node(builder, cell(nodes, 0, row), cell(nodes, 1, row), &error));
    }
    for (R_xlen_t row = 0; row < rows(edges); row++) {
        CHECK(spn_builder_add_edge(builder, cell(edges, 0, row), cell(edges, 1, row), cell(edges, 2, row), &error));
    }
    for (R_xlen_t row = 0; row < rows(merges); row++) {
        CHECK(spn_builder_merge(builder, cell(merges, 0, row), cell(merges, 1, row), &error));
    }
    CREATE(network, network, spn_builder_build(builder, &out, &error));
    release(pointer);
    SEXP json = take_network(network, spn_cstr("json"));
    UNPROTECT(1);
    return json;
}
