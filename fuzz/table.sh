# The record of runs, for fuzz/run. Sourced after $root is set.
# shellcheck shell=sh disable=SC2154

RUNS=$root/build/fuzz/runs.tsv

# record_run TARGET ENGINE SECONDS CPU_SECONDS EXECUTIONS EDGES FINDINGS
record_run() {
    printf '%s\t%s\t%s\t%s\t%s\t%s\t%s\n' "$@" >>"$RUNS"
}

# The latest run of each target under each engine, as Markdown.
print_table() {
    echo '| Target | Engine | Seconds | CPU seconds | Executions | Edges | Findings |'
    echo '|---|---|--:|--:|--:|--:|--:|'
    awk -F '\t' '{ latest[$1 FS $2] = $0 } END { for (run in latest) print latest[run] }' "$RUNS" |
        LC_ALL=C sort | awk -F '\t' -v OFS=' | ' '{ $1 = "`" $1 "`"; print "| " $0 " |" }'
}

update_table() {
    page=$root/docs/fuzzing.md
    {
        sed '/^<!-- runs -->$/q' "$page"
        print_table
        sed -n '/^<!-- end of runs -->$/,$p' "$page"
    } >"$RUNS.md"
    mv "$RUNS.md" "$page"
}
