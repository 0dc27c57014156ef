/* From the text of a log to the lines of its last launch (spec/log.md 1 and 2). */
#include "core/text.h"
#include "runtime/log/log.h"

#define LOADER "betterendfieldnext.custom_model"
#define LOGCAT_TAG "BetterEndfieldNext"

static const char BLANKS[] = " \t";

/* The length of `shape` if the text starts with it, else 0. A 9 in the shape is any digit. */
static size_t shape_length(const char *text, const char *shape)
{
    size_t length = 0;
    for (; shape[length]; length++) {
        if (shape[length] == '9' ? !is_digit(text[length]) : text[length] != shape[length])
            return 0;
    }
    return length;
}

/* log.md 1: a time is that of Windows or of logcat. Gives what follows it. */
static char *take_time(struct log_line *line, char *text)
{
    static const char *const shapes[] = {"9999-99-99 99:99:99 ", "99-99 99:99:99.999 ",
                                         "9999-99-99 99:99:99.999 "};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        size_t length = shape_length(text, shapes[i]);
        if (length) {
            text[length - 1] = '\0';
            line->time = text;
            return text + length;
        }
    }
    return text;
}

/* log.md 1: logcat puts "PID TID W TAG: " or "W/TAG(PID): " first. Another tag is the source. */
static char *take_logcat_tag(struct log_line *line, char *text)
{
    char *level = text + strspn(text, "0123456789 ");
    char *end = strstr(level, ": ");
    if (!end || !strchr("VDIWEF", *level) || level[1] != (level == text ? '/' : ' '))
        return text;
    if (!starts_with(level + 2, LOGCAT_TAG))
        line->source = "logcat";
    return end + 2;
}

/* A source has no capital letter, which tells it from a tag such as [AnimDriver]. */
static char *take_source(struct log_line *line, char *text)
{
    if (starts_with(text, "[tid=") && strchr(text, ']'))
        text = strchr(text, ']') + 1;
    text += strspn(text, BLANKS);
    size_t length = *text == '[' ? strspn(text + 1, "abcdefghijklmnopqrstuvwxyz0123456789._-") : 0;
    if (*line->source || !length || text[length + 1] != ']')
        return text;
    text[length + 1] = '\0';
    line->source = text + 1;
    return text + length + 2;
}

static struct log_line parse_line(char *text, uint64_t number)
{
    struct log_line line = {.number = number, .source = ""};
    text = take_time(&line, text + strspn(text, BLANKS));
    text = take_source(&line, take_logcat_tag(&line, text));
    text += strspn(text, BLANKS);
    for (char *end = text + strlen(text); end > text && strchr(BLANKS, end[-1]);)
        *--end = '\0';
    line.message = text;
    return line;
}

static bool is_host(const char *source)
{
    return equal(source, "host") || starts_with(source, "host.");
}

/* One of the two halves of Android's export, or the whole of any other log. */
struct section {
    struct launch launch;
    bool has_host_start, names_modules;
};

/* log.md 2: a launch begins where the host starts or, in a log without that, where the loader does.
 */
static void add_line(struct section *section, struct arena *arena, struct log_line line)
{
    struct launch *launch = &section->launch;
    bool host_starts = starts_with(line.message, "BetterEndfieldNext.Host starting");
    section->has_host_start |= host_starts;
    section->names_modules |=
        is_host(line.source) || starts_with(line.source, "betterendfieldnext.");
    if (host_starts ||
        (!section->has_host_start && starts_with(line.message, "Model loading mode="))) {
        launch->launches++;
        launch->lines.count = launch->other_lines = launch->first_line = 0;
    }
    if (!launch->first_line) {
        launch->first_line = line.number;
        launch->time = line.time;
    }
    bool is_ours = is_host(line.source)
                       ? host_starts || !strstr(line.message, "betterendfieldnext.") ||
                             strstr(line.message, LOADER)
                       : equal(line.source, LOADER) || !*line.source ||
                             (!section->names_modules && !equal(line.source, "logcat"));
    struct log_line *added = is_ours ? LIST_ADD(arena, launch->lines) : NULL;
    if (added)
        *added = line;
    launch->other_lines += !is_ours;
}

bool read_last_launch(struct launch *launch, struct arena *arena, char *text, size_t size)
{
    /* A crash can leave NULs in a log. */
    for (char *nul = text; (nul = memchr(nul, '\0', size - (size_t)(nul - text)));)
        *nul = ' ';
    struct section file = {0}, logcat = {0}, *section = &file;
    uint64_t number = 0;
    for (char *next = text + bom_length(text, size); *next && !arena->job->failed;) {
        char *start = next, *end = start + strcspn(start, "\r\n");
        next = starts_with(end, "\r\n") ? end + 2 : end + (*end != '\0');
        *end = '\0';
        struct log_line line = parse_line(start, ++number);
        if (equal(line.message, "-- logcat --"))
            section = &logcat;
        else if (*line.message && !starts_with(line.message, "====") &&
                 !starts_with(line.message, "-----"))
            add_line(section, arena, line);
    }
    /* log.md 2: the halves tell the same events, and only logcat has their times. */
    bool takes_logcat = logcat.launch.launches || (!file.names_modules && logcat.names_modules);
    *launch = takes_logcat ? logcat.launch : file.launch;
    launch->launches = MAX(launch->launches, 1);
    return !arena->job->failed;
}
