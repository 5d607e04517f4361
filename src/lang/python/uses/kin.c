/* Ties the attributes of classes, and of modules, that must match without inheriting from each
 * other. Their lists of names are compared, or they share an instance:
 *
 *     class Report:
 *         show = Table.show        # reads `self.rows` of a Report */
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"

/* Without `other`, it may be any class. */
static void join_classes(NlPyResolver *resolver, NlPyClass *class, NlPyClass *other)
{
    NL_EACH_CLASS (ancestor, class->ancestors) {
        NL_EACH_MEMBER (member, resolver->index, ancestor->is_outside ? NL_NONE : ancestor->scope) {
            NlPyName *name = nl_py_name_of(resolver, member);
            if (!name->new_names || nl_py_is_mangled(name->spelling))
                continue;
            if (other)
                nl_index_add_link(resolver->index, NL_LINK_SAME, member,
                                  nl_py_class_member(resolver, other, name->spelling));
            else if (nl_index_symbol(resolver->index, member)->kind == NL_KIND_FIELD)
                nl_py_tie(resolver, nl_py_any_attributes(resolver, name));
        }
    }
}

static void join(NlPyResolver *resolver, NlPyValues ones, NlPyValues others)
{
    NL_EACH_VALUE (one, ones) {
        NL_EACH_VALUE (other, others) {
            NlPyClass *first = nl_py_class_of_value(resolver, one);
            NlPyClass *second = nl_py_class_of_value(resolver, other);
            if (first && (second || other->kind == NL_PY_VALUE_UNKNOWN))
                join_classes(resolver, first, second);
            if (second && (first || one->kind == NL_PY_VALUE_UNKNOWN))
                join_classes(resolver, second, first);
        }
    }
}

static void join_expressions(NlPyResolver *resolver, const NlPyNode *one, const NlPyNode *other)
{
    if (one && other)
        join(resolver, nl_py_evaluate(resolver, one), nl_py_evaluate(resolver, other));
}

static NlPyValues class_value(const NlPyNode *class)
{
    return nl_py_one_value(NL_PY_VALUE_CLASS, nl_py_scope_id(class, class->inner));
}

/* Whether it is `Class.method`, of a method that takes an instance. */
static bool is_unbound_method(NlPyResolver *resolver, const NlPyNode *attribute)
{
    NlPyValues owners = nl_py_evaluate(resolver, attribute + 1);
    if (owners.count != 1 || owners.items->kind != NL_PY_VALUE_CLASS)
        return false;

    NlId member =
        nl_py_class_member(resolver, nl_py_class_of_value(resolver, owners.items), attribute->text);
    const NlPyNode *method = nl_py_definition(nl_py_first_binding(resolver, member));
    return nl_py_is(method, NL_PY_FUNCTION) &&
           !nl_py_is_decorated_with(method, "staticmethod classmethod");
}

/* `Table.show(report)`, `show = Table.show` in a class, and `Report.show = Table.show` */
static void join_borrower(NlPyResolver *resolver, const NlPyNode *method)
{
    const NlPyNode *parent = nl_py_parent(method);
    const NlPyNode *home = nl_py_unit_opener(nl_py_module_of(method)->unit, method->scope);
    const NlPyNode *borrower = NULL;

    if (nl_py_headed_by(method, NL_PY_CALL))
        borrower = nl_py_argument(parent, 0);
    else if (parent->kind == NL_PY_ASSIGNMENT && method->role == NL_PY_ROLE_VALUE)
        borrower = parent[1].kind == NL_PY_ATTRIBUTE ? parent + 2 : home;
    if (!borrower || (borrower == home && home->kind != NL_PY_CLASS) ||
        !is_unbound_method(resolver, method))
        return;
    join(resolver, nl_py_evaluate(resolver, method + 1),
         borrower == home ? class_value(home) : nl_py_evaluate(resolver, borrower));
}

/* `a.__class__ = B`, `a.__dict__ = b.__dict__` and `a.__dict__.update(vars(b))` */
static void join_shared_state(NlPyResolver *resolver, const NlPyNode *node)
{
    const NlPyNode *call = nl_py_headed_by(nl_py_headed_by(node, NL_PY_ATTRIBUTE), NL_PY_CALL);
    const NlPyNode *source =
        nl_py_calls(call, "update") ? nl_py_argument(call, 0) : nl_py_assigned(node);

    if (source && node->kind == NL_PY_ATTRIBUTE && g_str_equal(node->text, "__class__"))
        join_expressions(resolver, node + 1, source);
    else if (source)
        join_expressions(resolver, nl_py_namespace_owner(node), nl_py_namespace_owner(source));
}

