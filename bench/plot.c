#include "results.h"

#include <math.h>

enum { LABELS = 470, BARS = 380, MARGIN = 60, ROW = 22, HEADING = 34, AXIS = 26 };

struct plot {
    struct text text;
    int y;
};

static bool belongs(const cJSON *result, bool speed_ups)
{
    return json_get(result, "baseline") && higher_is_better(result) == speed_ups;
}

static void add_escaped(struct text *text, const char *string)
{
    for (; *string; string++)
        text_add(text, strchr("<>&", *string) ? "&#%d;" : "%c", *string);
}

static void add_bar(struct plot *plot, const cJSON *result, double scale)
{
    struct text *text = &plot->text;
    double value = number_of(result, "value"), target = number_of(result, "target");
    bool missed = cJSON_IsFalse(json_get(result, "met"));
    text_add(text, "<text x='%d' y='%d' text-anchor='end'>%s: ", LABELS - 8, plot->y + 15,
             string_of(result, "case"));
    add_escaped(text, string_of(result, "name"));
    text_add(text, "</text>\n<rect x='%d' y='%d' width='%.1f' height='14' fill='%s'/>\n", LABELS,
             plot->y + 4, value * scale, missed ? "#c8553d" : "#3b7ea1");
    if (target > 0)
        text_add(text, "<path d='M%.1f %dv20' stroke='#111' stroke-width='2'/>\n",
                 LABELS + target * scale, plot->y + 1);
    text_add(text, "<text x='%.1f' y='%d'>%.3gx%s</text>\n",
             LABELS + fmax(value, target) * scale + 6, plot->y + 15, value,
             missed ? " missed" : "");
    plot->y += ROW;
}

static void add_panel(struct plot *plot, const cJSON *results, bool speed_ups, const char *title)
{
    double largest = 0;
    const cJSON *result;
    cJSON_ArrayForEach (result, results) {
        if (belongs(result, speed_ups))
            largest = fmax(largest, fmax(number_of(result, "value"), number_of(result, "target")));
    }
    if (largest <= 0)
        return;
    text_add(&plot->text, "<text x='12' y='%d' font-weight='bold'>%s</text>\n", plot->y + 22,
             title);
    plot->y += HEADING;
    int top = plot->y;
    double scale = BARS / largest;
    cJSON_ArrayForEach (result, results) {
        if (belongs(result, speed_ups))
            add_bar(plot, result, scale);
    }
    text_add(&plot->text,
             "<path d='M%.1f %dV%d' stroke='#999' stroke-dasharray='2'/>\n"
             "<text x='%.1f' y='%d' text-anchor='middle' fill='#666'>1x</text>\n",
             LABELS + scale, top, plot->y + 2, LABELS + scale, plot->y + 15);
    plot->y += AXIS;
}

const char *results_plot(struct arena *arena, const cJSON *run)
{
    struct plot plot = {.text = {.arena = arena}};
    const cJSON *results = json_get(run, "results");
    add_panel(&plot, results, true, "Speed-up over the baseline (more is better; | is the target)");
    add_panel(&plot, results, false, "Time against the baseline (less is better; | is the target)");
    return format_string(arena,
                         "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
                         "font-family='sans-serif' font-size='12'>\n"
                         "<rect width='100%%' height='100%%' fill='#fff'/>\n%s</svg>\n",
                         LABELS + BARS + MARGIN * 2, plot.y, text_string(&plot.text));
}
