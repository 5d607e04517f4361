/* Pins what a lookup may find when its text is no literal.
 *
 * A pattern such as "on_" + event pins all that it matches. Text that cannot be worked out may be
 * any string of the project, so it pins the attributes that some string spells. */
#include "lang/python/uses/reflection.h"

#include "lang/python/spelling.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/passes.h"

#include <string.h>

enum {
    MAX_CALL_STEPS = 3
};

bool nl_py_reads_as_code(const char *text, const char *word, size_t length)
{
    return (word > text && word[-1] == '.') ||
           (word[length] ? strchr("(=[{", word[length]) != NULL : word == text);
}

const NlPyNode *nl_py_keyed_by(const NlPyNode *key)
{
    const NlPyNode *parent = nl_py_parent(key);
    const NlPyNode *call = nl_py_call_taking(key, 0);

    if (nl_py_is(parent, NL_PY_SUBSCRIPT))
        return parent + 1 == key ? NULL : parent + 1;
    if (nl_py_headed_by(key, NL_PY_COMPARISON))
        return nl_py_next(key);
    return nl_py_calls(call, "get pop setdefault has_key") ? nl_py_first(call + 1) : NULL;
}

const NlPyNode *nl_py_namespace_owner(const NlPyNode *node)
{
    if (nl_py_is(node, NL_PY_ATTRIBUTE) && g_str_equal(node->text, "__dict__"))
        return nl_py_first(node);
    return nl_py_calls(node, "vars") ? nl_py_argument(node, 0) : NULL;
}

const NlPyNode *nl_py_imported_by_name(const NlPyNode *node)
{
    if (node->kind == NL_PY_SUBSCRIPT && nl_py_is(node + 1, NL_PY_ATTRIBUTE) &&
        g_str_equal(node[1].text, "modules"))
        return nl_py_next(node + 1);
    return nl_py_calls(node, "import_module __import__ importorskip find_spec run_module "
                             "module_from_spec load_module load_source")
               ? nl_py_argument(node, 0)
               : NULL;
}

static bool is_argument_looked_up(const NlPyNode *name, NlPyLookup *lookup)
{
    const NlPyNode *call = nl_py_parent(name);
    const NlPyNode *first = nl_py_argument(call, 0);
    const NlPyNode *second = nl_py_argument(call, 1);

    lookup->probes = false;
    if (nl_py_calls(call, "attrgetter") || (name == first && nl_py_calls(call, "methodcaller")))
        return name->kind != NL_PY_KEYWORD;
    bool is_bound = nl_py_calls(call, "__getattribute__ __getattr__ __delattr__")
                        ? !second
                        : nl_py_calls(call, "__setattr__") && !nl_py_argument(call, 2);
    lookup->probes = !nl_py_calls(call, "getattr object patch spy") ||
                     (nl_py_calls(call, "getattr") && nl_py_argument(call, 2));
    lookup->receiver = is_bound ? nl_py_first(call + 1) : first;
    if (is_bound)
        return name == first;
    /* `monkeypatch.setattr("a.b", value)` and `patch("a.b", value)` take a path instead. */
    if (name != second || first->kind == NL_PY_STRING || first->kind == NL_PY_BINARY)
        return false;
    return nl_py_calls(call, "getattr setattr hasattr delattr getattr_static object spy "
                             "__getattribute__ __setattr__ __delattr__") ||
           (nl_py_calls(call, "patch addPatch") && nl_py_argument(call, 2));
}

/* The `x.__dict__` behind `state = x.__dict__`, `state = x.__dict__.copy()` or `dict(vars(x))`. */
static const NlPyNode *copied_table(const NlPyNode *name)
{
    const NlPyNode *value =
        nl_py_assigned(nl_py_unit_binding(nl_py_module_of(name)->unit, name->symbol));

    if (nl_py_calls(value, "dict copy"))
        value =
            nl_py_argument(value, 0) ? nl_py_argument(value, 0) : nl_py_first(nl_py_first(value));
    return value ? value : name;
}

