/* A pattern such as "on_" + event pins all that it matches. Text that cannot be worked out may be
 * any string of the project, so it pins the attributes that some string spells. */
#include "lang/python/uses/matches.h"

#include "lang/python/scopes.h"
#include "lang/python/spelling.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/built.h"
#include "lang/python/uses/derived.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/mangling.h"
#include "lang/python/uses/stems.h"

#include <string.h>

enum {
    MAX_CALL_STEPS = 3
};

void nl_py_pin_attribute(NlPyResolver *resolver, const NlPyValues *receivers, NlPyName *name,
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

/* For a lookup that fits very many names, an unknown receiver is an object and no module. */
static void pin_of_objects(NlPyResolver *resolver, const NlPyValues *receivers, NlPyName *name,
                           const NlPyNode *site, NlPyObjection objection)
{
    if (nl_py_has_value(receivers, NL_PY_VALUE_UNKNOWN) &&
        !nl_py_has_value(receivers, NL_PY_VALUE_MODULE) &&
        !nl_py_has_value(receivers, NL_PY_VALUE_ANY_MODULE))
        nl_py_pin_named(resolver, name, NL_SCOPE_CLASS, objection);
    else
        nl_py_pin_attribute(resolver, receivers, name, site, objection);
}

/* The collection whose keys or items a loop, and nothing else, gives to `text`; else NULL. */
static const NlPyNode *looped_over(const NlPyResolver *resolver, const NlPyNode *text)
{
    const NlPyNode *target =
        text->kind == NL_PY_NAME ? nl_py_first_binding(resolver, nl_py_symbol_id(text)) : NULL;
    const NlPyNode *loop = nl_py_enclosing(text, NL_PY_FOR);

    NL_EACH_BINDING (binding, target) {
        if (nl_py_assigned(binding))
            return NULL;
        if (loop && binding > loop && binding < loop + 1 + loop[1].size)
            target = binding;
    }
    if (nl_py_is(nl_py_parent(target), NL_PY_SEQUENCE))
        target = nl_py_parent(target);

    const NlPyNode *items = nl_py_child(nl_py_headed_by(target, NL_PY_FOR), NL_PY_ROLE_VALUE);
    return nl_py_calls(items, "items keys values") ? nl_py_first(items + 1) : items;
}

void nl_py_pin_pattern(NlPyResolver *resolver, const NlPyValues *receivers, const char *glob,
                       const NlPyNode *site)
{
    g_autoptr(GPatternSpec) pattern = g_pattern_spec_new(glob);
    /* A test runner takes whatever has the prefix, and makes nothing of the rest. */
    bool is_key = !g_str_has_prefix(glob, "test");
    bool is_everyday = nl_py_has_value(receivers, NL_PY_VALUE_UNKNOWN) &&
                       nl_is_among(glob, "get_* set_* is_* has_* to_* add_*");
    bool is_question = is_everyday && nl_is_among(glob, "is_* has_*");
    bool makes_names = nl_py_calls(nl_py_parent(site), "setattr") &&
                       !nl_py_is_listing(looped_over(resolver, site));

    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        bool matches = g_pattern_spec_match_string(pattern, name->spelling);
        NL_EACH_POINTER (char, new_name, name->new_names) {
            bool will_match = g_pattern_spec_match_string(pattern, new_name);
            if (matches ? will_match && !is_key : !will_match || is_everyday)
                continue;
            const char *why = NL_PY_WHY(resolver, "%s be found by a name that is built as '%s'",
                                        matches ? "it may" : "it could then", glob);
            NlPyObjection objection = {NL_PIN_BUILT, site, why, new_name};
            if (is_question)
                pin_of_objects(resolver, receivers, name, site, objection);
            else
                nl_py_pin_attribute(resolver, receivers, name, site, objection);
            /* What is made here may be what an unknown receiver is asked for. */
            if (matches && name->is_guessed && makes_names)
                nl_py_pin_all(resolver, nl_py_any_attributes(resolver, name), objection);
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
            if (*function && !nl_is_among(function, "get __*") &&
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
    bool changes_case = nl_py_calls(site, "upper lower");
    NlPyObjection objection = {dispatches || changes_case ? NL_PIN_BUILT : NL_PIN_DATA, site,
                               "it may be looked up by a name that is only known at run time",
                               NULL};
    g_autoptr(GArray) scopes = nl_ids_new();

    /* A test case looks up the test that its runner found in it. */
    if (class &&
        nl_py_inherited_member(resolver->project, class, nl_py_name(resolver, "setUp")->text, 0))
        return;
    if (!class)
        nl_ids_add(scopes, receiver->id);
    else
        NL_EACH_CLASS (relative,
                       receiver->may_be_subclass ? nl_py_relatives(class) : class->ancestors)
            nl_ids_add(scopes, relative->scope);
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

void nl_py_pin_open_lookup(NlPyResolver *resolver, const NlPyValues *receivers,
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
        const NlPyNode *travelling = name->loose ? name->loose : name->placeholder;
        const NlPyNode *string = is_known ? name->key : travelling;
        if (string)
            nl_py_pin_attribute(
                resolver, receivers, name, site,
                (NlPyObjection){NL_PIN_STRING, string,
                                "a string spells it, and the project looks such names "
                                "up at run time",
                                NULL});
    }
}

typedef bool (*TextTest)(NlPyResolver *resolver, const NlPyNode *text);

/* Whether the text passes the test, or is a variable that is given some text that does. */
static bool is_made_so(NlPyResolver *resolver, const NlPyNode *text, TextTest test)
{
    if (text->kind != NL_PY_NAME || (text->flags & NL_PY_BINDS))
        return test(resolver, text);

    NL_EACH_BINDING (binding, nl_py_first_binding(resolver, nl_py_symbol_id(text))) {
        if (nl_py_assigned(binding) && test(resolver, nl_py_assigned(binding)))
            return true;
    }
    return false;
}

/* `key[:-5]` or `key.removeprefix("no_")` */
static bool is_cut(G_GNUC_UNUSED NlPyResolver *resolver, const NlPyNode *text)
{
    return nl_py_calls(text, "removeprefix removesuffix replace lstrip rstrip") ||
           (text->kind == NL_PY_SUBSCRIPT &&
            (nl_py_is(nl_py_next(text + 1), NL_PY_SLICE) ||
             nl_py_calls(text + 1, "split rsplit partition rpartition")));
}

/* What is made of a class's name comes from no string: see visitors.c. */
static bool is_recased(NlPyResolver *resolver, const NlPyNode *text)
{
    NL_EACH_NODE (node, text) {
        if (node->kind == NL_PY_ATTRIBUTE && nl_is_among(node->text, "__name__ __qualname__"))
            return false;
    }
    return text->kind == NL_PY_CALL && nl_py_recases(resolver, text);
}

/* `getattr(style, to_snake_case(column))` finds `margin_left` by the string "MarginLeft". */
static void pin_recased(NlPyResolver *resolver, const NlPyValues *receivers, const NlPyNode *text)
{
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        g_autofree char *stem = nl_py_stem(name->spelling);
        unsigned sort =
            strpbrk(name->spelling, G_CSET_A_2_Z) ? NL_PY_STEM_OF_STRING : NL_PY_STEM_OF_CAPITALS;
        if (*name->spelling != '_' && nl_py_has_stem(resolver, stem, sort))
            pin_of_objects(resolver, receivers, name, text,
                           (NlPyObjection){NL_PIN_BUILT, text,
                                           "it may be looked up by a string in another case",
                                           NULL});
    }
}

/* What is left of a string of the lookup's own file, without its first or its last words. */
static void pin_remainders(NlPyResolver *resolver, const NlPyValues *receivers,
                           const NlPyNode *text)
{
    NL_EACH_NODE (string, text - text->index) {
        const char *whole = nl_py_is_literal(string) ? string->text : "";
        size_t length = *nl_word_end(whole) ? 0 : strlen(whole);
        for (size_t cut = 1; cut < length; cut++) {
            bool is_gap = whole[cut] == '_';
            if (!is_gap && !(g_ascii_isupper(whole[cut]) && g_ascii_islower(whole[cut - 1])))
                continue;
            NlPyName *parts[] = {
                nl_py_wanted_name(resolver, whole, cut),
                nl_py_wanted_name(resolver, whole + cut + is_gap, length - cut - is_gap)};
            for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
                if (parts[i])
                    nl_py_pin_attribute(resolver, receivers, parts[i], text,
                                        (NlPyObjection){NL_PIN_BUILT, string,
                                                        "it may be looked up by a part of a string",
                                                        NULL});
        }
    }
}

static void pin_joined_names(NlPyResolver *resolver, const NlPyValues *receivers,
                             const NlPyNode *text)
{
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        if (nl_py_may_be_joined(resolver, name->spelling, is_all_known(resolver, receivers)))
            pin_of_objects(resolver, receivers, name, text,
                           (NlPyObjection){NL_PIN_BUILT, text,
                                           "it may be found by a name that is joined from parts",
                                           NULL});
    }
}

static const NlPyNode *find_string(const NlPyNode *root, const char *text)
{
    NL_EACH_NODE (string, root) {
        if (nl_py_is_literal(string) && g_str_equal(string->text, text))
            return string;
    }
    return NULL;
}

void nl_py_pin_backing_fields(NlPyResolver *resolver)
{
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        if (*name->spelling != '_')
            continue;
        const GArray *fields = nl_py_any_attributes(resolver, name);
        NL_EACH_ID (field, fields) {
            const NlPyNode *string = find_string(
                nl_py_root(nl_py_module_of_symbol(resolver->project, field)), name->spelling + 1);
            if (string)
                nl_py_pin(resolver, field,
                          (NlPyObjection){NL_PIN_BUILT, string,
                                          "it may be found by a name that is built as '_*'", NULL});
        }
    }
}

