# cmake -DSPEC=FOLDER -DOUT=FILE -P sections.cmake
# Lists the section of every rule, and the title of every section, for report/sections.c.
file(READ ${SPEC}/rules.md table)
string(REGEX MATCHALL "\n\\| `[^`]+` \\| [^|]+ \\| \\[[0-9.]+\\]\\([^)]+\\)" rows "${table}")
list(TRANSFORM rows REPLACE "^\n\\| `([^`]+)`.*\\[([0-9.]+)\\]\\(([^)]+)\\)$" "{\"\\1\", \"\\3 \\2\"},\n")

file(GLOB pages RELATIVE ${SPEC} ${SPEC}/*.md)
foreach(page IN LISTS pages)
  file(READ ${SPEC}/${page} text)
  string(REGEX REPLACE "[][;\"`\\\r]" "" text "${text}")
  string(REGEX MATCHALL "\n#+ [0-9][0-9.]* [^\n]+" headings "${text}")
  list(TRANSFORM headings REPLACE "^\n#+ ([0-9.]*[0-9])\\.? (.*)$" "{\"${page} \\1\", \"\\2\"},\n")
  list(APPEND rows ${headings})
endforeach()
string(JOIN "" content ${rows})
file(WRITE ${OUT} "${content}")
