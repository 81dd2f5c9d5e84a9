# Every file that Markdown links is there, with the heading that the link names. So is every page that the source names.
. tests/lib.sh

# As GitHub makes them from headings.
anchors_of() { sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

broken_links_in() {
    grep -oE '\]\([^): ]+\)|src="[^":]+"' "$1" | sed -E 's/^(..|src=")//; s/.$//' | while IFS='#' read -r file anchor; do
        target=${1%/*}/${file:-${1##*/}}
        [ -e "$target" ] && { [ -z "$anchor" ] || anchors_of "$target" | grep -qxF -e "$anchor"; } || echo "$file#$anchor"
    done
}

for page in ./*.md docs/*.md bench/README.md bench/*/README.md tests/*/README.md; do
    check_equal "broken links in $page" "" "$(broken_links_in "$page")"
done

printf '# A heading?\n[a](#a-heading) [b](#another) [c](absent.md)\n' >"$SCRATCH/page.md"
check_equal "broken links are seen" "#another absent.md#" "$(broken_links_in "$SCRATCH/page.md" | xargs)"

check_equal "pages that the source names" "" "$(grep -rhoIE 'docs/[a-z-]+\.md' bench include packaging plots scripts src tests ./*.mk |
    sort -u | while read -r page; do [ -f "$page" ] || echo "$page"; done)"
