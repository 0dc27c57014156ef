#include "suite.h"

#include "files.h"
#include "match.h"
#include "os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INDEX_VERSION = 1, PROTOCOL_VERSION = 1 };

const char *const scope_list_names[SCOPE_LIST_COUNT] = {"profiles", "formats", "containers",
                                                        "versions"};

static cJSON *read_index(const char *folder, char digest[SHA256_DIGEST_STRING_LENGTH])
{
    text path = {0}, content = {0};
    text_printf(&path, "%s/index.jsonl", folder);
    if (!read_file(path.data, &content))
        give_up("cannot read %s", path.data);
    SHA256Data((const uint8_t *)content.data, content.size, digest);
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

static bool has_name(const cJSON *entry, const char *key, const char *name)
{
    return same(string_member(entry, key), name) || member(member(entry, key), name);
}

static bool has_result_field(const cJSON *entry, const char *key, const char *name)
{
    const cJSON *check;
    cJSON_ArrayForEach (check, member(entry, key))
        if (result_has_field(member(check, "result"), name))
            return true;
    return false;
}

/* A misspelt name would quietly leave cases out. */
static void check_names(const cJSON *entries, const char *flag, const char *list, const char *key,
                        bool (*has)(const cJSON *entry, const char *key, const char *name))
{
    text name = {0};
    while (next_in_comma_list(&list, &name)) {
        const cJSON *entry = entries->child;
        while (entry && !has(entry, key, name.data))
            entry = entry->next;
        if (!entry)
            give_up("%s: no case has '%s'", flag, name.data);
    }
    free(name.data);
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

static bool in_scope(const options *o, const cJSON *entry, const cJSON *check)
{
    bool named_and_without_it = o->default_profile && o->only_case &&
                                in_comma_list(string_member(entry, "id"), o->only_case) &&
                                !member(member(entry, "profiles"), o->profiles);
    return (allowed(check->string, o->profiles) || named_and_without_it) &&
           allowed(string_member(entry, "format"), o->formats) &&
           allowed(string_member(entry, "container"), o->containers);
}

/* The option that leaves the trial out, or NARROWING_COUNT. */
static narrowing left_out_by(const options *o, const cJSON *entry, const cJSON *check)
{
    const char *id = string_member(entry, "id");
    if (!allowed(id, o->only_case))
        return BY_CASE;
    if (o->filter && !contains_pattern(id, o->filter) &&
        !contains_pattern(string_member(entry, "rule"), o->filter))
        return BY_FILTER;
    if (o->max_version && same(string_member(entry, "format"), "bem") &&
        version_rank(string_member(entry, "version")) > version_rank(o->max_version))
        return BY_VERSION;
    return o->without && member(member(check, "request"), o->without) ? BY_MEMBER : NARROWING_COUNT;
}

static void add_path(cJSON *object, const char *key, const char *folder, const char *relative)
{
    text path = {0};
    text_printf(&path, "%s/%s", folder, relative);
    cJSON_AddStringToObject(object, key, path.data);
    free(path.data);
}

cJSON *new_request(const char *id, const char *profile, const char *file)
{
    cJSON *request = allocated(cJSON_CreateObject());
    cJSON_AddNumberToObject(request, "protocol", PROTOCOL_VERSION);
    cJSON_AddStringToObject(request, "id", id);
    cJSON_AddStringToObject(request, "profile", profile);
    cJSON_AddStringToObject(request, "file", file);
    return request;
}

static cJSON *make_request(const char *folder, const cJSON *entry, const cJSON *check)
{
    text file = {0};
    text_printf(&file, "%s/%s", folder, string_member(entry, "file"));
    cJSON *request = new_request(string_member(entry, "id"), check->string, file.data);
    free(file.data);
    const cJSON *item, *roles = member(entry, "files");
    cJSON *files = roles ? cJSON_AddObjectToObject(request, "files") : NULL;
    cJSON_ArrayForEach (item, roles)
        add_path(files, item->string, folder, string_member(roles, item->string));
    cJSON_ArrayForEach (item, member(check, "request"))
        cJSON_AddItemToObject(request, item->string, cJSON_Duplicate(item, true));
    return request;
}

static void add_trial(suite *s, const cJSON *entry, const cJSON *check)
{
    s->trials[s->count++] = (trial){
        .number = s->in_scope,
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

static void add_sorted(cJSON *list, const char *name)
{
    cJSON *later = list->child;
    while (later && strcmp(later->valuestring, name) < 0)
        later = later->next;
    if (!*name || (later && same(later->valuestring, name)))
        return;
    /* Debian 12's cJSON_InsertItemInArray inserts only at the start. */
    cJSON *added = allocated(cJSON_CreateString(name));
    cJSON_AddItemToArray(list, added);
    for (cJSON *next; later && later != added; later = next) {
        next = later->next;
        cJSON_AddItemToArray(list, cJSON_DetachItemViaPointer(list, later));
    }
}

static void cover(suite *s, const cJSON *entry, const cJSON *check)
{
    add_sorted(s->covered[SCOPE_PROFILES], check->string);
    add_sorted(s->covered[SCOPE_FORMATS], string_member(entry, "format"));
    add_sorted(s->covered[SCOPE_CONTAINERS], string_member(entry, "container"));
    /* A case that must be refused may state a version that does not exist. */
    if (same(string_member(entry, "format"), "bem") &&
        same(string_member(entry, "class"), "accept"))
        add_sorted(s->covered[SCOPE_VERSIONS], string_member(entry, "version"));
}

static int compare_ids(const void *a, const void *b)
{
    return strcmp(((const listed_case *)a)->id, ((const listed_case *)b)->id);
}

static void choose_trials(suite *s, const options *o)
{
    const cJSON *entry, *check;
    size_t seen = 0;
    for (scope_list list = 0; list < SCOPE_LIST_COUNT; list++)
        s->covered[list] = allocated(cJSON_CreateArray());
    cJSON_ArrayForEach (entry, s->entries)
        s->in_suite += (size_t)cJSON_GetArraySize(member(entry, "profiles"));
    s->trials = allocated(calloc(s->in_suite + 1, sizeof *s->trials));
    s->by_id = allocated(calloc((size_t)cJSON_GetArraySize(s->entries) + 1, sizeof *s->by_id));
    cJSON_ArrayForEach (entry, s->entries) {
        listed_case *listed = &s->by_id[s->case_count++];
        *listed = (listed_case){string_member(entry, "id"), entry, s->trials + s->count, NULL};
        cJSON_ArrayForEach (check, member(entry, "profiles")) {
            if (!in_scope(o, entry, check))
                continue;
            s->in_scope++;
            narrowing reason = left_out_by(o, entry, check);
            if (reason != NARROWING_COUNT) {
                s->left_out[reason]++;
                continue;
            }
            cover(s, entry, check);
            if (seen++ % o->shards == o->shard - 1)
                add_trial(s, entry, check);
        }
        listed->end = s->trials + s->count;
    }
    qsort(s->by_id, s->case_count, sizeof *s->by_id, compare_ids);
}

const listed_case *find_case(const suite *s, const char *id)
{
    return bsearch(&(listed_case){.id = id}, s->by_id, s->case_count, sizeof *s->by_id,
                   compare_ids);
}

char *find_cases(const options *o)
{
    char *folder =
        o->cases ? os_absolute_path(o->cases)
                 : find_beside_program(o->program,
                                       "corpora,../corpora,../share/modref/corpora,../../corpora");
    if (!folder && o->cases)
        give_up("--cases: there is no folder %s", o->cases);
    if (!folder)
        give_up("no cases are installed beside this program; name their folder with --cases");
    return folder;
}

suite load_suite(const options *o, char *folder)
{
    suite s = {.folder = folder};
    s.entries = read_index(s.folder, s.digest);
    check_names(s.entries, "--profile", o->default_profile ? NULL : o->profiles, "profiles",
                has_name);
    check_names(s.entries, "--formats", o->formats, "format", has_name);
    check_names(s.entries, "--containers", o->containers, "container", has_name);
    check_names(s.entries, "--case", o->only_case, "id", has_name);
    check_names(s.entries, "--lacks", o->large ? NULL : o->lacks, "profiles", has_result_field);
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
        free(t->symptom.data);
        free(t->diagnostics.data);
        free(t->reproduce.data);
    }
    free(s->trials);
    free(s->by_id);
    for (scope_list list = 0; list < SCOPE_LIST_COUNT; list++)
        cJSON_Delete(s->covered[list]);
    cJSON_Delete(s->entries);
    free(s->folder);
}
