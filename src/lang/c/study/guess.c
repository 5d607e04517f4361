/* Gives a use to each wanted word that the parser left without one, and marks what is no code. */
#include "index/lists.h"
#include "lang/c/facts.h"
#include "lang/c/study/lookup.h"
#include "lang/c/study/surroundings.h"
#include "lang/c/study/templates.h"
#include "lang/c/study/unparsed.h"
#include "lang/c/study/yields.h"

#include <string.h>

typedef struct {
    NlCStudy *study;
    NlCText *text;
    GArray *found;       /* NlId */
    GHashTable *settled; /* the pairs of a token and a function that need no more guesses */
    GHashTable *broken;  /* the text's functions that hold a syntax error */
} Guesser;

static const NlUse *parsed_uses(const NlCStudy *study, const NlCText *text, const NlCToken *token,
                                size_t *count)
{
    return nl_index_uses_at(study->index, nl_c_token_place(text, token), count);
}

static void add_mark(const NlCStudy *study, NlMarkKind kind, NlPlace start, uint32_t end)
{
    nl_index_add_mark(study->added, (NlMark){.kind = kind, .start = start, .end = end});
}

static void mark_literal(const Guesser *guesser, const NlCToken *first, const NlCToken *last)
{
    add_mark(guesser->study, NL_MARK_LITERAL, nl_c_token_place(guesser->text, first),
             nl_c_token_place(guesser->text, last).offset + last->length);
}

static NlCMention mention_at(const Guesser *guesser, const NlCToken *site, const NlCToken *token)
{
    return (NlCMention){guesser->text, site, token, nl_c_wanted_name(guesser->study, token),
                        nl_c_role_of(guesser->text, site, token)};
}

/* A use in each scope has the checks for capture look there too. */
static void repeat_in_surroundings(const NlCStudy *study, const NlCMention *mention, NlUse use)
{
    g_autoptr(GArray) scopes = nl_ids_new();

    nl_c_list_surroundings(study, mention->text, mention->site, scopes);
    for (guint i = 0; i < scopes->len; i++) {
        use.scope = g_array_index(scopes, NlId, i);
        nl_index_add_use(study->added, use);
    }
}

static void add_use(const Guesser *guesser, const NlCMention *mention, NlPlace place, NlId symbol)
{
    const NlSymbol *meant = nl_index_symbol(guesser->study->index, symbol);
    NlUse use = {place, mention->name, symbol, NL_NONE, NL_USE_GUESSED};

    if (mention->role == NL_C_ROLE_PLAIN && meant->kind != NL_KIND_MACRO) {
        use.flags |= NL_USE_LEXICAL;
        use.scope = nl_c_scope_at(guesser->study, mention->text, mention->site);
        if (mention->text->is_cpp && !(meant->flags & NL_C_LOCAL))
            repeat_in_surroundings(guesser->study, mention, use);
    }
    if (meant->place.file == place.file && meant->place.offset == place.offset)
        use.flags = NL_USE_GUESSED | NL_USE_DECLARES;
    nl_index_add_use(guesser->study->added, use);
}

/* Gives the token of `text` a use of each symbol found. */
static void bind(const Guesser *guesser, const NlCMention *mention, const NlCText *text,
                 const NlCToken *token)
{
    const NlCStudy *study = guesser->study;
    bool may_declare = nl_c_setting(mention->text, mention->site)->context != NL_C_IN_CODE &&
                       mention->role != NL_C_ROLE_MEMBER && mention->role != NL_C_ROLE_INERT &&
                       !mention->site->in_directive &&
                       nl_index_file(study->index, text->file)->type == NL_FILE_HEADER;

    for (guint i = 0; i < guesser->found->len; i++) {
        NlId symbol = g_array_index(guesser->found, NlId, i);
        add_use(guesser, mention, nl_c_token_place(text, token), symbol);
        nl_c_setting(text, token)->is_bound = true;
        if (may_declare && !(nl_index_symbol(study->index, symbol)->flags & NL_SYMBOL_OUTSIDE))
            nl_c_add_sighting(study, symbol, text->file);
    }
    g_array_set_size(guesser->found, 0);
}

