/* Sketches the structure of a text from its braces and semicolons.
 *
 * Missing a declarator does no harm: all its tokens then follow an outer namesake together. Taking
 * a use for one would leave that use behind, so whatever might be either is marked as doubtful. */
#include "lang/c/study/text.h"

#include <string.h>

typedef struct {
    NlCContext context;
    guint outer; /* the level that a closing brace returns to */
    uint32_t depth;
    uint32_t brace; /* as in NlCSetting */
    const NlCToken *statement;
    int parentheses;
    const NlCToken *declared_type; /* if the statement is a declaration */
    bool is_past_parameters;       /* in an initialiser, or a constructor's list of them */
    bool is_in_initialisers;
    bool is_in_free_function;
    bool is_old_style; /* between a K&R parameter list and the body */
} Level;

typedef struct {
    Level level; /* each branch starts as the first did */
    const NlCToken *start;
    uint32_t function;
    guint first_open;
    uint32_t outer_branch;
    bool was_optional;
    bool was_dead;
} Conditional;

typedef struct {
    NlCText *text;
    const char *file_name;
    Level level;
    GArray *outer_levels; /* Level */
    GArray *conditionals; /* Conditional */
    GPtrArray *branch_ends;
    uint32_t branch;
    uint32_t function;
    uint32_t last_function; /* the highest number so far */
    bool is_optional;
    bool is_dead;
    bool has_seen_code;
    guint first_open; /* declarators before this one are out of scope */
} Sketcher;

static uint32_t position_of(const Sketcher *sketcher, const NlCToken *token)
{
    return token - (const NlCToken *)sketcher->text->tokens.tokens->data;
}

static bool is_tag_keyword(const NlCToken *token)
{
    return nl_c_token_in(token, "struct union class enum");
}

static bool is_qualifier(const NlCToken *token)
{
    return is_tag_keyword(token) ||
           nl_c_token_in(token, "const volatile static register constexpr typename restrict");
}

static const NlCToken *next_code(const NlCToken *token)
{
    do
        token++;
    while (token->in_directive);
    return token;
}

/* The `>` that closes template arguments, or NULL. */
static const NlCToken *end_of_angles(const NlCToken *token)
{
    for (int depth = 0; token->kind && !nl_c_token_is_any(token, ";{}=|?"); token++) {
        depth += (token->kind == '<') - (token->kind == '>');
        if (!depth)
            return token;
    }
    return NULL;
}

/* Reads `const struct point *origin`, and returns the last word if the others can be its type. */
static const NlCToken *read_declarator(const NlCToken *token, const NlCToken **type)
{
    const NlCToken *name = NULL;

    for (*type = NULL; token && !token->in_directive; token++) {
        if (nl_c_token_in(token,
                          "return else goto case do new delete throw sizeof extern using "
                          "namespace operator friend co_return co_yield co_await not and or"))
            return NULL;
        if (token->kind == NL_TOKEN_WORD && !is_qualifier(token)) {
            if (token[-1].kind != NL_TOKEN_SCOPE)
                *type = name;
            name = token;
        } else if (token->kind == '<' && name) {
            token = end_of_angles(token);
            if (!token)
                return NULL;
        } else if (!is_qualifier(token) && token->kind != NL_TOKEN_SCOPE &&
                   !(name && nl_c_token_is_any(token, "*&"))) {
            break;
        }
    }
    return *type && name + 1 == token && name[-1].kind != NL_TOKEN_SCOPE ? name : NULL;
}

static void add_declarator(Sketcher *sketcher, const NlCToken *name, const NlCToken *type,
                           bool is_doubtful)
{
    NlCDeclarator declarator = {.name = name,
                                .type = type,
                                .depth = MAX(sketcher->level.depth, 1),
                                .branch = sketcher->branch,
                                .is_doubtful = is_doubtful || sketcher->level.is_old_style,
                                .is_parameter =
                                    !sketcher->level.depth && sketcher->level.parentheses};

    g_array_append_val(sketcher->text->declarators, declarator);
}

