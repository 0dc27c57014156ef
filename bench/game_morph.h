/* The baseline for morphs. Each frame does what the game is described to do: clear the sums, find
 * each delta's place by binary search, and gather the whole position channel. It allocates nothing
 * in a frame, and leaves out the clock and the materials. */
#ifndef MODREF_BENCH_GAME_MORPH_H
#define MODREF_BENCH_GAME_MORPH_H

#include "runtime/drivers/model.h"

/* It reads the model's ticks and nothing else of its state. NULL if the job has failed. */
struct game_morph *game_morph_open(struct arena *arena, const struct driven_model *model);

/* A contender. */
void game_morph_frame(void *game);

/* Runs a frame, and says whether its positions are the model's, bit for bit. */
bool game_morph_agrees(struct game_morph *game);

#endif
