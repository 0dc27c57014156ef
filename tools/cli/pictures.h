/* Pictures and the page, for `check`, `render` and `view` alike. The functions that write leave
 * outputs_commit to their caller. */
#ifndef MODREF_CLI_PICTURES_H
#define MODREF_CLI_PICTURES_H

#include "cli/command.h"
#include "viewer/sheet.h"

extern const struct flag LOOK_FLAGS[];    /* --azimuth, --elevation, --no-textures, --no-bones */
extern const struct flag PICTURE_FLAGS[]; /* those, and --width, --height, --views */
extern const struct flag SHOTS_FLAGS[];   /* those, and --shots */

struct pictures {
    struct style style;
    uint32_t views;   /* cells of an orbit ring; 0 for none */
    uint32_t shots;   /* motions that `check` pictures */
    uint32_t samples; /* moments of a strip; the caller may set it */
};

/* Sets the defaults of `check`, then what the flags say. False on a usage error. */
bool read_picture_flags(struct invocation *call, struct pictures *pictures);

/* Writes FOLDER/shots/ for one variant and adds `shots` to job->result. Motions with a spot come
 * first, then the `usual` ones (indices into scene->motions). Each gets a strip and a ring, and
 * each metric with a finding, in any variant, gets a heat map of its worst. Each of the first 40
 * findings gets a close-up. */
void write_shots(struct job *job, const struct scene *scene,
                 const struct fault_locations *locations, const struct pictures *pictures,
                 const char *folder, uint32_t variant, const uint32_t *usual, size_t usual_count);

/* Writes the page of a check. Without a scene (NULL), it has only the job's findings. */
void write_page(struct job *job, const struct scene *scene, const struct fault_locations *locations,
                const struct pictures *pictures, const char *path);

/* Draws the sheet into a PNG file, and gives `entry` its `width` and `height`. */
void write_sheet(const struct sheet *sheet, const char *path, cJSON *entry);

/* Adds the moment of a spot as a row, from all around, in the colours of its metric. */
void add_heat_ring(struct sheet *sheet, const struct fault_location *location, uint32_t views);

#endif