/* `a * b, c}` in an initialiser list is no statement. */
static bool ends_with_semicolon(const NlCToken *token)
{
    enum {
        MAX_LOOKAHEAD = 256
    };

    for (int depth = 0, i = 0; token[i].kind && depth >= 0 && i < MAX_LOOKAHEAD; i++) {
        if (token[i].kind == ';')
            return true;
        depth += (token[i].kind == '{') - (token[i].kind == '}');
    }
    return false;
}

static void read_local(Sketcher *sketcher, const NlCToken *start, bool is_in_for)
{
    const NlCToken *type = NULL;
    const NlCToken *name = read_declarator(start, &type);
    if (!name || !nl_c_token_is_any(name + 1, sketcher->text->is_cpp ? "=;,[({:" : "=;,["))
        return;

    /* A macro on a line of its own may be a whole statement, and `archive & field;` is one. */
    bool is_doubtful = is_in_for || nl_c_token_is_any(name + 1, "(:") ||
                       !ends_with_semicolon(name) ||
                       memchr(type->text, '\n', name->text - type->text) ||
                       (name[-1].kind == '&' && name[1].kind != '=');
    add_declarator(sketcher, name, type, is_doubtful);
    sketcher->level.declared_type = is_doubtful ? NULL : type;
}

static void read_further_local(Sketcher *sketcher, const NlCToken *token)
{
    while (token->kind == '*')
        token++;
    if (token->kind == NL_TOKEN_WORD && nl_c_token_is_any(token + 1, "=;,["))
        add_declarator(sketcher, token, sketcher->level.declared_type, sketcher->text->is_cpp);
}

/* `pad(width, text) int width; ...`: a list of bare names, one of which is then declared. */
static bool is_old_style_list(const NlCToken *open)
{
    const NlCToken *close = open + 2;

    while (close[-1].kind == NL_TOKEN_WORD && close->kind == ',')
        close += 2;
    if (close[-1].kind != NL_TOKEN_WORD || close->kind != ')')
        return false;
    const NlCToken *type = NULL;
    const NlCToken *declared = read_declarator(next_code(close), &type);
    for (const NlCToken *listed = open + 1; declared && listed < close; listed += 2) {
        if (nl_c_tokens_equal(listed, declared))
            return true;
    }
    return false;
}

/* It stays doubtful until a body follows: a macro's arguments can look the same. */
static void read_parameter(Sketcher *sketcher, const NlCToken *start)
{
    const NlCToken *type = NULL;
    const NlCToken *name = sketcher->level.is_old_style ? start : read_declarator(start, &type);

    if (name && name->kind == NL_TOKEN_WORD && nl_c_token_is_any(name + 1, ",)[="))
        add_declarator(sketcher, name, type, true);
}

static void read_declarators_after(Sketcher *sketcher, const NlCToken *token)
{
    Level *level = &sketcher->level;
    const NlCToken *next = next_code(token);

    if (level->context == NL_C_IN_CODE || (level->is_old_style && !level->parentheses)) {
        if (next == level->statement)
            read_local(sketcher, next, false);
        else if (token->kind == '(' && nl_c_token_is(token - 1, "for"))
            read_local(sketcher, next, true);
        else if (token->kind == ',' && !level->parentheses && level->declared_type)
            read_further_local(sketcher, next);
    } else if (level->parentheses && !level->is_past_parameters && nl_c_token_is_any(token, "(,")) {
        if (token->kind == '(' && !sketcher->text->is_cpp && is_old_style_list(token))
            level->is_old_style = true;
        read_parameter(sketcher, next);
    }
}

static void close_declarators(Sketcher *sketcher, const NlCToken *end, uint32_t depth)
{
    const GArray *declarators = sketcher->text->declarators;

    for (guint i = declarators->len; i > sketcher->first_open; i--) {
        NlCDeclarator *declarator = &g_array_index(declarators, NlCDeclarator, i - 1);
        if (!declarator->end && declarator->depth > depth)
            declarator->end = end;
    }
}

