#include "check/fixtures.h"

const char *check_fixture(const char *relative)
{
    return project_path(text_of("corpora/cases/motion/fixture/%s", relative));
}

const char *copy_check_fixture(const char *relative, const char *to)
{
    size_t size;
    const char *bytes = read_bytes(check_fixture(relative), &size);
    return write_bytes(to, bytes, size);
}

cJSON *check_report_of(int status, struct outcome outcome)
{
    cr_assert_eq(outcome.status, status, "exit %d: %.600s %s", outcome.status, outcome.out,
                 outcome.err);
    return parse_json(outcome.out);
}

const char *case_file(const char *name, const char *file)
{
    return project_path(text_of("corpora/cases/motion/%s/%s", name, file));
}

const cJSON *finding_in(const cJSON *report, const char *rule)
{
    const cJSON *finding;
    cJSON_ArrayForEach (finding, json_at(report, "findings")) {
        if (equal(string_at(finding, "rule"), rule))
            break;
    }
    cr_assert(finding, "no finding of %s", rule);
    return finding;
}
