/* One saved package for each kind of disagreement, and the report of them. */
#include "command.h"
#include "explore/explorer.h"
#include "files.h"
#include "jobs.h"
#include "report/report.h"
#include "report/sections.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>

enum { EXPLORE_VERSION = 1 };

static const char *folder_of(const options *o)
{
    return o->findings ? o->findings : "findings";
}

/* Every file of a run has this before its suffix, so that machines can share a folder. */
static void put_tag(text *to, const options *o)
{
    text_printf(to, ".seed-%u", o->seed);
    if (o->shards > 1)
        text_printf(to, "-%u-of-%u", o->shard, o->shards);
    text_put(to, ".");
}

void clear_old_findings(const options *o)
{
    if (!os_make_folder(folder_of(o)))
        give_up("--findings: cannot make the folder %s", folder_of(o));
    DIR *folder = opendir(folder_of(o));
    if (!folder)
        give_up("--findings: %s is not a folder that can be read", folder_of(o));
    text tag = {0}, path = {0};
    put_tag(&tag, o);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = entry->d_name, *tagged = strstr(name, tag.data);
        bool is_ours = strncmp(name, "bem.", 4) == 0 || strncmp(name, "sound.", 6) == 0;
        if (!is_ours || !tagged || !in_comma_list(tagged + tag.size, "bem,zip,json,txt"))
            continue;
        path.size = 0;
        text_printf(&path, "%s/%s", folder_of(o), name);
        remove(path.data);
    }
    closedir(folder);
    free(tag.data);
    free(path.data);
}

static void put_as_name(text *to, const char *words)
{
    for (; *words; words++)
        text_add(to, isalnum((unsigned char)*words) || *words == '.' ? words : "-", 1);
}

static cJSON *finding_json(const finding *kept)
{
    const disagreement *found = &kept->first;
    cJSON *item = allocated(cJSON_CreateObject());
    add_unless_empty(item, "rule", same(found->rule.data, "sound") ? NULL : found->rule.data);
    add_unless_empty(item, "section", section_of_rule(found->rule.data));
    add_unless_empty(item, "symptom", found->symptom.data);
    cJSON_AddNumberToObject(item, "packages", (double)kept->count);
    add_unless_empty(item, "file", kept->file.data);
    cJSON_AddNumberToObject(item, "bytes", (double)kept->size);
    add_unless_empty(item, "expected", found->expected.data);
    add_unless_empty(item, "got", found->got.data);
    add_unless_empty(item, "stderr", found->diagnostics.data);
    add_unless_empty(item, "reproduce", kept->reproduce.data);
    return item;
}

static void put_finding(text *to, const finding *kept)
{
    cJSON *item = finding_json(kept);
    text_printf(to, "%s: %s\n  file:      ",
                member(item, "rule") ? kept->first.rule.data : "a sound package",
                kept->first.symptom.data);
    text_put_printable(to, kept->file.data, kept->file.size);
    text_printf(to, ", %zu bytes\n", kept->size);
    cJSON_DeleteItemFromObjectCaseSensitive(item, "rule");
    put_details(to, item);
    cJSON_Delete(item);
}

static void save_beside(const text *stem, const char *suffix, text content)
{
    text path = {0};
    text_printf(&path, "%s%s", stem->data, suffix);
    deliver(path.data, content);
    free(path.data);
}

static void save(const exploration *run, const specimen *sample, finding *kept)
{
    const protocol *how = &run->options->protocol;
    char *folder = allocated(os_absolute_path(folder_of(run->options)));
    text stem = {0}, request_path = {0}, package = {0}, line = {0}, note = {0};
    text_printf(&stem, "%s/", folder);
    put_as_name(&stem, kept->first.rule.data);
    text_put(&stem, ".");
    put_as_name(&stem, kept->first.symptom.data);
    put_tag(&stem, run->options);
    text_printf(&kept->file, "%s%s", stem.data, specimen_suffix(sample));
    text_printf(&request_path, "%sjson", stem.data);

    struct bytes file = specimen_bytes(run, sample);
    kept->size = file.size;
    text_add(&package, (const char *)file.data, file.size);
    deliver(kept->file.data, package);
    bytes_free(&file);

    cJSON *request = specimen_request(sample, kept->file.data);
    if (how->level == 2) {
        put_json_line(&line, request);
        deliver(request_path.data, line);
    }
    if (how->stream) {
        text_printf(&kept->reproduce, "(%s) < ", how->command);
        os_put_quoted(&kept->reproduce, request_path.data, '\0');
    } else {
        put_command(&kept->reproduce, how->command, request, request_path.data);
    }
    put_finding(&note, kept);
    save_beside(&stem, "txt", note);
    cJSON_Delete(request);
    free(request_path.data);
    free(stem.data);
    free(folder);
}

