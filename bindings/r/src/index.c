/* The composite index. A model is its JSON. */
#include "bridge.h"

SEXP index_fit(SEXP columns, SEXP values, SEXP function) {
    SEXP table = PROTECT(as_table(columns)), options = PROTECT(as_options(values));
    CREATE_WATCHED(string, model, function,
                   spn_index_fit(get_table(table), get_options(options), report, &watch, &out, &error));
    release(table);
    release(options);
    SEXP json = take_string(model);
    UNPROTECT(2);
    return json;
}

SEXP index_apply(SEXP json, SEXP columns) {
    SEXP table = PROTECT(as_table(columns));
    CREATE(table, scores, spn_index_apply(text_at(json, 0), get_table(table), &out, &error));
    release(table);
    SEXP frame = take_table(scores);
    UNPROTECT(1);
    return frame;
}

SEXP index_report(SEXP json, SEXP part) {
    CREATE(table, table, spn_index_report(text_at(json, 0), text_at(part, 0), &out, &error));
    return take_table(table);
}
