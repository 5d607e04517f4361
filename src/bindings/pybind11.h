/* The calls of pybind11, and of nanobind, which spells them alike. */
#pragma once

#include "bindings/trace/trace.h"

NlCallHandler nl_pybind11_follow;

/* Once a trace has finished, gives classes the bases that their template arguments name, and the
 * methods that their trampolines look for. */
void nl_pybind11_relate_classes(NlTrace *trace);
