/* The conformance runner on its own inputs: an index, answers, known failures and reports. It
 * starts no program. A refusal has a message, no control character reaches the terminal, the JUnit
 * file is XML, the page has no script, and a written report gives the same status when it is read
 * back. */
#include "oracles/sandbox.h"

#include "runner/embedded.h"

#include <libxml/parser.h>

struct words {
    const char *items[48];
    int count;
};

static void add(struct words *words, const char *flag, const char *value)
{
    if (value && flag)
        words->items[words->count++] = flag;
    if (value)
        words->items[words->count++] = value;
}

static int run_runner(struct words words)
{
    char *printed = NULL;
    size_t size = 0;
    FILE *terminal = open_memstream(&printed, &size);
    FUZZ_REQUIRE(terminal);
    int status = run_embedded_runner(words.count, (char **)words.items, terminal);
    FUZZ_REQUIRE(fclose(terminal) == 0);
    FUZZ_REQUIRE(status <= MODREF_FAIL || (status == MODREF_UNJUDGED && size > 0));
    FUZZ_REQUIRE(!memchr(printed, '\x1b', size));
    bytes_free(&(struct bytes){(uint8_t *)printed, size});
    return status;
}

static void require_sound_outputs(struct sandbox *box, int status, bool judges)
{
    struct bytes junit = bytes_of_file(sandbox_output(box, "junit.xml"));
    struct bytes page = bytes_of_file(sandbox_output(box, "page.html"));
    if (junit.data) {
        xmlDoc *document =
            xmlReadMemory((char *)junit.data, (int)junit.size, NULL, NULL, XML_PARSE_NONET);
        FUZZ_REQUIRE(document);
        xmlFreeDoc(document);
    }
    FUZZ_REQUIRE(!page.data || !strstr((char *)page.data, "<script"));
    const char *report = sandbox_output(box, "report.json");
    if (judges && file_facts(report).kind == FILE_REGULAR)
        FUZZ_REQUIRE(run_runner((struct words){{"runner", "--merge", report}, 3}) == status);
    bytes_free(&junit);
    bytes_free(&page);
}

static void run(struct sandbox *box)
{
    static const char *const switches[] = {"--strict", "--verbose",       "--merge",
                                           "--list",   "--print-request", "--steps"};
    static const char *const choices[] = {"--profile", "--filter", "--shard", "--without"};
    struct words words = {{"runner"}, 1};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        add(&words, NULL, asks(box, switches[i]) ? switches[i] : NULL);
    /* The user's own words are shown as they were typed. */
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const char *value = asked_text(box, choices[i]);
        add(&words, choices[i], value && !strchr(value, '\x1b') ? value : NULL);
    }
    char *paths = cJSON_PrintUnformatted(loose_member(box->request, "files"));
    bool is_typed_plainly = !paths || !strstr(paths, "\\u");
    cJSON_free(paths);
    modref_texts reports = sandbox_paths(box, "reports");
    for (size_t i = 0; i < reports.count; i++)
        add(&words, NULL, reports.items[i]);
    add(&words, "--cases", sandbox_path(box, ""));
    add(&words, "--answers", sandbox_file(box, "answers"));
    add(&words, "--known-failures", sandbox_file(box, "known"));
    add(&words, "--html", sandbox_output(box, "page.html"));
    if (reports.count < 2 || asks(box, "--merge")) {
        add(&words, "--json", sandbox_output(box, "report.json"));
        add(&words, "--junit", sandbox_output(box, "junit.xml"));
        add(&words, "--badge", sandbox_output(box, "badge.svg"));
        add(&words, "--write-known-failures", sandbox_output(box, "known.json"));
    }
    if (is_typed_plainly)
        require_sound_outputs(box, run_runner(words), !reports.count || asks(box, "--merge"));
}

void fuzz_files_runner(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SMALL_SET, run);
}