static void end_function(Sketcher *sketcher, const NlCToken *end)
{
    close_declarators(sketcher, end, 0);
    sketcher->first_open = sketcher->text->declarators->len;
    sketcher->function = ++sketcher->last_function;
    sketcher->level.is_old_style = false;
}

static void start_statement(Sketcher *sketcher, const NlCToken *last)
{
    sketcher->level.statement = next_code(last);
    sketcher->level.declared_type = NULL;
    sketcher->level.is_past_parameters = false;
    sketcher->level.is_in_initialisers = false;
}

static NlCContext context_opened(const Level *level, const NlCToken *brace)
{
    const NlCToken *tag = NULL;

    if (brace[-1].kind == NL_TOKEN_STRING)
        return NL_C_IN_FILE;
    /* A whole table is one statement, which is too long to read again for each row. */
    if (nl_c_token_is_any(brace - 1, level->context == NL_C_IN_CODE ? ",=)" : ",=") &&
        !brace[-1].in_directive)
        return NL_C_IN_CODE;
    for (const NlCToken *token = level->statement; token < brace; token = next_code(token)) {
        if (nl_c_token_is(token, "namespace"))
            return NL_C_IN_FILE;
        if (is_tag_keyword(token) && !nl_c_token_is(token - 1, "enum"))
            tag = token;
        /* In `struct ALIGNED(8) block {` the parentheses start no parameters. */
        else if (token->kind == '(' && tag && token > tag + 3)
            tag = NULL;
    }
    if (!tag || nl_c_token_is_any(brace - 1, "=)") || level->parentheses)
        return NL_C_IN_CODE;
    return nl_c_token_is(tag, "enum") ? NL_C_IN_ENUM : NL_C_IN_RECORD;
}

/* A method is named with ::, and a macro such as TEST(...) may open one. */
static bool opens_free_function(const Level *level, const NlCToken *brace)
{
    const NlCToken *token = level->statement;

    while (token < brace && token->kind != '(')
        token = next_code(token);
    return level->context == NL_C_IN_FILE && token < brace && token > level->statement + 1 &&
           token[-1].kind == NL_TOKEN_WORD &&
           (token[-2].kind == NL_TOKEN_WORD || nl_c_token_is_any(token - 2, "*&>")) &&
           !nl_c_token_is(token - 2, "operator") && brace[-1].kind == ')' &&
           nl_c_list_end(token) == brace - 1;
}

static void open_brace(Sketcher *sketcher, const NlCToken *brace)
{
    Level *level = &sketcher->level;
    NlCContext context = context_opened(level, brace);
    const GArray *declarators = sketcher->text->declarators;

    if (context != NL_C_IN_CODE && !level->depth)
        end_function(sketcher, brace);
    for (guint i = sketcher->first_open; !level->depth && i < declarators->len; i++) {
        NlCDeclarator *declarator = &g_array_index(declarators, NlCDeclarator, i);
        declarator->is_doubtful &= !declarator->is_parameter;
    }
    g_array_append_val(sketcher->outer_levels, *level);
    *level = (Level){.context = context,
                     .outer = sketcher->outer_levels->len,
                     .depth = level->depth + (level->depth || context == NL_C_IN_CODE),
                     .brace = position_of(sketcher, brace),
                     .statement = next_code(brace),
                     .is_in_free_function = context == NL_C_IN_CODE &&
                                            (level->depth ? level->is_in_free_function
                                                          : opens_free_function(level, brace))};
}

static void close_brace(Sketcher *sketcher, const NlCToken *brace)
{
    Level *level = &sketcher->level;
    const NlCToken *next = next_code(brace);

    if (level->outer)
        *level = g_array_index(sketcher->outer_levels, Level, level->outer - 1);
    if (level->depth)
        close_declarators(sketcher, brace, level->depth);
    else if (!nl_c_token_is_any(next,
                                ",{")) /* else the braces were in a constructor's initialisers */
        end_function(sketcher, brace);
    if (!nl_c_token_is_any(next, ",;)"))
        start_statement(sketcher, brace);
}

