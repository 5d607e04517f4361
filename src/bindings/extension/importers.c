/* Finds what Python files take from an extension by `from module import name` and `module.name`. */
#include "bindings/extension/ties.h"
#include "bindings/tokens.h"

#include <string.h>

typedef struct {
    NlJoin *join;
    const NlMember *module;
    const char *module_name; /* its last part */
    bool is_complete;        /* all that it has is known */
    NlId file;
    const GArray *lexemes;
} Importer;

/*     _native.Hook = Hook */
static bool is_installed_by_python(const Importer *importer, const char *name)
{
    NlJoin *join = importer->join;
    g_autofree char *assignment = g_strdup_printf("%s.%s = ", importer->module_name, name);

    for (NlId file = 1; file < join->index->files->len; file++) {
        if (nl_is_python_file(join->index, file) &&
            strstr(nl_join_text(join, file)->text, assignment))
            return true;
    }
    return nl_join_assigns(join, importer->file, name);
}

static void report_missing(const Importer *importer, const NlLexeme *lexeme, const char *name)
{
    NlJoin *join = importer->join;
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    bool is_c_symbol = false;

    NL_EACH_NAMESAKE (id, join->index, nl_index_find_text(join->index, name))
        is_c_symbol |= nl_index_symbol(join->index, id)->language == NL_LANGUAGE_C;
    if (g_str_has_prefix(name, "__") || nl_lexeme_is_guarded(importer->lexemes, lexeme) ||
        is_installed_by_python(importer, name) || nl_join_c_spells(join, name, is_c_symbol) ||
        nl_join_c_may_paste(join, name, true))
        return;
    for (guint i = 0; i < importer->module->members->len; i++)
        g_ptr_array_add(choices, ((NlMember *)importer->module->members->pdata[i])->name);
    nl_join_report_broken(join, (NlPlace){importer->file, lexeme->offset}, name, choices);
}

static void pin_if_unresolved(const Importer *importer, const NlMember *member, NlPlace place)
{
    NlJoin *join = importer->join;

    if (!member->places->len || nl_join_python_symbol_at(join, place))
        return;
    NlId symbol = nl_join_python_symbol_at(join, g_array_index(member->places, NlPlace, 0));
    if (symbol)
        nl_join_pin(join, symbol, NL_PIN_UNRESOLVED, place,
                    "it may be imported from a package that the project's folders do not show");
}

static void check_name(const Importer *importer, const NlLexeme *lexeme)
{
    g_autofree char *name = nl_lexeme_text(lexeme);
    if (lexeme->kind != NL_LEXEME_WORD ||
        (importer->join->wanted && !nl_join_wants(importer->join, name)))
        return;

    const NlMember *member = nl_member_find(importer->module, name);
    if (member && importer->join->wanted)
        pin_if_unresolved(importer, member, (NlPlace){importer->file, lexeme->offset});
    else if (!member && !importer->join->wanted && importer->is_complete)
        report_missing(importer, lexeme, name);
}

/* The alias may mean something else if it is assigned, or is a parameter or a loop's variable. */
static bool is_rebound(const Importer *importer, const char *alias)
{
    NL_EACH_LEXEME (lexeme, importer->lexemes) {
        if (!nl_lexeme_is(lexeme, alias) || lexeme[-1].kind == '.' || lexeme[1].kind == '.')
            continue;
        const NlLexeme *start = nl_lexeme_line_start(lexeme);
        if (nl_lexeme_in(start, "def async class for with") ||
            (lexeme[1].kind == '=' && lexeme[2].kind != '=' && !nl_lexeme_is(lexeme + 2, "None")))
            return true;
    }
    return false;
}

static void check_attributes(const Importer *importer, const NlLexeme *imported)
{
    bool is_dotted = imported[-1].kind == '.' && !nl_lexeme_is(imported + 1, "as");
    g_autofree char *alias =
        nl_lexeme_text(nl_lexeme_is(imported + 1, "as") ? imported + 2 : imported);

    if (is_rebound(importer, alias))
        return;
    NL_EACH_LEXEME (lexeme, importer->lexemes) {
        if (nl_lexeme_is(lexeme, alias) && lexeme[1].kind == '.' &&
            (lexeme[-1].kind == '.') == is_dotted &&
            !nl_lexeme_in(nl_lexeme_line_start(lexeme), "import from"))
            check_name(importer, lexeme + 2);
    }
}

