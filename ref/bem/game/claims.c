/* spec/bem-rulings.md 14.4: game_refuses and game_message. */
#include "bem/game/reader.h"
#include "bem/selection.h"

/* The claims decide no verdict, so they get a small part of the proof's work. */
enum { SHARE_OF_WORK = 16 };

static const char *find_pointer(struct arena *arena, struct field field, const cJSON *wanted)
{
    const char *found = field.json == wanted ? pointer_text(arena, field.at) : NULL;
    for (struct field item = field_first(&field); item.json && !found; field_next(&item))
        found = find_pointer(arena, item, wanted);
    return found;
}

static void describe_refusal(struct arena *arena, const struct game *game, bool is_default,
                             struct bem_game_result *result)
{
    result->outcome = GAME_REFUSES;
    result->message = copy_string(arena, game->refusal);
    if (game->root)
        result->pointer = find_pointer(arena, field_root(arena->job, game->root), game->last_read);
    if (!is_default && game->example)
        result->options = bem_options_text(arena, &game->options, game->example);
}

struct bem_game_result bem_read_as_the_game(struct arena *arena, struct bem_package *package,
                                            size_t first_finding)
{
    struct job child;
    job_start_child(&child, arena->job, NULL);
    child.options.limits[MODREF_LIMIT_PROOF_WORK] /= SHARE_OF_WORK;
    struct game game = {.arena = &child.arena,
                        .package = package,
                        .first_finding = first_finding,
                        .skips = child.options.skip_validation};
    game.entries.arena = game.capabilities.arena = game.slot_ids.arena = game.arena;
    game.parameter_ids.arena = game.options.group_ids.arena = game.arena;

    struct bem_game_result result = {.outcome = GAME_UNKNOWN};
    bool is_known = game_open_container(&game);
    game.options.container.minor = game.minor;
    if (game.root) {
        game_open_manifest(&game);
        game_load(&game, true);
    }
    bool is_default = game.refusal;
    if (game.root)
        game_load(&game, false);
    if (game.refusal && !child.failed)
        describe_refusal(arena, &game, is_default, &result);
    else if (is_known && !child.failed)
        result.outcome = GAME_LOADS;
    if (child.lacks_memory)
        job_hand_over(&child, NULL);
    job_end(&child);
    return result;
}

/* The number of whole segments that two pointers begin with. */
static int shared_depth(const char *a, const char *b)
{
    int depth = 0;
    for (size_t length; a && b && *a == '/'; a += length, b += length, depth++) {
        length = 1 + strcspn(a + 1, "/");
        if (strncmp(a, b, length) != 0 || (b[length] && b[length] != '/'))
            break;
    }
    return depth;
}

/* The error that the game met: one whose rule has that message, and then the nearest. */
static modref_finding *find_cause(struct job *job, size_t first,
                                  const struct bem_game_result *result)
{
    modref_finding *cause = NULL;
    int best = -1;
    for (size_t i = first; i < job->findings.count; i++) {
        struct finding *finding = &job->findings.items[i];
        int fit = shared_depth(finding->shown.pointer, result->pointer);
        if (match_messages(RULES[finding->rule].game_messages, result->message).length)
            fit += JSON_MAX_DEPTH + 1;
        if (finding->shown.severity == MODREF_ERROR && fit > best) {
            best = fit;
            cause = &finding->shown;
        }
    }
    return cause;
}

void bem_add_game_claims(struct bem_package *package, size_t first_finding)
{
    struct job *job = package->container.job;
    bool has_error = false;
    for (size_t i = first_finding; job && i < job->findings.count; i++)
        has_error |= job->findings.items[i].shown.severity == MODREF_ERROR;
    if (!has_error || job->failed)
        return;
    struct bem_game_result result = bem_read_as_the_game(&job->arena, package, first_finding);
    for (size_t i = first_finding; result.outcome != GAME_UNKNOWN && i < job->findings.count; i++) {
        struct finding *finding = &job->findings.items[i];
        if (result.outcome == GAME_REFUSES)
            finding->shown.game_message = NULL;
        /* The game meets a texture that is replaced twice after its reader has finished. */
        else if (finding->rule != BEM_TEXTURE_ORIGINAL)
            game_accepts(&finding->shown);
    }
    modref_finding *cause =
        result.outcome == GAME_REFUSES ? find_cause(job, first_finding, &result) : NULL;
    if (cause) {
        cause->game_refuses = true;
        cause->game_message = result.message;
        cause->selection = cause->selection ? cause->selection : result.options;
    }
}
