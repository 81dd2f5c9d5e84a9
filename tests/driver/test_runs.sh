# No lost run: crashes, hangs, signals, full disks, resuming and locking.
. tests/lib.sh
. tests/driver/stand_ins.sh
cd "$SCRATCH" || exit 1

run() { "$DRIVER" run --device host "$@"; }
data_of() { (cd "$1/data" && echo *); }
WHOLE_ROWS='bench,device,variant,status,note
middle,made-up,none,ok,'

driver=
clean_up() { [ -z "$driver" ] || kill -s KILL "$driver"; }

# A shell starts background jobs deaf to Ctrl-C, which env undoes.
start_hanging_run() {
    behave middle hang
    rm -f hanging
    env --default-signal=INT "$DRIVER" run --device host --out "$1" >background.log 2>&1 &
    driver=$!
    check "the middle benchmark starts" eventually test -f hanging
    read -r benchmark supervisor <hanging
}

# A whole run, which a second one leaves alone.
check_status 0 run --out whole
check_equal "data" "first.csv last.csv middle.csv" "$(data_of whole)"
check_equal "order" "first middle last" "$(take_started)"
check_equal "standard output" "made-up summary" "$(cat "$OUT")"
check_matches "$ERR" '^\[1/3\] first +2 rows +[0-9.]+ s +about [0-9]+ (s|min) left$'
for key in seconds seconds.first seconds.last; do
    check_matches whole/meta.csv "^$key,[0-9]+\\.[0-9]{2}\$"
done
before=$(fingerprint whole)
check_status 0 run --out whole
check_contains "$ERR" "nothing was measured"
check_equal "started again" "" "$(take_started)"
check_equal "a finished run" "$before" "$(fingerprint whole)"

# Folders that are refused, and not touched.
check_refused "profile 'default', not 'quick'" run --out whole --profile quick
check_contains "$ERR" "add --profile default to go on"
echo first >plan
check_refused "another plan" run --out whole --plan plan
check_equal "a refused run" "$before" "$(fingerprint whole)"
for change in device,other format,2 hostname,other binding,999; do
    cp -R whole "$change"
    sed "s/^${change%,*},.*/$change/" whole/meta.csv >"$change/meta.csv"
    check_refused "${change%,*} '${change#*,}'" run --out "$change"
    [ "$change" = device,other ] || check_lacks "$ERR" "add --"
done
mkdir thesis foreign empty && echo precious >thesis/.hidden && echo a,b >foreign/meta.csv
check_refused "not a run" run --out thesis
check_refused "not a run" run --out foreign
check_refused "not a run" run --out thesis/.hidden
check_equal "a stranger's folders" "thesis/.hidden foreign/meta.csv" \
    "$(find thesis foreign -type f | paste -s -d ' ')"
check_status 1 run --out thesis/.hidden/below
check_contains "$ERR" "cannot make the folder"
check_status 0 run --out empty --plan plan
check "the plan is kept with its run" cmp -s plan empty/plan
check_refused "its own plan" run --out empty
rm -r empty/data
check_status 0 run --out empty --plan empty/plan
check "a run that starts again from its own plan keeps it" cmp -s plan empty/plan

# More benchmarks can be added to a run.
check_status 0 run --out growing --bench last
check_status 0 run --out growing --bench first,last
check_equal "benchmarks" "last first" "$(value_of benchmarks growing/meta.csv)"
check_equal "data" "first.csv last.csv" "$(data_of growing)"

# A meta.csv that a spreadsheet saved resumes as a clean one does, and a copy keeps what was added.
check_not "a clean meta.csv is copied" test -e growing/meta.csv.saved
: >"$STARTED"
sed -i 's/^seconds.first,.*/seconds.first,100.5/' growing/meta.csv
for spelling in 's/^\([^,]*\),\([^"]*\)$/"\1","\2"/; s/$/\r/' \
    's/,/;/; /^seconds/s/\./,/2; /^seconds;/s/\./,/; 1s/^/\xef\xbb\xbf/' \
    's/^\(format\|exit.*\),.*/&.0/; s/,/\t/; s/$/\tmine/; 1s/^/My run\n/'; do
    rm -rf saved && cp -R growing saved
    sed "$spelling" growing/meta.csv | tee as-saved >saved/meta.csv
    check_status 0 run --out saved
    check_equal "resumed" middle "$(take_started)"
    check_matches saved/meta.csv '^seconds\.first,100\.50*$'
    check_equal "the device's rows" "$(sed '/^started/q; s/ *$//' growing/meta.csv)" \
        "$(sed '/^started/q; s/^format,1.0$/format,1/' saved/meta.csv)"
    check "the saved file is kept" cmp -s as-saved saved/meta.csv.saved
