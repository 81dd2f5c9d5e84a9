# `pack` takes only the files of runs, and replaces only its own archive.
. tests/lib.sh
cp -R tests/report/format-1 "$SCRATCH/run"
cd "$SCRATCH" || exit 1
pack() { "$BIN/memfathom" pack "$@"; }
held() { tar -tzf "$1" | LC_ALL=C sort | xargs; }
files_in() { find "$@" -type f | LC_ALL=C sort | xargs; }

mkdir run/report run/logs && touch run/report/index.html run/report/latency.svg run/logs/latency.log
mkdir -p project/results && cp -R run project/results/
ours=$(files_in project)
(cd project && mkdir .git src && echo key >.env && touch .git/config src/main.c src/plan && printf 'key,value\nformat,1\n' >src/meta.csv)
(cd project/results/run && touch .env .lock notes.txt data/mine.csv report/for-my-paper.svg logs/mine.log)
ln -s "$SCRATCH/run" project/latest
check_status 0 pack project/results/..
check_equal "a project's archive" "$ours" "$(held project.tar.gz)"
check_contains "$ERR" "left out, as no part of a run: project/.env and 10 more"

# A file that is anything but an earlier archive of this run stays.
keeps() {
    cp run.tar.gz before
    check_refused "run.tar.gz exists" pack run
    check "$1 is kept" cmp -s before run.tar.gz
    rm run.tar.gz
}
echo thesis >run.tar.gz && keeps "a file"
: >run.tar.gz && keeps "an empty file"
tar -czf run.tar.gz project && keeps "another archive"
touch run/notes && tar -czf run.tar.gz run && rm run/notes && keeps "an archive with more in it"
ln -s project.tar.gz run.tar.gz && keeps "a link"
check_status 0 pack run
sed -i 's/^started,2/started,3/' run/meta.csv && keeps "the archive of an earlier run of that name"

mv run/data/ethash.csv run/data/ethash.csv.part && tar -czf run.tar.gz run
mv run/data/ethash.csv.part run/data/ethash.csv
echo theirs >run.tar.gz.part
check_status 0 pack run/
check_equal "a run that has gone on" "$(files_in run)" "$(held run.tar.gz)"
check_contains run.tar.gz.part theirs

for name in data meta.csv data/latency.csv; do
    rm -rf linked && cp -R run linked && rm -r "linked/$name" && ln -s "$SCRATCH/run/$name" "linked/$name"
    check_refused "linked/$name is a link" pack linked
done

cp -R run ./-h
check_status 0 pack -h
check_status 0 pack -h
check "a folder named -h is packed" test -f ./-h.tar.gz

long=$(printf %0200d 0)
mkdir -p "fleet/$long" && for node in $(seq 70); do cp -R run "fleet/$long/$node"; done
check_status 0 pack fleet
check_equal "a fleet's files" "$(find fleet -type f | wc -l)" "$(tar -tzf fleet.tar.gz | wc -l)"

# A limit on file size stands for a full disk.
cp -R run large && head -c 100000 /dev/urandom >large/topology.xml
limited() { (ulimit -f 64 && "$@"); }
check_status 1 limited pack large
check_equal "what is left" large "$(echo large*)"

# As in a small container.
if busybox=$(command -v busybox); then
    mkdir bin && ln -s "$busybox" bin/tar
    check_status 0 env PATH="$SCRATCH/bin:$PATH" "$BIN/memfathom" pack run
    check_equal "BusyBox's archive" "$(files_in run)" "$(held run.tar.gz)"
fi
