#include "support/support.h"

#include "core/files.h"
#include "core/json.h"
#include "core/json_write.h"
#include "core/output.h"
#include "core/source.h"

#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Criterion runs each test in a process of its own. */
static struct job shared_job;
static char scratch_root[] = "/tmp/modref-test-XXXXXX";
static const char *scratch_folder;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void clean_up(void)
{
    if (scratch_folder)
        nftw(scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    job_end(&shared_job);
}

struct job *test_job(void)
{
    if (!shared_job.arena.job) {
        job_start(&shared_job, NULL, "test");
        atexit(clean_up);
    }
    return &shared_job;
}

#define CASES "corpora/cases/"

/* A file is named after its role, as profile.json and motions are, or else is the case's own. */
static const char *stored_as(const cJSON *line, const char *name)
{
    const cJSON *role;
    cJSON_ArrayForEach (role, json_get(line, "files")) {
        if (starts_with(name, role->string))
            return role->valuestring;
    }
    return cJSON_GetStringValue(json_get(line, "file"));
}

/* Where the index says that ID/NAME or ID/NAME/REST is stored, or NULL. */
static const char *shared_case_file(const char *index_path, const char *wanted)
{
    static const char *index;
    index = index ? index : read_bytes(index_path, NULL);
    for (const char *slash = wanted; (slash = strchr(slash + 1, '/')) && slash[1];) {
        const char *line =
            strstr(index, text_of("{\"id\":\"%.*s\"", (int)(slash - wanted), wanted));
        if (!line)
            continue;
        const char *name = text_of("%.*s", (int)strcspn(slash + 1, "/"), slash + 1);
        const char *stored =
            stored_as(parse_json(text_of("%.*s", (int)strcspn(line, "\n"), line)), name);
        const char *ending = strrchr(name, '.');
        return stored && ends_with(stored, ending ? ending : name)
                   ? text_of("%s%s", stored, slash + 1 + strlen(name))
                   : NULL;
    }
    return NULL;
}

const char *project_path(const char *relative)
{
    const char *root = getenv("MODREF_ROOT");
    cr_assert(root, "MODREF_ROOT is not set: start the tests with tests/run");
    const char *path = text_of("%s/%s", root, relative), *shared = NULL;
    if (starts_with(relative, CASES) && file_facts(path).kind == FILE_ABSENT)
        shared =
            shared_case_file(text_of("%s/corpora/index.jsonl", root), relative + strlen(CASES));
    return shared ? text_of("%s/corpora/%s", root, shared) : path;
}

const char *built_path(const char *program)
{
    const char *self = resolve_path(&test_job()->arena, "/proc/self/exe");
    return text_of("%s/%s", path_folder(&test_job()->arena, self), program);
}

const char *sample_path(const char *relative)
{
    const char *samples = project_path("../shared/samples");
    if (file_facts(samples).kind != FILE_FOLDER)
        cr_skip_test("the outside samples are absent");
    return text_of("%s/%s", samples, relative);
}

const char *scratch_path(const char *relative)
{
    if (!scratch_folder) {
        cr_assert(mkdtemp(scratch_root));
        scratch_folder = text_of("%s/my 模组", scratch_root);
        cr_assert(folder_create(scratch_folder));
    }
    return text_of("%s/%s", scratch_folder, relative);
}

const char *write_bytes(const char *relative, const void *bytes, size_t size)
{
    const char *path = scratch_path(relative);
    struct job job;
    job_start(&job, NULL, path);
    cr_assert(output_file(&job, path, bytes, size) && outputs_commit(&job), "%s", job.failure);
    job_end(&job);
    return path;
}

const char *write_text(const char *relative, const char *text)
{
    return write_bytes(relative, text, strlen(text));
}

bool exists(const char *relative)
{
    return file_facts(scratch_path(relative)).kind != FILE_ABSENT;
}

char *read_bytes(const char *path, size_t *size)
{
    size_t unused;
    char *bytes = load_file(&test_job()->arena, path, GIB, size ? size : &unused);
    cr_assert(bytes, "%s", test_job()->failure);
    return bytes;
}

static void redirect(int descriptor, const char *path, int flags)
{
    int opened = open(path, flags, 0600);
    if (opened < 0 || dup2(opened, descriptor) < 0)
        _exit(127);
}

struct outcome run_arguments(const char *const *arguments)
{
    const char *out = scratch_path("../out"), *err = scratch_path("../err");
    pid_t child = fork();
    if (child == 0) {
        redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
        redirect(STDOUT_FILENO, out, O_WRONLY | O_CREAT | O_TRUNC);
        redirect(STDERR_FILENO, err, O_WRONLY | O_CREAT | O_TRUNC);
        /* Tests read English. */
        if (setenv("LC_ALL", "C", 1) == 0 && chdir(scratch_folder) == 0)
            execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    int status;
    cr_assert(child > 0 && waitpid(child, &status, 0) == child);
    return (struct outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                            read_bytes(out, NULL), read_bytes(err, NULL)};
}

static void delete_json(void *json)
{
    cJSON_Delete(json);
}

const char *with_double_quotes(const char *text)
{
    char *json = (char *)text_of("%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return json;
}

cJSON *parse_json(const char *text)
{
    cJSON *json = cJSON_Parse(text);
    cr_assert(json, "not JSON: %.300s", text);
    cr_assert(arena_adopt(&test_job()->arena, json, delete_json));
    return json;
}

cJSON *json_at(const cJSON *json, const char *path)
{
    while (json && *path) {
        char step[256];
        int length = (int)strcspn(path, "/");
        snprintf(step, sizeof step, "%.*s", length, path);
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)strtol(step, NULL, 10))
                                   : json_get(json, step);
        path += length + (path[length] == '/');
    }
    return (cJSON *)json;
}

const char *string_at(const cJSON *json, const char *path)
{
    const char *string = cJSON_GetStringValue(json_at(json, path));
    cr_assert(string, "no string at %s", path);
    return string;
}

double number_at(const cJSON *json, const char *path)
{
    const cJSON *number = json_at(json, path);
    cr_assert(cJSON_IsNumber(number), "no number at %s", path);
    return cJSON_GetNumberValue(number);
}

const modref_finding *finding_of(const struct job *job, enum rule_id rule)
{
    for (size_t i = 0; i < job->findings.count; i++) {
        if (job->findings.items[i].rule == rule)
            return &job->findings.items[i].shown;
    }
    return NULL;
}

void expect_vector(const float *vectors, size_t index, float x, float y, float z)
{
    const float *at = &vectors[3 * index];
    cr_expect(fabsf(at[0] - x) + fabsf(at[1] - y) + fabsf(at[2] - z) < 1e-4F,
              "(%g, %g, %g) is not (%g, %g, %g)", at[0], at[1], at[2], x, y, z);
}

uint64_t next_random(uint64_t *state)
{
    uint64_t z = *state += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return z ^ z >> 31;
}

uint32_t random_below(uint64_t *state, uint32_t bound)
{
    return (uint32_t)(next_random(state) % bound);
}
