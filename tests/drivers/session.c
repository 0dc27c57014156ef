#include "api/api.h"

#include "support/faults.h"
#include "support/support.h"

static const char *host_case(const char *path)
{
    return project_path(text_of("corpora/cases/drivers/host/%s", path));
}

static bool play(struct drive_session *session, struct job *job, const char *file, const char *path)
{
    return drive_input(session, job, file, &(struct drive_request){.script = path});
}

static void play_files(struct job *job, const void *user)
{
    const char *const *paths = user;
    struct drive_session session;
    play(&session, job, paths[0], paths[1]);
}

Test(drivers_session, every_failure_unwinds)
{
    const char *paths[] = {host_case("applied-only-when-changed/runtime.ini"),
                           write_text("script.txt", "tick 0\n")};
    cr_expect_eq(replay_faults(NULL, play_files, paths), MODREF_OK);
}

Test(drivers_session, no_host_is_guessed_beside_a_package_with_unusable_drivers)
{
    const char *ini =
        text_of("[Mod.a]\nenabled=1\npackage=%s\n", host_case("unusable-driver/package.bem"));
    struct drive_session session;
    cr_expect_not(
        session_open(&session, test_job(), write_text("runtime.ini", ini), true, GAME_STEP_CAP));
    cr_expect(finding_of(test_job(), BEM_DRIVER_FIELD));
}

Test(drivers_session, a_configuration_takes_no_selection)
{
    test_job()->options.selection[MODREF_SELECT_PARAMETERS] = "size:0";
    struct drive_session session;
    cr_expect_not(session_open(&session, test_job(), host_case("word-play/runtime.ini"), true,
                               GAME_STEP_CAP));
    cr_expect(strstr(test_job()->failure, "its own options"));
}

Test(drivers_session, a_host_that_ran_no_frame_restores_nothing)
{
    const char *first = host_case("new-host-restores-the-old/runtime.ini");
    const char *second = host_case("new-host-restores-the-old/next.ini");
    struct drive_session session;
    cr_assert(play(
        &session, test_job(), first,
        write_text("s", text_of("tick 0\nconfigure %s\nconfigure %s\ntick 0\n", second, first))));
    cr_expect_str_eq(session.released->model->selection->package->package_id, "figure.panel");
    cr_expect_neq(session.released, session.host);
}

Test(drivers_session, a_driver_is_sought_in_the_host_of_its_line)
{
    write_text("none.ini", "; nothing is enabled\n");
    struct drive_session session;
    cr_expect_not(play(&session, test_job(), host_case("word-play/runtime.ini"),
                       write_text("s", "stop wave\nconfigure .\\none.ini\nplay wave\n")));
    cr_expect(ends_with(test_job()->failure, "line 3: there is no driver \"wave\""), "%s",
              test_job()->failure);
}

Test(drivers_session, a_configuration_is_told_by_its_content_or_its_name)
{
    const char *script = write_text("s", "tick 0\n");
    struct drive_session session;
    cr_expect(play(&session, test_job(),
                   write_text("saved.txt", "\xEF\xBB\xBF\r\n[CustomModel]\r\n"), script));
    cr_expect(finding_of(test_job(), DRIVERS_NONE));
    cr_expect_not(play(&session, test_job(), write_text("broken.INI", "enabled=true\n"), script));
    cr_expect(finding_of(test_job(), RUNTIME_INI_SYNTAX));
}
