/* Parses the command line with getopt_long, which unlike GOption reads `-j8` and `-pbuild`. */
#include "cli/arguments.h"

#include "cli/hint.h"
#include "project/error.h"

#include <getopt.h>
#include <string.h>

/* getopt_long returns this plus an option's id where there is no letter. */
#define FIRST_LONG_CODE 256

static const NlOptionId conflicts[][2] = {
    {NL_OPTION_SINCE, NL_OPTION_STAGED},
    {NL_OPTION_SINCE, NL_OPTION_WRITE_BASELINE},
    {NL_OPTION_STAGED, NL_OPTION_WRITE_BASELINE},
};

static int option_code(NlOptionId id)
{
    return nl_options[id].letter ? nl_options[id].letter : FIRST_LONG_CODE + (int)id;
}

static NlOptionId option_with_code(int code)
{
    NlOptionId id = 0;

    while (id < NL_OPTION_COUNT && option_code(id) != code)
        id++;
    return id;
}

static bool check_choice(const NlValueSpec *value, const char *word, const char *user,
                         GError **error)
{
    if (!value->choices || g_strv_contains(value->choices, word))
        return true;
    g_autofree char *hint = nl_spelling_hint(word, value->choices);
    return nl_fail(error, "%s does not take '%s'%s", user, word, hint);
}

static bool add_value(NlArguments *arguments, NlOptionId id, const char *value, GError **error)
{
    const NlOption *option = &nl_options[id];
    g_autofree char *flag = g_strconcat("--", option->name, NULL);

    if (!arguments->values[id])
        arguments->values[id] = g_ptr_array_new_null_terminated(1, g_free, true);
    if (!value)
        return true;
    if (!*value)
        return nl_fail(error, "%s needs a value: %s", flag, option->value.name);
    g_auto(GStrv) parts = g_strsplit(value, ",", option->is_list ? -1 : 1);
    for (char **part = parts; *part; part++) {
        if (!option->is_list || *g_strstrip(*part))
            g_ptr_array_add(arguments->values[id], g_strdup(*part));
    }
    return check_choice(&option->value, value, flag, error);
}

static bool reject_option(const char *word, GError **error)
{
    NlOptionId id = option_with_code(optopt);

    if (id < NL_OPTION_COUNT && nl_options[id].value.name)
        return nl_fail(error, "--%s needs a value: %s", nl_options[id].name,
                       nl_options[id].value.name);
    if (id < NL_OPTION_COUNT)
        return nl_fail(error, "--%s takes no value", nl_options[id].name);
    if (optopt)
        return nl_fail(error, "unknown option '-%c'; see `namelint --help`", optopt);

    g_autoptr(GPtrArray) flags = g_ptr_array_new_null_terminated(0, g_free, true);
    for (id = 0; id < NL_OPTION_COUNT; id++)
        g_ptr_array_add(flags, g_strconcat("--", nl_options[id].name, NULL));
    g_autofree char *flag = g_strndup(word, strcspn(word, "="));
    g_autofree char *hint = nl_spelling_hint(flag, (const char *const *)flags->pdata);
    return nl_fail(error, "unknown option '%s'%s", flag, hint);
}

static bool parse_options(NlArguments *arguments, int argc, char **argv, GError **error)
{
    struct option long_options[NL_OPTION_COUNT + 1] = {{0}};
    g_autoptr(GString) letters = g_string_new(NULL);

    for (NlOptionId id = 0; id < NL_OPTION_COUNT; id++) {
        const NlOption *option = &nl_options[id];

        long_options[id] =
            (struct option){option->name, option->value.name ? required_argument : no_argument,
                            NULL, option_code(id)};
        if (option->letter)
            g_string_append_printf(letters, "%c%s", option->letter, option->value.name ? ":" : "");
    }
    opterr = 0;
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, letters->str, long_options, NULL)) != -1;) {
        if (code == '?')
            return reject_option(argv[optind - 1], error);
        if (!add_value(arguments, option_with_code(code), optarg, error))
            return false;
    }
    arguments->operands = (const char *const *)argv + optind;
    return true;
}

static bool parse_command(NlArguments *arguments, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, true);
    const char *word = *arguments->operands;

    if (!word)
        return true;
    arguments->operands++;
    if (g_str_equal(word, "help"))
        return add_value(arguments, NL_OPTION_HELP, NULL, error) && parse_command(arguments, error);
    for (const NlCommand *const *command = nl_commands; *command; command++) {
        if (g_str_equal(word, (*command)->name)) {
            arguments->command = *command;
            return true;
        }
        g_ptr_array_add(names, (char *)(*command)->name);
    }
    if (g_file_test(word, G_FILE_TEST_EXISTS))
        return nl_fail(error, "'%s' is no command; did you mean `namelint check %s`?", word, word);
    g_autofree char *hint = nl_spelling_hint(word, (const char *const *)names->pdata);
    return nl_fail(error, "unknown command '%s'%s", word, hint);
}

static bool check_options(const NlArguments *arguments, GError **error)
{
    const char *name = arguments->command->name;

    for (NlOptionId id = 0; id < NL_OPTION_COUNT; id++) {
        if (arguments->values[id] && !nl_command_takes(arguments->command, id))
            return nl_fail(error, "`%s` does not take --%s; see `namelint %s --help`", name,
                           nl_options[id].name, name);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(conflicts); i++) {
        if (arguments->values[conflicts[i][0]] && arguments->values[conflicts[i][1]])
            return nl_fail(error, "--%s and --%s can't be used together",
                           nl_options[conflicts[i][0]].name, nl_options[conflicts[i][1]].name);
    }
    return true;
}

static bool check_operands(const NlArguments *arguments, GError **error)
{
    const NlCommand *command = arguments->command;
    unsigned count = g_strv_length((char **)arguments->operands);

    if (count < command->min_operands || count > command->max_operands)
        return nl_fail(error, "`%s` takes %s; see `namelint %s --help`", command->name,
                       command->operands.name ? command->operands.name : "no operands",
                       command->name);
    return !count || check_choice(&command->operands, *arguments->operands, command->name, error);
}

NlArguments *nl_arguments_parse(int argc, char **argv, GError **error)
{
    g_autoptr(NlArguments) arguments = g_new0(NlArguments, 1);

    if (!parse_options(arguments, argc, argv, error) || !parse_command(arguments, error))
        return NULL;
    bool runs = arguments->command && !arguments->values[NL_OPTION_HELP];
    if (runs && !(check_options(arguments, error) && check_operands(arguments, error)))
        return NULL;
    return g_steal_pointer(&arguments);
}

void nl_arguments_free(NlArguments *arguments)
{
    if (!arguments)
        return;
    for (NlOptionId id = 0; id < NL_OPTION_COUNT; id++)
        g_clear_pointer(&arguments->values[id], g_ptr_array_unref);
    g_free(arguments);
}

bool nl_arguments_has(const NlArguments *arguments, NlOptionId option)
{
    return arguments->values[option];
}

const char *nl_arguments_value(const NlArguments *arguments, NlOptionId option)
{
    const GPtrArray *values = arguments->values[option];
    const char *const *choices = nl_options[option].value.choices;

    if (values && values->len)
        return values->pdata[values->len - 1];
    return choices ? choices[0] : NULL;
}

const char *const *nl_arguments_list(const NlArguments *arguments, NlOptionId option)
{
    const GPtrArray *values = arguments->values[option];

    return values ? (const char *const *)values->pdata : NULL;
}
