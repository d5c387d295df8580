/* Text and tables, between R and the library. */
#include <limits.h>
#include <math.h>

#include "bridge.h"

spn_str text_at(SEXP texts, R_xlen_t index) {
    if (TYPEOF(texts) != STRSXP || index >= XLENGTH(texts)) Rf_error("expected a string");
    SEXP text = STRING_ELT(texts, index);
    return text == NA_STRING ? spn_cstr(NULL) : (spn_str){CHAR(text), (size_t)LENGTH(text)};
}

static SEXP as_charsxp(spn_str text) {
    if (text.len > INT_MAX) Rf_error("the text is too long for R");
    return text.data ? Rf_mkCharLenCE(text.data, (int)text.len, CE_UTF8) : NA_STRING;
}

SEXP as_character(spn_str text) { return Rf_ScalarString(as_charsxp(text)); }

SEXP take_string(SEXP string) {
    SEXP text = PROTECT(as_character(spn_string_view(get_string(string))));
    release(string);
    UNPROTECT(2);
    return text;
}

SEXP as_table(SEXP columns) {
    SEXP table = PROTECT(new_table()), names = PROTECT(Rf_getAttrib(columns, R_NamesSymbol));
    R_SetExternalPtrAddr(table, spn_table_new());
    for (R_xlen_t index = 0; index < Rf_xlength(columns); index++) {
        SEXP column = VECTOR_ELT(columns, index);
        size_t rows = (size_t)Rf_xlength(column);
        if (TYPEOF(column) == REALSXP) {
            CHECK(spn_table_add_numbers(get_table(table), text_at(names, index), REAL_RO(column), rows, &error));
        } else {
            spn_str *texts = (spn_str *)R_alloc(rows, sizeof *texts);
            for (size_t row = 0; row < rows; row++) texts[row] = text_at(column, (R_xlen_t)row);
            CHECK(spn_table_add_texts(get_table(table), text_at(names, index), texts, rows, &error));
        }
    }
    UNPROTECT(2);
    return table;
}

static SEXP text_column(const spn_table *table, size_t index) {
    size_t rows = spn_table_rows(table);
    SEXP column = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)rows));
    spn_str *texts = (spn_str *)R_alloc(rows, sizeof *texts);
    CHECK(spn_table_texts(table, index, texts, rows, &error));
    for (size_t row = 0; row < rows; row++) SET_STRING_ELT(column, (R_xlen_t)row, as_charsxp(texts[row]));
    UNPROTECT(1);
    return column;
}

/* Whole numbers are integers, unless one is too large for R's. */
static SEXP number_column(const spn_table *table, size_t index) {
    size_t rows = spn_table_rows(table);
    SEXP column = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)rows));
    int is_integer = spn_table_kind(table, index) == SPN_KIND_INTEGER;
    double *copies = REAL(column);
    const double *values;
    CHECK(spn_table_numbers(table, index, &values, &error));
    for (size_t row = 0; row < rows; row++) {
        copies[row] = isnan(values[row]) ? NA_REAL : values[row];
        if (fabs(values[row]) > INT_MAX) is_integer = 0;
    }
    if (is_integer) column = Rf_coerceVector(column, INTSXP);
    UNPROTECT(1);
    return column;
}

static SEXP as_data_frame(const spn_table *table) {
    R_xlen_t count = (R_xlen_t)spn_table_columns(table);
    if (spn_table_rows(table) > INT_MAX) Rf_error("the table has too many rows for R");
    SEXP frame = PROTECT(Rf_allocVector(VECSXP, count)), names = PROTECT(Rf_allocVector(STRSXP, count));
    for (R_xlen_t index = 0; index < count; index++) {
        int is_text = spn_table_kind(table, (size_t)index) == SPN_KIND_TEXT;
        SET_VECTOR_ELT(frame, index, (is_text ? text_column : number_column)(table, (size_t)index));
        SET_STRING_ELT(names, index, as_charsxp(spn_table_name(table, (size_t)index)));
    }
    /* R's compact form of the row names 1 to n. */
    SEXP row_names = PROTECT(Rf_allocVector(INTSXP, 2));
    INTEGER(row_names)[0] = NA_INTEGER;
    INTEGER(row_names)[1] = -(int)spn_table_rows(table);
    Rf_setAttrib(frame, R_NamesSymbol, names);
    Rf_setAttrib(frame, R_RowNamesSymbol, row_names);
    Rf_setAttrib(frame, R_ClassSymbol, PROTECT(Rf_mkString("data.frame")));
    UNPROTECT(4);
    return frame;
}

SEXP take_table(SEXP table) {
    SEXP frame = PROTECT(as_data_frame(get_table(table))), name = Rf_install("problems");
    CREATE(table, problems, spn_table_problems(get_table(table), &out, &error));
    if (spn_table_rows(get_table(problems)) > 0) Rf_setAttrib(frame, name, as_data_frame(get_table(problems)));
    release(problems);
    release(table);
    UNPROTECT(3);
    return frame;
}

SEXP to_csv(SEXP columns) {
    SEXP table = PROTECT(as_table(columns));
    CREATE(string, csv, spn_table_to_csv(get_table(table), &out, &error));
    release(table);
    SEXP text = take_string(csv);
    UNPROTECT(1);
    return text;
}
