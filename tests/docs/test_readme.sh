# The README's answers from the recorded run are what its commands print. An answer may leave words out with "...".
. tests/lib.sh
mkdir "$SCRATCH/runs" && cp -R runs/reference "$SCRATCH/runs"
sed -n '/^## /q; s/^    //p' README.md >"$SCRATCH/lines"
cd "$SCRATCH" || exit 1

answers=0
while read -r word rest; do
    case "$word $rest" in
    memfathom*runs/reference/*)
        # shellcheck disable=SC2086 # the words of a command line
        check_status 0 env PATH=/nowhere "$BIN/memfathom-report" $rest
        tr -s ' \n' '  ' <"$OUT" >printed
        ;;
    '> '*)
        echo "$rest" | sed 's/ *\.\.\. */\n/g' | grep . >parts
        check_equal "what was not printed" "" "$(while read -r part; do grep -qF -e "$part" printed || echo "$part"; done <parts)"
        answers=$((answers + 1))
        ;;
    esac
done <lines
check "the README has answers" test "$answers" -ge 4
