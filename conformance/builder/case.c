/* Turns a finished draft into files and one line of the index. */
#include "bem/package.h"
#include "draft.h"
#include "store.h"
#include "stored_files.h"
#include "tree.h"
#include "words.h"

#include <string.h>

#define ID_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789-_./"

/* Values in packages are small, so this admits rounding a position after every frame (D32). */
#define F32_TOLERANCE "1e-6"

enum { LONGEST_EXPANSION = 400, LONGEST_WRITTEN = 1200 };

draft *case_begin(const char *id, const char *verdict, const char *rules)
{
    if (id[strspn(id, ID_CHARACTERS)] || strstr(id, ".."))
        die("the id '%s' must be made of %s", id, ID_CHARACTERS);
    if (!listed(verdict, "ok warn fail unjudged"))
        die("'%s' is not a verdict", verdict);
    if (listed(verdict, "warn fail") && !*rules)
        die("%s names no rule", id);
    draft *c = scratch(sizeof *c);
    *c = (draft){.id = text_format("%s", id),
                 .verdict = verdict,
                 .rules = text_format("%s", rules),
                 .source = text_format("%s", blamed_place()),
                 .written = cJSON_CreateArray(),
                 .expanded = cJSON_CreateArray(),
                 .notes = "",
                 .absent_notes = "",
                 .roles = cJSON_CreateObject(),
                 .request = cJSON_CreateObject(),
                 .result = cJSON_CreateObject()};
    return c;
}

static const char *class_of(const draft *c)
{
    if (c->class_name)
        return c->class_name;
    return same(c->verdict, "ok") ? "accept" : same(c->verdict, "fail") ? "reject" : "either";
}

static void add_filled(cJSON *object, const char *key, cJSON *collection)
{
    if (collection->child)
        cJSON_AddItemToObject(object, key, collection);
}

static void add_words(cJSON *object, const char *key, const char *words)
{
    add_filled(object, key, tree_parse(text_format("[%s]", words)));
}

/* Gives `stated` the members that only `computed` has, at any depth. */
static void complete(cJSON *stated, const cJSON *computed)
{
    for (const cJSON *member = computed->child; member; member = member->next) {
        cJSON *own = cJSON_GetObjectItemCaseSensitive(stated, member->string);
        if (!own)
            cJSON_AddItemToObject(stated, member->string, cJSON_Duplicate(member, true));
        else if (cJSON_IsObject(own) && cJSON_IsObject(member))
            complete(own, member);
    }
}

static const char *add_loader_verdict(const draft *c, cJSON *check)
{
    const char *rules = c->loader_verdict, *verdict = need_word(&rules);
    if (c->outside)
        cJSON_AddStringToObject(check, "class", "either");
    cJSON_AddStringToObject(check, "verdict", verdict);
    add_words(check, "rules", rules);
    return verdict;
}

static cJSON *check_for(const draft *c, const char *profile)
{
    if (!listed(profile, "validator loader runtime animation"))
        die("'%s' is not a profile", profile);
    cJSON *check = cJSON_CreateObject(), *result = cJSON_Duplicate(c->result, true);
    cJSON *request = cJSON_Parse(cJSON_PrintUnformatted(c->request));
    if (!request)
        die("the request of %s is not JSON", c->id);
    bool loads = same(profile, "loader"), validates = same(profile, "validator");
    if (validates)
        cJSON_DeleteItemFromObjectCaseSensitive(request, "selection");
    if (loads && listed("validator", c->profiles))
        result = cJSON_CreateObject();
    const char *verdict = loads && c->loader_verdict ? add_loader_verdict(c, check) : c->verdict;
    if ((loads || validates) && c->inputs->package && !c->bare && listed(verdict, "ok warn"))
        complete(result,
                 loads ? package_load(c->inputs, request) : package_figures(c->inputs, request));
    add_filled(check, "request", request);
    add_filled(check, "result", result);
    return check;
}

