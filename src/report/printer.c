/* Writes text with the escapes of each output format. Reports are streamed through this, because
 * building a JSON tree for each of many thousand findings would take longer than finding them. */
#include "report/printer.h"

#include <string.h>

#define REPLACEMENT_CHARACTER 0xFFFD
#define TAB_WIDTH 4

#define IN(format) (1U << NL_ESCAPE_##format)

/* For each printable ASCII character, the formats in which it means something. */
static const unsigned char special_in[128] = {
    ['"'] = IN(JSON) | IN(SARIF_MESSAGE) | IN(XML),
    ['\\'] = IN(JSON) | IN(SARIF_MESSAGE) | IN(ROFF),
    ['{'] = IN(SARIF_MESSAGE),
    ['}'] = IN(SARIF_MESSAGE),
    ['<'] = IN(XML),
    ['>'] = IN(XML),
    ['&'] = IN(XML),
    ['%'] = IN(GITHUB_MESSAGE) | IN(GITHUB_PROPERTY),
    [':'] = IN(GITHUB_PROPERTY),
    [','] = IN(GITHUB_PROPERTY),
    ['-'] = IN(ROFF),
    ['\''] = IN(ROFF),
    ['`'] = IN(ROFF),
};

/* Takes one character off the text. */
static gunichar take_character(const char **text)
{
    gunichar character = g_utf8_get_char_validated(*text, -1);

    if (!g_unichar_validate(character)) {
        (*text)++;
        return REPLACEMENT_CHARACTER;
    }
    *text = g_utf8_next_char(*text);
    return character;
}

/* Control characters, and those that reorder the text around them. */
static bool is_invisible(gunichar character)
{
    return g_unichar_iscntrl(character) || (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xFFFE ||
           character == 0xFFFF;
}

static void write_character(FILE *stream, gunichar character)
{
    char bytes[6];

    fwrite(bytes, 1, g_unichar_to_utf8(character, bytes), stream);
}

static void escape_for_terminal(FILE *stream, gunichar character)
{
    if (character == '\t')
        fprintf(stream, "%*s", TAB_WIDTH, "");
    else
        write_character(stream, REPLACEMENT_CHARACTER);
}

/* In a SARIF message, braces are doubled so that they mark no placeholder. */
static void escape_for_json(FILE *stream, gunichar character)
{
    if (character == '{' || character == '}')
        fprintf(stream, "%c%c", character, character);
    else if (character == '\n')
        fputs("\\n", stream);
    else
        fprintf(stream, is_invisible(character) ? "\\u%04x" : "\\%c", character);
}

/* XML and GitHub have a way to write white space, but not the other control characters. */
static bool is_writable(gunichar character)
{
    return !is_invisible(character) || character == '\n' || character == '\r' || character == '\t';
}

static void escape_for_xml(FILE *stream, gunichar character)
{
    fprintf(stream, "&#%u;", is_writable(character) ? character : REPLACEMENT_CHARACTER);
}

static void escape_for_github(FILE *stream, gunichar character)
{
    if (character == '\t')
        putc('\t', stream);
    else if (is_writable(character))
        fprintf(stream, "%%%02X", character);
    else
        write_character(stream, REPLACEMENT_CHARACTER);
}

static void escape_for_roff(FILE *stream, gunichar character)
{
    if (character == '\'' || character == '`')
        fputs(character == '`' ? "\\(ga" : "\\(aq", stream);
    else if (character == '-' || character == '\\')
        fputs(character == '-' ? "\\-" : "\\e", stream);
    else
        putc(' ', stream);
}

static void (*const escapers[])(FILE *stream, gunichar character) = {
    [NL_ESCAPE_TERMINAL] = escape_for_terminal,
    [NL_ESCAPE_JSON] = escape_for_json,
    [NL_ESCAPE_SARIF_MESSAGE] = escape_for_json,
    [NL_ESCAPE_XML] = escape_for_xml,
    [NL_ESCAPE_GITHUB_MESSAGE] = escape_for_github,
    [NL_ESCAPE_GITHUB_PROPERTY] = escape_for_github,
    [NL_ESCAPE_ROFF] = escape_for_roff,
};

static void write_escaped(const NlPrinter *printer, const char *text)
{
    unsigned format = 1U << printer->escaping;

    while (*text) {
        const char *start = text;

        while (*text >= ' ' && *text <= '~' && !(special_in[(int)*text] & format))
            text++;
        fwrite_unlocked(start, 1, text - start, printer->stream);
        if (!*text)
            break;
        gunichar character = take_character(&text);
        if (character <= '~' || is_invisible(character))
            escapers[printer->escaping](printer->stream, character);
        else
            write_character(printer->stream, character);
    }
}

static void write_spaces(FILE *stream, int count)
{
    for (; count > 0; count--)
        putc_unlocked(' ', stream);
}

static void write_number(FILE *stream, unsigned number, int width)
{
    char digits[16];
    char *start = digits + sizeof digits;

    do {
        *--start = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    int length = (int)(digits + sizeof digits - start);
    write_spaces(stream, width - length);
    fwrite_unlocked(start, 1, length, stream);
}

/* Returns what follows the conversion. */
static const char *write_conversion(const NlPrinter *printer, const char *format,
                                    va_list *arguments)
{
    const char *letter = format + strcspn(format, "su");
    int width = letter[-1] == '*' ? va_arg(*arguments, int) : 0;

    if (*letter == 'u') {
        write_number(printer->stream, va_arg(*arguments, unsigned), width);
        return letter + 1;
    }
    const char *text = va_arg(*arguments, const char *);
    write_escaped(printer, text);
    if (width)
        write_spaces(printer->stream, width - (int)nl_terminal_width(text));
    return letter + 1;
}

void nl_print(const NlPrinter *printer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    while (*format) {
        bool is_color = *format == '\033';
        size_t length = is_color ? strcspn(format, "m") + 1 : strcspn(format, "%\033");

        if (!is_color || printer->has_colors)
            fwrite_unlocked(format, 1, length, printer->stream);
        format += length;
        if (*format == '%')
            format = write_conversion(printer, format, &arguments);
    }
    va_end(arguments);
}

static unsigned character_width(gunichar character)
{
    if (character == '\t')
        return TAB_WIDTH;
    if (character <= '~' || is_invisible(character))
        return 1;
    return g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
}

unsigned nl_terminal_width(const char *text)
{
    unsigned width = 0;

    while (*text)
        width += character_width(take_character(&text));
    return width;
}

char *nl_shell_word(const char *word)
{
    size_t safe = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+.,:/@");

    return safe && !word[safe] ? g_strdup(word) : g_shell_quote(word);
}
