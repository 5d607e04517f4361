/* Flags a name that one language looks up and the other does not define. */
#include "rules/rule.h"

static void report(NlCheck *check, const NlMark *mark)
{
    const char *name = nl_index_text(check->index, mark->text);
    NlFileType type = nl_index_file(check->index, mark->start.file)->type;
    g_autofree char *message =
        g_strdup_printf("'%s' is looked up in this project's %s code, which does not define it",
                        name, type == NL_FILE_PYTHON || type == NL_FILE_CYTHON ? "C" : "Python");

    nl_check_report_place(
        check, (NlFinding){
                   .name = name,
                   .kind = "reference",
                   .place = mark->start,
                   .length = mark->end - mark->start.offset,
                   .message = message,
                   .suggestion = mark->detail ? nl_index_text(check->index, mark->detail) : NULL,
               });
}

static void check_marks(NlCheck *check)
{
    size_t count = 0;
    const NlMark *marks = nl_index_marks(check->index, NL_MARK_BROKEN_BINDING, &count);

    for (size_t i = 0; i < count; i++)
        report(check, &marks[i]);
}

#define EXAMPLE(function) \
    "import ctypes\n\nlib = ctypes.CDLL(\"./libcounter.so\")\nprint(lib." function "(1))\n"

const NlRule nl_rule_broken_binding = {
    .name = "broken-binding",
    .summary = "Name only what the other language defines",
    .explanation =
        "No compiler checks a name that crosses between C and Python, so a typo, or a\n"
        "function renamed at one end only, fails when the line runs.\n"
        "\n"
        "Only this project's own libraries and modules are judged. The suggestion is the\n"
        "nearest name that is defined.\n",
    .example = {.path = "main.py",
                .bad = EXAMPLE("add_onee"),
                .good = EXAMPLE("add_one"),
                .other_path = "counter.c",
                .other = "int add_one(int value) { return value + 1; }\n"},
    .is_default = true,
    .fix = NL_FIX_NEVER,
    .check = check_marks,
};
