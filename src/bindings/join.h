/* The step after both front ends, which reads their facts and adds those that tie them together.
 *
 * The index stays sealed while it is read, so new records wait here until nl_join_commit. */
#pragma once

#include "bindings/text.h"
#include "index/index.h"
#include "index/sources.h"
#include "index/wanted.h"

typedef struct {
    NlIndex *index;
    const NlSources *sources;
    const NlWanted *wanted; /* NULL at the depth of `check` */
    NlIndex *added;         /* only its uses, links, pins and marks are used */
    GHashTable *claimed;    /* by place: whether it was seized */
    GHashTable *texts;      /* NlSource or NULL, by file */
} NlJoin;

void nl_join_open(NlJoin *join, NlIndex *index, const NlSources *sources, const NlWanted *wanted);
void nl_join_commit(NlJoin *join);

/* Borrowed. A file that can't be read is empty. */
const NlSource *nl_join_text(NlJoin *join, NlId file);
bool nl_join_wants(const NlJoin *join, const char *name);

/* If the symbol's name is wanted, says that it is what the token at `place` means. */
void nl_join_use(NlJoin *join, NlPlace place, NlId symbol, uint32_t flags);
/* Says that a binding explains the token: it is no outside name, and no data. */
void nl_join_claim(NlJoin *join, NlPlace place);
/* Likewise, and it is none of the Python names that the front end guessed either. */
void nl_join_seize(NlJoin *join, NlPlace place);
/* Says that the token is none of the project's symbols. */
void nl_join_use_nothing(NlJoin *join, NlPlace place, const char *name);
/* Whether the token means a Python symbol of the project's, and not by a guess. */
bool nl_join_is_certain(const NlJoin *join, NlPlace place);
bool nl_join_has_use(const NlJoin *join, NlPlace place, NlId symbol);
/* A symbol of the project's that the Python front end resolved the token to, or NL_NONE. */
NlId nl_join_python_symbol_at(const NlJoin *join, NlPlace place);
bool nl_join_is_marked(const NlJoin *join, NlMarkKind kind, NlPlace place);

void nl_join_pin(NlJoin *join, NlId symbol, NlPinReason reason, NlPlace place, const char *why);
/* `choices` holds the names that do exist. */
void nl_join_report_broken(NlJoin *join, NlPlace place, const char *name, GPtrArray *choices);
/* Whether the Python file gives some object the attribute. This goes by the text alone. */
bool nl_join_assigns(NlJoin *join, NlId file, const char *attribute);
/* Whether a C or C++ file has the word as a whole string or, unless `in_quotes`, as code. */
bool nl_join_c_spells(NlJoin *join, const char *name, bool in_quotes);
/* Whether a macro may put the name together, as `cipher##_start` or, `in_quotes`, `"IPP_" #code`.
 */
bool nl_join_c_may_paste(NlJoin *join, const char *name, bool in_quotes);

static inline bool nl_is_c_file(const NlIndex *index, NlId file)
{
    NlFileType type = nl_index_file(index, file)->type;
    return (type == NL_FILE_C || type == NL_FILE_CPP || type == NL_FILE_HEADER) &&
           !g_path_is_absolute(nl_index_path(index, file));
}

static inline bool nl_is_python_file(const NlIndex *index, NlId file)
{
    return nl_index_file(index, file)->type == NL_FILE_PYTHON &&
           nl_index_file(index, file)->flags & (NL_FILE_PUBLIC | NL_FILE_CHECKED) &&
           !g_path_is_absolute(nl_index_path(index, file));
}

static inline bool nl_is_own_symbol(const NlIndex *index, NlId id, NlLanguage language)
{
    const NlSymbol *symbol = nl_index_symbol(index, id);
    return id && symbol->language == language && !(symbol->flags & NL_SYMBOL_OUTSIDE);
}

static inline NlScopeKind nl_home_kind(const NlIndex *index, NlId symbol)
{
    return nl_index_scope(index, nl_index_symbol(index, symbol)->scope)->kind;
}

/* Whether it is a C name outside all classes that other code can link to, or declare alike. */
static inline bool nl_is_shared_c_name(const NlIndex *index, NlId id)
{
    const NlSymbol *symbol = nl_index_symbol(index, id);
    NlScopeKind home = nl_home_kind(index, id);

    return nl_is_own_symbol(index, id, NL_LANGUAGE_C) &&
           (home == NL_SCOPE_GLOBAL || home == NL_SCOPE_NAMESPACE) &&
           (symbol->flags & NL_SYMBOL_EXPORTED || symbol->kind == NL_KIND_TYPE ||
            symbol->kind == NL_KIND_ENUMERATOR || symbol->kind == NL_KIND_MACRO);
}

static inline bool nl_is_c_member(const NlIndex *index, NlId id)
{
    NlKind kind = nl_index_symbol(index, id)->kind;
    return nl_is_own_symbol(index, id, NL_LANGUAGE_C) &&
           (kind == NL_KIND_FIELD || kind == NL_KIND_METHOD);
}