static void pin_found(const Guesser *guesser, const NlCToken *site, NlPinReason reason,
                      const char *why)
{
    for (guint i = 0; i < guesser->found->len; i++)
        nl_c_pin(guesser->study, g_array_index(guesser->found, NlId, i), reason,
                 nl_c_token_place(guesser->text, site), why);
    g_array_set_size(guesser->found, 0);
}

static void look_up_macros(const Guesser *guesser, const NlCMention *mention)
{
    bool may_be_called = mention->token[1].kind == '(' || !guesser->found->len;

    nl_c_look_up_macros(guesser->study, mention, may_be_called ? 0 : NL_C_OBJECT_LIKE,
                        guesser->found);
}

/* Returns false, having pinned what it found, where a guess could be wrong and do harm. */
static bool look_up(const Guesser *guesser, const NlCMention *mention)
{
    const NlCSetting *setting = nl_c_setting(mention->text, mention->site);
    NlCCertainty certainty = nl_c_look_up(guesser->study, mention, guesser->found);
    bool should_be_parsed = !setting->is_skipped && !mention->site->in_directive;

    if (should_be_parsed &&
        (g_hash_table_contains(guesser->broken, GUINT_TO_POINTER(setting->function)) ||
         (certainty == NL_C_UNSURE && mention->text->has_errors))) {
        pin_found(guesser, mention->site, NL_PIN_UNRESOLVED,
                  "it may have a use that an error hides");
        /* A macro replaces the word whatever the error hides. */
        look_up_macros(guesser, mention);
        return guesser->found->len > 0;
    }
    if (setting->is_skipped ||
        (mention->role == NL_C_ROLE_PLAIN && mention->token != mention->site))
        nl_c_look_up_yielded(guesser->study, mention, guesser->found);
    if (certainty == NL_C_UNSURE)
        nl_c_guard_probe(guesser->study, mention);
    look_up_macros(guesser, mention);
    return true;
}

static NlId function_around(const NlIndex *index, NlId scope)
{
    NlId function = NL_NONE;

    for (; scope; scope = nl_index_scope(index, scope)->parent) {
        if (nl_index_scope(index, scope)->kind == NL_SCOPE_FUNCTION)
            function = scope;
    }
    return function;
}

static gpointer pair_key(NlPlace place, uint64_t function)
{
    return GSIZE_TO_POINTER(
        nl_c_key_number(((uint64_t)place.file << 32U) | place.offset, function));
}

/* Whether a token in a macro's body declares a local of that macro's own, or uses one. */
static bool is_macro_local(const NlIndex *index, const NlCPiece *piece, const NlUse *use)
{
    uint32_t flags = NL_SYMBOL_BY_MACRO | NL_C_LOCAL;
    const NlSymbol *symbol = nl_index_symbol(index, use->symbol);

    if ((symbol->flags & flags) != flags || symbol->place.file != use->place.file ||
        symbol->place.offset > use->place.offset)
        return false;
    return nl_c_directive_start(piece->origin) <= nl_c_token_at(piece->text, symbol->place.offset);
}

/* A macro's body means something new in each function that expands it. A member there depends on
 * the arguments too, so each call counts that the parser may not have seen. */
static bool is_explained_at_site(const Guesser *guesser, const NlCPiece *piece, NlCRole role)
{
    const NlIndex *index = guesser->study->index;
    const NlCSetting *site = nl_c_setting(guesser->text, piece->site);
    size_t count = 0;
    const NlUse *uses = parsed_uses(guesser->study, piece->text, piece->origin, &count);

    if (!count || piece->origin == piece->site || is_macro_local(index, piece, uses))
        return count > 0;
    NlId function = function_around(index, site->scope);
    if (site->is_skipped || piece->site->in_directive ||
        (piece->has_choices && role != NL_C_ROLE_PLAIN))
        return false;
    return !function || g_hash_table_contains(guesser->settled, pair_key(uses->place, function));
}

static void pin_pasted(const Guesser *guesser, const NlCPiece *piece, const NlCToken *context)
{
    NlCToken alone[] = {{0}, piece->token, {.kind = '('}, {0}};
    NlCMention mention = mention_at(guesser, piece->site, context ? context : alone + 1);

    if (context)
        nl_c_look_up(guesser->study, &mention, guesser->found);
    look_up_macros(guesser, &mention);
    pin_found(guesser, piece->site, NL_PIN_BUILT, "token pasting makes the name");
}

