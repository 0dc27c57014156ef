# The record of runs, for fuzz/run. Sourced after $root is set.
# shellcheck shell=sh disable=SC2154

RUNS=$root/build/fuzz/runs.tsv

# record_run TARGET PRESET LENGTH SECONDS CPU_SECONDS EXECUTIONS EDGES FINDINGS
record_run() {
    printf '%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n' "$@" >>"$RUNS"
}

# The latest run of each target in each build, summed up as Markdown.
print_table() {
    echo '| Build | Targets | Each for | Inputs | CPU minutes | Slowest target | Findings |'
    echo '|---|--:|---|--:|--:|---|--:|'
    awk -F '\t' '{ latest[$1 FS $2] = $0 } END { for (run in latest) print latest[run] }' "$RUNS" |
        awk -F '\t' '
            {
                row = $2 FS $3
                rate = $6 / ($4 ? $4 : 1)
                if (!targets[row]++ || rate < least[row]) { least[row] = rate; slowest[row] = $1 }
                cpu[row] += $5; inputs[row] += $6; findings[row] += $8
            }
            END {
                for (row in targets) {
                    split(row, part, FS)
                    printf "| `%s` | %d | %s | %.1f million | %.0f | `%s`, %.0f a second | %d |\n",
                        part[1], targets[row], part[2], inputs[row] / 1e6, cpu[row] / 60,
                        slowest[row], least[row], findings[row]
                }
            }' | LC_ALL=C sort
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
