# Prints the trials that run the statement at `line` of a source file: first those of a rule that
# is named near it, then the others. A statement without code, such as a constant's, gets them all.
# Operands: the .def files of the rule table, the source file, its lines' blocks, and the table of
# trials (try.sh). `reach` is the folder that reach.c has filled.

FILENAME ~ /\.def$/ {
    if (split($0, fields, /[(", ]+/) > 3 && fields[1] == "RULE")
        id_of[fields[2]] = fields[3]
    next
}

FILENAME ~ /\.c$/ {
    if (FNR > line - 15 && FNR < line + 15)
        for (i = split($0, words, /[^A-Z0-9_]+/); i; i--)
            if (words[i] in id_of)
                is_named[id_of[words[i]]] = 1
    if ($0 ~ /[;{}]$|\*\/$|^$/) {
        if (FNR < line)
            before = FNR
        else if (!last)
            last = FNR
    }
    next
}

FILENAME ~ /\.blocks$/ {
    if ($1 > before && $1 <= last && !is_read[$2]++) {
        has_code = 1
        while ((getline number <(reach "/" $2)) > 0)
            is_reached[number] = 1
        close(reach "/" $2)
    }
    next
}

!has_code || $4 in is_reached {
    if ($3 in is_named)
        print
    else
        others[++count] = $0
}

END {
    for (i = 1; i <= count; i++)
        print others[i]
}
