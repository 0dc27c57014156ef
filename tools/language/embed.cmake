# cmake -DFOLDER=DIR -P embed.cmake: turns zh.po into DIR/catalogue.c, for the command, and
# DIR/page_chinese.json, for the pages. A PO string is a C string, and here a JSON string too.
cmake_minimum_required(VERSION 3.20)
file(READ ${CMAKE_CURRENT_LIST_DIR}/zh.po po)
string(REPLACE "\r" "" po "\n${po}")
string(REPLACE "\"\n\"" "" po "${po}")

# One entry to a line, without the head, and those that are fuzzy or empty.
string(REPLACE "\nmsgstr " ", " po "${po}")
string(REPLACE "\nmsgctxt \"page\"\nmsgid " "\npage " po "${po}")
string(REGEX REPLACE "\n#,[^\n]*fuzzy[^\n]*(\n#[^\n]*)*\n[^\n]*" "" po "${po}")
string(REGEX REPLACE "\n(#|msgid \"\", )[^\n]*" "" po "${po}")
string(REGEX REPLACE "\n[^\n]*\", \"\"\n" "\n" po "${po}")
string(REGEX REPLACE "\n+" "\n" po "${po}")

string(REGEX REPLACE "\npage [^\n]*" "" rows "${po}")
string(REGEX REPLACE "\nmsgid ([^\n]*)" "\n{\\1}," rows "${rows}")
file(WRITE ${FOLDER}/catalogue.c "#include \"language/catalogue.h\"
const struct entry CATALOGUE[] = {${rows}};
const size_t CATALOGUE_SIZE = sizeof CATALOGUE / sizeof *CATALOGUE;\n")

string(REGEX REPLACE "\nmsgid [^\n]*" "" rows "${po}")
string(REGEX REPLACE "\npage ([^\n]*)" "[\\1]," rows "${rows}")
string(REGEX REPLACE ",?\n$" "" rows "${rows}")
string(REPLACE "<" "\\u003c" rows "${rows}")
file(WRITE ${FOLDER}/page_chinese.json "[${rows}]")
