/* A pickle holds the names of classes, their modules and their fields. One in the work tree refuses
 * their renames. What the program writes to one is data, as earlier runs have left such files. */
#include "lang/python/uses/assets.h"
#include "lang/python/uses/flow.h"
#include "lang/python/uses/passes.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* Files that may hold pickles anywhere: the databases of `shelve`, and uncompressed archives. */
#define CONTAINER_ENDINGS "pkl pickle pck gpickle p joblib sav pt pth ckpt npy npz db dat shel*"

static bool starts_pickle(const char *bytes, size_t size)
{
    static const char *const oldest[] = {"ccopy_reg\n", "(dp0\n", "(lp0\n", "(dp1\n", "(lp1\n"};

    for (size_t i = 0; i < G_N_ELEMENTS(oldest); i++)
        if (size >= strlen(oldest[i]) && memcmp(bytes, oldest[i], strlen(oldest[i])) == 0)
            return true;
    return size > 2 && (guchar)bytes[0] == 0x80 && bytes[1] >= 2 && bytes[1] <= 5;
}

bool nl_py_is_pickle_file(const char *path)
{
    const char *dot = strrchr(path, '.');
    char start[16];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (descriptor < 0)
        return false;

    ssize_t size = read(descriptor, start, sizeof start);
    close(descriptor);
    return size > 0 &&
           (starts_pickle(start, size) || (dot && nl_is_among(dot + 1, CONTAINER_ENDINGS)));
}

static void add_string(GHashTable *strings, const char *bytes, size_t length)
{
    g_autofree char *text = g_strndup(bytes, length);
    g_auto(GStrv) parts = g_strsplit(text, ".", -1);

    for (char **part = parts; *part; part++) {
        const char *private = **part == '_' ? strstr(*part + 1, "__") : NULL;
        g_hash_table_add(strings, g_strdup(*part));
        if (private)
            g_hash_table_add(strings, g_strdup(private));
    }
}

/* `run` is made of the bytes of names. A string follows its length, or an opcode and ends a line.
 */
static void add_run(GHashTable *strings, const char *bytes, const char *run, size_t length,
                    char next)
{
    enum {
        MAX_OPCODES = 6
    };
    size_t offset = run - bytes;
    size_t counted = offset ? (guchar)run[-1] : 0;

    if (!counted && offset >= sizeof(uint32_t))
        counted = (guchar)run[-4];
    if (counted > 1 && counted <= length)
        add_string(strings, run, counted);
    if (next != '\n' && next != '\'')
        return;
    add_string(strings, run, length);
    for (size_t i = 0; i < MIN(length, MAX_OPCODES); i++)
        if (strchr("ciV", run[i]))
            add_string(strings, run + i + 1, length - i - 1);
}

static GHashTable *list_strings(const char *bytes, size_t size)
{
    GHashTable *strings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (size_t end = 0; end < size; end++) {
        size_t start = end;
        while (end < size &&
               (g_ascii_isalnum(bytes[end]) || bytes[end] == '_' || bytes[end] == '.'))
            end++;
        if (end > start && end < size)
            add_run(strings, bytes, bytes + start, end - start, bytes[end]);
    }
    return strings;
}

/* A name counts together with that of its class or module: alone it may be any text. */
static bool is_accompanied(NlPyResolver *resolver, NlId symbol, GHashTable *strings)
{
    NlSymbol record = *nl_index_symbol(resolver->index, symbol);
    const NlPyClass *class = nl_py_class(resolver->project, record.scope);
    const NlPyModule *module = nl_py_module_of_symbol(resolver->project, symbol);

    for (unsigned i = 0; class && i < class->descendants->len; i++) {
        const NlPyClass *heir = class->descendants->pdata[i];
        if (g_hash_table_contains(strings, nl_py_name_of_scope(resolver, heir->scope)->spelling))
            return true;
    }
    if (record.kind == NL_KIND_MODULE)
        return !module || !module->path || g_hash_table_contains(strings, module->name);
    return nl_py_home_kind(resolver, symbol) == NL_SCOPE_MODULE &&
           (g_hash_table_contains(strings, module->name) ||
            g_hash_table_contains(strings, "__main__"));
}

