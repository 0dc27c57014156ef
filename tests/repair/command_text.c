#include "repair/command_text.h"

#include "support/support.h"

Test(repair_commands, a_name_stays_one_word_or_is_left_out)
{
    static const char *const rows[][2] = {{"a/b.bem", "a/b.bem"},
                                          {"my 模型;x.bem", "\"my 模型;x.bem\""},
                                          {"C:\\m\\a.bem", "\"C:\\m\\a.bem\""},
                                          {"-x", "./-x"},
                                          {"$(x)", "P"},
                                          {"a\"b", "P"},
                                          {"a`b`", "P"},
                                          {"%PATH%", "P"},
                                          {"a\nb", "P"},
                                          {"a\\", "P"},
                                          {"a”b", "P"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        cr_expect_str_eq(command_path(&test_job()->arena, rows[i][0], "P"), rows[i][1]);
}
