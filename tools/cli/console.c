#include "cli/console.h"

#include "cli/language.h"
#include "core/job.h"
#include "language/translate.h"

#include <stdlib.h>
#include <unistd.h>

static bool on_terminal, use_colour, use_progress;

void console_start(void)
{
    const char *no_colour = getenv("NO_COLOR");
    on_terminal = isatty(STDOUT_FILENO);
    use_colour = on_terminal && !(no_colour && *no_colour);
    use_progress = isatty(STDERR_FILENO);
}

static bool acts_on_terminal(uint32_t code_point)
{
    bool reorders = (code_point >= 0x202A && code_point <= 0x202E) ||
                    (code_point >= 0x2066 && code_point <= 0x2069);
    return code_point < ' ' || (code_point >= 0x7F && code_point <= 0x9F) || reorders;
}

static void print_escaped(FILE *stream, const char *text, size_t size)
{
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t code_point;
        length = utf8_decode(text + at, size - at, &code_point);
        if (length && !acts_on_terminal(code_point)) {
            fwrite(text + at, 1, length, stream);
        } else {
            fprintf(stream, "\\x%02x", (unsigned char)text[at]);
            length = 1;
        }
    }
}

static PRINTF_LIKE(3, 0) void print_line(FILE *stream, enum colour colour, const char *format,
                                         va_list arguments)
{
    struct job job;
    job_start(&job, NULL, NULL);
    struct text line = {.arena = &job.arena};
    if (speaks_chinese())
        add_in_chinese(&line, format, arguments);
    else
        text_add_list(&line, format, arguments);
    bool coloured = use_colour && colour != PLAIN;
    if (coloured)
        fprintf(stream, "\033[%dm", (int)colour);
    print_escaped(stream, line.bytes, line.length);
    fputs(coloured ? "\033[m\n" : "\n", stream);
    /* Windows has no line buffering. */
    if (on_terminal || stream == stderr)
        fflush(stream);
    job_end(&job);
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, PLAIN, format, arguments);
    va_end(arguments);
}

void say_in(enum colour colour, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, colour, format, arguments);
    va_end(arguments);
}

void say_list(const char *format, va_list arguments)
{
    print_line(stdout, PLAIN, format, arguments);
}

void say_blank_line(void)
{
    putchar('\n');
}

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    print_line(stderr, PLAIN, format, arguments);
    va_end(arguments);
}

void show_progress(void *unused, const char *what, uint64_t done, uint64_t total)
{
    (void)unused;
    if (!use_progress)
        return;
    fputs("\r\033[K", stderr);
    if (done < total) {
        what = tr(what);
        print_escaped(stderr, what, strlen(what));
        fprintf(stderr, ": %" PRIu64 "/%" PRIu64, done, total);
    }
    fflush(stderr);
}