/* spec/bem.md 2.6 and 14.1: a sound ZIP with textures gets a warning, but keeps its class. */
static void warn_of_zipped_textures(draft *c, cJSON *line)
{
    if (!package_has_zipped_textures(c->inputs) || listed("animation", c->profiles))
        return;
    if (c->loader_verdict && same(c->loader_verdict, "ok"))
        c->loader_verdict = "warn bem.zip.textures";
    if (!listed(c->verdict, "ok warn") || listed("bem.zip.textures", c->rules))
        return;
    const char *others = same(c->verdict, "warn") ? c->rules : "";
    tree_set(line, "/verdict", cJSON_CreateString("warn"));
    tree_set(line, "/rules", tree_parse(text_format("[%s bem.zip.textures]", others)));
}

/* What the steps left unsaid, from the case's files. */
static void derive_format(draft *c)
{
    const input *first = c->inputs;
    if (!c->profiles)
        c->profiles = first->package ? "validator loader" : "validator";
    if (c->format)
        return;
    for (const input *file = first; file; file = file->next) {
        if (!file->package)
            continue;
        const char *version = package_version(file->package);
        if (!c->version || strcmp(version, c->version) > 0)
            c->version = version;
        if (!c->container || same(c->container, "binary"))
            c->container = package_container(file->package);
        c->format = "bem";
    }
    if (c->format)
        return;
    const char *extension = strrchr(first->name, '.');
    if (!extension || !listed(extension, ".xac .xsm"))
        die("%s needs a `format` step", c->id);
    c->format = "x4";
    c->container = extension + 1;
}

static cJSON *begin_line(const draft *c)
{
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "id", c->id);
    cJSON_AddStringToObject(line, "class", class_of(c));
    cJSON_AddStringToObject(line, "verdict", c->verdict);
    const char *rules = c->rules, *subject = next_word(&rules);
    if (subject)
        cJSON_AddStringToObject(line, "rule", subject);
    add_words(line, "rules", listed(c->verdict, "warn fail") ? c->rules : "");
    return line;
}

/* A generator may write thousands of steps, which are better read in its source. */
static cJSON *abridged(const cJSON *steps)
{
    cJSON *kept = cJSON_CreateArray();
    size_t length = 0;
    const cJSON *each = steps->child;
    for (; each && (length += strlen(each->valuestring)) <= LONGEST_WRITTEN; each = each->next)
        cJSON_AddItemToArray(kept, cJSON_Duplicate(each, false));
    if (each)
        cJSON_AddItemToArray(kept, cJSON_CreateString("(and more: see the source)"));
    return kept;
}

/* Repetitions can expand to megabytes, so a long list of steps is given as it was written. */
static void add_origin(const draft *c, cJSON *line)
{
    bool is_long = strlen(cJSON_PrintUnformatted(c->expanded)) > LONGEST_EXPANSION;
    cJSON_AddStringToObject(line, "source", c->source);
    add_filled(line, "steps", abridged(is_long ? c->written : c->expanded));
}

/* The ordinary index only names a large case. */
static void mention(const draft *c)
{
    cJSON *line = begin_line(c);
    cJSON_AddTrueToObject(line, "large");
    cJSON_AddObjectToObject(line, "profiles");
    add_origin(c, line);
    store_line(cJSON_PrintUnformatted(line));
}

void case_end(draft *c)
{
    if (c->large != store_wants_large()) {
        if (c->large)
            mention(c);
        return;
    }
    if (!c->inputs)
        die("%s has no file", c->id);
    derive_format(c);
    cJSON *line = begin_line(c);
    warn_of_zipped_textures(c, line);
    add_words(line, "notes", c->notes);
    add_words(line, "absent_notes", c->absent_notes);
    cJSON_AddStringToObject(line, "format", c->format);
    cJSON_AddStringToObject(line, "container", c->container);
    if (c->version)
        cJSON_AddStringToObject(line, "version", c->version);
    store_case_files(c, line);
    if (!c->tolerance && c->inputs->package && c->version && strcmp(c->version, "1.3") >= 0)
        c->tolerance = F32_TOLERANCE;
    if (c->tolerance)
        cJSON_AddRawToObject(line, "tolerance", c->tolerance);
    cJSON *checks = cJSON_AddObjectToObject(line, "profiles");
    const char *profiles = c->profiles;
    for (const char *profile; (profile = next_word(&profiles));)
        cJSON_AddItemToObject(checks, profile, check_for(c, profile));
    add_origin(c, line);
    const char *text = cJSON_PrintUnformatted(line);
    if (!cJSON_Parse(text))
        die("the request or the result of %s is not JSON", c->id);
    store_line(text);
}
