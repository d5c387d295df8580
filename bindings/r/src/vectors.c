/* The user's own embeddings, and LSA. */
#include "bridge.h"

/* `matrix` is of doubles, and is not copied. `keys` is a list of columns, which may be empty. */
SEXP coherence(SEXP analyzer, SEXP matrix, SEXP keys, SEXP function) {
    size_t rows = (size_t)Rf_nrows(matrix), columns = (size_t)Rf_ncols(matrix);
    SEXP units = PROTECT(as_table(keys));
    CREATE_WATCHED(table, table, function,
                   spn_coherence(get_analyzer(analyzer), REAL_RO(matrix), rows, columns, 1, rows, get_table(units),
                                 report, &watch, &out, &error));
    release(units);
    SEXP frame = take_table(table);
    UNPROTECT(1);
    return frame;
}

/* The text of a vector file, with the attribute "problems". */
SEXP lsa(SEXP analyzer, SEXP corpus, SEXP function) {
    SEXP problems = PROTECT(new_table()), name = Rf_install("problems");
    spn_table *found = NULL;
    CREATE_WATCHED(string, vectors, function,
                   spn_lsa(get_analyzer(analyzer), get_corpus(corpus), report, &watch, &out, &found, &error));
    R_SetExternalPtrAddr(problems, found);
    SEXP text = PROTECT(take_string(vectors));
    Rf_setAttrib(text, name, take_table(PROTECT(problems)));
    UNPROTECT(2);
    return text;
}
