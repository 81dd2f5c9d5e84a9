# Follows docs/extending.md to the letter, in a copy of the source that has no other benchmark.
. tests/lib.sh
enter_copy
rm -r bench/*/
PAGE=$SOURCE/docs/extending.md

# A paragraph that starts with a path is followed by that file.
mkdir bench/scale
awk -F '`' '/^```/ { inside = !inside; if (!inside) path = ""; next }
            inside && path { print >path }
            !inside && /^`(bench|plots)\// { path = $2 }' "$PAGE"
check_equal "files on the page" 7 "$(find bench/scale plots/scale.gp -type f | wc -l)"

# The page's commands, as far as they need no GPU.
sed -n '/^Then:/,/^[A-Z]/s/^    //p' "$PAGE" >commands
check_equal "commands on the page" 5 "$(wc -l <commands)"
for line in 1 2 3; do
    check_status 0 sh -c "$(sed -n "${line}p" commands)"
done
check_equal "points of the dry run" 13 "$(column_of bytes "$OUT" | wc -l)"
check_status 0 build/bin/memfathom list
check_contains "$OUT" "How fast can an array be multiplied by a constant?"

mkdir -p made-up/data
printf 'key,value\nformat,1\ntarget,gpu\n' >made-up/meta.csv
printf 'variant,bytes,status,gb_per_s\nplain,1024,ok,1\nplain,4096,ok,2\n' >made-up/data/scale.csv
check_status 0 build/bin/memfathom report made-up
check_contains made-up/report/index.html "Scaling an array, against its size"
check_equal "its finding" 2 "$(value_of scale.best_gb_per_s made-up/report/findings.csv | awk '{ print $1 + 0 }')"
check "a figure" test -s made-up/report/scale.svg
