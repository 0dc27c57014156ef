/* Puts a validator in C behind the stream protocol. Call your own in is_sound, and run
 *
 *     modref-conform --impl ./adapter --stream --profile validator --formats bem
 */
#include <cJSON.h>
#include <modref/modref.h>
#include <stdio.h>

static bool is_sound(const char *path, bool skip_validation)
{
    modref_options *options = modref_options_new();
    modref_set_skip_validation(options, skip_validation);
    modref_report *report = modref_validate(&(modref_input){.path = path}, options);
    bool sound = modref_report_verdict(report) <= MODREF_WARN;
    modref_report_free(report);
    modref_options_free(options);
    return sound;
}

int main(void)
{
    static char line[1 << 20];
    while (fgets(line, sizeof line, stdin)) {
        cJSON *request = cJSON_Parse(line);
        const char *path = cJSON_GetStringValue(cJSON_GetObjectItem(request, "file"));
        if (!path)
            return 1;
        bool sound = is_sound(path, cJSON_IsTrue(cJSON_GetObjectItem(request, "skip_validation")));
        printf("{\"verdict\": \"%s\"}\n", sound ? "ok" : "fail");
        /* The runner waits for each answer before it asks again. */
        fflush(stdout);
        cJSON_Delete(request);
    }
    return 0;
}