bool nl_py_is_looked_up(const NlPyNode *name, NlPyLookup *lookup)
{
    const NlPyNode *table = name->index ? nl_py_keyed_by(name) : NULL;

    *lookup = (NlPyLookup){.probes = true};
    if (nl_py_is(table, NL_PY_NAME) && table->symbol)
        table = copied_table(table);
    if (table) {
        lookup->is_global = nl_py_calls(table, "globals") ||
                            (nl_py_calls(table, "locals") && table->scope == NL_PY_OWN);
        lookup->receiver =
            nl_py_calls(table, "dir") ? nl_py_argument(table, 0) : nl_py_namespace_owner(table);
        return lookup->is_global || lookup->receiver;
    }
    const NlPyNode *call = nl_py_parent(nl_py_headed_by(name, NL_PY_KEYWORD));
    if (nl_py_calls(call, "object setattr delattr") &&
        nl_py_among(name[-1].text, "attribute name")) {
        lookup->receiver =
            nl_py_argument(call, 0) ? nl_py_argument(call, 0) : nl_py_keyword(call, "target");
        return g_str_equal(name[-1].text, "attribute") == nl_py_calls(call, "object");
    }
    return name->role == NL_PY_ROLE_ARGUMENT && nl_py_parent(name)->kind == NL_PY_CALL &&
           is_argument_looked_up(name, lookup);
}

bool nl_py_reads_spelling(const NlPyNode *binding)
{
    const NlPyNode *function = nl_py_definition(binding);
    const NlPyNode *name =
        nl_py_parameter_name(nl_py_next(nl_py_child(function, NL_PY_ROLE_PARAMETER)));
    NlPyLookup lookup;

    NL_EACH_NODE (node, name ? function : NULL) {
        bool is_test = nl_py_parent(node)->kind == NL_PY_COMPARISON ||
                       (nl_py_calls(nl_py_parent(nl_py_parent(node)), "startswith") &&
                        *nl_py_text(nl_py_argument(nl_py_parent(nl_py_parent(node)), 0)) == '_');
        if (node->kind == NL_PY_NAME && node->symbol == name->symbol && node != name && !is_test &&
            !nl_py_is_looked_up(node, &lookup) && !nl_py_enclosing(node, NL_PY_RAISE))
            return true;
    }
    return !name;
}

bool nl_py_computes_attributes(const NlPyResolver *resolver, const NlPyClass *class)
{
    const NlPyNode *hook =
        nl_py_first_binding(resolver, nl_py_class_member(resolver, class, "__getattr__"));
    return hook && nl_py_reads_spelling(hook);
}

NlPyValues nl_py_lookup_receivers(NlPyResolver *resolver, const NlPyNode *name, NlPyLookup lookup)
{
    if (lookup.is_global)
        return nl_py_one_value(NL_PY_VALUE_MODULE, nl_py_module_of(name)->scope);
    return nl_py_evaluate(resolver, lookup.receiver);
}

static void pin_attribute(NlPyResolver *resolver, const NlPyValues *receivers, NlPyName *name,
                          const NlPyNode *site, NlPyObjection objection)
{
    g_auto(NlPyMeaning) meaning = nl_py_meaning_new();
    bool is_unknown = !receivers->count || nl_py_has_value(receivers, NL_PY_VALUE_UNKNOWN) ||
                      nl_py_has_value(receivers, NL_PY_VALUE_FUNCTION);

    NL_EACH_VALUE (receiver, *receivers)
        nl_py_find_members(resolver, receiver, name, site, &meaning);
    if (nl_py_has_value(receivers, NL_PY_VALUE_ANY_MODULE) ||
        (is_unknown && resolver->dynamic_import))
        nl_py_add_declared(resolver, name, NL_SCOPE_MODULE, meaning.symbols);
    nl_py_pin_all(resolver, meaning.symbols, objection);
    /* Where a string spells the name, a receiver that lacks it may be a proxy or a mixin. */
    if (is_unknown ||
        (meaning.is_guessed && objection.reason == NL_PIN_STRING && objection.cause == site))
        nl_py_pin_all(resolver, nl_py_any_attributes(resolver, name), objection);
}

