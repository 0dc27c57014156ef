#include "suite.h"

#include "os.h"

#include <sha2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INDEX_VERSION = 1, PROTOCOL_VERSION = 1 };

const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

const char *string_member(const cJSON *object, const char *key)
{
    const char *value = cJSON_GetStringValue(member(object, key));
    return value ? value : "";
}

static char *folder_beside_program(const char *invoked_as)
{
    static const char *const places[] = {"corpora", "../corpora", "../share/modref/corpora",
                                         "../../corpora"};
    char *program = os_program_path(invoked_as), *found = NULL;
    size_t length = program ? strlen(program) : 0;
    while (length > 0 && !strchr("/\\", program[length - 1]))
        length--;
    for (size_t i = 0; length > 0 && !found && i < sizeof places / sizeof *places; i++) {
        text path = {0};
        text_printf(&path, "%.*s%s", (int)length, program, places[i]);
        found = os_absolute_path(path.data);
        free(path.data);
    }
    free(program);
    return found;
}

static cJSON *read_index(const char *folder)
{
    text path = {0}, content = {0};
    text_printf(&path, "%s/index.jsonl", folder);
    if (!read_file(path.data, &content))
        give_up("cannot read %s", path.data);
    cJSON *entries = allocated(cJSON_CreateArray());
    const char *at = text_of(&content), *end = at + content.size;
    for (unsigned line = 1; line == 1 || at < end; line++) {
        cJSON *entry = cJSON_ParseWithLengthOpts(at, (size_t)(end - at), &at, false);
        if (line == 1 && cJSON_GetNumberValue(member(entry, "index")) != INDEX_VERSION)
            give_up("%s is not an index of version %d", path.data, INDEX_VERSION);
        if (line == 1)
            cJSON_Delete(entry);
        else if (*string_member(entry, "id") && cJSON_IsObject(member(entry, "profiles")))
            cJSON_AddItemToArray(entries, entry);
        else
            give_up("%s: line %u is not a case", path.data, line);
        at += strspn(at, " \r\n");
    }
    free(path.data);
    free(content.data);
    return entries;
}

/* A misspelt name would quietly leave cases out. */
static void check_names(const cJSON *entries, const char *flag, const char *list, const char *key)
{
    for (const char *at = list; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
        text name = {0};
        text_add(&name, at, strcspn(at, ","));
        const cJSON *entry = entries->child;
        while (entry && !same(string_member(entry, key), name.data) &&
               !member(member(entry, key), name.data))
            entry = entry->next;
        if (!entry)
            give_up("%s: no case has '%s'", flag, name.data);
        free(name.data);
    }
}

/* Each piece between stars is found after the one before. */
static bool contains_pattern(const char *subject, const char *pattern)
{
    while (*pattern) {
        size_t length = strcspn(pattern, "*");
        while (strncmp(subject, pattern, length) != 0)
            if (!*subject++)
                return false;
        subject += length;
        pattern += length + (pattern[length] == '*');
    }
    return true;
}

static bool allowed(const char *name, const char *list)
{
    return !list || in_comma_list(name, list);
}

static bool chosen(const options *o, const cJSON *entry)
{
    const char *id = string_member(entry, "id"), *format = string_member(entry, "format");
    if (o->max_version && same(format, "bem") &&
        version_rank(string_member(entry, "version")) > version_rank(o->max_version))
        return false;
    if (o->filter && !contains_pattern(id, o->filter) &&
        !contains_pattern(string_member(entry, "rule"), o->filter))
        return false;
    return allowed(id, o->only_case) && allowed(format, o->formats) &&
           allowed(string_member(entry, "container"), o->containers);
}

static void add_path(cJSON *object, const char *key, const char *folder, const char *relative)
{
    text path = {0};
    text_printf(&path, "%s/%s", folder, relative);
    cJSON_AddStringToObject(object, key, path.data);
    free(path.data);
}

