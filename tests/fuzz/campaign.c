/* How a campaign shares its time, and names what it finds. */
#include "support/support.h"

static const char *next_of(const char *turns)
{
    const char *order =
        run_program("/usr/bin/env", "awk", "-v", "targets=a b c", "-f",
                    project_path("fuzz/campaign/schedule.awk"), write_text("turns", turns))
            .out;
    cr_assert_eq(strlen(order), strlen("a\nb\nc\n"));
    return text_of("%c", *order);
}

Test(fuzz_campaign, every_target_has_a_turn_before_any_has_two)
{
    cr_assert_str_eq(next_of(""), "a");
    cr_assert_str_eq(next_of("a 60 5000\nc 60 5000\n"), "b");
}

Test(fuzz_campaign, time_follows_recent_progress_and_no_target_starves)
{
    /* `a` makes progress throughout, `b` only in its first turn, and `c` never. */
    const char *turns = "";
    unsigned late_turns[3] = {0};
    for (int turn = 0; turn < 90; turn++) {
        char target = *next_of(turns);
        turns = text_of("%s%c 60 %d\n", turns, target, target == 'a' || turn == 1 ? 100 : 0);
        late_turns[target - 'a'] += turn >= 45;
    }
    cr_assert_gt(late_turns[0], late_turns[1] + late_turns[2]);
    cr_assert_gt(late_turns[2], 3);
    cr_assert_leq(late_turns[1], late_turns[2] + 1);
}

static const char *name_of(const char *log)
{
    return run_program("/usr/bin/env", "awk", "-f", project_path("fuzz/campaign/stack.awk"),
                       write_text("log", log))
        .out;
}

Test(fuzz_campaign, a_finding_is_named_by_its_kind_and_its_own_frames)
{
    cr_assert_str_eq(name_of("#512\tNEW cov: 9\n"
                             "    #0 0x51 in __asan_memcpy (/a/fuzz-xac+0x1)\n"
                             "    #1 0x52 in take /a/cursor.c:9:5\n"
                             "    #2 0x53 in read_mesh /a/xac.c:2\n"
                             "allocated by thread T0 here:\n"
                             "    #0 0x54 in realloc (/a/fuzz-xac+0x2)\n"
                             "    #1 0x55 in arena_resize /a/arena.c:3\n"
                             "SUMMARY: AddressSanitizer: heap-buffer-overflow /a/cursor.c:9\n"),
                     "heap-buffer-overflow.take.read_mesh\n");
    cr_assert_str_eq(name_of("/a/trial.c:18: oracle failed: x == 1\n"
                             "    #0 0x51 in fuzzer::PrintStackTrace() (/a/f+0x1)\n"
                             "    #1 0x52  (/lib/libc.so.6+0x3c04f)\n"
                             "    #2 0x53 in abort (/lib/libc.so.6+0x26471)\n"
                             "    #3 0x54 in fuzz_fail /a/target.c:8\n"
                             "    #4 0x55 in one /a/a.c:1\n    #5 0x56 in ../two /a/a.c:2\n"
                             "    #6 0x57 in three /a/a.c:3\n    #7 0x58 in four /a/a.c:4\n"
                             "SUMMARY: libFuzzer: deadly signal\n"),
                     "oracle-18.one..._two.three\n");
    cr_assert_str_eq(name_of("SUMMARY: AddressSanitizer: 48 byte(s) leaked in 1 allocation(s).\n"),
                     "leak\n");
}