static void pin_globs(NlPyResolver *resolver, const NlPyValues *receivers, const GPtrArray *globs,
                      const NlPyNode *text)
{
    NL_EACH_POINTER (char, glob, globs) {
        NlPyName *name = nl_py_wanted_name(resolver, glob, strcspn(glob, "."));
        if (nl_py_is_spelled_mangled(glob))
            nl_py_pin_pattern(resolver, receivers, strstr(glob, "__"), text);
        if (g_str_equal(glob, "_*") && !is_all_known(resolver, receivers))
            resolver->has_private_lookup = true;
        else if (strchr(glob, '*'))
            nl_py_pin_pattern(resolver, receivers, glob, text);
        else if (name)
            nl_py_pin_attribute(
                resolver, receivers, name, text,
                (NlPyObjection){NL_PIN_STRING, text,
                                "it is looked up by a string that is kept elsewhere", NULL});
    }
}

/* Whether two mentions may mean one variable, be it through an import. */
static bool mean_the_same(NlPyResolver *resolver, const NlPyNode *one, const NlPyNode *other)
{
    const NlPyNode *const mentions[] = {one, other};
    g_autoptr(GArray) firsts = nl_ids_new();
    g_autoptr(GArray) seconds = nl_ids_new();

    for (size_t i = 0; i < G_N_ELEMENTS(mentions); i++) {
        g_autofree char *dotted = nl_py_dotted(mentions[i]);
        if (dotted)
            nl_py_resolve(resolver->project, nl_py_scope_id(mentions[i], mentions[i]->scope),
                          dotted, i ? seconds : firsts);
    }
    NL_EACH_ID (symbol, firsts) {
        if (symbol && nl_ids_have(seconds, symbol))
            return true;
    }
    return one->symbol && nl_py_symbol_id(one) == nl_py_symbol_id(other);
}