static void pin_pickle(NlPyResolver *resolver, const char *bytes, size_t size,
                       const NlPyNode *cause)
{
    g_autoptr(GHashTable) strings = list_strings(bytes, size);

    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        if (!g_hash_table_contains(strings, name->spelling))
            continue;
        NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
            if (nl_py_is_own(resolver, symbol) && is_accompanied(resolver, symbol, strings))
                nl_py_pin(resolver, symbol,
                          (NlPyObjection){NL_PIN_STRING, cause, "a pickle names it", NULL});
        }
    }
}

void nl_py_pin_pickle_file(NlPyResolver *resolver, NlId file)
{
    g_autoptr(GMappedFile) mapped =
        g_mapped_file_new(nl_index_path(resolver->index, file), false, NULL);

    if (mapped)
        pin_pickle(resolver, g_mapped_file_get_contents(mapped), g_mapped_file_get_length(mapped),
                   nl_py_cause_at(resolver, (NlPlace){file, 0}));
}

static void append_unescaped(GString *bytes, const char *text)
{
    for (; *text; text++) {
        if (*text != '\\' || !text[1]) {
            g_string_append_c(bytes, *text);
        } else if (text[1] == 'x' && g_ascii_isxdigit(text[2]) && g_ascii_isxdigit(text[3])) {
            g_string_append_c(
                bytes, (char)(g_ascii_xdigit_value(text[2]) * 16 + g_ascii_xdigit_value(text[3])));
            text += 3;
        } else {
            const char *letter = strchr("ntr", *++text);
            if (*text != '\n')
                g_string_append_c(bytes, letter ? "\n\t\r"[strlen("ntr") - strlen(letter)] : *text);
        }
    }
}

static void pin_literal(NlPyResolver *resolver, const NlPyNode *literal)
{
    const NlPyNode *first = literal->kind == NL_PY_STRINGS ? literal + 1 : literal;
    bool is_base64 = g_str_has_prefix(first->text, "gA");
    if (!is_base64 && !strchr("\\c(", *first->text))
        return;

    g_autoptr(GString) bytes = g_string_new(NULL);
    NL_EACH_NODE (piece, literal)
        append_unescaped(bytes, piece->kind == NL_PY_STRING ? piece->text : "");
    if (is_base64)
        g_base64_decode_inplace(bytes->str, &bytes->len);
    /* The oldest protocol may also start with a class, and like all it ends with a full stop. */
    if (starts_pickle(bytes->str, bytes->len) ||
        (g_str_has_suffix(bytes->str, ".") && strchr(bytes->str, '\n') && !strchr(bytes->str, ' ')))
        pin_pickle(resolver, bytes->str, bytes->len, literal);
}

/* Adds the classes of a flow, which it takes over. No file is kept of a test's objects, and a base
 * of many classes says nothing about which of them is stored. */
static void add_classes(NlPyResolver *resolver, NlPyFlow flow, GArray *scopes)
{
    enum {
        MAX_HEIRS = 12
    };

    NL_EACH_ARRIVAL (object, flow) {
        const NlPyClass *class = nl_py_class_of_value(resolver, object);
        if (!class || class->is_outside)
            continue;
        bool has_heirs = object->may_be_subclass && class->descendants->len <= MAX_HEIRS;
        NL_EACH_CLASS (heir, class->descendants) {
            if ((heir == class || has_heirs) &&
                !nl_py_is_test_module(nl_py_module_of_scope(resolver->project, heir->scope)))
                nl_ids_add(scopes, heir->scope);
        }
    }
    nl_py_flow_clear(&flow);
}

