/* Completion scripts for bash, zsh and fish. */
#include "cli/reference/reference.h"

/* The words to offer, with spaces between them. Free it. */
static char *join_words(const NlValueSpec *value, bool is_list)
{
    g_autofree const char **rules = nl_rule_names(is_list);

    return g_strjoinv(" ", (char **)(value->choices ? value->choices : rules));
}

static void write_bash_offer(FILE *stream, const NlValueSpec *value, bool is_list)
{
    g_autofree char *words = join_words(value, is_list);

    switch (value->offer) {
    case NL_OFFER_NOTHING:
        fputs(":", stream);
        break;
    case NL_OFFER_CHOICES:
    case NL_OFFER_RULES:
        fprintf(stream, "_namelint_words '%s'", words);
        break;
    case NL_OFFER_FILES:
        fputs("compopt -o default", stream);
        break;
    case NL_OFFER_FOLDERS:
        fputs("compopt -o dirnames", stream);
        break;
    }
}

static void write_bash_command(FILE *stream, const NlCommand *command)
{
    fprintf(stream, "    %s:-*) _namelint_words '", command->name);
    for (NlOptionId id = 0; id < NL_OPTION_COUNT; id++) {
        if (nl_command_takes(command, id))
            fprintf(stream, "--%s ", nl_options[id].name);
    }
    fprintf(stream, "' ;;\n    %s:*) ", command->name);
    write_bash_offer(stream, &command->operands, false);
    fputs(" ;;\n", stream);
}

void nl_write_bash_completion(FILE *stream)
{
    fputs("# Offers the words in $1 for what follows the last comma.\n"
          "_namelint_words() {\n"
          "  local last=${current##*,}\n"
          "  mapfile -t COMPREPLY < <(compgen -P \"${current%\"$last\"}\" -W \"$1\" -- \"$last\")\n"
          "}\n\n"
          "_namelint() {\n"
          "  local current=$2 previous=$3\n"
          "  COMPREPLY=()\n"
          "  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
          "  case $previous in\n",
          stream);
    for (const NlOption *option = nl_options; option < nl_options + NL_OPTION_COUNT; option++) {
        if (!option->value.name)
            continue;
        fprintf(stream, "    --%s", option->name);
        if (option->letter)
            fprintf(stream, " | -%c", option->letter);
        fputs(") ", stream);
        write_bash_offer(stream, &option->value, option->is_list);
        fputs("; return ;;\n", stream);
    }
    fputs("  esac\n  if ((COMP_CWORD == 1)); then\n    _namelint_words '", stream);
    for (const NlCommand *const *command = nl_commands; *command; command++)
        fprintf(stream, "%s ", (*command)->name);
    fputs("--help --version'\n    return\n  fi\n  case ${COMP_WORDS[1]}:$current in\n", stream);
    for (const NlCommand *const *command = nl_commands; *command; command++)
        write_bash_command(stream, *command);
    fputs("  esac\n}\n\ncomplete -F _namelint namelint\n", stream);
}

static char *zsh_action(const NlValueSpec *value, bool is_list)
{
    g_autofree char *words = join_words(value, is_list);

    switch (value->offer) {
    case NL_OFFER_CHOICES:
    case NL_OFFER_RULES:
        return g_strdup_printf(is_list ? "_values -s , rule %s" : "(%s)", words);
    case NL_OFFER_FILES:
        return g_strdup("_files");
    case NL_OFFER_FOLDERS:
        return g_strdup("_files -/");
    case NL_OFFER_NOTHING:
        break;
    }
    return g_strdup(" ");
}

static void write_zsh_word(FILE *stream, const char *word)
{
    g_autofree char *quoted = g_shell_quote(word);

    fprintf(stream, " \\\n      %s", quoted);
}

static void write_zsh_option(FILE *stream, const NlOption *option, const char *flag,
                             const char *joiner)
{
    g_autofree char *action = zsh_action(&option->value, option->is_list);
    g_autofree char *word = option->value.name
                                ? g_strdup_printf("%s%s%s[%s]:value:%s", option->is_list ? "*" : "",
                                                  flag, joiner, option->summary, action)
                                : g_strdup_printf("%s[%s]", flag, option->summary);

    write_zsh_word(stream, word);
}

