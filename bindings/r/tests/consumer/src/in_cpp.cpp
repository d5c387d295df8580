#define R_NO_REMAP
#include <Rinternals.h>
#include <speechnet_r.h>

#include <speechnet.hpp>

static double count_words(const char *text) try {
    return speechnet::Analyzer().analyze(text).numbers("words").at(0);
} catch (const std::exception &) {
    return NA_REAL;
}

extern "C" SEXP count_words_in_cpp(SEXP text) {
    return Rf_ScalarReal(count_words(Rf_translateCharUTF8(Rf_asChar(text))));
}
