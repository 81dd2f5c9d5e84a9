# Reads ptxas's reports and the PTX, in any order. For each kernel it prints "NAME STACK SPILLS", and
# writes folder/NAME.all, its instructions, and folder/NAME.guarded, those that it can avoid. An
# instruction takes one line, with single spaces and without its predicate.

FILENAME ~ /\.ptxas$/ {
    if (/Function properties for/) {
        reported = $NF
    } else if (/bytes stack frame/) {
        stack[reported] = $1
        spills[reported] = $5 + $9
    }
    next
}

{ sub(/\/\/.*/, "") }

# A prototype looks the same, but no body follows it.
depth == 0 && /\.(entry|func)[ \t]/ {
    is_entry = /\.entry/
    sub(/.*\.(entry|func)[ \t]+(\([^)]*\)[ \t]*)?/, "")
    sub(/[ \t(].*/, "")
    name = $0
    if (is_entry) {
        kernels[++kernel_count] = name
    }
    next
}

depth == 0 && /^\{/ {
    blocks[name] = 1
    pending = ""
}

# Inline assembly puts several statements on a line, and a call spreads one over several.
(depth > 0 || /^\{/) && !/^[ \t]*\.loc[ \t]/ {
    pieces = split(pending " " $0, piece, ";")
    for (i = 1; i < pieces; i++) {
        statement(piece[i])
    }
    pending = piece[pieces]
    depth += gsub(/\{/, "") - gsub(/\}/, "")
}

function statement(text,    predicated, label) {
    gsub(/[ \t]+/, " ", text)
    sub(/^[ {}]+/, "", text)
    while (match(text, /^[A-Za-z0-9_$]+ ?:([^:]|$)/)) {
        label = text
        sub(/ ?:.*/, "", label)
        block_at[name, label] = ++blocks[name]
        sub(/^[^:]*:[ {}]*/, "", text)
    }
    sub(/ $/, "", text)
    predicated = sub(/^@[^ ]+ /, "", text)
    if (text ~ /^[a-z]/) {
        instruction(text, predicated)
    }
}

# A branch or an exit ends its block. A block falls into the next unless it `stops`.
function instruction(text, predicated,    at, block, words, word) {
    at = ++count[name]
    block = blocks[name]
    texts[name, at] = text
    is_predicated[name, at] = predicated
    block_of[name, at] = block
    if (text ~ /^(bra|ret|exit|trap)([. ]|$)/) {
        words = split(text, word, " ")
        jumps_to[name, block] = text ~ /^bra/ ? word[words] : ""
        leaves[name, block] = text ~ /^(ret|exit)/
        stops[name, block] = !predicated
        blocks[name]++
    }
}

function can_finish_without(f, avoided,    seen, queue, queued, taken, block) {
    queue[queued = 1] = 1
    for (taken = 1; taken <= queued; taken++) {
        block = queue[taken]
        if (block == avoided || block in seen) {
            continue
        }
        if (leaves[f, block] || block > blocks[f]) {
            return 1
        }
        seen[block] = 1
        if (!stops[f, block]) {
            queue[++queued] = block + 1
        }
        if ((f, jumps_to[f, block]) in block_at) {
            queue[++queued] = block_at[f, jumps_to[f, block]]
        }
    }
    return 0
}

# What a function calls counts as its own, or `lacks` would miss it.
function list(f, file, call_is_guarded,    at, block, avoidable, guarded, callee) {
    listing[f] = 1
    for (at = 1; at <= count[f]; at++) {
        if (block_of[f, at] != block) {
            block = block_of[f, at]
            avoidable = can_finish_without(f, block)
        }
        guarded = call_is_guarded || avoidable || is_predicated[f, at]
        print texts[f, at] >(file ".all")
        if (guarded) {
            print texts[f, at] >(file ".guarded")
        }
        callee = texts[f, at]
        if (sub(/^call[^ ]* (\([^)]*\), )?/, "", callee)) {
            sub(/[ ,].*/, "", callee)
            if (!listing[callee]) {
                list(callee, file, guarded)
            }
        }
    }
    listing[f] = 0
}

END {
    for (k = 1; k <= kernel_count; k++) {
        name = kernels[k]
        if (!(name in stack)) {
            print "ptxas reported nothing on " name >"/dev/stderr"
            exit 1
        }
        file = folder "/" name
        printf "" >(file ".guarded")
        list(name, file, 0)
        close(file ".all")
        close(file ".guarded")
        print name, stack[name], spills[name]
    }
}
