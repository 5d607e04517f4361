/* Finds comments with the C lexer, or line by line. */
#include "lang/c/study/remarks.h"

#include "index/wanted.h"
#include "lang/c/lexer.h"

#include <string.h>

void nl_c_blank_c_comments(NlSource *source)
{
    g_auto(NlCTokens) tokens = nl_c_tokens_read(source);

    for (guint i = 0; i < tokens.comments->len; i++) {
        NlComment comment = g_array_index(tokens.comments, NlComment, i);
        memset(source->text + comment.start, ' ', comment.end - comment.start);
    }
}

static bool may_open_directive(const char *hash)
{
    const char *start = hash + 1 + strspn(hash + 1, " \t");
    NlCToken word = {.text = start, .length = nl_word_end(start) - start, .kind = NL_TOKEN_WORD};

    return nl_c_token_in(&word, "define undef if ifdef ifndef elif elifdef elifndef include pragma "
                                "cmakedefine cmakedefine01 mesondefine");
}

/* Where the line's comment starts, or NULL. A quote or a bracket before it may be open still. */
static char *find_comment(char *line)
{
    char *start = line + strspn(line, " \t");
    char *hash = start + strcspn(start, "#\n\"'`[");

    if (g_str_has_prefix(start, "dnl "))
        return start;
    return *hash == '#' && (hash == start || strchr(" \t", hash[-1])) && !may_open_directive(hash)
               ? hash
               : NULL;
}

static bool ends_with_backslash(const char *line, const char *end)
{
    end -= end > line && end[-1] == '\r';
    return end > line && end[-1] == '\\';
}

void nl_c_blank_script_comments(NlSource *source)
{
    bool is_continued = false;

    for (char *line = source->text; *line;) {
        char *end = strchrnul(line, '\n');
        char *comment = is_continued ? NULL : find_comment(line);

        is_continued = ends_with_backslash(line, end);
        if (comment)
            memset(comment, ' ', end - comment);
        line = end + (*end == '\n');
    }
}
