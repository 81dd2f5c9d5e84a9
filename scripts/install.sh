#!/bin/sh
# install.sh install BUILD PREFIX, install.sh uninstall PREFIX: `make install` and `make uninstall`.
# No path is written into any file, so the prefix can be moved. A list of what was installed goes
# with it, and uninstall removes just that.

set -eu
LIST=share/memfathom/installed

umask 022
for prefix in "$@"; do :; done
case $prefix in
'') echo "PREFIX is empty: name a folder, such as /usr/local" >&2 && exit 2 ;;
/*) ;;
*) prefix=$PWD/$prefix ;;
esac

# Installing, too, starts by removing what is there.
if [ -f "$prefix/$LIST" ]; then
    while read -r file; do
        case /$file/ in */../*) ;; *memfathom*) rm -f -- "$prefix/$file" ;; esac
    done <"$prefix/$LIST"
    rm -- "$prefix/$LIST"
    for folder in share/memfathom share/doc/memfathom lib/memfathom; do
        [ ! -d "$prefix/$folder" ] || find "$prefix/$folder" -type d -empty -delete
    done
elif [ "$1" != install ]; then
    printf 'memfathom is not installed under %s: nothing was removed\n' "$prefix" >&2
fi
[ "$1" = install ] || exit 0

# put MODE FILE PLACE
put() {
    install -D -m "$1" -- "$2" "$prefix/$3"
    echo "$3" >>"$prefix/$LIST"
}

build=$2
mkdir -p -- "$prefix/share/memfathom"
put 755 "$build/bin/memfathom" bin/memfathom
for main in bench/*/main.c src/report/main.c src/driver/*/main.c; do
    program=memfathom-$(basename "${main%/main.c}")
    put 755 "$build/bin/$program" "bin/$program"
done
(cd "$build" && find share/memfathom/ -type f) | while read -r file; do
    if [ -x "$build/$file" ]; then mode=755; else mode=644; fi
    put "$mode" "$build/$file" "$file"
done

# The manual, and all that it links. The pages of docs/ move up a folder, so links from and to them change.
for page in docs/*.md; do
    sed 's|](\.\./|](|g' "$page" | put 644 /dev/stdin "share/doc/memfathom/${page#docs/}"
done
for page in README.md CHANGELOG.md bench/README.md bench/*/README.md tests/gallery/README.md; do
    sed 's|](\([./]*\)docs/|](\1|g' "$page" | put 644 /dev/stdin "share/doc/memfathom/$page"
done
for file in runs/reference/*/report/*.svg runs/reference/*/report/summary.txt; do
    put 644 "$file" "share/doc/memfathom/$file"
done
manual=$(scripts/manual.sh "$build/bin/memfathom")
printf '%s\n' "$manual" | put 644 /dev/stdin share/man/man1/memfathom.1
put 644 packaging/completion.bash share/bash-completion/completions/memfathom

# Libraries that `make setup` fetched into the checkout, which may be deleted afterwards.
ldd "$build/bin/memfathom-device" | sed -n 's|^[[:space:]]*\([^ ]*\) => .*/\.deps/main/lib/.*|\1|p' | while read -r library; do
    put 755 ".deps/main/lib/$library" "lib/memfathom/$library"
done
printf 'installed %s\n' "$prefix/bin/memfathom"
[ ! -x .deps/main/bin/gnuplot ] ||
    echo "gnuplot stays in .deps/main/bin: the installed copy draws figures if it finds one on PATH" >&2
