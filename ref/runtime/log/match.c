/* Which messages a line holds (spec/log.md 3). */
#include "core/text.h"
#include "runtime/log/log.h"

enum { LONGEST_LINE = 2048, SHORTEST_MESSAGE = 6 };

/* log.md 3: only ASCII letters and digits count, in any case. Each run of other bytes becomes a
 * blank, except for those in `kept`. `words` has room for `size` bytes and a NUL. */
static void reduce_to_words(char *words, const char *text, size_t size, const char *kept)
{
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        char c = to_lower(text[i]);
        bool is_mark = strchr(kept, c) != NULL;
        if (is_mark && length && words[length - 1] == ' ')
            length--;
        if (is_mark || is_digit(c) || (c >= 'a' && c <= 'z'))
            words[length++] = c;
        else if (length && !strchr(" %\n", words[length - 1]))
            words[length++] = ' ';
    }
    words[length - (length && words[length - 1] == ' ')] = '\0';
}

static const char *reduced(struct arena *arena, const char *messages)
{
    char *words = messages ? NEW(arena, char, strlen(messages) + 1) : NULL;
    if (words)
        reduce_to_words(words, messages, strlen(messages), "%\n");
    return words;
}

bool log_matcher_start(struct log_matcher *matcher, struct arena *arena)
{
    for (enum rule_id rule = NO_RULE; rule < RULE_COUNT; rule++)
        matcher->of_rules[rule] = reduced(arena, RULES[rule].game_messages);
    matcher->of_messages = NEW(arena, const char *, KNOWN_MESSAGE_COUNT);
    for (size_t i = 0; matcher->of_messages && i < KNOWN_MESSAGE_COUNT; i++)
        matcher->of_messages[i] = reduced(arena, KNOWN_MESSAGES[i].texts);
    return !arena->job->failed;
}

/* log.md 3: a message does not count where it only begins, or lies inside, a longer one. */
static bool is_outdone(const struct log_match *own, const struct log_match *matches,
                       const enum rule_id *found, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct log_match *rival = &matches[found[i]];
        if (rival->length > own->length && rival->start <= own->start && own->start < rival->end)
            return true;
    }
    return false;
}

/* A line such as "Package refused: Mod.x: REASON" matches by its frame and by its reason. The
 * reason stands last in the line and matters most, so it comes first. */
static void find_rules(struct line_meaning *meaning, const struct log_matcher *matcher,
                       const char *words)
{
    struct log_match matches[RULE_COUNT];
    enum rule_id found[RULE_COUNT];
    size_t count = 0;
    for (enum rule_id rule = NO_RULE + 1; rule < RULE_COUNT; rule++) {
        matches[rule] = match_messages(matcher->of_rules[rule], words);
        if (!matches[rule].length)
            continue;
        size_t at = count++;
        for (; at > 0 && matches[found[at - 1]].start < matches[rule].start; at--)
            found[at] = found[at - 1];
        found[at] = rule;
    }
    for (size_t i = 0; i < count && meaning->rule_count < MOST_RULES_OF_A_LINE; i++) {
        if (!is_outdone(&matches[found[i]], matches, found, count))
            meaning->rules[meaning->rule_count++] = found[i];
    }
}

/* log.md 3: of the candidates of a failed match, only the first, which is the nearest, counts. */
static size_t telling_length(const char *line)
{
    const char *candidates = strstr(line, " candidates=");
    const char *second = candidates ? strstr(candidates, "] [") : NULL;
    return MIN(second ? (size_t)(second - line) : strlen(line), LONGEST_LINE);
}

struct line_meaning match_line(const struct log_matcher *matcher, const char *line)
{
    static const enum log_role roles[] = {
        [MODREF_NOTE] = LOG_NOTE, [MODREF_WARNING] = LOG_WARNING, [MODREF_ERROR] = LOG_CAUSE};
    char words[LONGEST_LINE + 1];
    reduce_to_words(words, line, telling_length(line), "");
    struct line_meaning meaning = {0};
    if (strlen(words) < SHORTEST_MESSAGE)
        return meaning;
    size_t longest = 0;
    for (size_t i = 0; i < KNOWN_MESSAGE_COUNT; i++) {
        size_t length = match_messages(matcher->of_messages[i], words).length;
        if (length > longest) {
            longest = length;
            meaning.message = &KNOWN_MESSAGES[i];
        }
    }
    find_rules(&meaning, matcher, words);
    if (meaning.message && !meaning.message->meaning && !meaning.rule_count)
        meaning.message = NULL;
    meaning.is_known = meaning.message || meaning.rule_count;
    if (meaning.is_known)
        meaning.role =
            meaning.message ? meaning.message->role : roles[RULES[meaning.rules[0]].severity];
    return meaning;
}
