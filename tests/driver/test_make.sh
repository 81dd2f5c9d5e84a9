# What the Makefile would remove, and which commit a build names. Nothing is removed: make only prints.
. tests/lib.sh
COPY=$SCRATCH/outer/copy
mkdir -p "$COPY/src/harness/gpu" "$COPY/tests/a" "$SCRATCH/home" "$SCRATCH/prefix/bin" "$SCRATCH/built/obj"
cp -R Makefile VERSION ./*.mk scripts "$COPY"
mkdir "$SCRATCH/tools" && touch "$SCRATCH/tools/expect"
touch "$COPY/src/harness/gpu/a.c" "$SCRATCH/prefix/bin/mine" "$SCRATCH/built/obj/host-flags"
cd "$COPY" && ln -s .. up || exit 1
would() { env -u MAKEFLAGS HOME="$SCRATCH/home" make -n "$@"; }

# shellcheck disable=SC2016,SC2088 # as someone might type them
for folder in '' ' ' / // . ./ .. up '~' '~/' "$SCRATCH/home" src src/new tests 'build ' 'a b' '*' 'a;b' '$HOME' \
    -rf /usr "$SCRATCH/prefix" "$SCRATCH/tools"; do
    check_status 2 would clean BUILD="$folder"
    check_contains "$ERR" "is refused"
    check_lacks "$OUT" rm
done
for folder in build build/sanitized ../elsewhere "$SCRATCH/built"; do
    check_status 0 would clean BUILD="$folder"
    check_contains "$OUT" "rm -rf $folder/bin/memfathom $folder/bin/memfathom-* $folder/share/memfathom "
done
check_status 2 scripts/install.sh uninstall ''

command -v git >/dev/null || exit 0
commit_all() { git init -q "$1" && git -C "$1" -c user.name=a -c user.email=a@example.org commit -qm one --allow-empty; }
named() {
    scripts/dist.sh "$SCRATCH" >/dev/null && tar -xzOf "$SCRATCH"/memfathom-*.tar.gz "memfathom-$(cat VERSION)/COMMIT"
    # shellcheck disable=SC2016 # for make to expand
    env -u MAKEFLAGS COMMIT=theirs make -s -f bench.mk NVCC= BUILD=build --eval 'show: ; @echo $(COMMIT)' show
}
commit_all ..
check_equal "inside another repository" "unknown unknown" "$(named | xargs)"
commit_all .
check_equal "in our own" "$(git describe --always) $(git describe --always)" "$(named | xargs)"
git add scripts && : >'scripts/my [secret].env'
check_status 0 scripts/dist.sh "$SCRATCH"
check_equal "only what git tracks" "dist.sh" "$(tar -tzf "$(cat "$OUT")" | grep -oE 'dist\.sh|secret')"