static void on_piece(void *data, const NlCPiece *piece, NlCFate fate, const NlCToken *context)
{
    const Guesser *guesser = data;

    if (!piece->origin) {
        if (fate == NL_C_FATE_KEPT || fate == NL_C_FATE_EXPANDED)
            pin_pasted(guesser, piece, context);
        return;
    }
    if (piece->text->is_outside)
        return;
    NlCSetting *setting = nl_c_setting(piece->text, piece->origin);
    bool is_code = !piece->site->in_directive ||
                   (piece->origin != piece->site && nl_c_is_code_pragma(piece->site));
    if (fate != NL_C_FATE_KEPT || !is_code) {
        setting->fates |= fate == NL_C_FATE_KEPT ? 0 : 1U << fate;
        return;
    }
    NlCMention mention = mention_at(guesser, piece->site, context);
    bool is_unparsed = piece->has_choices || nl_c_setting(guesser->text, piece->site)->is_skipped;

    setting->has_choices |= piece->has_choices;
    if (piece->origin != piece->site && is_unparsed) {
        size_t count = 0;
        const NlUse *uses = parsed_uses(guesser->study, piece->text, piece->origin, &count);
        nl_c_note_yield(guesser->study, &mention, uses, count);
    }
    if (is_explained_at_site(guesser, piece, mention.role))
        return;
    if (look_up(guesser, &mention) && is_unparsed && !guesser->found->len)
        nl_c_declare_yield(guesser->study, &mention, piece, guesser->found);
    bind(guesser, &mention, piece->text, piece->origin);
    if (mention.role != NL_C_ROLE_PLAIN)
        setting->fates |= 1U << fate;
}

static bool is_syntax_error(const char *message)
{
    return g_str_has_prefix(message, "expected") || g_str_has_prefix(message, "extraneous") ||
           strstr(message, "not allowed here") || strstr(message, "nesting level");
}

static void note_errors(Guesser *guesser)
{
    const NlIndex *index = guesser->study->index;
    const NlCText *text = guesser->text;
    size_t count = 0;
    const NlMark *errors = nl_index_marks_in(index, NL_MARK_ERROR, text->file, &count);

    for (size_t i = 0; text->has_errors && i < count; i++) {
        if (!is_syntax_error(nl_index_text(index, errors[i].text)))
            continue;
        const NlCToken *token = nl_c_token_at(text, errors[i].start.offset);
        nl_c_setting(text, token)->has_error = true;
        g_hash_table_add(guesser->broken, GUINT_TO_POINTER(nl_c_setting(text, token)->function));
    }
}

static Guesser start_guessing(NlCStudy *study, NlCText *text, GHashTable *settled)
{
    Guesser guesser = {study, text, nl_ids_new(), settled, g_hash_table_new(NULL, NULL)};

    note_errors(&guesser);
    return guesser;
}

static void stop_guessing(Guesser *guesser)
{
    g_array_unref(guesser->found);
    g_hash_table_unref(guesser->broken);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Guesser, stop_guessing)

void nl_c_guess_expansions(NlCStudy *study)
{
    const NlIndex *index = study->index;
    g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < index->uses->len; i++) {
        const NlUse *use = &g_array_index(index->uses, NlUse, i);
        g_hash_table_add(settled, pair_key(use->place, function_around(index, use->scope)));
    }
    for (guint i = 0; i < study->texts->len; i++) {
        NlCText *text = g_ptr_array_index(study->texts, i);
        if (text->is_outside)
            continue;
        g_auto(Guesser) guesser = start_guessing(study, text, settled);
        nl_c_expand_text(study->macros, study->wanted, text, on_piece, &guesser);
    }
}

static bool is_optional(const NlCText *text, const NlCToken *token)
{
    const NlCSetting *setting = nl_c_setting(text, token);

    return setting->is_optional || nl_c_has_fate(setting, NL_C_FATE_DROPPED);
}

