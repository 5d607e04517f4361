/* Follows a string into a function of the same file that only looks it up in a library.
 *
 *     def bind(name):
 *         return getattr(lib, name)
 *     add_one = bind("add_one") */
#include "bindings/foreign/foreign.h"

#include <string.h>

static bool are_alike(const NlLexeme *one, const NlLexeme *other)
{
    return one->length == other->length && memcmp(one->text, other->text, one->length) == 0;
}

/* The first token of an argument or a parameter, or NULL if there are fewer. */
static const NlLexeme *item_at(const NlLexeme *bracket, int position)
{
    for (const NlLexeme *at = bracket + 1; nl_lexeme_bracket(at) == bracket;
         at = nl_lexeme_skip(at)) {
        if (at->kind == '*' && strchr("(,", at[-1].kind))
            return NULL;
        if (!position)
            return at;
        position -= at->kind == ',';
    }
    return NULL;
}

/* The position of the argument or parameter that starts with the token's spelling, or -1. */
static int position_of(const NlLexeme *bracket, const NlLexeme *lexeme)
{
    const NlLexeme *item;

    for (int position = 0; (item = item_at(bracket, position)); position++) {
        if (are_alike(item, lexeme))
            return position;
    }
    return -1;
}

/* The bracket that opens the parameters of the file's only function of that name, or NULL. */
static const NlLexeme *find_definition(const NlForeignFile *file, const NlLexeme *callee)
{
    const NlLexeme *found = NULL;

    NL_EACH_LEXEME (lexeme, file->lexemes) {
        if (!nl_lexeme_is(lexeme - 1, "def") || !are_alike(lexeme, callee))
            continue;
        if (found || nl_lexeme_line_start(lexeme - 2)->kind == '@' || lexeme[1].kind != '(')
            return NULL;
        found = lexeme + 1;
    }
    return found;
}

static bool ends_body(const NlLexeme *lexeme, const NlLexeme *parameters)
{
    return !lexeme->kind ||
           (lexeme[-1].kind == '\n' && lexeme->kind != '\n' &&
            nl_lexeme_column(lexeme) <= nl_lexeme_column(nl_lexeme_line_start(parameters)));
}

/* An error's message does not count. */
static bool may_read(const NlLexeme *lexeme, const NlLexeme *parameter)
{
    if (nl_lexeme_is(nl_lexeme_line_start(lexeme), "raise"))
        return false;
    if (lexeme->kind == NL_LEXEME_STRING)
        return strcspn(lexeme->text, "fF") < strcspn(lexeme->text, "'\"") &&
               memmem(lexeme->text, lexeme->length, parameter->text, parameter->length);
    return lexeme[-1].kind != '.' && are_alike(lexeme, parameter);
}

/* The last word of the one handle that the parameter is looked up on, if that is all its use. */
static const NlLexeme *find_sole_receiver(const NlLexeme *parameter)
{
    const NlLexeme *parameters = nl_lexeme_bracket(parameter);
    const NlLexeme *sole = NULL;

    for (const NlLexeme *at = nl_lexeme_skip(parameters); !ends_body(at, parameters); at++) {
        if (!may_read(at, parameter))
            continue;
        const NlLexeme *receiver = at->kind == NL_LEXEME_WORD && strchr(",)]", at[1].kind)
                                       ? nl_foreign_receiver(at)
                                       : NULL;

        if (!receiver || receiver->kind != NL_LEXEME_WORD || (sole && !are_alike(sole, receiver)))
            return NULL;
        sole = receiver;
    }
    return sole;
}

/* The last word of the handle that a call looks the string up on, or NULL. */
static const NlLexeme *find_handle(const NlForeignFile *file, const NlLexeme *string)
{
    const NlLexeme *call = nl_lexeme_bracket(string);
    int receiver_count = call[-2].kind == '.';
    int position = position_of(call, string);
    if (item_at(call, position) != string || (receiver_count && !nl_lexeme_is(call - 3, "self")))
        return NULL;

    const NlLexeme *parameters = find_definition(file, call - 1);
    const NlLexeme *parameter = parameters ? item_at(parameters, position + receiver_count) : NULL;
    const NlLexeme *handle = parameter ? find_sole_receiver(parameter) : NULL;
    position = handle && handle[-1].kind != '.' ? position_of(parameters, handle) : -1;
    if (position < 0)
        return handle;

    handle = item_at(call, position - receiver_count);
    while (handle && handle[1].kind == '.')
        handle += 2;
    return handle && strchr(",)", handle[1].kind) ? handle : NULL;
}

/* The strings in the lines that assign to the handle, one a line. NULL if there is no such line. */
static char *list_paths(const NlForeignFile *file, const NlLexeme *handle)
{
    GString *paths = g_string_new(NULL);
    bool is_assigned = false;

    NL_EACH_LEXEME (lexeme, file->lexemes) {
        if (!are_alike(lexeme, handle) || lexeme->inset || lexeme[1].kind != '=' ||
            lexeme[2].kind == '=')
            continue;
        is_assigned = true;
        for (const NlLexeme *at = lexeme; at->kind != '\n'; at++) {
            g_autofree char *path = at->kind == NL_LEXEME_STRING ? nl_lexeme_text(at) : NULL;
            if (path)
                g_string_append_printf(paths, "%s%s", paths->len ? "\n" : "", path);
        }
    }
    return g_string_free(paths, !is_assigned);
}

static bool is_whole_argument(const NlLexeme *lexeme)
{
    const NlLexeme *call = nl_lexeme_bracket(lexeme);

    return lexeme->kind == NL_LEXEME_STRING && call && call->kind == '(' &&
           call[-1].kind == NL_LEXEME_WORD && strchr("(,", lexeme[-1].kind) &&
           strchr(",)", lexeme[1].kind);
}

/* The strings that the file's calls of the same function have in that place. */
static GPtrArray *list_siblings(const NlForeignFile *file, const NlLexeme *string)
{
    const NlLexeme *call = nl_lexeme_bracket(string);
    int position = position_of(call, string);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    NL_EACH_LEXEME (lexeme, file->lexemes) {
        if (is_whole_argument(lexeme) && are_alike(nl_lexeme_bracket(lexeme) - 1, call - 1) &&
            item_at(nl_lexeme_bracket(lexeme), position) == lexeme)
            g_ptr_array_add(names, nl_lexeme_text(lexeme));
    }
    return names;
}

bool nl_foreign_is_bound_by_helper(const NlForeign *foreign, const NlForeignFile *file,
                                   const NlLexeme *string)
{
    const NlLexeme *handle = is_whole_argument(string) ? find_handle(file, string) : NULL;
    g_autofree char *paths =
        handle && nl_foreign_is_named_like_handle(handle) ? list_paths(file, handle) : NULL;
    g_autoptr(GPtrArray) names = paths ? list_siblings(file, string) : NULL;

    return names && nl_foreign_is_own_library(foreign, paths, names);
}
