# Builds the command with one of the library's sources changed. Sourced by ../planted/run, after the
# release has been built and $work made.
# shellcheck shell=sh disable=SC2154,SC2086

flags="-std=c11 -w -O1 -ffp-contract=off -D_XOPEN_SOURCE=700 -Iref -Iref/include
    $(pkg-config --cflags libzstd libcjson libmd libxml-2.0)"
link_flags=$(objdump -p "$built/modref" | awk '$1 == "NEEDED" { print "-l:" $2 }')
find "$built/tools/CMakeFiles/modref_command.dir" -name '*.o' -exec ld -r -o "$work/command.o" {} +

# link_changed PROGRAM [FLAG]...: PROGRAM.c takes the place of the library's own source.
link_changed() {
    program=$1
    shift
    ${CC:-cc} $flags "$@" -c "$program.c" -o "$program.o" &&
        ${CC:-cc} -o "$program" "$program.o" "$work/command.o" -Wl,--start-group "$built"/tools/*.a \
            "$built/ref/libmodref_internal.a" -Wl,--end-group $link_flags
}
