#include <Rinternals.h>
#include <speechnet_r.h>

SEXP count_words_in_c(SEXP text) {
    const char *utf8 = Rf_translateCharUTF8(Rf_asChar(text));
    if (spn_abi_version() != SPN_ABI_VERSION) Rf_error("reinstall this package for the installed speechnet");
    spn_analyzer *analyzer = NULL;
    spn_table *table = NULL;
    const double *words;
    size_t column;
    int failed = spn_analyzer_new(NULL, &analyzer, NULL) || spn_analyze_text(analyzer, spn_cstr(utf8), &table, NULL) ||
                 spn_table_find(table, spn_cstr("words"), &column, NULL) ||
                 spn_table_numbers(table, column, &words, NULL);
    double count = failed ? NA_REAL : words[0];
    spn_table_free(table);
    spn_analyzer_free(analyzer);
    return Rf_ScalarReal(count);
}