static void write_zsh_command(FILE *stream, const NlCommand *command)
{
    g_autofree char *action = zsh_action(&command->operands, false);
    g_autofree char *operands =
        g_strconcat(command->max_operands > 1 ? "*" : "", ":operand:", action, NULL);

    fprintf(stream, "    %s) _arguments -S", command->name);
    for (NlOptionId id = 0; id < NL_OPTION_COUNT; id++) {
        const NlOption *option = &nl_options[id];
        g_autofree char *flag = g_strconcat("--", option->name, NULL);

        if (!nl_command_takes(command, id))
            continue;
        write_zsh_option(stream, option, flag, "=");
        if (option->letter)
            write_zsh_option(stream, option, (char[]){'-', option->letter, '\0'}, "+");
    }
    if (command->max_operands)
        write_zsh_word(stream, operands);
    fputs(" ;;\n", stream);
}

void nl_write_zsh_completion(FILE *stream)
{
    fputs("#compdef namelint\n\nif ((CURRENT == 2)); then\n  local -a subcommands=(", stream);
    for (const NlCommand *const *command = nl_commands; *command; command++) {
        g_autofree char *word = g_strconcat((*command)->name, ":", (*command)->summary, NULL);

        write_zsh_word(stream, word);
    }
    fputs(")\n  _describe command subcommands\nelse\n  shift words\n  ((CURRENT--))\n"
          "  case $words[1] in\n",
          stream);
    for (const NlCommand *const *command = nl_commands; *command; command++)
        write_zsh_command(stream, *command);
    fputs("  esac\nfi\n", stream);
}

static void write_fish_offer(FILE *stream, const NlValueSpec *value, bool is_list)
{
    g_autofree char *words = join_words(value, is_list);

    switch (value->offer) {
    case NL_OFFER_NOTHING:
        break;
    case NL_OFFER_CHOICES:
    case NL_OFFER_RULES:
        fprintf(stream, " -a '%s'", words);
        break;
    case NL_OFFER_FILES:
        fputs(" -F", stream);
        break;
    case NL_OFFER_FOLDERS:
        fputs(" -a '(__fish_complete_directories)'", stream);
        break;
    }
    fputs("\n", stream);
}

static void write_fish_option(FILE *stream, const NlOption *option)
{
    g_autofree char *summary = g_shell_quote(option->summary);

    fprintf(stream, " -l %s -d %s", option->name, summary);
    if (option->letter)
        fprintf(stream, " -s %c", option->letter);
    if (option->value.name)
        fputs(option->value.offer == NL_OFFER_FILES ? " -r" : " -x", stream);
    write_fish_offer(stream, &option->value, option->is_list);
}

static void write_fish_command(FILE *stream, const NlCommand *command)
{
    g_autofree char *summary = g_shell_quote(command->summary);
    g_autofree char *start =
        g_strdup_printf("complete -c namelint -n '__fish_seen_subcommand_from %s'", command->name);

    fprintf(stream, "complete -c namelint -n __fish_use_subcommand -a %s -d %s\n", command->name,
            summary);
    if (command->operands.offer) {
        fputs(start, stream);
        write_fish_offer(stream, &command->operands, false);
    }
    for (NlOptionId id = 0; id < NL_FIRST_COMMON_OPTION; id++) {
        if (nl_command_takes(command, id)) {
            fputs(start, stream);
            write_fish_option(stream, &nl_options[id]);
        }
    }
}

void nl_write_fish_completion(FILE *stream)
{
    fputs("complete -c namelint -f\n", stream);
    for (const NlCommand *const *command = nl_commands; *command; command++)
        write_fish_command(stream, *command);
    for (NlOptionId id = NL_FIRST_COMMON_OPTION; id < NL_OPTION_COUNT; id++) {
        fputs("complete -c namelint", stream);
        write_fish_option(stream, &nl_options[id]);
    }
}
