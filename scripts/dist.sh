#!/bin/sh
# `make dist`: writes memfathom-<version>.tar.gz here, or into the folder given. A file COMMIT in it
# stands in for git, so that runs made from the tarball still say which code made them.

set -eu
name=memfathom-$(cat VERSION)
archive=${1:-$PWD}/$name.tar.gz
scratch=$(mktemp -d)
trap 'rm -rf "$scratch" "$archive.part"' EXIT

{ cat COMMIT || git --git-dir=.git describe --always --dirty || echo unknown; } >"$scratch/COMMIT" 2>/dev/null
set --
for entry in Makefile VERSION ./*.mk ./*.md .ci .clang-* .gitignore .shellcheckrc \
    bench docs include packaging plots python runs/reference scripts src tests; do
    [ ! -e "$entry" ] || set -- "$@" "${entry#./}"
done
# In a checkout, a file that git does not track may be private.
: >"$scratch/untracked"
[ ! -e .git ] || git -c core.quotePath=false ls-files --others -- "$@" >"$scratch/untracked"
tar -cz -f - --sort=name --owner=0 --group=0 --numeric-owner --exclude-backups --exclude=.lock \
    --exclude=__pycache__ --exclude='*.egg-info' --exclude=python/build \
    --anchored --no-wildcards --exclude-from="$scratch/untracked" \
    --transform "s|^|$name/|S" "$@" -C "$scratch" COMMIT >"$archive.part"
mv -f "$archive.part" "$archive"
printf '%s\n' "$archive"
