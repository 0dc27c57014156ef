#include "scene/check/accepted.h"

#include "check/fixtures.h"
#include "support/faults.h"
#include "support/schema.h"

#define FILE_OF(entries) "{\"accepted_version\": 1, \"accepted\": [" entries "]}"
#define NARROW                                                                                     \
    "mod/body.xac", "--baseline", check_fixture("sound/baseline/figure_body.xac"), ONE_WALK

static cJSON *kept_file(void)
{
    return parse_json(read_bytes(scratch_path("mod/" ACCEPTED_NAME), NULL));
}

/* A mod has a narrow stance on purpose. Its feet are 4 cm further in on each side. */
Test(check_accepted, a_finding_is_accepted_until_it_grows)
{
    copy_check_fixture("cat-walk/mod/assets/figure_body.xac", "mod/body.xac");
    cr_expect(ends_with(string_at(checked(1, NARROW, "--accept"), "accepted_into"), ACCEPTED_NAME));
    cr_expect_float_eq(number_at(kept_file(), "accepted/0/up_to"), 8, 0.1);
    cr_expect(fits_schema(read_schema("accepted"), kept_file()));
    const cJSON *report = checked(0, NARROW);
    cr_expect(strstr(string_at(finding_in(report, "motion.accepted"), "message"), "the feet gap"));
    cr_expect_str_eq(string_at(report, "variants/0/status"), "ok");
    checked(1, NARROW, "--accepted", "");

    write_text("mod/" ACCEPTED_NAME,
               "\xEF\xBB\xBF" FILE_OF("{\"rule\": \"motion.feet-gap\", \"up_to\": 7, \"why\": "
                                      "\"猫步\"},\r\n{\"rule\": \"motion.layers\", \"up_to\": 1}"));
    report = checked(1, NARROW, "--accept");
    cr_expect(
        strstr(string_at(finding_in(report, "motion.feet-gap"), "message"), "past the accepted 7"));
    cr_expect_str_eq(string_at(kept_file(), "accepted/0/why"), "猫步");
    cr_expect_eq(cJSON_GetArraySize(json_at(kept_file(), "accepted")), 2);
    finding_in(checked(0, NARROW), "motion.accepted.unused");
}

Test(check_accepted, a_tear_is_never_called_harmless_for_its_cause_being_accepted)
{
    write_text("a.json", FILE_OF("{\"rule\": \"motion.weights.far-bone\", \"up_to\": 1}"));
    const cJSON *report =
        checked(1, TRIAL("weights.far-bone/hand-on-foot"), "--accepted", "a.json");
    finding_in(report, "motion.edge-stretch");
    write_text("a.json", FILE_OF("{\"rule\": \"motion.scale\", \"up_to\": 999}"));
    report = checked(1, TRIAL("scale/metres"), "--accepted", "a.json");
    cr_expect(strstr(string_at(finding_in(report, "motion.accepted"), "symptoms/0"), "joint tear"));
}

Test(check_accepted, a_cause_does_not_cover_its_symptoms_unless_they_are_accepted_too)
{
    write_text("a.json", FILE_OF("{\"rule\": \"motion.scale\", \"up_to\": 999}"));
    const cJSON *report = checked(1, TRIAL("scale/metres"), "--accepted", "a.json");
    finding_in(report, "motion.accepted");
    finding_in(report, "motion.feet-gap");
    checked(2, TRIAL("scale/metres"), "--accepted", "new.json", "--accept");
    checked(0, TRIAL("scale/metres"), "--accepted", "new.json");
}

Test(check_accepted, a_bad_file_is_named_with_its_fault_and_is_kept)
{
    static const char *const cases[][2] = {
        {"{\"accepted_version\": 2, \"accepted\": []}", "must be 1"},
        {"[]", "must be 1"},
        {"{\"accepted_version\": 1, \"accept\": []}", "one list"},
        {FILE_OF(","), "bad.json: "},
        {FILE_OF("7"), "entry 1 is no object"},
        {FILE_OF("{\"up_to\": 1}"), "\"rule\" is missing"},
        {FILE_OF("{\"rule\": 7}"), "must be text"},
        {FILE_OF("{\"rule\": \"motion.scale\", \"upto\": 1}"), "\"upto\" is none of"},
        {FILE_OF("{\"rule\": \"motion.scale\", \"up_to\": \"1\"}"), "without quotes"},
        {FILE_OF("{\"rule\": \"motion.scale\", \"up_to\": 1e999}"), "bad.json"},
        {FILE_OF("{\"rule\": \"motion.missing.motion\", \"up_to\": 1}"), "that has a figure"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("bad.json", cases[i][0]);
        const char *error = string_at(
            checked(3, TRIAL("winding/a-tenth"), "--accepted", "bad.json", "--accept"), "error");
        cr_expect(strstr(error, cases[i][1]), "%s", error);
        cr_expect_str_eq(read_bytes(scratch_path("bad.json"), NULL), cases[i][0]);
    }
    checked(3, TRIAL("winding/a-tenth"), "--accepted", "absent.json");
    checked(3, TRIAL("winding/a-tenth"), "--accepted", "", "--accept");
}

Test(check_accepted, the_largest_entry_counts_and_too_many_are_refused)
{
#define SCALE(figure) "{\"rule\": \"motion.scale\", \"up_to\": " #figure "}"
    write_text("a.json", FILE_OF(SCALE(2) "," SCALE(100) "," SCALE(3)));
    finding_in(checked(1, TRIAL("scale/metres"), "--accepted", "a.json"), "motion.accepted");
    struct text entries = {.arena = &test_job()->arena};
    for (int i = 0; i < 10000; i++)
        text_add(&entries, SCALE(1) ",");
    write_text("a.json", text_of(FILE_OF("%s" SCALE(1)), text_string(&entries)));
    cr_expect(strstr(string_at(checked(3, TRIAL("scale/metres"), "--accepted", "a.json"), "error"),
                     "10,000 entries"));
}

static void rewrite(struct job *job, const void *path)
{
    struct accepted accepted;
    if (accepted_load(&accepted, &job->arena, path))
        accepted_text(&job->arena, &accepted);
}

Test(check_accepted, every_failed_allocation_and_read_is_noticed)
{
    const char *path = case_file("accepted/mended", ACCEPTED_NAME);
    cr_expect_eq(replay_faults(NULL, rewrite, path), MODREF_OK);
}
