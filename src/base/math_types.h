/// cglm's vectors, matrices and constants, without its functions.
#pragma once

#include <cglm/types-struct.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
