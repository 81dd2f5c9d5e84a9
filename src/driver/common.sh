# Messages, the one way in which the driver starts a program, and the way back to the report.

# One line, whatever a folder's name holds.
say() {
    printf 'memfathom: %s\n' "$(printf %s "$*" | tr '\000-\037' '[?*]')" >&2
}

quit() {
    quit_status=$1
    shift
    say "$@"
    exit "$quit_status"
}

refuse() { quit 2 "$@"; }

# is_in WORD LIST
is_in() {
    case $1 in '' | *' '*) return 1 ;; esac
    case " $2 " in *" $1 "*) return 0 ;; esac
    return 1
}

# Sets `now_ms`, from a clock that is never set back, and that takes no process to read. The 1 keeps
# a fraction such as 08 from being read as octal.
read_clock() {
    read -r uptime _ </proc/uptime
    now_ms=$((${uptime%.*} * 1000 + 1${uptime#*.}0 - 1000))
}

# Replaces the present subshell, so that the driver itself is the parent whose death stops the
# program.
exec_supervised() { exec "$bin/memfathom-supervise" --parent $$ "$@"; }

# In the background, because a shell acts on a signal only between commands, or in `wait`.
child=
supervised() {
    exec_supervised "$@" &
    child=$!
    wait "$child"
    set -- $?
    child=
    return "$1"
}

# on_interrupt COMMAND: runs once the child has gone. The driver then dies of the same signal, so
# that a loop around it stops too.
on_interrupt() {
    last_words=$1
    trap 'interrupted INT' INT
    trap 'interrupted TERM' TERM
    trap 'interrupted HUP' HUP
}

interrupted() {
    trap '' INT TERM HUP
    if [ -n "$child" ]; then
        kill -s TERM "$child" 2>/dev/null
        wait "$child"
    fi
    "$last_words"
    trap - "$1"
    kill -s "$1" $$
}

# Sets `scratch` to a new folder, which is gone again when the driver ends.
make_scratch() {
    scratch=$(mktemp -d) && scratch=$(readlink -f -- "$scratch") || return
    trap drop_scratch EXIT
    on_interrupt drop_scratch
}

drop_scratch() { rm -rf "$scratch"; }

# answer FOLDER COMMAND_LINE...: the last step of a command that has measured.
answer() { "$bin/memfathom-report" --measured "$@"; }