void record_finding(explorer *job, specimen *sample, disagreement *found)
{
    exploration *run = job->run;
    lock_jobs();
    finding *kept = run->findings;
    while (kept < run->findings + run->finding_count && !is_same_kind(&kept->first, found))
        kept++;
    bool is_new = kept == run->findings + run->finding_count && run->finding_count < MOST_FINDINGS;
    if (is_new) {
        text_put(&kept->first.rule, found->rule.data);
        text_put(&kept->first.symptom, found->symptom.data);
        run->finding_count++;
    }
    if (kept < run->findings + MOST_FINDINGS)
        kept->count++;
    run->stop |= run->options->fail_fast || run->finding_count == MOST_FINDINGS;
    unlock_jobs();
    if (is_new) {
        shrink(job, sample, found);
        lock_jobs();
        disagreement placeholder = kept->first;
        kept->first = *found;
        *found = placeholder;
        save(run, sample, kept);
        unlock_jobs();
    }
    free_disagreement(found);
}

static cJSON *names_of(const bool *chosen, const char *const *names, size_t count)
{
    cJSON *list = allocated(cJSON_CreateArray());
    for (size_t i = 0; i < count; i++)
        if (chosen[i])
            cJSON_AddItemToArray(list, cJSON_CreateString(names[i]));
    return list;
}

static cJSON *exploration_json(const exploration *run)
{
    const options *o = run->options;
    cJSON *report = allocated(cJSON_CreateObject());
    cJSON_AddNumberToObject(report, "explore", EXPLORE_VERSION);
    cJSON_AddStringToObject(report, "suite", SUITE_VERSION);
    cJSON_AddStringToObject(report, "implementation", o->protocol.command);
    cJSON_AddNumberToObject(report, "level", o->protocol.level);
    cJSON_AddNumberToObject(report, "seed", o->seed);
    set_member(report, "profiles", names_of(run->roles, role_names, ROLE_COUNT));
    set_member(report, "containers", names_of(run->containers, container_names, CONTAINER_COUNT));
    cJSON_AddNumberToObject(report, "generated", (double)run->generated);
    cJSON_AddNumberToObject(report, "compared", (double)run->compared);
    cJSON_AddNumberToObject(report, "sound", (double)run->sound);
    set_member(report, "not_compared", cJSON_Duplicate(run->open_rules, true));
    cJSON *findings = cJSON_AddArrayToObject(report, "findings");
    for (size_t i = 0; i < run->finding_count; i++)
        cJSON_AddItemToArray(findings, finding_json(&run->findings[i]));
    return report;
}

void report_exploration(const exploration *run)
{
    const options *o = run->options;
    cJSON *report = exploration_json(run);
    text out = {0};
    for (size_t i = 0; i < run->finding_count; i++) {
        put_finding(&out, &run->findings[i]);
        text_printf(&out, "  seen in %zu of the packages\n\n", run->findings[i].count);
    }
    text_printf(&out,
                "compared: %zu packages of seed %u, %zu of them sound\nscope:    ", run->compared,
                o->seed, run->sound);
    put_strings(&out, member(report, "profiles"));
    text_put(&out, "; ");
    put_strings(&out, member(report, "containers"));
    text_put(&out, "; not warnings, skip_validation, or errors of class `either`\n");
    if (run->finding_count)
        text_printf(&out, "%zu %s of disagreement with the reference\n", run->finding_count,
                    run->finding_count == 1 ? "kind" : "kinds");
    else
        text_put(&out, run->compared ? "no disagreement with the reference\n"
                                     : "there was no time to compare anything\n");
    fputs(out.data, is_standard_output(o->json) ? stderr : stdout);
    if (o->json)
        deliver_json(o->json, report);
    free(out.data);
    cJSON_Delete(report);
}

void free_findings(exploration *run)
{
    for (finding *kept = run->findings; kept < run->findings + run->finding_count; kept++) {
        free_disagreement(&kept->first);
        free(kept->file.data);
        free(kept->reproduce.data);
    }
}
