/* The mistakes that list.awk writes into a mutant. This is included before the mutant's own text,
 * and the program is linked with --wrap=report. */
#include "core/findings.h"
#include "core/text.h"

/* For the nodes of a map of names. */
#define find find_name_node
#define insert insert_name_node
#include "core/names.c" /* NOLINT(bugprone-suspicious-include) */
#undef find
#undef insert

#include <stdarg.h>
#include <strings.h>

/* Any note will do. */
#define A_NOTE BEM_TEXTURE_PHONE

/* Loops: LOOP for (...) CHECKS_IF(FIRST) { ... }. With CHECKS_IF every item is read, but the errors
 * of the others decide nothing. With RUNS_IF the others are passed over. */

bool errors_are_muted;

struct loop {
    bool was_muted, is_over;
    uint64_t turns;
};

static inline void end_loop(const struct loop *loop)
{
    errors_are_muted = loop->was_muted;
}

#define LOOP                                                                                       \
    for (struct loop loop __attribute__((cleanup(end_loop))) = {errors_are_muted}; !loop.is_over;  \
         loop.is_over = true)
#define FIRST (loop.turns++ == 0)
#define RUNS_IF(wanted) if (wanted)
#define CHECKS_IF(wanted) if ((errors_are_muted = !(wanted) || loop.was_muted), true)

modref_finding *__real_report(struct job *job, enum rule_id rule, struct place place,
                              const char *format, ...);

modref_finding *__wrap_report(struct job *job, enum rule_id rule, struct place place,
                              const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    bool is_muted = errors_are_muted && RULES[rule].severity == MODREF_ERROR && !waived(job, rule);
    job->errors += is_muted;
    return __real_report(job, is_muted ? A_NOTE : rule, place, "%s", message);
}

/* Strings: `_blind` ignores letter case, and `_prefix` takes a text for any that it starts with. */

static inline bool equal_blind(const char *a, const char *b)
{
    return equal_ignoring_case(a, b);
}

static inline bool equal_prefix(const char *a, const char *b)
{
    return starts_with(a, b);
}

static inline bool starts_with_blind(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

static inline int first_word(const char *word, const char *const *words,
                             bool (*matches)(const char *, const char *))
{
    int exact = word_index(word, words);
    for (int i = 0; exact < 0 && words[i]; i++) {
        if (matches(word, words[i]))
            return i;
    }
    return exact;
}

static inline const struct name_node *first_name(const struct name_node *node, const char *name,
                                                 bool (*matches)(const char *, const char *))
{
    if (!node || matches(name, node->name))
        return node;
    const struct name_node *found = first_name(node->left, name, matches);
    return found ? found : first_name(node->right, name, matches);
}

static inline uint32_t find_name(const struct names *names, const char *name,
                                 bool (*matches)(const char *, const char *))
{
    uint32_t exact = names_find(names, name);
    const struct name_node *near = exact == NONE ? first_name(names->root, name, matches) : NULL;
    return near ? near->number : exact;
}

static inline bool add_name(struct names *names, const char *name, uint32_t number,
                            bool (*matches)(const char *, const char *))
{
    return !first_name(names->root, name, matches) && names_add(names, name, number);
}

#define word_index_blind(...) first_word(__VA_ARGS__, equal_blind)
#define word_index_prefix(...) first_word(__VA_ARGS__, equal_prefix)
#define names_find_blind(...) find_name(__VA_ARGS__, equal_blind)
#define names_find_prefix(...) find_name(__VA_ARGS__, equal_prefix)
#define names_add_blind(...) add_name(__VA_ARGS__, equal_blind)
#define names_add_prefix(...) add_name(__VA_ARGS__, equal_prefix)
#define memcmp_short(a, b, size) memcmp(a, b, (size)-1)

/* Widths: a manifest's u32 is kept in 16 bits. */
#define read_u32_narrow(field, value) (read_u32(field, value) && ((*(value) &= 0xFFFF), true))
