# The options of `run` and `check`.

device=auto
profile=default
asked=
plan=
out=
timeout=
under=
reports=yes

# read_options "ALLOWED OPTIONS" ARGUMENT...
read_options() {
    allowed=$1
    shift
    while [ $# -gt 0 ]; do
        option=${1%%=*}
        case $option in --help | -h) show_help ;; esac
        is_in "$option" "$allowed" || refuse "'$1' is not one of the options $allowed"
        if [ "$1" = --no-report ]; then
            reports=no
            shift
            continue
        elif [ "$option" = "$1" ]; then
            value=${2:-}
            [ $# -eq 1 ] || shift
        else
            value=${1#*=}
        fi
        shift
        [ -n "$value" ] || refuse "$option needs a value"
        take_option "$option" "$value"
    done
}

take_option() {
    case $1 in
    --device) device=$2 ;;
    --under) under=$2 ;;
    --bench) take_benchmarks "$2" ;;
    --out)
        as_path "$2"
        out=$path
        ;;
    --profile)
        is_in "$2" "quick default full" || refuse "--profile '$2' is not quick, default or full"
        profile=$2
        ;;
    --plan)
        as_path "$2"
        plan=$path
        [ -e "$plan" ] || refuse "--plan '$2' does not exist"
        # Not a pipe: every benchmark reads it.
        { [ -f "$plan" ] && [ -r "$plan" ]; } || refuse "--plan '$2' is not a readable, plain file"
        ;;
    --timeout)
        case $2 in
        *[!0-9]* | 0* | ???????*) refuse "--timeout '$2' is not from 1 to 999999 seconds" ;;
        esac
        timeout=$2
        ;;
    esac
}

# One name, or several with commas or spaces between them.
take_benchmarks() {
    set -f
    names=0
    for name in $(printf %s "$1" | tr , ' '); do
        is_in "$name" "$known_benchmarks" || refuse "--bench '$name' is not one of $known_benchmarks"
        is_in "$name" "$asked" || asked=${asked:+$asked }$name
        names=$((names + 1))
    done
    set +f
    [ "$names" -gt 0 ] || refuse "--bench needs a value"
}

# Sets `path` to a form that no program takes for an option, with no slash at its end.
as_path() {
    path=$1
    case $path in -*) path=./$path ;; esac
    while [ "$path" != / ] && [ "$path" != "${path%/}" ]; do
        path=${path%/}
    done
}

# Sets `target` to gpu or host. It opens no GPU.
find_target() {
    target=gpu
    [ "$device" = all ] || target=$("$bin/memfathom-device" target "$device") || exit
}