static void pin_pattern(NlPyResolver *resolver, const NlPyValues *receivers, const char *glob,
                        const NlPyNode *site)
{
    g_autoptr(GPatternSpec) pattern = g_pattern_spec_new(glob);
    /* A test runner takes whatever has the prefix, and makes nothing of the rest. */
    bool is_key = !g_str_has_prefix(glob, "test");
    bool is_everyday = nl_py_has_value(receivers, NL_PY_VALUE_UNKNOWN) &&
                       nl_py_among(glob, "get_* set_* is_* has_* to_* add_*");

    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        bool matches = g_pattern_spec_match_string(pattern, name->spelling);
        NL_EACH_POINTER (char, new_name, name->new_names) {
            bool will_match = g_pattern_spec_match_string(pattern, new_name);
            if (matches ? will_match && !is_key : !will_match || is_everyday)
                continue;
            const char *why = NL_PY_WHY(resolver, "%s be found by a name that is built as '%s'",
                                        matches ? "it may" : "it could then", glob);
            pin_attribute(resolver, receivers, name, site,
                          (NlPyObjection){NL_PIN_BUILT, site, why, new_name});
        }
    }
}

static bool is_all_known(NlPyResolver *resolver, const NlPyValues *receivers)
{
    NL_EACH_VALUE (receiver, *receivers) {
        if (receiver->kind != NL_PY_VALUE_MODULE && !nl_py_class_of_value(resolver, receiver))
            return false;
    }
    return receivers->count;
}

/* Whether the value is called: at once, through a variable, or by those to whom it is returned. */
static bool is_called(NlPyResolver *resolver, const NlPyNode *value, unsigned steps_left)
{
    const NlPyNode *parent = nl_py_parent(value);
    const NlPyNode *target = nl_py_first(parent);

    if (nl_py_headed_by(value, NL_PY_CALL))
        return true;
    if (steps_left && parent->kind == NL_PY_RETURN) {
        const char *function = nl_py_defined_name(nl_py_enclosing(value, NL_PY_FUNCTION));
        NL_EACH_POINTER (NlPyNode, call, nl_py_name(resolver, function)->calls) {
            if (*function && !nl_py_among(function, "get __*") &&
                is_called(resolver, call, steps_left - 1))
                return true;
        }
    }
    if (!steps_left || target->kind != NL_PY_NAME || nl_py_assigned(target) != value)
        return false;
    NL_EACH_NODE (node, nl_py_unit_opener(nl_py_module_of(value)->unit, value->scope)) {
        if (node->kind == NL_PY_NAME && node->symbol == target->symbol && node != target &&
            is_called(resolver, node, steps_left - 1))
            return true;
    }
    return false;
}

/* `getattr(self, type(node).__name__)` finds the method `Leaf` through the class `Leaf`. */
static void pin_namesake_classes(NlPyResolver *resolver, NlId method, NlPyObjection objection)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, nl_index_symbol(resolver->index, method)->name) {
        if (nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_TYPE)
            nl_py_pin(resolver, symbol, objection);
    }
}