/* Whether only some configurations declare the local or field, and others compile the word too. */
static bool may_be_left_out(const NlCStudy *study, const NlCMention *mention,
                            const NlSymbol *symbol)
{
    bool is_local = symbol->kind == NL_KIND_VARIABLE || symbol->kind == NL_KIND_PARAMETER;
    const NlCText *text = mention->text;

    if (symbol->place.file != text->file)
        text = is_local ? nl_c_text_of(study, symbol->place.file) : NULL;
    if (!text || (!is_local && symbol->kind != NL_KIND_FIELD))
        return false;
    const NlCToken *name = nl_c_token_at(text, symbol->place.offset);

    if (is_local && name->in_directive)
        return nl_c_setting(text, name)->has_choices &&
               (text != mention->text || mention->site < name ||
                mention->site >= nl_c_directive_end(name));
    return is_optional(text, name) && !is_optional(mention->text, mention->site);
}

/* In another configuration, the token may mean a macro or a local that this one skips, or what this
 * one hides. */
static void widen_parsed(const Guesser *guesser, const NlCMention *mention, const NlUse *uses,
                         size_t count)
{
    const NlSymbol *meant = nl_index_symbol(guesser->study->index, uses->symbol);

    if (mention->role == NL_C_ROLE_PLAIN)
        nl_c_look_up_unparsed(guesser->study, mention, guesser->found);
    /* A missing header may be the one that completes it. */
    if (meant->kind == NL_KIND_TYPE && !(meant->flags & NL_SYMBOL_DEFINED) &&
        mention->role == NL_C_ROLE_TAG && mention->text->has_errors)
        nl_c_look_up_in(guesser->study, mention, nl_c_global_scope(guesser->study->index),
                        guesser->found);
    /* A word in a macro's body has a use for each expansion. */
    for (size_t i = 0; i < count; i++) {
        if (may_be_left_out(guesser->study, mention,
                            nl_index_symbol(guesser->study->index, uses[i].symbol)))
            nl_c_look_up_hidden(guesser->study, mention, uses[i].symbol, guesser->found);
    }
    uint32_t flags = NL_C_SKIPPED | (mention->token[1].kind == '(' ? 0 : NL_C_OBJECT_LIKE);
    nl_c_look_up_macros(guesser->study, mention, meant->kind == NL_KIND_MACRO ? 0 : flags,
                        guesser->found);
}

static void guess_unparsed(const Guesser *guesser, NlCMention *mention)
{
    const NlCSetting *setting = nl_c_setting(guesser->text, mention->site);
    bool has_expanded = nl_c_has_fate(setting, NL_C_FATE_EXPANDED);
    bool is_consumed = !has_expanded && (nl_c_has_fate(setting, NL_C_FATE_KEPT) ||
                                         nl_c_has_fate(setting, NL_C_FATE_PASTED));

    /* What expansions made of the token counts for more than its neighbours where it is written. */
    if (setting->is_bound || is_consumed) {
        mention->role = NL_C_ROLE_INERT;
        if (has_expanded)
            look_up_macros(guesser, mention);
    } else if (!look_up(guesser, mention)) {
        return;
    }
    bind(guesser, mention, guesser->text, mention->site);
    if (!setting->is_bound)
        add_use(guesser, mention, nl_c_token_place(guesser->text, mention->site), NL_NONE);
}

/* Without its header, `static int CALLBACK run(void)` declares a variable CALLBACK. */
static void pin_misread(const Guesser *guesser, const NlCToken *token, const NlUse *uses,
                        size_t count)
{
    for (size_t i = 0; token[1].kind == NL_TOKEN_WORD && i < count; i++) {
        if ((uses[i].flags & NL_USE_DECLARES) &&
            (nl_c_setting(guesser->text, token)->has_error ||
             nl_c_setting(guesser->text, token + 1)->has_error))
            nl_c_pin(guesser->study, uses[i].symbol, NL_PIN_UNRESOLVED, uses[i].place,
                     "its declaration has a syntax error, so it may be an outside macro or type");
    }
}

static void guess_word(const Guesser *guesser, const NlCToken *token)
{
    NlCMention mention = mention_at(guesser, token, token);
    size_t count = 0;
    const NlUse *uses = parsed_uses(guesser->study, guesser->text, token, &count);

    if (!count) {
        guess_unparsed(guesser, &mention);
        return;
    }
    pin_misread(guesser, token, uses, count);
    if (guesser->text->is_cpp)
        nl_c_look_up_dependent(guesser->study, &mention, uses, count, guesser->found);
    widen_parsed(guesser, &mention, uses, count);
    bind(guesser, &mention, guesser->text, token);
}

