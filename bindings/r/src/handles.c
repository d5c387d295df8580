/* Handles in external pointers, and errors as R conditions. */
#include <stdio.h>

#include "bridge.h"

SEXP release(SEXP pointer) {
    if (TYPEOF(pointer) != EXTPTRSXP) Rf_error("not a speechnet handle");
#define FREE(type) \
    if (R_ExternalPtrTag(pointer) == Rf_install("spn_" #type)) spn_##type##_free(R_ExternalPtrAddr(pointer));
    HANDLE_TYPES(FREE)
    R_ClearExternalPtr(pointer);
    return R_NilValue;
}

static void finalize(SEXP pointer) { release(pointer); }

static SEXP new_pointer(const char *tag) {
    SEXP pointer = PROTECT(R_MakeExternalPtr(NULL, Rf_install(tag), R_NilValue));
    R_RegisterCFinalizerEx(pointer, finalize, TRUE);
    UNPROTECT(1);
    return pointer;
}

static void *address(SEXP pointer, const char *tag) {
    if (TYPEOF(pointer) != EXTPTRSXP || R_ExternalPtrTag(pointer) != Rf_install(tag) || !R_ExternalPtrAddr(pointer)) {
        Rf_error("not a live %s", tag);
    }
    return R_ExternalPtrAddr(pointer);
}

#define DEFINE(type)                                            \
    SEXP new_##type(void) { return new_pointer("spn_" #type); } \
    spn_##type *get_##type(SEXP pointer) { return address(pointer, "spn_" #type); }
HANDLE_TYPES(DEFINE)

/* A pointer is dead after readRDS, and in a worker that was sent it. */
SEXP is_live(SEXP pointer) { return Rf_ScalarLogical(TYPEOF(pointer) == EXTPTRSXP && R_ExternalPtrAddr(pointer)); }

void raise_unless_ok(spn_status status, spn_error *error) {
    if (status == SPN_OK) return;
    /* R's own limit on the length of a message. */
    char copy[8192];
    snprintf(copy, sizeof copy, "%s", spn_error_message(error).data);
    spn_error_free(error);
    SEXP message = PROTECT(as_character(spn_cstr(copy)));
    SEXP package = PROTECT(R_FindNamespace(PROTECT(Rf_mkString("speechnet"))));
    Rf_eval(PROTECT(Rf_lang3(Rf_install("raise"), PROTECT(Rf_ScalarInteger(status)), message)), package);
    UNPROTECT(5);
}