/* Whether an import that starts at `first` stays inside the project. */
static bool is_own_package(const Importer *importer, const NlLexeme *first)
{
    const NlIndex *index = importer->join->index;
    g_autofree char *name = nl_lexeme_text(first);

    NL_EACH_NAMESAKE (id, index, nl_index_find_text(index, name)) {
        if (nl_is_own_symbol(index, id, NL_LANGUAGE_PYTHON) &&
            nl_index_symbol(index, id)->kind == NL_KIND_MODULE)
            return true;
    }
    return first->kind == '.';
}

static void check_import(Importer importer, const NlLexeme *module)
{
    const NlLexeme *start = nl_lexeme_line_start(module);
    const NlLexeme *first = module;

    if (!nl_lexeme_in(start, "import from") || module[1].kind == '.' ||
        nl_lexeme_is(module - 1, "as"))
        return;
    while (first[-1].kind == '.' && first - 2 > start)
        first -= 2;
    importer.is_complete &=
        is_own_package(&importer, nl_lexeme_is(start, "from") ? start + 1 : first);
    if (!nl_lexeme_is(module + 1, "import")) {
        check_attributes(&importer, module);
        return;
    }
    for (const NlLexeme *name = module + 2; name->kind && name->kind != '\n' && name->kind != ';';
         name++) {
        if (!nl_lexeme_is(name, "as") && !nl_lexeme_is(name - 1, "as"))
            check_name(&importer, name);
    }
}

/* A Python file or another extension of the same name could be what an import means. */
static bool has_rival(const NlIndex *index, const char *module_name)
{
    unsigned count = 0;

    NL_EACH_NAMESAKE (id, index, nl_index_find_text(index, module_name)) {
        const NlSymbol *symbol = nl_index_symbol(index, id);
        count += symbol->kind == NL_KIND_MODULE && symbol->place.file &&
                 !g_str_has_suffix(nl_index_path(index, symbol->place.file), ".pyi");
    }
    return count > 1;
}

static void check_file(NlJoin *join, const NlSurface *surface, const GPtrArray *modules, NlId file)
{
    g_autoptr(NlSource) source =
        nl_sources_read(join->sources, nl_index_path(join->index, file), NULL);
    g_autoptr(GArray) lexemes = NULL;

    for (guint i = 0; source && i < modules->len; i++) {
        const NlMember *module = g_ptr_array_index(modules, i);
        const char *name = nl_last_part(module->name);
        if (!strstr(source->text, name))
            continue;
        lexemes = lexemes ? lexemes : nl_lexemes_read(source);
        bool is_complete = !surface->trace->has_untraced_export && !surface->stray->members->len &&
                           !nl_member_find(module, "__getattr__") && !has_rival(join->index, name);
        NL_EACH_LEXEME (lexeme, lexemes) {
            if (nl_lexeme_is(lexeme, name))
                check_import((Importer){join, module, name, is_complete, file, lexemes}, lexeme);
        }
    }
}

static bool is_of_interest(const NlJoin *join, const NlMember *module)
{
    for (guint i = 0; i < module->members->len; i++) {
        if (!join->wanted ||
            nl_join_wants(join, ((const NlMember *)module->members->pdata[i])->name))
            return true;
    }
    return false;
}

void nl_check_importers(NlJoin *join, NlSurface *surface)
{
    g_autoptr(GPtrArray) modules = g_ptr_array_new();

    for (guint i = 0; i < surface->members->len; i++) {
        NlMember *member = g_ptr_array_index(surface->members, i);
        if (!member->parent && *member->name && is_of_interest(join, member))
            g_ptr_array_add(modules, member);
    }
    for (NlId file = 1; modules->len && file < join->index->files->len; file++) {
        if (nl_is_python_file(join->index, file))
            check_file(join, surface, modules, file);
    }
}