/* A word in a condition, in an #undef or after #define. */
static void guess_macro_name(const Guesser *guesser, const NlCToken *token)
{
    NlCMention mention = mention_at(guesser, token, token);

    mention.role = NL_C_ROLE_INERT;
    nl_c_look_up_macros(guesser->study, &mention, 0, guesser->found);
    if (!guesser->found->len)
        add_use(guesser, &mention, nl_c_token_place(guesser->text, token), NL_NONE);
    bind(guesser, &mention, guesser->text, token);
}

static void guess_token(const Guesser *guesser, const NlCToken *token, bool is_macro_name)
{
    NlPlace place = nl_c_token_place(guesser->text, token);
    uint32_t offset = 0;

    if (token->kind == NL_TOKEN_WORD && nl_c_wanted_name(guesser->study, token))
        (is_macro_name ? guess_macro_name : guess_word)(guesser, token);
    else if (token->length > 1 &&
             nl_wanted_find(guesser->study->wanted, token->text, token->length, &offset))
        add_mark(guesser->study, NL_MARK_LITERAL, place, place.offset + token->length);
}

static void guess_definition(const Guesser *guesser, const NlCMacro *macro)
{
    guess_token(guesser, macro->name, true);
    for (const NlCToken *token = macro->name + 1; token < macro->end; token++) {
        size_t count = 0;
        /* Pasted to an empty argument, a word stays whole. */
        if (nl_c_macro_parameter(macro, token) >= 0 ||
            (nl_c_is_paste_operand(token) && !nl_c_setting(guesser->text, token)->is_bound &&
             !parsed_uses(guesser->study, guesser->text, token, &count))) {
            mark_literal(guesser, token, token);
            continue;
        }
        guess_token(guesser, token, false);
        /* A macro that wraps what it is named after is one name with it. */
        if (nl_c_tokens_equal(token, macro->name))
            guess_token(guesser, token, true);
    }
}

/* Only the arguments of clauses name things, and some clauses start with a keyword of their own. */
static void guess_pragma(const Guesser *guesser, const NlCToken *first, const NlCToken *end)
{
    bool takes_names = nl_c_token_in(first, "weak redefine_extname");
    bool has_clauses = !nl_c_token_in(first, "mark region endregion warning comment");
    int depth = 0;

    for (const NlCToken *token = first + 1; token < end; token++) {
        depth += (token->kind == '(') - (token->kind == ')');
        bool is_keyword = token[-1].kind == '(' &&
                          (token[1].kind == ':' ||
                           nl_c_token_in(token - 2, "schedule default proc_bind pack visibility"));
        if (takes_names || (has_clauses && depth > 0 && !is_keyword))
            guess_token(guesser, token, false);
        else if (has_clauses && nl_c_macros_have(guesser->study->macros, token))
            guess_token(guesser, token, true);
    }
}

static void guess_directive(const Guesser *guesser, const NlCToken *hash, const NlCToken *end)
{
    const NlCToken *keyword = nl_c_directive_keyword(hash);
    NlCMacro macro;

    if (nl_c_macro_read(guesser->text, hash, &macro)) {
        mark_literal(guesser, keyword, keyword);
        guess_definition(guesser, &macro);
        return;
    }
    mark_literal(guesser, hash, end - 1);
    if (nl_c_token_is(keyword, "pragma")) {
        guess_pragma(guesser, keyword + 1, end);
    } else if (keyword->kind && !nl_c_token_in(keyword, "error warning else endif")) {
        for (const NlCToken *token = keyword + 1; token < end; token++)
            guess_token(guesser, token, true);
    }
}

void nl_c_guess_tokens(NlCStudy *study, NlCText *text)
{
    g_auto(Guesser) guesser = start_guessing(study, text, NULL);

    for (guint i = 0; i < text->tokens.comments->len; i++) {
        NlComment comment = g_array_index(text->tokens.comments, NlComment, i);
        add_mark(study, NL_MARK_PROSE, (NlPlace){text->file, comment.start}, comment.end);
    }
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind;) {
        const NlCToken *next = token->opens_directive ? nl_c_directive_end(token) : token + 1;
        if (token->opens_directive)
            guess_directive(&guesser, token, next);
        else
            guess_token(&guesser, token, false);
        token = next;
    }
}
