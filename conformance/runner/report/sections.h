/* Where in spec/ a rule stands. Both give "" for what they do not know. */
#ifndef CONFORM_SECTIONS_H
#define CONFORM_SECTIONS_H

/* Such as "bem.md 7.6". */
const char *section_of_rule(const char *rule);
const char *title_of_section(const char *section);

#endif