/* Also adds the classes that its fields hold. */
static void pin_stored_class(NlPyResolver *resolver, NlId scope, const NlPyNode *cause,
                             GArray *scopes)
{
    NlPyObjection objection = {
        NL_PIN_DATA, cause, "the program stores its name with the object, as a pickle does", NULL};

    nl_py_pin(resolver, nl_index_scope(resolver->index, scope)->owner, objection);
    for (const NlPyModule *module = nl_py_module_of_scope(resolver->project, scope); module;
         module = module->parent)
        nl_py_pin(resolver, module->symbol, objection);
    NL_EACH_CLASS (ancestor, nl_py_class(resolver->project, scope)->ancestors) {
        NL_EACH_MEMBER (member, resolver->index, ancestor->is_outside ? NL_NONE : ancestor->scope) {
            if (nl_index_symbol(resolver->index, member)->kind != NL_KIND_FIELD)
                continue;
            nl_py_pin(resolver, member, objection);
            add_classes(resolver, nl_py_flow_to_symbol(resolver, member, NL_PY_FLOW_BOTH), scopes);
        }
    }
}

static void pin_stored(NlPyResolver *resolver, const NlPyNode *object, const NlPyNode *cause)
{
    enum {
        MAX_CLASSES = 30 /* the nearest: what lies farther is mostly there by a wrong guess */
    };
    g_autoptr(GArray) scopes = nl_ids_new();

    add_classes(resolver, nl_py_flow_to(resolver, object, NL_PY_FLOW_BOTH), scopes);
    for (unsigned i = 0; i < MIN(scopes->len, MAX_CLASSES); i++)
        pin_stored_class(resolver, g_array_index(scopes, NlId, i), cause, scopes);
}

/* Whether the name or attribute is bound to what `shelve.open` returned. */
static bool is_shelf(const NlPyResolver *resolver, const NlPyNode *node)
{
    NlText text = nl_index_find_text(resolver->index, nl_py_last_name(node));

    NL_EACH_NAMESAKE (symbol, resolver->index, text) {
        const NlPyNode *binding = nl_py_first_binding(resolver, symbol);
        if (!binding || (node->kind == NL_PY_NAME && symbol != nl_py_symbol_id(node)))
            continue;
        const NlPyNode *value =
            binding->role == NL_PY_ROLE_ALIAS ? nl_py_parent(binding) + 1 : nl_py_assigned(binding);
        if (nl_py_calls(value, "open") && g_str_equal(nl_py_last_name(value + 2), "shelve"))
            return true;
    }
    return false;
}

/* What the node stores, or NULL. A pickle that is loaded again at once is only a copy. */
static const NlPyNode *stored_object(const NlPyResolver *resolver, const NlPyNode *node)
{
    if (node->kind == NL_PY_SUBSCRIPT)
        return nl_py_assigned(node) && is_shelf(resolver, node + 1) ? nl_py_assigned(node) : NULL;
    if (!nl_py_calls(node, "dump dumps save encode") || nl_py_calls(nl_py_parent(node), "loads"))
        return NULL;
    bool is_pickled = node[1].kind == NL_PY_NAME
                          ? nl_py_calls(node, "dump dumps")
                          : nl_is_among(nl_py_last_name(node + 2), NL_PY_PICKLERS " pkl Pickler");
    return is_pickled ? nl_py_argument(node, 0) : NULL;
}

void nl_py_pin_pickled(NlPyResolver *resolver)
{
    NL_EACH_POINTER (NlPyModule, module, resolver->modules) {
        bool may_store =
            !nl_py_is_test_module(module) && nl_py_imports(resolver, module, NL_PY_PICKLERS);
        NL_EACH_NODE (node, nl_py_root(module)) {
            const NlPyNode *object = may_store ? stored_object(resolver, node) : NULL;
            if (object)
                pin_stored(resolver, object, node);
            if (node->kind == NL_PY_STRINGS ||
                (node->kind == NL_PY_STRING && nl_py_parent(node)->kind != NL_PY_STRINGS))
                pin_literal(resolver, node);
        }
    }
}
