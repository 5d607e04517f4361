/* A small preprocessor that expands one invocation at a time. */
#include "lang/c/study/expand.h"

#include "words/list.h"

#include <embedded/c_assertion_macros.h>
#include <string.h>

enum {
    MAX_CHOICES = 64,
    MAX_DEPTH = 200,
    MAX_PIECES = 1 << 20, /* that one invocation may go through */
    LEADING_CONTEXT = 24,
};

/* Which of its definitions each macro takes in one expansion of an invocation. */
typedef struct {
    unsigned number;         /* of the definition, for the macros that nothing below settles */
    const NlCMacro *imposed; /* a definition to take in any case, or NULL */
    guint parent;            /* the choice that led to that macro, whose definitions hold too */
} Choice;

typedef struct {
    NlCMacros *macros;
    const NlWanted *wanted;
    NlCText *text;
    NlCOnPiece report;
    void *data;
    GStringChunk *pasted;
    GPtrArray *active; /* the macros being replaced, outermost first */
    Choice choice;
    GArray *choices;       /* Choice: a blank, then one for each rival definition that was met */
    GHashTable *met;       /* for such a definition, whether an expansion has taken it */
    unsigned choice_count; /* the most definitions that one of its macros has */
    int depth;
    int budget;
} Expander;

/* An invocation. Its arguments lie in one array, and `bounds` has the start of each and the end. */
typedef struct {
    const NlCMacro *macro;
    const NlCToken *site;
    GArray *pieces;
    GArray *bounds;
} Call;

static void expand(Expander *expander, const NlCPiece *input, size_t count, GArray *output);

static GArray *new_pieces(void)
{
    return g_array_new(false, false, sizeof(NlCPiece));
}

static NlCPiece *piece_at(const GArray *pieces, size_t position)
{
    return &g_array_index(pieces, NlCPiece, position);
}

static bool is_wanted(const Expander *expander, const NlCToken *token)
{
    return token->kind == NL_TOKEN_WORD &&
           nl_wanted_has(expander->wanted, token->text, token->length);
}

static void tell(const Expander *expander, const NlCPiece *piece, NlCFate fate)
{
    if (is_wanted(expander, &piece->token))
        expander->report(expander->data, piece, fate, NULL);
}

static bool names_a_check(const NlCToken *name)
{
    g_autofree char *lower = g_ascii_strdown(name->text, name->length);

    return strstr(lower, "assert") ||
           NL_LIST_FIND(nl_embedded_c_assertion_macros, name->text, name->length);
}

static void quote(const Expander *expander, const Call *call, const NlCPiece *pieces, size_t count)
{
    bool is_check = names_a_check(call->macro->name);

    for (guint i = 0; !is_check && i < expander->active->len; i++)
        is_check = names_a_check(((const NlCMacro *)g_ptr_array_index(expander->active, i))->name);
    NlCFate fate = is_check ? NL_C_FATE_CHECKED : NL_C_FATE_QUOTED;
    if (nl_c_token_is(call->macro->name, "assert"))
        fate = NL_C_FATE_ASSERTED;
    for (size_t i = 0; i < count; i++)
        tell(expander, &pieces[i], fate);
}

static bool is_wordlike(const NlCToken *token)
{
    return token->kind == NL_TOKEN_WORD || token->kind == NL_TOKEN_NUMBER;
}

/* Returns false if the two make no word, as in `, ##__VA_ARGS__`. */
static bool paste(const Expander *expander, NlCPiece *left, const NlCPiece *right,
                  const NlCToken *site)
{
    if (!is_wordlike(&left->token) || !is_wordlike(&right->token))
        return false;
    g_autofree char *joined = g_strdup_printf("%.*s%.*s", (int)left->token.length, left->token.text,
                                              (int)right->token.length, right->token.text);

    tell(expander, left, NL_C_FATE_PASTED);
    tell(expander, right, NL_C_FATE_PASTED);
    *left = (NlCPiece){.token = left->token, .site = site};
    left->token.text = g_string_chunk_insert_const(expander->pasted, joined);
    left->token.length += right->token.length;
    return true;
}

static const NlCPiece *argument_of(const Call *call, int position, size_t *count)
{
    *count = 0;
    if ((guint)position + 1 >= call->bounds->len)
        return NULL;
    guint start = g_array_index(call->bounds, guint, position);
    *count = g_array_index(call->bounds, guint, position + 1) - start;
    return *count ? piece_at(call->pieces, start) : NULL;
}