/* Text from outside the program, such as a command, may pick any public member of the receiver. */
static void pin_chosen_by_input(NlPyResolver *resolver, const NlPyValue *receiver,
                                const NlPyNode *site)
{
    NlPyClass *class = nl_py_class_of_value(resolver, receiver);
    bool dispatches = is_called(resolver, nl_py_parent(site), MAX_CALL_STEPS);
    NlPyObjection objection = {dispatches ? NL_PIN_BUILT : NL_PIN_DATA, site,
                               "it may be looked up by a name that is only known at run time",
                               NULL};
    g_autoptr(GArray) scopes = nl_py_ids_new();

    /* A test case looks up the test that its runner found in it. */
    if (class &&
        nl_py_inherited_member(resolver->project, class, nl_py_name(resolver, "setUp")->text, 0))
        return;
    if (!class)
        nl_py_ids_add(scopes, receiver->id);
    else
        NL_EACH_CLASS (relative,
                       receiver->may_be_subclass ? nl_py_relatives(class) : class->ancestors)
            nl_py_ids_add(scopes, relative->scope);
    NL_EACH_ID (scope, scopes) {
        NL_EACH_MEMBER (member, resolver->index, scope) {
            const NlSymbol *symbol = nl_index_symbol(resolver->index, member);
            bool is_callable = symbol->body && !(symbol->flags & NL_SYMBOL_PROPERTY);
            if (!(symbol->flags & NL_SYMBOL_PRIVATE) && symbol->kind != NL_KIND_IMPORT &&
                (dispatches ? is_callable : !is_callable || !class))
                nl_py_pin(resolver, member, objection);
            if (dispatches && is_callable)
                pin_namesake_classes(resolver, member, objection);
        }
    }
}

/* Whether the text is a parameter to which the project passes nothing but literals. */
static bool is_given_literals(NlPyResolver *resolver, const NlPyNode *text)
{
    const NlPyNode *binding =
        text->kind == NL_PY_NAME ? nl_py_first_binding(resolver, nl_py_symbol_id(text)) : NULL;
    const NlPyNode *function = nl_py_parent(nl_py_parameter_of(binding));
    if (!function)
        return false;

    const GPtrArray *calls = nl_py_name(resolver, nl_py_defined_name(function))->calls;
    unsigned position = nl_index_symbol(resolver->index, nl_py_symbol_id(text))->position;
    NL_EACH_POINTER (NlPyNode, call, calls) {
        const NlPyNode *given = nl_py_keyword(call, text->text);
        g_auto(NlPySpellings) spellings = nl_py_spell(
            nl_py_module_of(call)->unit, given ? given : nl_py_argument(call, position));
        if (spellings.origins & NL_PY_FROM_INPUT)
            return false;
    }
    return calls->len;
}

static void pin_open_lookup(NlPyResolver *resolver, const NlPyValues *receivers,
                            const NlPyNode *site)
{
    bool is_known = is_all_known(resolver, receivers);

    resolver->has_open_lookup = true;
    /* All lookups on unknown receivers reach the same. */
    if (nl_py_has_value(receivers, NL_PY_VALUE_UNKNOWN) && receivers->count == 1) {
        if (resolver->has_blind_lookup)
            return;
        resolver->has_blind_lookup = true;
    }
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        const NlPyNode *string = is_known ? name->key : name->loose;
        if (string)
            pin_attribute(resolver, receivers, name, site,
                          (NlPyObjection){NL_PIN_STRING, string,
                                          "a string spells it, and the project looks such names "
                                          "up at run time",
                                          NULL});
    }
}

static void pin_lookup(NlPyResolver *resolver, NlPyValues receivers, const NlPyNode *text)
{
    g_auto(NlPySpellings) spellings = nl_py_spell(nl_py_module_of(text)->unit, text);

    NL_EACH_POINTER (char, glob, spellings.globs) {
        NlPyName *name = nl_py_wanted_name(resolver, glob, strcspn(glob, "."));
        if (g_str_equal(glob, "_*") && !is_all_known(resolver, &receivers))
            continue;
        if (strchr(glob, '*'))
            pin_pattern(resolver, &receivers, glob, text);
        else if (name)
            pin_attribute(resolver, &receivers, name, text,
                          (NlPyObjection){NL_PIN_STRING, text,
                                          "it is looked up by a string that is kept elsewhere",
                                          NULL});
    }
    if (spellings.is_open)
        pin_open_lookup(resolver, &receivers, text);
    if (!(spellings.origins & NL_PY_FROM_INPUT) || is_given_literals(resolver, text))
        return;
    NL_EACH_VALUE (receiver, receivers) {
        if (receiver->kind == NL_PY_VALUE_MODULE || nl_py_class_of_value(resolver, receiver))
            pin_chosen_by_input(resolver, receiver, text);
    }
}