static void join_bases(NlPyResolver *resolver, const NlPyNode *bases)
{
    NL_EACH_CHILD (base, nl_py_is(bases, NL_PY_SEQUENCE) ? bases : NULL) {
        for (const NlPyNode *later = nl_py_next(base); later; later = nl_py_next(later))
            join_expressions(resolver, base, later);
    }
}

/* After `Shape.register(Room)`, a Room passes for a Shape. */
static void join_registered(NlPyResolver *resolver, const NlPyNode *method, NlPyValues classes)
{
    if (method->kind != NL_PY_ATTRIBUTE || !g_str_equal(method->text, "register") ||
        classes.count != 1 || classes.items->kind != NL_PY_VALUE_CLASS)
        return;

    NlPyValues bases = nl_py_evaluate(resolver, method + 1);
    if (bases.count == 1 && bases.items->kind == NL_PY_VALUE_CLASS)
        join(resolver, bases, classes);
}

/* What a metaclass sets on `cls` is an attribute of each class that it makes. */
static void join_metaclass(NlPyResolver *resolver, const NlPyNode *node)
{
    NlPyValues metaclasses = nl_py_evaluate(resolver, nl_py_keyword(node, "metaclass"));
    const NlPyClass *class = nl_py_class(resolver->project, nl_py_scope_id(node, node->inner));

    NL_EACH_VALUE (value, metaclasses) {
        NlPyClass *metaclass = nl_py_class_of_value(resolver, value);
        if (!metaclass || metaclass->is_outside)
            continue;
        NL_EACH_CLASS (heir, class->descendants)
            join_classes(resolver, metaclass, heir);
    }
}

static void tie_namesakes(NlPyResolver *resolver, const GArray *owners, const NlPyNode *site)
{
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        g_auto(NlPyMeaning) members = nl_py_meaning_new();
        for (unsigned i = 0; i < owners->len && !nl_py_is_mangled(name->spelling); i++)
            nl_py_find_members(resolver, &g_array_index(owners, NlPyValue, i), name, site,
                               &members);
        nl_py_tie(resolver, members.symbols);
    }
}

/* `assert set(dir(Client)) == set(dir(AsyncClient))` */
static void join_compared(NlPyResolver *resolver, const NlPyNode *function)
{
    g_autoptr(GArray) owners = g_array_new(false, false, sizeof(NlPyValue));
    bool compares = false;

    NL_EACH_NODE (node, function) {
        compares |= node->kind == NL_PY_COMPARISON ||
                    nl_py_calls(node, "assert* difference issubset issuperset") ||
                    (node->kind == NL_PY_BINARY && nl_is_among(node->text, "- ^"));
        const NlPyNode *listed = nl_py_listed_object(node);
        if (!listed || nl_py_headed_by(node, NL_PY_SUBSCRIPT))
            continue;
        NlPyValues values = nl_py_evaluate(resolver, listed);
        if (values.count == 1 && !nl_py_is_outside_value(resolver, values.items))
            g_array_append_val(owners, *values.items);
    }
    if (compares && owners->len > 1)
        tie_namesakes(resolver, owners, function);
}

void nl_py_link_kin(NlPyResolver *resolver)
{
    bool renames_members = nl_py_renames_any(resolver, nl_py_is_member);

    NL_EACH_PROJECT_NODE (node, resolver) {
        if (node->kind == NL_PY_FUNCTION)
            join_compared(resolver, node);
        if (!renames_members)
            continue;
        if (node->kind == NL_PY_CLASS)
            join_metaclass(resolver, node);
        if (node->kind == NL_PY_ATTRIBUTE)
            join_borrower(resolver, node);
        if (node->kind == NL_PY_ATTRIBUTE || node->kind == NL_PY_CALL)
            join_shared_state(resolver, node);
        if (nl_py_calls(node, "register") && !nl_py_argument(node, 1))
            join_registered(resolver, node + 1, nl_py_evaluate(resolver, nl_py_argument(node, 0)));
        NL_EACH_DECORATOR (decorator, node->kind == NL_PY_CLASS ? node : NULL)
            join_registered(resolver, decorator, class_value(node));
        if (nl_py_calls(node, "type new_class"))
            join_bases(resolver, nl_py_argument(node, 1));
    }
}