static void substitute(Expander *expander, const Call *call, GArray *replacement)
{
    const NlCMacro *macro = call->macro;
    guint operand_start = 0;

    for (const NlCToken *token = macro->body; token < macro->end; token++) {
        if (token->kind == NL_TOKEN_PASTE)
            continue;
        NlCPiece own = {.token = *token, .text = macro->text, .origin = token, .site = call->site};
        int parameter = nl_c_macro_parameter(macro, token);
        size_t count = 1;
        const NlCPiece *pieces = parameter < 0 ? &own : argument_of(call, parameter, &count);
        bool is_right_operand = token[-1].kind == NL_TOKEN_PASTE;

        if (!is_right_operand)
            operand_start = replacement->len;
        if (parameter >= 0 && token[-1].kind == '#') {
            quote(expander, call, pieces, count);
        } else if (is_right_operand && count && replacement->len > operand_start &&
                   paste(expander, piece_at(replacement, replacement->len - 1), pieces,
                         call->site)) {
            g_array_append_vals(replacement, pieces + 1, count - 1);
        } else if (parameter < 0 || is_right_operand || token[1].kind == NL_TOKEN_PASTE) {
            g_array_append_vals(replacement, pieces, count);
        } else {
            expand(expander, pieces, count, replacement);
        }
    }
}

/* `pending` is a stack. Returns false at its end. */
static bool take(Expander *expander, GArray *pending, NlCPiece *piece)
{
    while (pending->len) {
        *piece = *piece_at(pending, pending->len - 1);
        pending->len--;
        if (!piece->ends)
            return true;
        g_ptr_array_remove(expander->active, (void *)piece->ends);
    }
    return false;
}

static bool is_parenthesis_next(const GArray *pending)
{
    guint count = pending->len;

    while (count && piece_at(pending, count - 1)->ends)
        count--;
    return count && piece_at(pending, count - 1)->token.kind == '(';
}

static void take_arguments(Expander *expander, GArray *pending, Call *call)
{
    int variadic = nl_c_macro_variadic(call->macro);
    NlCPiece piece;

    take(expander, pending, &piece);
    g_array_append_val(call->bounds, call->pieces->len);
    for (int depth = 0; take(expander, pending, &piece);) {
        depth += (piece.token.kind == '(') - (piece.token.kind == ')');
        if (depth < 0)
            break;
        if (!depth && piece.token.kind == ',' && (int)call->bounds->len - 1 != variadic)
            g_array_append_val(call->bounds, call->pieces->len);
        else
            g_array_append_val(call->pieces, piece);
    }
    g_array_append_val(call->bounds, call->pieces->len);
}

static void push_all(GArray *pending, const NlCPiece *pieces, size_t count)
{
    guint top = pending->len + count;

    g_array_set_size(pending, top);
    for (size_t i = 0; i < count; i++)
        *piece_at(pending, top - 1 - i) = pieces[i];
}

static void replace(Expander *expander, const NlCMacro *macro, const NlCPiece *name,
                    GArray *pending)
{
    g_autoptr(GArray) pieces = new_pieces();
    g_autoptr(GArray) bounds = g_array_new(false, false, sizeof(guint));
    g_autoptr(GArray) replacement = new_pieces();
    Call call = {macro, name->site, pieces, bounds};

    tell(expander, name, NL_C_FATE_EXPANDED);
    if (macro->is_callable)
        take_arguments(expander, pending, &call);
    substitute(expander, &call, replacement);
    expander->budget -= (int)replacement->len;
    g_ptr_array_add(expander->active, (void *)macro);
    push_all(pending, &(NlCPiece){.ends = macro}, 1);
    push_all(pending, (NlCPiece *)replacement->data, replacement->len);
}

static const Choice *choice_at(const Expander *expander, guint position)
{
    return &g_array_index(expander->choices, Choice, position);
}

static void note_rivals(const Expander *expander, const NlCPiece *name, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        Choice rival = {expander->choice.number, NULL, expander->choice.parent};

        nl_c_macros_choose(expander->macros, expander->text, name->site, &name->token, i,
                           &rival.imposed);
        if (!g_hash_table_contains(expander->met, rival.imposed)) {
            g_hash_table_insert(expander->met, (void *)rival.imposed, GINT_TO_POINTER(false));
            g_array_append_val(expander->choices, rival);
        }
    }
}

static const NlCMacro *choose(Expander *expander, const NlCPiece *name)
{
    const NlCMacro *macro = NULL;
    unsigned count = nl_c_macros_choose(expander->macros, expander->text, name->site, &name->token,
                                        expander->choice.number, &macro);
    if (count < 2)
        return macro;

    expander->choice_count = MAX(expander->choice_count, count);
    if (!g_hash_table_contains(expander->met, macro))
        note_rivals(expander, name, count);
    for (const Choice *choice = choice_at(expander, expander->choice.parent); choice->imposed;
         choice = choice_at(expander, choice->parent)) {
        if (nl_c_tokens_equal(choice->imposed->name, &name->token))
            macro = choice->imposed;
    }
    g_hash_table_insert(expander->met, (void *)macro, GINT_TO_POINTER(true));
    return macro;
}

static const NlCMacro *macro_named_by(Expander *expander, NlCPiece *piece)
{
    if (piece->is_spent || expander->budget < 0 || expander->depth > MAX_DEPTH)
        return NULL;
    const NlCMacro *macro = choose(expander, piece);

    piece->is_spent = !macro || g_ptr_array_find(expander->active, macro, NULL);
    return piece->is_spent ? NULL : macro;
}