static cJSON *make_request(const char *folder, const cJSON *entry, const cJSON *check)
{
    cJSON *request = allocated(cJSON_CreateObject());
    cJSON_AddNumberToObject(request, "protocol", PROTOCOL_VERSION);
    cJSON_AddStringToObject(request, "id", string_member(entry, "id"));
    cJSON_AddStringToObject(request, "profile", check->string);
    add_path(request, "file", folder, string_member(entry, "file"));
    const cJSON *item, *roles = member(entry, "files");
    cJSON *files = roles ? cJSON_AddObjectToObject(request, "files") : NULL;
    cJSON_ArrayForEach (item, roles)
        add_path(files, item->string, folder, string_member(roles, item->string));
    cJSON_ArrayForEach (item, member(check, "request"))
        cJSON_AddItemToObject(request, item->string, cJSON_Duplicate(item, true));
    return request;
}

static void choose_trials(suite *s, const options *o)
{
    const cJSON *entry, *check;
    size_t most = 1, seen = 0;
    cJSON_ArrayForEach (entry, s->entries)
        most += (size_t)cJSON_GetArraySize(member(entry, "profiles"));
    s->trials = allocated(calloc(most, sizeof *s->trials));
    cJSON_ArrayForEach (entry, s->entries) {
        if (!chosen(o, entry))
            continue;
        cJSON_ArrayForEach (check, member(entry, "profiles")) {
            bool unwanted = o->without && member(member(check, "request"), o->without);
            if (unwanted || !allowed(check->string, o->profiles) ||
                seen++ % o->shards != o->shard - 1)
                continue;
            s->trials[s->count++] = (trial){
                .entry = entry,
                .check = check,
                .outlook = member(check, "verdict") ? check : entry,
                .id = string_member(entry, "id"),
                .profile = check->string,
                .class_name = string_member(member(check, "class") ? check : entry, "class"),
                .rule = string_member(entry, "rule"),
                .request = make_request(s->folder, entry, check),
            };
        }
    }
}

suite load_suite(const options *o)
{
    suite s = {.folder = o->cases ? os_absolute_path(o->cases) : folder_beside_program(o->program)};
    if (!s.folder && o->cases)
        give_up("--cases: there is no folder %s", o->cases);
    if (!s.folder)
        give_up("no cases are installed beside this program; name their folder with --cases");
    s.entries = read_index(s.folder);
    check_names(s.entries, "--profile", o->profiles, "profiles");
    check_names(s.entries, "--formats", o->formats, "format");
    check_names(s.entries, "--containers", o->containers, "container");
    check_names(s.entries, "--case", o->only_case, "id");
    choose_trials(&s, o);
    if (s.count == 0)
        give_up("these options choose no case");
    return s;
}

static bool has_digest(const char *path, const char *wanted)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    SHA2_CTX state;
    SHA256Init(&state);
    uint8_t chunk[16384];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file));)
        SHA256Update(&state, chunk, size);
    fclose(file);
    char digest[SHA256_DIGEST_STRING_LENGTH];
    return same(SHA256End(&state, digest), wanted);
}

void verify_files(const suite *s, const trial *t)
{
    const cJSON *file, *digests = member(t->entry, "sha256");
    cJSON_ArrayForEach (file, digests) {
        text path = {0};
        text_printf(&path, "%s/%s", s->folder, file->string);
        if (!has_digest(path.data, string_member(digests, file->string)))
            give_up("%s is missing, or is not the file that the index describes", path.data);
        free(path.data);
    }
}

void free_suite(suite *s)
{
    for (trial *t = s->trials; t < s->trials + s->count; t++) {
        cJSON_Delete(t->request);
        free(t->expected.data);
        free(t->got.data);
        free(t->diagnostics.data);
        free(t->reproduce.data);
    }
    free(s->trials);
    cJSON_Delete(s->entries);
    free(s->folder);
}
