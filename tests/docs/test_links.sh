# Every file that Markdown links is there.
. tests/lib.sh

for page in ./*.md docs/*.md bench/README.md bench/*/README.md; do
    check_equal "broken links in $page" "" "$(grep -oE '\]\([^)#: ]+[)#]' "$page" | sed 's/^..//; s/.$//' |
        while read -r file; do [ -e "${page%/*}/$file" ] || echo "$file"; done)"
done
