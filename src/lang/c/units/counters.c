/* Matches the tokens of a setter whose only argument is a number turned into a string. */
#include "lang/c/units/counters.h"

#include "words/lexicon.h"

enum {
    MAX_LOOP_DISTANCE = 400 /* in tokens */
};

static bool sets_a_name(const NlCToken *callee)
{
    return callee->kind == NL_TOKEN_WORD && callee[1].kind == '(' && callee->length >= 7 &&
           g_ascii_strncasecmp(callee->text, "set", 3) == 0 &&
           g_ascii_strncasecmp(callee->text + callee->length - 4, "name", 4) == 0;
}

static bool is_increment(const NlCToken *token)
{
    return token->kind == '+' && token[1].kind == '+';
}

/* Whether the argument counts: it is named so, is a size, is incremented, or is a word that was
 * just before. */
static bool is_counter(const NlCToken *first, const NlCToken *close)
{
    g_autofree char *last = g_strndup(close[-1].text, close[-1].length);

    if (nl_name_is_counter(last) || is_increment(first) || is_increment(close - 2) ||
        nl_c_token_is(close - 3, "size"))
        return true;
    for (const NlCToken *token = first - 1;
         close == first + 1 && token->kind && first - token < MAX_LOOP_DISTANCE; token--) {
        if (nl_c_tokens_equal(token, first) &&
            (is_increment(token + 1) || (token[-1].kind && is_increment(token - 2))))
            return true;
    }
    return false;
}

void nl_c_mark_counter_names(NlIndex *facts, NlId file, const NlSource *source,
                             const NlCTokens *tokens)
{
    for (const NlCToken *callee = nl_c_tokens_first(tokens); callee->kind; callee++) {
        if (!sets_a_name(callee) || !nl_c_token_is(callee + 2, "std") ||
            callee[3].kind != NL_TOKEN_SCOPE || !nl_c_token_is(callee + 4, "to_string") ||
            callee[5].kind != '(')
            continue;
        const NlCToken *close = nl_c_list_end(callee + 5);
        if (close[1].kind != ')' || !is_counter(callee + 6, close))
            continue;
        NlMark mark = {NL_MARK_COUNTER_NAME,
                       {file, callee[2].text - source->text},
                       close->text + 1 - source->text,
                       .text = nl_index_intern_bytes(facts, callee->text, callee->length)};
        nl_index_add_mark(facts, mark);
    }
}