done

# Runs that start together get a folder each.
for _ in 1 2 3 4; do
    run --bench first >/dev/null 2>&1 &
done
wait
check_equal "runs that started together" 4 "$(find runs -name first.csv | wc -l)"

# One benchmark's fault costs only itself, and the next run makes up for it.
for fault in "crash:signal 9" "hang:no result for 2 s" "give-up:out of luck"; do
    behave middle "${fault%:*}"
    check_status 1 run --out "${fault%:*}" --timeout 2
    check_contains "$ERR" "${fault#*:}"
    check_contains "$ERR" "failed: middle"
    check_equal "data" "first.csv last.csv middle.csv.part" "$(data_of "${fault%:*}")"
    check_equal "rows" "$WHOLE_ROWS" "$(cat "${fault%:*}/data/middle.csv.part")"
    behave middle well
    : >"$STARTED"
    check_status 0 run --out "${fault%:*}"
    check_equal "started" middle "$(take_started)"
    check_equal "statuses" 0 "$(value_of exit.middle "${fault%:*}/meta.csv")"
done
read -r benchmark supervisor <hanging
check "a hung benchmark is stopped" has_ended "$benchmark"

# A wrong answer is a result: it is kept, and never turns into status 0.
behave middle wrong
check_status 1 run --out wrong
check_equal "data" "first.csv last.csv middle.csv" "$(data_of wrong)"
behave middle well
check_status 1 run --out wrong

for signal in INT:130 TERM:143 HUP:129 KILL:137; do
    folder=${signal%:*}
    start_hanging_run "$folder"
    check_refused "in use" run --out "$folder"
    kill -s "${signal%:*}" "$driver"
    wait "$driver" 2>/dev/null
    check_equal "status after $signal" "${signal#*:}" $?
    driver=
    check "no benchmark outlives $signal" eventually has_ended "$benchmark"
    check "no supervisor outlives $signal" eventually has_ended "$supervisor"
    [ "$folder" = KILL ] || check_contains background.log "the same command with --out $folder"
    check_equal "data" "first.csv middle.csv.part" "$(data_of "$folder")"
    check_equal "rows" "$WHOLE_ROWS" "$(cat "$folder/data/middle.csv.part")"
    check_equal "seconds of a partial run" "" "$(value_of seconds "$folder/meta.csv")"
    behave middle well
    : >"$STARTED"
    check_status 0 run --out "$folder"
    check_equal "resumed" "middle last" "$(take_started)"
    check_equal "repeated keys" "" "$(cut -d , -f 1 "$folder/meta.csv" | sort | uniq -d)"
done

# A limit on file size stands for a full disk; /dev/full is one.
limited() { (ulimit -f 2048 && "$@"); }
behave middle flood
check_status 1 limited run --out full
check_contains "$ERR" "cannot write full/data/middle.csv.part: File too large"
check_equal "data" "first.csv last.csv middle.csv.part" "$(data_of full)"
check_equal "kinds of row" "$WHOLE_ROWS" "$(uniq full/data/middle.csv.part)"
ln -s /dev/full full/meta.csv.part
check_status 1 run --out full
check_contains "$ERR" "cannot write full/meta.csv"
check_equal "the old meta.csv" 1 "$(value_of format full/meta.csv)"
rm -r empty/data empty/plan && yes '# a long plan' | head -n 200000 >long-plan
check_status 1 limited run --out empty --plan long-plan
check_equal "what is left of the plan" "" "$(find empty -name 'plan*')"

# What needs a GPU is left out of a host run, unless it was asked for.
behave middle needs-gpu
check_status 0 run --out host-only
check_equal "benchmarks" "first last" "$(value_of benchmarks host-only/meta.csv)"
check_status 3 run --out asked --bench middle
check_not "a folder was made" test -e asked
