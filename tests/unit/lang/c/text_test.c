#include "lang/c/study/expand.h"

#include <criterion/criterion.h>
#include <string.h>

typedef struct {
    NlSource source;
    NlCText text;
} Sample;

static void open_sample(Sample *sample, const char *code)
{
    sample->source = (NlSource){.text = (char *)code, .length = strlen(code)};
    sample->text = (NlCText){.file = 1, .source = &sample->source};
    sample->text.tokens = nl_c_tokens_read(&sample->source);
    nl_c_text_sketch(&sample->text, "sample.c");
}

static void close_sample(Sample *sample)
{
    nl_c_tokens_clear(&sample->text.tokens);
    g_array_unref(sample->text.declarators);
    g_free(sample->text.settings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, close_sample)

static void append_token(GString *list, const NlCToken *token, const char *suffix)
{
    g_string_append_printf(list, "%s%.*s%s", list->len ? " " : "", (int)token->length, token->text,
                           suffix);
}

static void expect_words(const char *code, const char *expected)
{
    g_auto(Sample) sample;
    g_autoptr(GString) words = g_string_new(NULL);

    open_sample(&sample, code);
    for (const NlCToken *token = nl_c_tokens_first(&sample.text.tokens); token->kind; token++) {
        if (token->kind == NL_TOKEN_WORD)
            append_token(words, token, token->in_directive ? "#" : "");
    }
    cr_expect_str_eq(words->str, expected);
}

Test(c_lexer, literals_and_comments_hold_no_words)
{
    expect_words("a \"b\\\"c\" L'd' 1.e+5f 0x1'f R\"x(e)\" f)x\" /* g */ h // i \\\n j\nk",
                 "a h k");
}

Test(c_lexer, a_directive_ends_with_its_logical_line)
{
    expect_words("\xEF\xBB\xBF# define A \\\r\n b /* \n */ c\r\nd\n#include <e/f.h>\ng",
                 "define# A# b# c# d include# g");
}

Test(c_lexer, a_lone_quote_hides_nothing)
{
    expect_words("it's here\n\"open\nnext /* open", "it s here open next");
}

/* Doubtful ones are marked with a ?. */
static void expect_declarators(const char *code, const char *expected)
{
    g_auto(Sample) sample;
    g_autoptr(GString) names = g_string_new(NULL);

    open_sample(&sample, code);
    for (guint i = 0; i < sample.text.declarators->len; i++) {
        const NlCDeclarator *declarator = &g_array_index(sample.text.declarators, NlCDeclarator, i);
        append_token(names, declarator->name, declarator->is_doubtful ? "?" : "");
    }
    cr_expect_str_eq(names->str, expected);
}

Test(c_sketch, parameters_are_sure_only_before_a_body)
{
    expect_declarators("int f(int a); int g(const struct s *b, char c[]) { return 0; }", "a? b c");
}

Test(c_sketch, statements_that_declare_nothing_are_passed_over)
{
    expect_declarators("void f(void) { T *a, b = g(c, d); return e; x = y * z; extern int h; }",
                       "a b");
}

Test(c_sketch, what_may_be_a_use_is_doubtful)
{
    expect_declarators("void f(void) { UNLOCK\n a = 1; out & b; int c[] = {d * e, 1}; }",
                       "a? b? c e?");
}

static void note_fate(void *list, const NlCPiece *piece, NlCFate fate, const NlCToken *context)
{
    static const char *const fates[] = {":kept",     ":expanded", ":pasted", ":quoted",
                                        ":asserted", ":checked",  ":dropped"};

    (void)context;
    append_token(list, &piece->token, fates[fate]);
}

static void expect_fates(const char *code, const char *one, const char *other, const char *expected)
{
    g_auto(Sample) sample;
    g_autoptr(NlIndex) index = nl_index_new();
    g_autoptr(NlWanted) wanted = nl_wanted_new();
    g_autoptr(GString) fates = g_string_new(NULL);
    NlCMacros *macros = nl_c_macros_new(index);

    nl_index_add_file(index, "a.c", NL_FILE_C, 0);
    nl_wanted_add(wanted, one, other);
    open_sample(&sample, code);
    nl_c_macros_add_text(macros, &sample.text);
    nl_c_expand_text(macros, wanted, &sample.text, note_fate, fates);
    nl_c_macros_free(macros);
    cr_expect_str_eq(fates->str, expected);
}

Test(c_expand, each_definition_is_tried)
{
    expect_fates("#if A\n#define M(x) #x\n#else\n#define M(x) x##_id\n#endif\nM(a)", "a", "a_id",
                 "a:quoted a:dropped a:pasted a_id:kept a:dropped");
}

Test(c_expand, a_macro_passed_as_an_argument_is_invoked)
{
    expect_fates("#define ALL(X) X(a)\n#define TEXT(n) #n\nALL(TEXT)", "a", "TEXT",
                 "TEXT:expanded a:quoted");
}

Test(c_expand, a_macro_does_not_expand_itself)
{
    expect_fates("#define a b\n#define b a\na", "a", "b", "a:expanded b:expanded a:kept");
}

Test(c_expand, a_comma_before_the_variadic_arguments_pastes_nothing)
{
    expect_fates("#define LOG(f, ...) p(f, ##__VA_ARGS__)\nLOG(1, a, b)", "a", "b",
                 "a:kept b:kept");
}

Test(c_expand, an_expansion_that_explodes_is_cut_short)
{
    g_autoptr(GString) code = g_string_new("#define M0(x) x x\n");

    for (int i = 1; i < 40; i++)
        g_string_append_printf(code, "#define M%d(x) M%d(M%d(x))\n", i, i - 1, i - 1);
    g_string_append(code, "#define KEEP(x) x\nM39(1) KEEP(a)");
    expect_fates(code->str, "a", "b", "a:kept");
}
