/* modref-fuzz-seeds CORPORA FOLDER: makes a file in FOLDER for each line of its input, which is
 * {"request": ..., "take": {name: path}} for a file set, or only {"take": ...} for a copy of one
 * file. Each path is below CORPORA. */
#include "model/file_set.h"
#include "oracles/oracles.h"

#include <stdlib.h>

/* The engines are told to cut a larger input short. */
enum { ZSTD_LEVEL = 15, LARGEST_SEED = 32768 };

static struct bytes make_seed(const struct folder *corpora, cJSON *line)
{
    const cJSON *file = loose_first_member(loose_member(line, "take"));
    struct file_set set = {.request = cJSON_DetachItemFromObject(line, "request")};
    if (!set.request)
        return folder_read(corpora, loose_string(file));
    for (; file; file = file->next) {
        struct bytes content = folder_read(corpora, loose_string(file));
        file_set_add(&set, file->string, content);
        bytes_free(&content);
    }
    struct bytes seed = file_set_write(&set, ZSTD_LEVEL);
    file_set_free(&set);
    return seed;
}

int main(int count, char **words)
{
    if (count != 3) {
        fputs("usage: modref-fuzz-seeds CORPORA FOLDER <LINES\n", stderr);
        return MODREF_UNJUDGED;
    }
    struct folder corpora, out;
    snprintf(corpora.path, sizeof corpora.path, "%s", words[1]);
    snprintf(out.path, sizeof out.path, "%s", words[2]);
    char *text = NULL, name[32];
    for (size_t room = 0, number = 1; getline(&text, &room, stdin) > 0; number++) {
        cJSON *line = cJSON_Parse(text);
        struct bytes seed = make_seed(&corpora, line);
        snprintf(name, sizeof name, "case-%zu", number);
        if (seed.size > 0 && seed.size <= LARGEST_SEED)
            folder_write(&out, name, seed.data, seed.size);
        bytes_free(&seed);
        cJSON_Delete(line);
    }
    free(text);
    return 0;
}
