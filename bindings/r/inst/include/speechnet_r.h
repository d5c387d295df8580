/* speechnet's C interface, for other R packages. It has every function of speechnet.h under the same name.
 *
 * Put speechnet in LinkingTo and Imports, and import something from it in NAMESPACE so that it is loaded first.
 * For C++, include speechnet.hpp after this file.
 *
 * The first call in each source file asks R for all the functions, so make it on R's main thread. Checking that
 * spn_abi_version() equals SPN_ABI_VERSION is a good first call.
 */
#ifndef SPEECHNET_R_H
#define SPEECHNET_R_H

#include <R_ext/Rdynload.h>

#include "speechnet.h"

typedef void (*spn_r_function)(void);

enum {
#define SPN_R_EACH(name) SPN_R_INDEX_##name,
#include "speechnet_functions.h"
#undef SPN_R_EACH
    SPN_R_COUNT
};

static inline spn_r_function spn_r_find(int index) {
    static spn_r_function functions[SPN_R_COUNT];
    if (!functions[SPN_R_COUNT - 1]) {
#define SPN_R_EACH(name) functions[SPN_R_INDEX_##name] = (spn_r_function)R_GetCCallable("speechnet", #name);
#include "speechnet_functions.h"
#undef SPN_R_EACH
    }
    return functions[index];
}

#define SPN_R_CALL(name) ((__typeof__(&name))spn_r_find(SPN_R_INDEX_##name))
#include "speechnet_functions.h"

#endif
