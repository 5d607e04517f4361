/* Turns the rules' proposals into one suggestion for each name. */
#pragma once

#include "rules/rule.h"

/* The findings are sorted, and each one's suggestion is as yet its own rule's proposal. */
void nl_suggest_all(NlCheck *check);
