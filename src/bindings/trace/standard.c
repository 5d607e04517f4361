/* Tells the library calls that hand a string on from those that use it up. */
#include "bindings/trace/standard.h"

#include "bindings/trace/effects.h"

/* A hand-written getattr compares the name that it is given, and so does a loop over keywords. */
static void compare(const NlCall *call)
{
    for (int i = -1; i < nl_call_argument_count(call); i++) {
        if (nl_things_find(nl_call_argument(call, i), NL_THING_PARAMETER) ||
            nl_things_find(nl_call_argument(call, i), NL_THING_ATTRIBUTE))
            nl_call_flag_arguments(call, -1, NL_THING_DOUBTED);
    }
    nl_call_flag_arguments(call, -1, NL_THING_LOST);
}

bool nl_standard_follow(const NlCall *call)
{
    const char *name = call->term->text;

    if (call->term->symbol)
        return false;
    /* Other binding libraries, such as Boost.Python, are not followed. */
    if (nl_is_among(name, "attr getattr* setattr* hasattr* call_method callMemberFunction getAttr "
                          "setAttr hasAttr get_override import def def_* add_property"))
        nl_call_flag_arguments(call, 0, NL_THING_DOUBTED);
    if (nl_is_among(name, "strcmp strncmp memcmp compare operator== operator!="))
        compare(call);
    else if (nl_is_among(name, "c_str data get operator-> operator* begin"))
        nl_things_add_all(call->result, nl_call_argument(call, -1));
    else if (nl_is_among(name,
                         "strdup move forward basic_string basic_string_view __builtin_expect"))
        nl_things_add_all(call->result, nl_call_argument(call, 0));
    else
        return nl_is_among(name, "printf fprintf puts fputs perror strlen getenv __assert_fail "
                                 "runtime_error invalid_argument logic_error out_of_range");
    return true;
}
