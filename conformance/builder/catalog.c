/* The step that packs files into an X4 catalog (spec/x4.md 1). */
#include "draft.h"
#include "words.h"

#include <md5.h>
#include <string.h>

static void step_catalog(draft *c, const char *arguments)
{
    const char *stem = need_word(&arguments), *slash = strrchr(stem, '/');
    const char *folder = slash ? text_copy(stem, (size_t)(slash + 1 - stem)) : "";
    bytes index = {0}, data = {0};
    for (const input *file = take_inputs(c, arguments); file; file = file->next) {
        if (!starts_with(file->name, folder))
            die("%s does not lie in %s", file->name, folder);
        bytes content = render_input(file);
        char digest[MD5_DIGEST_STRING_LENGTH];
        MD5Data((const uint8_t *)bytes_text(&content), content.size, digest);
        put_text(&index, text_format("%s %zu 1700000000 %s\n", file->name + strlen(folder),
                                     content.size, digest));
        put(&data, content.data, content.size);
    }
    case_file(c, text_format("%s.cat", stem), &index);
    case_file(c, text_format("%s.dat", stem), &data);
}

const step catalog_steps[] = {{"catalog", step_catalog}, {NULL, NULL}};
