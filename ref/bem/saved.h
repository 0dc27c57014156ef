/* spec/bem.md 6.10: reading the saved strings. Each reports its first fault, as the game does. */
#ifndef MODREF_BEM_SAVED_H
#define MODREF_BEM_SAVED_H

#include "bem/selection.h"

void read_saved_options(struct bem_selection *selection, const char *appearance,
                        const char *options);
void read_saved_parameters(struct bem_selection *selection, const char *parameters);

#endif
