# shellcheck shell=bash
# Bash completion for memfathom. Every word comes from the program's own --help.

# The values that the help on standard input gives for the option $2 of the program $1: "a|b", or a
# benchmark's "text: a, b [a]" or list of variants. None means a file's name.
_memfathom_values() {
    local help line
    help=$(cat)
    line=$(grep -E -m 1 -e "^  $2( |\$)" <<<"$help")
    if [[ $help == *"for $2 "* ]]; then
        sed -n "/for $2 /,/^\$/s/^  \\([^ ]*\\).*/\\1/p" <<<"$help"
    elif [[ $line == "  $2 BENCHMARK"* ]]; then
        "$1" list | cut -d ' ' -f 1
    elif [[ $line =~ ^\ \ $2\ ([^ ]*\|[^ ]*) || $line =~ :\ ([a-z0-9-]+(,\ [a-z0-9-]+)+)\ \[ ]]; then
        tr '|,' '\n' <<<"${BASH_REMATCH[1]}" | grep -v '[A-Z]'
    fi
}

# _memfathom_words PROGRAM CURRENT PREVIOUS
_memfathom_words() {
    local name=${COMP_WORDS[1]} option
    if ((COMP_CWORD == 1)); then
        echo --help
        "$1" --help | sed -n 's/^  memfathom \([a-z-]\{1,\}\).*/\1/p' | uniq
        "$1" list | cut -d ' ' -f 1
        return
    fi
    # An option such as --ids chooses a command with options of its own.
    option=$("$1" --help | sed -n "s/^  memfathom ${name//[^a-z-]/} \\(--[a-z-]*\\).*/\\1/p")
    { "$1" "$name" --help && { [[ -z $option ]] || "$1" "$name" --help "$option"; }; } |
        if [[ $2 == -* ]]; then
            { grep -oE -e '^(  |Variants, for )--[a-z][a-z0-9-]*' | sed 's/.* //' && echo --help; } | sort -u
        elif [[ $3 == --* ]]; then
            _memfathom_values "$1" "${3//[^a-z0-9-]/}"
        fi
}

_memfathom() {
    mapfile -t COMPREPLY < <(compgen -W "$(_memfathom_words "${1/#\~\//$HOME/}" "$2" "$3" 2>/dev/null)" -- "$2")
}

complete -o default -F _memfathom memfathom