static void pin_prefix(NlPyResolver *resolver, const char *prefix, const NlPyNode *cause)
{
    if (strlen(prefix) < 3 || g_str_has_prefix(prefix, "test"))
        return;
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NL_EACH_NAMESAKE (symbol, resolver->index,
                          g_str_has_prefix(name->spelling, prefix) ? name->text : NL_NONE) {
            if (nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_METHOD)
                nl_py_pin(resolver, symbol,
                          (NlPyObjection){
                              NL_PIN_BUILT, cause,
                              NL_PY_WHY(resolver, "it may be found by its prefix '%s'", prefix),
                              NULL});
        }
    }
}

/* The `head` of f"{head}_{rest}", "%s_%s" % (head, rest) or head + "_" + rest. */
static const NlPyNode *joined_head(const NlPyNode *string)
{
    const NlPyNode *parent = nl_py_parent(string);
    const char *field_end = strchr(string->text, '}');

    if (*string->text == '{' && field_end && g_str_has_prefix(field_end, "}_{"))
        return string->flags & NL_PY_FORMATTED ? nl_py_first(nl_py_first(string))
                                               : nl_py_argument(nl_py_parent(parent), 0);
    if (parent->kind != NL_PY_BINARY)
        return NULL;
    if (g_str_has_prefix(string->text, "%s_%"))
        return nl_py_first(nl_py_next(string));
    return g_str_equal(string->text, "_") && parent + 1 != string ? parent + 1 : NULL;
}

/* Each class that sets the attribute to some text gives the lookup another prefix. */
static void pin_joined(NlPyResolver *resolver, const NlPyNode *head)
{
    if (!nl_py_is(head, NL_PY_ATTRIBUTE) && !nl_py_is(head, NL_PY_NAME))
        return;
    NL_EACH_NAMESAKE (symbol, resolver->index, nl_index_find_text(resolver->index, head->text)) {
        if (head->kind == NL_PY_NAME ? symbol != nl_py_symbol_id(head)
                                     : nl_py_home_kind(resolver, symbol) != NL_SCOPE_CLASS)
            continue;
        NL_EACH_BINDING (binding, nl_py_first_binding(resolver, symbol)) {
            g_autofree char *prefix = g_strconcat(nl_py_text(nl_py_assigned(binding)), "_", NULL);
            if (nl_py_is_literal(nl_py_assigned(binding)))
                pin_prefix(resolver, prefix, head);
        }
    }
}

/* A prefix such as "opt_" may be handed to a helper that looks up whatever starts with it. */
static void pin_piece(NlPyResolver *resolver, const NlPyNode *string)
{
    const NlPyNode *parent = nl_py_parent(string);
    size_t length = 0;
    NlPyLookup lookup;

    pin_joined(resolver, joined_head(string));
    while (nl_is_word_byte(string->text[length]))
        length++;
    bool is_generated = resolver->runs_built_code && string->text[length] == '{' &&
                        memchr(string->text, '_', length);
    if (!length || (string->text[length - 1] != '_' && !is_generated) ||
        !strchr("%{", string->text[length]) || parent->kind == NL_PY_COMPARISON)
        return;

    /* A lookup that it is plainly part of has pinned what it can reach. */
    g_autofree char *prefix = g_strndup(string->text, length);
    if (!nl_py_is_looked_up(string, &lookup) && !nl_py_is_looked_up(parent, &lookup))
        pin_prefix(resolver, prefix, string);
}

/* `SimpleNamespace(**table)`, `Mock(**table)` and `Mock(spec=[...])` */
static bool makes_attributes(const NlPyNode *argument)
{
    /* The keys of `extra` become attributes of a log record. */
    if (argument->kind == NL_PY_KEYWORD && g_str_equal(argument->text, "extra"))
        return nl_py_calls(nl_py_parent(argument),
                           "debug info warning error exception critical log");

    bool is_list = argument->kind == NL_PY_KEYWORD &&
                   nl_py_among(argument->text, "spec spec_set") &&
                   nl_py_is(nl_py_first(argument), NL_PY_SEQUENCE);
    return (is_list || argument->kind == NL_PY_DOUBLE_SPLAT) &&
           nl_py_calls(
               nl_py_parent(argument),
               "SimpleNamespace Namespace Mock MagicMock AsyncMock configure_mock patch object");
}