static void read_code(Sketcher *sketcher, const NlCToken *token)
{
    Level *level = &sketcher->level;

    if (token->kind == '{') {
        open_brace(sketcher, token);
    } else if (token->kind == '}') {
        close_brace(sketcher, token);
    } else if (nl_c_token_is_any(token, "()")) {
        level->parentheses = MAX(level->parentheses + (token->kind == '(' ? 1 : -1), 0);
    } else if (token->kind == ';' && !level->parentheses) {
        if (!level->depth && !level->is_old_style)
            end_function(sketcher, token);
        start_statement(sketcher, token);
    } else if (!level->parentheses) {
        level->is_in_initialisers |=
            token->kind == ':' && level->context != NL_C_IN_CODE && !level->is_past_parameters &&
            (token[-1].kind == ')' || nl_c_token_in(token - 1, "noexcept try"));
        level->is_past_parameters |= level->is_in_initialisers ||
                                     (token->kind == '=' && !nl_c_token_is(token - 1, "operator"));
    }
    read_declarators_after(sketcher, token);
}

/* Only the letters and digits, in lower case. Free it. */
static char *fold(const char *text, size_t length)
{
    GString *folded = g_string_new(NULL);

    for (size_t i = 0; i < length; i++) {
        if (g_ascii_isalnum(text[i]))
            g_string_append_c(folded, g_ascii_tolower(text[i]));
    }
    return g_string_free(folded, false);
}

/* A library in one header has its implementation after the guard, which is named after the file. */
static bool is_guard(const Sketcher *sketcher, const NlCToken *hash)
{
    const NlCToken *macro = nl_c_defined_if_absent(hash);

    if (sketcher->has_seen_code)
        return false;
    g_autofree char *name = macro ? fold(macro->text, macro->length) : NULL;
    g_autofree char *file_name = fold(sketcher->file_name, strlen(sketcher->file_name));

    return (name && strstr(name, file_name)) || nl_c_conditional_ends_text(hash);
}

/* Starts a further branch. What an earlier one closed of a function's body is open again. */
static void resume(Sketcher *sketcher, const Conditional *open)
{
    const GArray *declarators = sketcher->text->declarators;

    sketcher->level = open->level;
    if (!open->level.depth)
        return;
    sketcher->function = open->function;
    sketcher->first_open = open->first_open;
    for (guint i = open->first_open; i < declarators->len; i++) {
        NlCDeclarator *declarator = &g_array_index(declarators, NlCDeclarator, i);
        if (declarator->name < open->start && declarator->end && declarator->end > open->start)
            declarator->end = NULL;
    }
}

static void read_directive(Sketcher *sketcher, const NlCToken *hash)
{
    const NlCToken *keyword = nl_c_directive_keyword(hash);
    GArray *conditionals = sketcher->conditionals;
    bool is_end = nl_c_token_is(keyword, "endif");

    if (nl_c_token_in(keyword, "if ifdef ifndef")) {
        Conditional conditional = {sketcher->level,    hash,
                                   sketcher->function, sketcher->first_open,
                                   sketcher->branch,   sketcher->is_optional,
                                   sketcher->is_dead};
        g_array_append_val(conditionals, conditional);
        sketcher->is_dead |=
            nl_c_token_is(keyword + 1, "0") && nl_c_directive_end(hash) == keyword + 2;
        sketcher->is_optional =
            sketcher->is_optional ||
            (!nl_c_directive_has(hash, "__cplusplus") && !is_guard(sketcher, hash));
    } else if (conditionals->len &&
               (is_end || nl_c_token_in(keyword, "else elif elifdef elifndef"))) {
        const Conditional *open = &g_array_index(conditionals, Conditional, conditionals->len - 1);
        sketcher->branch_ends->pdata[sketcher->branch] = (void *)hash;
        sketcher->is_dead = open->was_dead;
        if (is_end) {
            sketcher->branch = open->outer_branch;
            sketcher->is_optional = open->was_optional;
            g_array_set_size(conditionals, conditionals->len - 1);
            return;
        }
        resume(sketcher, open);
        /* A statement that would have begun in the first branch begins in this one. */
        if (open->level.statement->kind && open->level.statement[-1].in_directive) {
            start_statement(sketcher, hash);
            read_declarators_after(sketcher, hash);
        }
    } else {
        return;
    }
    sketcher->branch = sketcher->branch_ends->len;
    g_ptr_array_add(sketcher->branch_ends, NULL);
}

