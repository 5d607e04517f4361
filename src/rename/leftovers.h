/* Finds the old names that remain in text files which no front end reads: docs, build scripts. */
#pragma once

#include "rename/edits.h"

/* Appends to the plan's mentions. */
void nl_list_leftovers(NlPlan *plan, NlBatch *batch);
