#include "runtime/load/registry.h"

#include "bem/validate.h"
#include "core/text.h"
#include "runtime/upload/convert.h"
#include "runtime/upload/device.h"

enum { MOST_MENTIONS = 16 };

void findings_are_about(struct job *job, const struct registered *package)
{
    bool is_label = package && job->label && equal(job->label, package->setting.path);
    job->member = package && !is_label ? package->setting.package : NULL;
}

/* runtime.md 2.2: a package that is absent or unsound is skipped. If the game's reader accepts all
 * its errors, the outcome is undecided. */
static void refuse_unsound(struct prediction *out, struct reading *reading, const char *section)
{
    struct job *job = out->job;
    const struct finding *fault = reading_fault(reading, NO_RULE);
    reading_pass_on(reading, out, NULL);
    if (reading->exists && !fault) {
        predict_undecided(out, "package", NULL,
                          "the game reads this package although the format forbids it, and only "
                          "a sound package can be followed further");
        predict_outcome(out, OUTCOME_UNDECIDED);
        return;
    }
    const char *reason = fault ? fault_reason(fault) : "Package file unavailable";
    const char *target = reading->package.target.id;
    bool at_delivery = fault && (RULES[fault->rule].flags & ON_USE) && target;
    if (at_delivery) {
        predict_undecided(out, "package", NULL,
                          "the game meets this fault only if the selection uses the faulty item");
    }
    const char *line =
        format_string(&job->arena, "%s%s: %s", game_text(job, RUNTIME_PACKAGE_REFUSED, at_delivery),
                      at_delivery ? target : section, reason);
    predict_refusal(out,
                    report(job, RUNTIME_PACKAGE_REFUSED, NOWHERE, "[%s] is skipped: %s", section,
                           fault ? "its package cannot be read" : "there is no such file"),
                    line);
}

/* runtime.md 2.2: a saved appearance that does not exist gives way to the default. */
static void fall_back_to_default_appearance(struct prediction *out, struct ini_mod *setting,
                                            const struct bem_package *package)
{
    struct job *job = out->job;
    if (!*setting->appearance ||
        names_find(&package->groups[0].choice_ids, setting->appearance) != NONE)
        return;
    const char *line = format_string(
        &job->arena, "%s: %s", game_text(job, RUNTIME_PACKAGE_APPEARANCE, 0), setting->section);
    predict_logged(out,
                   report(job, RUNTIME_PACKAGE_APPEARANCE, NOWHERE,
                          "there is no appearance \"%s\", so the default is shown",
                          setting->appearance),
                   line);
    setting->appearance = "";
}

/* runtime.md 2.2: if the saved parameters are not valid, all take their defaults. */
static void fall_back_to_default_parameters(struct prediction *out, struct ini_mod *setting,
                                            struct reading *reading)
{
    struct job *job = out->job;
    const char *wanted[MODREF_SELECT_PLATFORM + 1] = {[MODREF_SELECT_PARAMETERS] =
                                                          setting->parameters};
    struct bem_selection selection;
    bem_select(&selection, &reading->job.arena, &reading->package, wanted);
    const struct finding *fault = reading_fault(reading, BEM_SELECTION_PARAMETERS);
    if (!fault)
        return;
    const char *line =
        format_string(&job->arena, "%s: %s: %s", game_text(job, RUNTIME_PACKAGE_PARAMETERS, 0),
                      setting->section, fault_reason(fault));
    predict_logged(out,
                   report(job, RUNTIME_PACKAGE_PARAMETERS, NOWHERE,
                          "%s, so every slider is at its default", fault->shown.message),
                   line);
    setting->parameters = "";
}

static void add_claim(struct registered *package, struct arena *arena, const char *name,
                      const char *resource_id)
{
    struct claim *claim = LIST_ADD(arena, package->claims);
    if (claim) {
        *claim = (struct claim){copy_string(arena, name),
                                resource_id ? copy_string(arena, resource_id) : NULL, package};
    }
}

