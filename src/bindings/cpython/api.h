/* The functions of CPython's API that take, make or declare names. */
#pragma once

#include "bindings/trace/trace.h"

NlCallHandler nl_cpython_follow;
