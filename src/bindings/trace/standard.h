/* The C and C++ libraries' functions that copy, compare or print strings. */
#pragma once

#include "bindings/trace/trace.h"

NlCallHandler nl_standard_follow;