/* runtime.md 2.2: an explicit target without a resource for the platform is skipped. */
static void refuse_platform(struct prediction *out, const char *package_id,
                            enum bem_platform platform)
{
    struct job *job = out->job;
    const char *name = BEM_PLATFORM_NAMES[platform];
    const char *line = format_string(&job->arena, "%s%s: %s",
                                     game_text(job, RUNTIME_PACKAGE_PLATFORM, 0), name, package_id);
    predict_refusal(out,
                    report(job, RUNTIME_PACKAGE_PLATFORM, at_pointer("/target/resources"),
                           "no resource lists %s", name),
                    line);
    if (platform == BEM_ANDROID) {
        report(job, RUNTIME_CURRENT_BUILD, at_pointer("/target/resources"),
               "the game's current build tries the windows-x64 resources instead");
    }
}

/* runtime.md 3.5: each payload is read once here, and not again for each selection that uses it.
 * Errors are left for the selections that meet them. */
static bool has_sound_payloads(struct prediction *out, struct reading *reading)
{
    reading_drop(reading);
    bool sound = bem_check_payloads(&reading->package, NULL);
    if (sound)
        reading_pass_on(reading, out, NULL);
    return sound;
}

/* runtime.md 5.4: a phone converts the textures of a package that it imports, if it lacks one of
 * their formats. What a runtime.ini names has been imported. False if the phone refuses. */
static bool import_to_phone(struct registered *package, struct prediction *out,
                            struct reading *reading, const struct game_setup *setup)
{
    struct device device = {setup->has_bc, setup->has_astc};
    package->is_converted = setup->platform == BEM_ANDROID && !package->setting.line &&
                            device_converts(device, &reading->package);
    if (!package->is_converted)
        return true;
    struct conversion conversion = {.phone_has_astc = device.has_astc};
    const struct texture_plan *plans =
        plan_textures(&reading->job.arena, &reading->package, &conversion);
    reading_drop(reading);
    if (plans && check_plans(&reading->package, plans)) {
        report(out->job, RUNTIME_FORMAT_CONVERTED, at_pointer("/textures"),
               "the phone lacks a texture format, and converts the package when it imports it");
        return true;
    }
    reading_pass_on(reading, out, NULL);
    predict_outcome(out, OUTCOME_REFUSED);
    return false;
}

/* runtime.md 2.3: a package claims its resources for the platform; a legacy one claims both its
 * names. */
static void admit_sound(struct registered *package, struct arena *arena, struct prediction *out,
                        struct reading *reading, const struct game_setup *setup)
{
    enum bem_platform platform = setup->platform;
    struct ini_mod *setting = &package->setting;
    const struct bem_target *target = &reading->package.target;
    reading_pass_on(reading, out, NULL);
    if (reading->package.container.minor == 0) {
        setting->options = "";
        fall_back_to_default_appearance(out, setting, &reading->package);
    } else {
        setting->appearance = "";
    }
    fall_back_to_default_parameters(out, setting, reading);

    package->package_id = copy_string(arena, reading->package.package_id);
    package->target_id = copy_string(arena, target->id);
    package->is_legacy = !target->is_explicit;
    if (package->is_legacy) {
        add_claim(package, arena, target->world_resource, NULL);
        add_claim(package, arena, target->ui_resource, NULL);
    }
    for (uint32_t i = 0; i < target->resource_count; i++) {
        if (target->resources[i].platforms[platform])
            add_claim(package, arena, target->resources[i].name, target->resources[i].id);
    }
    if (!package->claims.count) {
        refuse_platform(out, package->package_id, platform);
    } else if (import_to_phone(package, out, reading, setup)) {
        package->has_sound_payloads = setting->any_selection && has_sound_payloads(out, reading);
        package->admitted = !arena->job->failed;
    }
}