static void finish_declarators(const Sketcher *sketcher)
{
    const GArray *declarators = sketcher->text->declarators;

    for (guint i = 0; i < declarators->len; i++) {
        NlCDeclarator *declarator = &g_array_index(declarators, NlCDeclarator, i);
        const NlCToken *branch_end = g_ptr_array_index(sketcher->branch_ends, declarator->branch);
        declarator->sure_end = branch_end ? MIN(branch_end, declarator->end) : declarator->end;
        if (declarator->is_doubtful)
            declarator->sure_end = declarator->name;
    }
}

static NlCSetting current_setting(const Sketcher *sketcher)
{
    const Level *level = &sketcher->level;

    return (NlCSetting){.function = sketcher->function,
                        .statement = position_of(sketcher, level->statement),
                        .brace = level->brace,
                        .context = level->context,
                        .is_optional = sketcher->is_optional,
                        .is_dead = sketcher->is_dead,
                        .is_in_free_function = level->is_in_free_function,
                        .is_in_initialisers = level->is_in_initialisers && !level->parentheses};
}

void nl_c_text_sketch(NlCText *text, const char *file_name)
{
    g_autoptr(GArray) outer_levels = g_array_new(false, false, sizeof(Level));
    g_autoptr(GArray) conditionals = g_array_new(false, false, sizeof(Conditional));
    g_autoptr(GPtrArray) branch_ends = g_ptr_array_new();
    const NlCToken *token = nl_c_tokens_first(&text->tokens);
    Sketcher sketcher = {.text = text,
                         .file_name = file_name,
                         .level = {.statement = next_code(token - 1)},
                         .outer_levels = outer_levels,
                         .conditionals = conditionals,
                         .branch_ends = branch_ends};

    text->settings = g_new0(NlCSetting, text->tokens.tokens->len);
    text->declarators = g_array_new(false, false, sizeof(NlCDeclarator));
    g_ptr_array_add(branch_ends, NULL);
    for (; token->kind; token++) {
        *nl_c_setting(text, token) = current_setting(&sketcher);
        if (token->opens_directive)
            read_directive(&sketcher, token);
        else if (!token->in_directive)
            read_code(&sketcher, token);
        sketcher.has_seen_code |= !token->in_directive;
    }
    end_function(&sketcher, token);
    finish_declarators(&sketcher);
}

const NlCToken *nl_c_token_at(const NlCText *text, uint32_t offset)
{
    const NlCToken *first = nl_c_tokens_first(&text->tokens);
    size_t low = 0;

    for (size_t high = text->tokens.tokens->len - 3; low < high;) {
        size_t middle = low + ((high - low) / 2);
        if (nl_c_token_place(text, first + middle).offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return first + low - (low > 0);
}

const NlCDeclarator *nl_c_text_declarator(const NlCText *text, const NlCToken *site,
                                          const NlCToken *name, const NlCDeclarator *previous)
{
    const NlCDeclarator *all = (const NlCDeclarator *)text->declarators->data;
    uint32_t function = nl_c_setting(text, site)->function;
    size_t low = previous ? (size_t)(previous - all) : 0;

    for (size_t high = previous ? low : text->declarators->len; low < high;) {
        size_t middle = low + ((high - low) / 2);
        if (all[middle].name <= site)
            low = middle + 1;
        else
            high = middle;
    }
    /* Functions with higher numbers lie in an earlier branch, which ended this one sooner. */
    for (; low && nl_c_setting(text, all[low - 1].name)->function >= function; low--) {
        if (site < all[low - 1].end && nl_c_tokens_equal(all[low - 1].name, name))
            return &all[low - 1];
    }
    return NULL;
}