static void expand(Expander *expander, const NlCPiece *input, size_t count, GArray *output)
{
    g_autoptr(GArray) pending = new_pieces();
    NlCPiece piece;

    expander->depth++;
    expander->budget -= (int)count;
    push_all(pending, input, expander->budget < -MAX_PIECES ? 0 : count);
    while (take(expander, pending, &piece)) {
        const NlCMacro *macro = macro_named_by(expander, &piece);
        if (macro && (!macro->is_callable || is_parenthesis_next(pending)))
            replace(expander, macro, &piece, pending);
        else
            g_array_append_val(output, piece);
    }
    expander->depth--;
}

/* The kept words are shown between the tokens that are written around the invocation. */
static void report_kept(const Expander *expander, const GArray *output, const NlCToken *name,
                        const NlCToken *after)
{
    g_autoptr(GArray) tokens = g_array_new(false, true, sizeof(NlCToken));
    size_t leading = MIN(name - nl_c_tokens_first(&expander->text->tokens), LEADING_CONTEXT);

    g_array_set_size(tokens, 1);
    g_array_append_vals(tokens, name - leading, leading);
    for (guint i = 0; i < output->len; i++)
        g_array_append_val(tokens, piece_at(output, i)->token);
    g_array_append_val(tokens, *after);
    g_array_set_size(tokens, tokens->len + 2);
    for (guint i = 0; i < output->len; i++) {
        piece_at(output, i)->has_choices = expander->choice_count > 1;
        if (is_wanted(expander, &piece_at(output, i)->token))
            expander->report(expander->data, piece_at(output, i), NL_C_FATE_KEPT,
                             &g_array_index(tokens, NlCToken, 1 + leading + i));
    }
}

static void report_dropped(const Expander *expander, const GArray *input, const GArray *output)
{
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < output->len; i++)
        g_hash_table_add(kept, (void *)piece_at(output, i)->origin);
    for (guint i = 1; i < input->len; i++) {
        if (!g_hash_table_contains(kept, piece_at(input, i)->origin))
            tell(expander, piece_at(input, i), NL_C_FATE_DROPPED);
    }
}

/* Takes the name and each group of parentheses after it. Returns the token that follows them. */
static const NlCToken *read_invocation(NlCText *text, const NlCToken *name, GArray *input)
{
    const NlCToken *token = name;

    for (int depth = 0; token->kind && (token == name || depth || token->kind == '('); token++) {
        if (name->in_directive && (!token->in_directive || token->opens_directive))
            break;
        if (token->in_directive != name->in_directive)
            continue;
        depth += (token->kind == '(') - (token->kind == ')');
        NlCPiece piece = {.token = *token, .text = text, .origin = token, .site = token};
        g_array_append_val(input, piece);
    }
    return token;
}

static void expand_once(Expander *expander, const GArray *input, const NlCToken *after)
{
    g_autoptr(GArray) output = new_pieces();

    expander->budget = MAX_PIECES;
    expand(expander, (NlCPiece *)input->data, input->len, output);
    report_kept(expander, output, piece_at(input, 0)->origin, after);
    if (expander->choice_count > 1 && input->len > 1)
        report_dropped(expander, input, output);
}

/* All macros take their first definitions, then their second, and so on. That misses the second
 * definition of a macro that only another's first one uses, so each of those gets a turn too. */
static const NlCToken *expand_invocation(Expander *expander, const NlCToken *name)
{
    g_autoptr(GArray) input = new_pieces();
    const NlCToken *after = read_invocation(expander->text, name, input);

    g_array_set_size(expander->choices, 1);
    g_hash_table_remove_all(expander->met);
    expander->choice_count = 1;
    for (unsigned i = 0; i < MIN(expander->choice_count, MAX_CHOICES); i++) {
        expander->choice = (Choice){.number = i};
        expand_once(expander, input, after);
    }
    for (guint i = 1, turns = 0; i < expander->choices->len && turns < MAX_CHOICES; i++) {
        if (g_hash_table_lookup(expander->met, choice_at(expander, i)->imposed))
            continue;
        expander->choice = (Choice){.number = choice_at(expander, i)->number, .parent = i};
        expand_once(expander, input, after);
        turns++;
    }
    return after;
}

void nl_c_expand_text(NlCMacros *macros, const NlWanted *wanted, NlCText *text, NlCOnPiece report,
                      void *data)
{
    g_autoptr(GStringChunk) pasted = g_string_chunk_new(1024);
    g_autoptr(GPtrArray) active = g_ptr_array_new();
    g_autoptr(GArray) choices = g_array_new(false, true, sizeof(Choice));
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    Expander expander = {macros,    wanted, text, report, data, pasted, active, .choices = choices,
                         .met = met};
    const NlCMacro *macro = NULL;

    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind;) {
        if (token->opens_directive && !nl_c_is_code_pragma(token) &&
            !nl_c_token_in(nl_c_directive_keyword(token), "if elif include"))
            token = nl_c_directive_end(token);
        else if (nl_c_macros_choose(macros, text, token, token, 0, &macro))
            token = expand_invocation(&expander, token);
        else
            token++;
    }
}
