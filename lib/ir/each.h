/* ES_EACH for const arrays too: taking the first item's address drops the qualifier from the loop's pointer. */
#ifndef ES_IR_EACH_H
#define ES_IR_EACH_H

#include "base/array.h"

#undef ES_EACH
#define ES_EACH(item, array) \
    for (__typeof__(&*(array)->items) item = (array)->items; item && item < (array)->items + (array)->count; item++)

#endif
