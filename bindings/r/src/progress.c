/* Progress and interrupts. R leaves a call by longjmp, which must not cross Rust's frames. So the jump is caught,
 * the library is asked to cancel, and the jump goes on once the library has returned. */
#include <setjmp.h>

#include "bridge.h"

typedef struct {
    SEXP function;
    size_t done, total;
} step;

static SEXP take_step(void *data) {
    const step *now = data;
    R_CheckUserInterrupt();
    if (now->function != R_NilValue) {
        SEXP done = PROTECT(Rf_ScalarReal((double)now->done)), total = PROTECT(Rf_ScalarReal((double)now->total));
        Rf_eval(PROTECT(Rf_lang3(now->function, done, total)), R_GlobalEnv);
        UNPROTECT(3);
    }
    return R_NilValue;
}

static void catch_jump(void *landing, Rboolean is_jumping) {
    if (is_jumping) longjmp(*(jmp_buf *)landing, 1);
}

int32_t report(size_t done, size_t total, void *data) {
    progress *watch = data;
    step now = {watch->function, done, total};
    jmp_buf landing;
    if (watch->has_jumped) return 1;
    if (setjmp(landing)) return watch->has_jumped = 1;
    R_UnwindProtect(take_step, &now, catch_jump, &landing, watch->jump);
    return 0;
}

void resume(const progress *watch, spn_error *error) {
    if (!watch->has_jumped) return;
    spn_error_free(error);
    R_ContinueUnwind(watch->jump);
}
