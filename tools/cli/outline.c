/* print_outline of cli/show.h. */
#include "cli/console.h"
#include "cli/show.h"

enum { INDENT = 2, LINE_WIDTH = 100 };

/* Stops early once the text is too long for a line. */
static void add_inline(struct text *line, const cJSON *json, bool nested)
{
    if (json->valuestring) {
        text_add(line, "%s", json->valuestring);
    } else if (cJSON_IsNumber(json)) {
        text_add(line, "%.15g", json->valuedouble);
    } else if (cJSON_IsBool(json)) {
        text_add(line, "%s", cJSON_IsTrue(json) ? "yes" : "no");
    } else if (!json->child) {
        text_add(line, "none");
    } else {
        text_add(line, "%s", nested ? "(" : "");
        for (const cJSON *item = json->child; item && line->length <= LINE_WIDTH;
             item = item->next) {
            text_add(line, "%s", item == json->child ? "" : ", ");
            if (item->string)
                text_add(line, "%s ", item->string);
            add_inline(line, item, true);
        }
        text_add(line, "%s", nested ? ")" : "");
    }
}

static void print_items(struct text *line, const cJSON *container, int indent)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, container) {
        /* A whole manifest is for --json only. */
        if (item->string && equal(item->string, "package") && cJSON_IsObject(item))
            continue;
        line->length = 0;
        text_add(line, "%*s%s%s ", indent, "", item->string ? item->string : "-",
                 item->string ? ":" : "");
        size_t heading = line->length;
        add_inline(line, item, false);
        bool fits = line->length <= LINE_WIDTH || !item->child;
        say("%.*s", (int)(fits ? line->length : heading - 1), text_string(line));
        if (!fits)
            print_items(line, item, indent + INDENT);
    }
}

void print_outline(const cJSON *result)
{
    struct job job;
    job_start(&job, NULL, NULL);
    print_items(&(struct text){.arena = &job.arena}, result, 0);
    job_end(&job);
}
