/* Pins symbols by the names that the linker knows them under. */
#pragma once

#include "lang/c/study/study.h"

/* Whether the project declares the symbol, and the linker knows it by its plain name. */
bool nl_c_has_link_name(const NlSymbol *symbol);

void nl_c_pin_link_name(const NlCStudy *study, const char *name, NlPlace place, const char *why);
/* Keeps any symbol from being renamed to this link name. */
void nl_c_reserve_link_name(const NlCStudy *study, const char *name, NlPlace place);
/* Pins the link names that fit a shell pattern, which stands for names built at run time. */
void nl_c_pin_link_pattern(const NlCStudy *study, const char *pattern, NlPlace place);
/* Pins whatever is part of a C++ name such as _ZN5Shape4areaEv in the text, which lies at `place`.
 */
void nl_c_pin_mangled_names(const NlCStudy *study, const char *text, size_t length, NlPlace place);
/* Whether it has an inner underscore or capital, as no instruction, register or plain word has. */
bool nl_c_is_distinctive(const char *name);
