/* spec/log.md. The two whole logs are the seeds of the fuzz target. */
#include "runtime/log/log.h"
#include "bem/packages.h"
#include "core/json_write.h"
#include "support/schema.h"

#define WINDOWS_LOG project_path("corpora/fuzz/log/windows.log")
#define ANDROID_LOG project_path("corpora/fuzz/log/android.txt")
#define OURS "[betterendfieldnext.custom_model] "

static const cJSON *log_of(const char *text)
{
    const cJSON *report =
        json_of(modref_explain_log(&(modref_input){.data = text, .size = strlen(text)}, NULL));
    cr_assert(fits_schema(read_schema("explain"), report), "%s", text);
    return json_at(report, "log");
}

#define expect_text(json, path, text) cr_expect_str_eq(string_at(json, path), text)
#define expect_size(json, path, size) cr_expect_eq(cJSON_GetArraySize(json_at(json, path)), size)

static void expect_the_windows_launch(const cJSON *log)
{
    expect_text(log, "outcome", "refused");
    expect_text(log, "time", "2030-05-01 10:00:00");
    expect_size(log, "characters", 3);
    cr_expect(cJSON_IsNull(json_at(log, "characters/0/id")));
    expect_size(log, "characters/0/problems", 1);
    expect_text(log, "characters/0/problems/0/rule", "bem.skin.weight-sum");
    expect_text(log, "characters/1/id", "figure");
    expect_size(log, "characters/1/problems", 1);
    const cJSON *cause = json_at(log, "characters/1/problems/0");
    expect_text(cause, "rule", "runtime.match.index-count");
    expect_text(cause, "time", "2030-05-01 10:00:20");
    expect_text(cause, "meaning",
                "The package expects 6 indices in panel_lod0, and the game has 9.");
    expect_size(cause, "consequences", 1);
    cr_expect_eq(number_at(cause, "count"), 2);
    expect_text(log, "characters/1/resources/1/outcome", "refused");
    expect_text(log, "characters/2/resources/0/outcome", "loaded");
    cr_expect_eq(number_at(log, "unknown_lines"), 1);
}

/* As players send it: several launches, CRLF, and mostly other modules' lines. */
Test(api_log, a_megabyte_gives_the_last_launch_by_character_and_the_first_cause_first)
{
    enum { NOISE = 14000 };
    struct text text = {.arena = &test_job()->arena};
    text_add(&text, "\xEF\xBB\xBF");
    for (const char *c = read_bytes(WINDOWS_LOG, NULL); *c; c++)
        text_add(&text, "%s%c", *c == '\n' ? "\r" : "", *c);
    for (int i = 0; i < NOISE; i++)
        text_add(&text,
                 "2030-05-01 10:01:00 [betterendfieldnext.voice] Invalid texture dimensions %d\r\n",
                 i);
    cr_assert_gt(text.length, MIB);
    const cJSON *log = log_of(text.bytes);
    expect_the_windows_launch(log);
    cr_expect(number_at(log, "launches") == 2 && number_at(log, "other_lines") == NOISE + 2);
}

Test(api_log, androids_export_tells_each_event_once_with_or_without_its_logcat)
{
    char *text = read_bytes(ANDROID_LOG, NULL);
    for (int has_logcat = 1; has_logcat >= 0; has_logcat--) {
        const cJSON *log = log_of(text), *cause = json_at(log, "characters/0/problems/0");
        expect_size(log, "characters", 1);
        expect_size(log, "characters/0/problems", 1);
        expect_text(cause, "resource", "figure_uimodel");
        expect_text(cause, "meaning", "The game's material M_panel has no texture named T_面板_D.");
        expect_size(cause, "consequences", 2);
        cr_expect(number_at(cause, "count") == 1 &&
                  cJSON_IsString(json_at(cause, "time")) == has_logcat);
        strstr(text, "-- logcat --")[strlen("-- logcat --")] = '\0';
    }
    const cJSON *brief =
        log_of("W/BetterEndfieldNext( 40): " OURS "Resource committed: post components=1\n"
               "E/Unity( 40): Invalid texture dimensions\n");
    expect_text(brief, "outcome", "loaded");
}

Test(api_log, the_outcome_is_that_of_the_last_delivery)
{
    const char *arrives = OURS "Model delivery synchronous resource=blade role=sword reason=load\n";
    const char *fails =
        text_of("%s" OURS "Package refused for sword: Unknown option choice\n", arrives);
    expect_text(log_of(arrives), "outcome", "unknown");
    expect_text(log_of(fails), "characters/0/resources/0/outcome", "refused");
    cr_expect(strstr(string_at(log_of(fails), "characters/0/problems/0/advice"), "options again"));
    const cJSON *mended =
        log_of(text_of("%s%s" OURS "Resource committed: blade components=1", fails, arrives));
    expect_text(mended, "outcome", "loaded");
    expect_text(mended, "characters/0/id", "sword");
    cr_expect(cJSON_IsTrue(json_at(mended, "characters/0/problems/0/loaded_later")));
}

Test(api_log, a_fault_is_not_blamed_on_another_character)
{
    const cJSON *log = log_of("Package refused for post: Invalid skin weight sum\n"
                              "Appearance removed; using package default: Mod.a\n"
                              "Resource preparation failed; original retained: figure_uimodel\n"
                              "Android UI donor unavailable.\n"
                              "Resource committed: sword components=1\n");
    expect_text(log, "characters/0/id", "post");
    expect_size(log, "characters/0/problems/0/consequences", 0);
    expect_text(log, "characters/1/id", "figure");
    expect_size(log, "characters/1/problems", 1);
    expect_size(log, "characters/2/problems", 2);
    expect_text(log, "characters/3/id", "sword");
    expect_size(log, "characters/3/problems", 0);
}