/* A table that starts empty spells what is put into it: `names["l" + name] = name`. */
static void pin_additions(NlPyResolver *resolver, const NlPyValues *receivers, const NlPyNode *text)
{
    const NlPyNode *table = looped_over(resolver, text);
    if (!nl_py_is(table, NL_PY_NAME) && !nl_py_is(table, NL_PY_ATTRIBUTE))
        return;

    NL_EACH_POINTER (NlPyNode, mention, nl_py_name(resolver, table->text)->containers) {
        if (!mean_the_same(resolver, mention, table))
            continue;
        const NlPyNode *user = nl_py_parent(mention);
        const NlPyNode *added = user->kind == NL_PY_SUBSCRIPT
                                    ? nl_py_next(mention)
                                    : nl_py_argument(nl_py_parent(user), 0);
        g_auto(NlPySpellings) spellings = nl_py_spell(nl_py_module_of(mention)->unit, added);
        pin_globs(resolver, receivers, spellings.globs, text);
    }
}

void nl_py_pin_lookup(NlPyResolver *resolver, NlPyValues receivers, const NlPyNode *text)
{
    g_auto(NlPySpellings) spellings = nl_py_spell(nl_py_module_of(text)->unit, text);

    pin_globs(resolver, &receivers, spellings.globs, text);
    pin_additions(resolver, &receivers, text);
    if (is_made_so(resolver, text, is_recased))
        pin_recased(resolver, &receivers, text);
    if (is_made_so(resolver, text, is_cut))
        pin_remainders(resolver, &receivers, text);
    if (spellings.is_joined)
        pin_joined_names(resolver, &receivers, text);
    if (spellings.is_mangled)
        nl_py_pin_pattern(resolver, &receivers, "__*", text);
    if (spellings.is_open)
        nl_py_pin_open_lookup(resolver, &receivers, text);
    if (!(spellings.origins & NL_PY_FROM_INPUT) || is_given_literals(resolver, text))
        return;
    NL_EACH_VALUE (receiver, receivers) {
        if (receiver->kind == NL_PY_VALUE_MODULE || nl_py_class_of_value(resolver, receiver))
            pin_chosen_by_input(resolver, receiver, text);
    }
}
