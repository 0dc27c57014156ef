/* A frame of driver playback as JSON: spec/schemas/drive.schema.json. */
#ifndef MODREF_CLI_DRIVE_FRAME_H
#define MODREF_CLI_DRIVE_FRAME_H

#include "runtime/drivers/session.h"

struct frame_style {
    modref_upload_path path; /* the game's, for the total */
    bool positions;
};

/* Adds the members that describe the session's last frame. */
void describe_frame(cJSON *frame, const struct drive_session *session, struct frame_style style);

#endif
