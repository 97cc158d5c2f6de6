// Only the build puts this header before each source.
#pragma once

#include "stock/shelf.h"

struct Refusal {};
