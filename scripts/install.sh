#!/bin/sh
# install.sh install BUILD PREFIX, install.sh uninstall PREFIX: `make install` and `make uninstall`.
# No path is written into any file, so the prefix can be moved. A list of what was installed goes
# with it, and uninstall removes just that.

set -eu
LIST=share/memfathom/installed

# put MODE FILE PLACE
put() {
    install -D -m "$1" -- "$2" "$prefix/$3"
    echo "$3" >>"$prefix/$LIST"
}

# put_tree FOLDER PLACE
put_tree() {
    (cd "$1" && find . -type f) | while read -r file; do
        if [ -x "$1/$file" ]; then mode=755; else mode=644; fi
        put "$mode" "$1/$file" "$2/${file#./}"
    done
}

# The manual, and all that it links. The pages of docs/ move up a folder, so links from and to them change.
put_pages() {
    for page in docs/*.md; do
        sed 's|](\.\./|](|g' "$page" | put 644 /dev/stdin "share/doc/memfathom/${page#docs/}"
    done
    for page in README.md CHANGELOG.md bench/README.md bench/*/README.md tests/gallery/README.md; do
        sed 's|](\([./]*\)docs/|](\1|g' "$page" | put 644 /dev/stdin "share/doc/memfathom/$page"
    done
    for file in runs/reference/*/report/*.svg runs/reference/*/report/summary.txt; do
        put 644 "$file" "share/doc/memfathom/$file"
    done
}

# Libraries that `make setup` fetched into the checkout, which may be deleted afterwards.
put_fetched_libraries() {
    ldd "$1" | sed -n 's|^[[:space:]]*\([^ ]*\) => .*/\.deps/main/lib/.*|\1|p' | while read -r library; do
        put 755 ".deps/main/lib/$library" "lib/memfathom/$library"
    done
}

remove_installed() {
    while read -r file; do
        case /$file/ in */../*) ;; *memfathom*) rm -f -- "$prefix/$file" ;; esac
    done <"$prefix/$LIST"
    rm -- "$prefix/$LIST"
    for folder in share/memfathom share/doc/memfathom lib/memfathom; do
        [ ! -d "$prefix/$folder" ] || find "$prefix/$folder" -type d -empty -delete
    done
}

install_from() {
    [ ! -f "$prefix/$LIST" ] || remove_installed
    mkdir -p -- "$prefix/share/memfathom"
    put 755 "$1/bin/memfathom" bin/memfathom
    for main in bench/*/main.c src/report/main.c src/driver/*/main.c; do
        program=memfathom-$(basename "${main%/main.c}")
        put 755 "$1/bin/$program" "bin/$program"
    done
    put_tree "$1/share/memfathom" share/memfathom
    put_pages
    manual=$(scripts/manual.sh "$1/bin/memfathom")
    printf '%s\n' "$manual" | put 644 /dev/stdin share/man/man1/memfathom.1
    put 644 packaging/completion.bash share/bash-completion/completions/memfathom
    put_fetched_libraries "$1/bin/memfathom-device"
    printf 'installed %s\n' "$prefix/bin/memfathom"
    [ ! -x .deps/main/bin/gnuplot ] ||
        echo "gnuplot stays in .deps/main/bin: the installed copy draws figures if it finds one on PATH" >&2
}

umask 022
for prefix in "$@"; do :; done
case $prefix in
'') echo "PREFIX is empty: name a folder, such as /usr/local" >&2 && exit 2 ;;
/*) ;;
*) prefix=$PWD/$prefix ;;
esac
if [ "$1" = install ]; then
    install_from "$2"
elif [ -f "$prefix/$LIST" ]; then
    remove_installed
else
    printf 'memfathom is not installed under %s: nothing was removed\n' "$prefix" >&2
fi