/* runtime.md 2.2: an enabled section names a .bem or a .zip, which exists and is sound. */
void registry_admit(struct registered *package, struct arena *arena, struct prediction *out,
                    const struct game_setup *setup, const struct ini_mod *setting)
{
    struct job *job = out->job;
    *package = (struct registered){.setting = *setting};
    /* A package that no line of a runtime.ini names is told by its content alone. */
    if (setting->line && !ini_names_package(setting)) {
        const char *line = format_string(
            &job->arena, "%s: %s", game_text(job, RUNTIME_PACKAGE_EXTENSION, 0), setting->section);
        predict_refusal(out,
                        report(job, RUNTIME_PACKAGE_EXTENSION, at_line(setting->line),
                               "the package of [%s] is \"%s\"", setting->section, setting->package),
                        line);
        return;
    }
    const char *path = find_package(setup, arena, setting);
    if (!path) {
        out->unfound = format_string(
            &job->arena,
            "the package of [%.200s], %.300s, is on another computer; put a copy of it beside "
            "the runtime.ini, or into models/ or packages/ there",
            setting->section, setting->package);
        return;
    }
    package->setting.path = path;
    findings_are_about(job, package);
    struct reading reading;
    if (reading_open(&reading, job, setup, path))
        admit_sound(package, arena, out, &reading, setup);
    else if (!reading.job.failed)
        refuse_unsound(out, &reading, setting->section);
    reading_close(&reading);
    findings_are_about(job, NULL);
}

struct rivalry {
    struct registered *packages;
    struct names owners;
};

static void stake(struct rivalry *rivalry, uint32_t index, const char *kind, const char *name)
{
    struct arena *arena = rivalry->owners.arena;
    const char *what = format_string(arena, "the %s %s", kind, name);
    uint32_t owner = names_find(&rivalry->owners, what);
    if (owner == NONE) {
        names_add(&rivalry->owners, what, index);
    } else if (owner != index) {
        struct registered *parties[] = {&rivalry->packages[owner], &rivalry->packages[index]};
        for (size_t i = 0; i < 2; i++) {
            if (!parties[i]->conflict) {
                parties[i]->conflict =
                    format_string(arena, "%s with [%.200s]", what, parties[1 - i]->setting.section);
            }
        }
    }
}

/* runtime.md 2.3: two packages conflict if they have one package_id, claim one resource, or are
 * both legacy with one character_id. */
void registry_find_conflicts(struct registered *packages, size_t count, struct arena *arena)
{
    struct rivalry rivalry = {packages, {.arena = arena}};
    for (uint32_t i = 0; i < count; i++) {
        const struct registered *package = &packages[i];
        if (!package->admitted)
            continue;
        stake(&rivalry, i, "package id", package->package_id);
        if (package->is_legacy)
            stake(&rivalry, i, "character", package->target_id);
        for (size_t claim = 0; claim < package->claims.count; claim++)
            stake(&rivalry, i, "resource", package->claims.items[claim].name);
    }
}

/* runtime.md 2.3: every party is dropped, and each id is logged once, in byte order. */
void registry_drop_conflicts(struct registered *packages, size_t count, struct prediction *out)
{
    struct job *job = out->job;
    const char **lines = NEW(&job->arena, const char *, count);
    size_t dropped = 0;
    for (size_t i = 0; lines && i < count; i++) {
        struct registered *package = &packages[i];
        if (!package->conflict)
            continue;
        package->admitted = false;
        lines[dropped] =
            format_string(&job->arena, "%s: %s", game_text(job, RUNTIME_PACKAGE_CONFLICT, 0),
                          package->package_id);
        report(job, RUNTIME_PACKAGE_CONFLICT, NOWHERE, "[%s] shares %s", package->setting.section,
               package->conflict)
            ->game_message = lines[dropped];
        dropped++;
        predict_outcome(out, OUTCOME_REFUSED);
    }
    sort_strings(lines, dropped);
    for (size_t i = 0; i < dropped; i++) {
        if (i == 0 || !equal(lines[i - 1], lines[i]))
            predict_log(out, lines[i]);
    }
}

/* runtime.md 2.2: modref reads one file for at most 16 sections. */
void registry_count_mention(struct names *mentions, const struct registered *package)
{
    struct file_facts facts = file_facts(package->setting.path ? package->setting.path : "");
    if (facts.kind != FILE_REGULAR)
        return;
    for (unsigned mention = 0; mention < MOST_MENTIONS; mention++) {
        if (names_add(mentions,
                      format_string(mentions->arena, "%" PRIx64 " %" PRIx64 " %u",
                                    facts.identity.device, facts.identity.serial, mention),
                      0))
            return;
    }
    job_over_limit(mentions->arena->job, "more than %d enabled sections name %s", MOST_MENTIONS,
                   package->setting.path);
}
