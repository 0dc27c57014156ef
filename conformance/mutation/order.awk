# Prints the trials that can reach a source file, likeliest killers first: those of a rule that the
# file names, then the other quick ones, then those at a limit. Operands: the .def files of the rule
# table, the source file, and the table of trials (try.sh).

FILENAME ~ /\.def$/ {
    if (split($0, fields, /[(", ]+/) > 3 && fields[1] == "RULE")
        id_of[fields[2]] = fields[3]
    next
}

FILENAME ~ /\.c$/ {
    file = FILENAME
    for (i = split($0, words, /[^A-Z0-9_]+/); i; i--)
        if (words[i] in id_of)
            is_named[id_of[words[i]]] = 1
    next
}

{
    split($0, trial, "\t")
    is_x4 = trial[1] ~ /^(animation|motion|x4|xac|xsm)\//
    if (file ~ /^ref\/(emfx|x4)\// && trial[1] ~ /^(bem|project)\// ||
        file ~ /^ref\/bem\// && trial[1] ~ /^(x4|xac|xsm)\// ||
        file ~ /\/(archive|archive_extract|bundle|zip)\.c$/ && trial[4] !~ /\.zip|"zip"|"bundle"/)
        next
    is_slow = trial[1] ~ /limit|budget|total|too-large|most-|resident|^motion/
    rank = 2 * is_slow + !(trial[3] in is_named) + (is_x4 == (file ~ /^ref\/bem\//))
    # A loader refuses most files for the reason that a validator does.
    rank += 2 * (trial[2] == "loader" && trial[6] ~ /^."verdict":"fail"/)
    if (index(file, "/" substr(trial[1], 1, index(trial[1], "/") - 1)) > length("ref/"))
        rank = 0 # such as task/ for ref/bem/task/
    ranked[rank, ++count[rank]] = $0
}

END {
    for (rank = 0; rank <= 6; rank++)
        for (i = 1; i <= count[rank]; i++)
            print ranked[rank, i]
}