Test(api_log, notes_never_push_an_error_out)
{
    struct text text = {.arena = &test_job()->arena};
    for (int i = 0; i < 250; i++)
        text_add(&text, "[AnimDriver] driver %d has no id\n", i);
    text_add(&text, "Hook installation failed; entry points retired, module remains disabled.");
    const cJSON *log = log_of(text.bytes);
    expect_text(log, "characters/0/problems/0/severity", "error");
    cr_expect_eq(number_at(log, "problems_left_out"), 51);
}

Test(api_log, every_message_is_known_alone_with_or_without_its_punctuation)
{
    struct log_matcher matcher;
    cr_assert(log_matcher_start(&matcher, &test_job()->arena));
    for (const struct known_message *known = KNOWN_MESSAGES;
         known < KNOWN_MESSAGES + KNOWN_MESSAGE_COUNT; known++) {
        char *texts = (char *)text_of("%s", known->texts);
        for (char *rest, *text = strtok_r(texts, "\n", &rest); known->meaning && text;
             text = strtok_r(NULL, "\n", &rest)) {
            for (char *mark; (mark = strpbrk(text, ".:;=[]%"));)
                *mark = ' ';
            cr_expect_eq(match_line(&matcher, text).message, known, "%s", text);
        }
    }
    expect_text(json_of(modref_explain("duplicate texture slot assignment", NULL)), "rules/0/rule",
                "bem.binding.original-twice");
    expect_text(json_of(modref_explain("Texture name pin missing。", NULL)), "rules/0/rule",
                "runtime.pin.missing");
}

Test(api_log, the_command_takes_a_file_standard_input_or_a_paste)
{
    const char *path = write_text("游戏.log", read_bytes(WINDOWS_LOG, NULL));
    struct outcome file = run_modref("explain", path);
    cr_assert(file.status == 0 && starts_with(file.out, "Something did not load") &&
                  strstr(file.out, "error at 2030-05-01 10:00:20, line 11:") &&
                  !strchr(file.out, '%'),
              "%s", file.out);
    cr_expect_str_eq(
        run_program("sh", "-c", "\"$0\" explain - <\"$1\"", built_path("modref"), path).out,
        file.out);
    cr_expect_str_eq(run_modref("explain", read_bytes(path, NULL)).out, file.out);
    cr_expect(strstr(run_modref("explain", "C1 SetVertexBufferParams faulted.").out,
                     "fix: run modref validate"));
}

static bool read_blanks(void *user, uint64_t offset, void *buffer, size_t size)
{
    (void)user;
    (void)offset;
    memset(buffer, ' ', size);
    return true;
}

Test(api_log, what_is_no_log_is_named)
{
    const char *const rows[][2] = {
        {write_text("a.log", "one\ntwo\n"), "2 were read"},
        {write_bytes("b.log", "\xFF\xFE[\0", 4), "UTF-16"},
        {project_path("corpora/examples/figure.bem"), "a BEM package, not a log"},
        {"absent.log", "no file"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct outcome run = run_modref("explain", rows[i][0]);
        cr_expect(run.status == 3 && strstr(run.err, rows[i][1]), "%s", run.err);
    }
    modref_report *huge =
        modref_explain_log(&(modref_input){.read = read_blanks, .size = GIB}, NULL);
    cr_expect(strstr(modref_report_error(huge), "keep only its end"));
    modref_report_free(huge);
}

Test(api_log, upstreams_form_is_read)
{
    const cJSON *log = log_of(read_bytes(sample_path("authoring/example.log"), NULL));
    cr_expect(number_at(log, "launches") == 2 && number_at(log, "unknown_lines") == 0);
    expect_size(log, "characters", 1);
    expect_text(log, "characters/0/problems/0/rule", "runtime.pin.missing");
    expect_size(log, "characters/0/problems/0/consequences", 3);
}

Test(api_log, a_line_is_read_past_a_nul_and_without_its_trailing_blanks)
{
    static const char text[] =
        "\0\0" OURS "Generic model donor is missing/ambiguous: a_lod0 resource=figure_uimodel "
        "status=missing [Mesh_all/lod0/b_lod0 mesh=b_lod0 indices=3 reason=mesh-name] \t\n";
    const cJSON *report =
        json_of(modref_explain_log(&(modref_input){.data = text, .size = sizeof text - 1}, NULL));
    expect_text(report, "log/characters/0/problems/0/meaning",
                "The game has no mesh of the package's name; the first that it lists is b_lod0.");
}

/* A game that is ended while it writes leaves a part of a line. */
Test(api_log, lines_that_are_cut_anywhere_hide_no_earlier_cause)
{
    const char *const logs[] = {WINDOWS_LOG, ANDROID_LOG};
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        const char *sound = read_bytes(logs[i], NULL);
        struct text text = {.arena = &test_job()->arena};
        text_add(&text, "%s", sound);
        for (const char *line = sound, *end; (end = strchr(line, '\n')); line = end + 1) {
            const char *whole = copy_text(text.arena, line, (size_t)(end - line));
            bool starts_launch = strstr(whole, "starting") || strstr(whole, "loading mode");
            for (int length = 1; !starts_launch && length < end - line; length++)
                text_add(&text, "%.*s\n", length, line);
        }
        const cJSON *before = log_of(sound), *after = log_of(text_string(&text));
        const char *printed = json_print(text.arena, after);
        const cJSON *character;
        cJSON_ArrayForEach (character, json_at(before, "characters")) {
            const cJSON *rule = json_at(character, "problems/0/rule");
            cr_expect(!cJSON_IsString(rule) || strstr(printed, rule->valuestring), "%s", printed);
        }
    }
}
