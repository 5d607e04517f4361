/* The skim must not change what `check` learns of a file. */
#include "lang/python/skim/skim.h"
#include "lang/python/unit.h"

#include <criterion/criterion.h>
#include <glob.h>

static const char idioms[] =
    "\xEF\xBB\xBF\"\"\"Doc.\"\"\"\r\n"
    "from ...kit import (one as uno,  # noqa\r\n"
    "    two)\n"
    "Pair = namedtuple('Pair', ['left', 'right']); Kind = type('Kind', (), {})\n"
    "Either = int | str\n"
    "kinds = int,; more = *kinds, str, *kinds\n"
    "Text = str(a) if b else ('c'); Made = a.b(c).d; Same = a.b.C[int]\n"
    "sort_key = lambda row, other=lambda: 0: row.name\n"
    "size_of = lambda row, unit: row.box(1).size(unit)\n"
    "def pick(key=lambda one, two: [each for each in one], /, *, limit: ('Size') = 1): pass\n"
    "count = sum(len([cell for cell in row]) for row in (r for r in rows) if any(x for x in row))\n"
    "type Row[T] = list[T]\n"
    "@implementer(IBox)\n"
    "class Box(Base[int], metaclass=Meta):\n"
    "\tsize: 'Size' = (yield)\n"
    "\tdef get_size(self, unit: Optional[Unit] = make(1), *rest) -> 'Size': return self.size\n"
    "\tdef is_stub(self):\n"
    "\t\t'Doc.'\n"
    "\tdef is_busy(self):\n"
    "\t\tif self.size: work()\n"
    "\t\treturn self.size\n"
    "\tdef fail(self):\n"
    "\t\tlog(1); raise Error(f\"{[item for item in self]!r:'>9}\")\n"
    "async def walk(rows):\n"
    "    table[key] = (first, [second]) = rows\n"
    "    total = -1.5e+3 * \\\n  len(rows)\n"
    "    assert check(rows, lambda row, limit=3: row) if False else (found := 1)\n"
    "    while rows:\n"
    "        try: rows.pop()\n"
    "        except* (A, B) as problem: pass\n"
    "    async with (open(a) as (one, two), open(b) as self.file): ...\n"
    "    for place, row in enumerate(rows):\n"
    "        row.setDebugName(str(place))\n"
    "    match rows:\n"
    "        case [Box(size=width), *others] if width: return 'a' + f\"{rows[\"key\"]}\"\n"
    "        case _:\n"
    "            return ', '.join(rows)\n";

static const char dispatch[] = "KINDS = ['key', 'mouse']\n"
                               "STEM = 'handle_'\n"
                               "PATTERN = f'{STEM}%s'\n"
                               "found = [getattr(box(1, 'a'), PATTERN + kind) for kind in KINDS]\n"
                               "globals()[f'{STEM}{input()}']\n"
                               "class Player:\n"
                               "    def play(self, event):\n"
                               "        name = '%s_%s' % ('on', event)\n"
                               "        for each in dir(self):\n"
                               "            if each.startswith('check_'):\n"
                               "                getattr(self, each)\n"
                               "        return getattr(self, name)\n";

static bool is_skimmed(NlPyGrammar *grammar, const char *text)
{
    NlPyTree *tree = nl_py_skim(grammar, &(NlSource){.text = (char *)text, .length = strlen(text)});

    nl_py_tree_free(tree);
    return tree != NULL;
}

/* Everything but where scopes and marks end, which no rule reads. */
static GStrv list_facts(NlPyGrammar *grammar, const char *text)
{
    NlSource source = {.text = (char *)text, .length = strlen(text)};
    g_autoptr(NlPyUnit) unit = nl_py_unit_new(grammar, "a.py", &source, NULL, NULL);
    const NlIndex *facts = unit->facts;
    g_autoptr(GString) list = g_string_new(NULL);

    for (NlId id = 1; id < facts->symbols->len; id++) {
        const NlSymbol *symbol = nl_index_symbol(facts, id);
        g_string_append_printf(
            list, "%s at %u in %u: body %u kind %u flags %x value %u #%u %s %s\n",
            nl_index_name(facts, id), symbol->place.offset, symbol->scope, symbol->body,
            symbol->kind, symbol->flags, symbol->value, symbol->position,
            nl_index_text(facts, symbol->type), nl_index_text(facts, symbol->detail));
    }
    for (guint i = 0; i < facts->marks->len; i++) {
        const NlMark *mark = &g_array_index(facts->marks, NlMark, i);
        g_string_append_printf(list, "mark %u at %u in %u: %u %u %s %s\n", mark->kind,
                               mark->start.offset, mark->scope, mark->symbol, mark->number,
                               nl_index_text(facts, mark->text),
                               nl_index_text(facts, mark->detail));
    }
    return g_strsplit(list->str, "\n", -1);
}

static void expect_same_facts(NlPyGrammar *grammar, const char *label, const char *text)
{
    /* The skim gives up at a lone CR, so this one is parsed whole. */
    g_autofree char *unskimmed = g_strconcat(text, "\n\r", NULL);
    g_auto(GStrv) expected = list_facts(grammar, unskimmed);
    g_auto(GStrv) found = list_facts(grammar, text);
    size_t i = 0;

    cr_assert(!is_skimmed(grammar, unskimmed));
    cr_expect(is_skimmed(grammar, text), "%s is parsed whole", label);
    while (expected[i] && found[i] && g_str_equal(expected[i], found[i]))
        i++;
    cr_expect(!expected[i] && !found[i], "%s has\n%s\nand skimmed\n%s", label, expected[i],
              found[i]);
}

Test(skim, keeps_every_idiom)
{
    NlPyGrammar *grammar = nl_py_grammar_new();

    expect_same_facts(grammar, "idioms", idioms);
    expect_same_facts(grammar, "dispatch", dispatch);
    nl_py_grammar_free(grammar);
}

Test(skim, keeps_the_facts_of_the_standard_library)
{
    NlPyGrammar *grammar = nl_py_grammar_new();
    glob_t paths;

    cr_assert_eq(glob("/usr/lib/python3*/[_a-p]*.py", 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        g_autofree char *text = NULL;
        cr_assert(g_file_get_contents(paths.gl_pathv[i], &text, NULL, NULL));
        expect_same_facts(grammar, paths.gl_pathv[i], text);
    }
    globfree(&paths);
    nl_py_grammar_free(grammar);
}

Test(skim, leaves_plain_errors_to_the_parser)
{
    NlPyGrammar *grammar = nl_py_grammar_new();
    const char *broken[] = {"@a\nb = 1\n",      "def f(a b): pass\n",
                            "f(1]\n",           "f(a b)\n",
                            "print 'old'\n",    "f('open)\n",
                            "if a:\nb()\n",     "a +\n",
                            "f(a,,b)\n",        "else: a()\n",
                            "if a:\n  b\n c\n", "a $ b\n",
                            "if a\n    b()\n",  "a;;b\n",
                            "f(a +)\n",         "f(a *, b)\n",
                            "f(a.)\n",          "f(a and)\n",
                            "if a = b: pass\n"};

    for (size_t i = 0; i < G_N_ELEMENTS(broken); i++)
        cr_expect_not(is_skimmed(grammar, broken[i]), "%s", broken[i]);
    nl_py_grammar_free(grammar);
}