/* Whether the name starts or ends with the words of the piece. */
static bool is_made_with(const char *name, const char *piece)
{
    size_t length = strlen(piece);
    size_t rest = strlen(name) - length;
    if (length < strlen("on_") || strlen(name) <= length)
        return false;

    return (g_str_has_prefix(name, piece) &&
            (piece[length - 1] == '_' || name[length] == '_' || g_ascii_isupper(name[length]))) ||
           (*piece == '_' && g_str_equal(name + rest, piece));
}

/* Or one whose `__getattr__` takes names apart, by a prefix or suffix that its class spells. */
static void pin_taken_apart(NlPyResolver *resolver, const NlPyNode *hook)
{
    NL_EACH_NODE (node, nl_py_enclosing(hook, NL_PY_CLASS)) {
        const NlPyNode *function = nl_py_enclosing(node, NL_PY_FUNCTION);
        if (node->kind != NL_PY_STRING || (node->flags & (NL_PY_PROSE | NL_PY_MEMBERS)) ||
            (function && function != nl_py_parent(hook)))
            continue;
        const char *start = node->text + (*node->text == '^');
        g_autofree char *piece = g_strndup(start, nl_word_end(start) - start);
        NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
            if (name->is_guessed && !strchr(start, ' ') && is_made_with(name->spelling, piece))
                nl_py_pin_all(resolver, nl_py_any_attributes(resolver, name),
                              (NlPyObjection){NL_PIN_BUILT, node, NL_PY_ANSWERED_BY_HOOK, NULL});
        }
    }
}

/* An unknown receiver may be an object whose `__getattr__` looks in a table. */
static void pin_computed(NlPyResolver *resolver, const NlPyNode *hook)
{
    if (!nl_py_reads_spelling(hook))
        return;
    pin_taken_apart(resolver, hook);
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        if (name->is_guessed && name->loose)
            nl_py_pin_all(
                resolver, nl_py_any_attributes(resolver, name),
                (NlPyObjection){
                    NL_PIN_STRING, name->loose,
                    "a string spells it, and a __getattr__ may answer a use of it from a table",
                    NULL});
    }
}

static void pin_node(NlPyResolver *resolver, const NlPyNode *node)
{
    NlPyLookup lookup;
    const NlPyNode *listed =
        nl_py_calls(node, "dir getmembers") ? nl_py_argument(node, 0) : nl_py_namespace_owner(node);

    if (nl_py_is_looked_up(node, &lookup) && !nl_py_is_literal(node))
        pin_lookup(resolver, nl_py_lookup_receivers(resolver, node, lookup), node);
    else if (node->kind == NL_PY_NAME && (node->flags & NL_PY_BINDS) && node->scope != NL_PY_OWN &&
             g_str_equal(node->text, "__getattr__"))
        pin_computed(resolver, node);
    else if (makes_attributes(node))
        pin_lookup(resolver, nl_py_unknown(), nl_py_first(node));
    else if (listed)
        pin_lookup(resolver, nl_py_evaluate(resolver, listed), node);
    else if (nl_py_calls(node, "globals") ||
             ((node->flags & NL_PY_EXPORTS) && node->kind == NL_PY_NAME))
        pin_lookup(resolver, nl_py_one_value(NL_PY_VALUE_MODULE, nl_py_module_of(node)->scope),
                   node);
}

void nl_py_pin_reflection(NlPyResolver *resolver)
{
    NL_EACH_PROJECT_NODE (node, resolver)
        pin_node(resolver, node);
    if (!resolver->has_open_lookup && !resolver->runs_built_code)
        return;
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (node->kind == NL_PY_STRING && !(node->flags & NL_PY_PROSE))
            pin_piece(resolver, node);
    }
}
