# `make test-slurm`: the sbatch script on a real Slurm of three nodes, all on this machine.
# The cluster lives in namespaces of its own: its only network is a private loopback, and every
# daemon ends with this script. That needs root, and Debian's slurmctld, slurmd, slurm-client, munge
# and iproute2.

PATH=$PATH:/usr/sbin:/sbin
if [ $$ -ne 1 ]; then
    for program in slurmctld slurmd sbatch munged ip; do
        command -v "$program" >/dev/null || {
            echo "$program is missing: install slurmctld slurmd slurm-client munge iproute2"
            exit 1
        }
    done
    exec unshare --net --uts --pid --fork --kill-child --mount-proc sh "$0"
fi

. tests/lib.sh
JOB=$BIN/../share/memfathom/slurm/memfathom.sbatch
. tests/health/live.sh
CHECK=$NODE/share/memfathom/slurm/health-check
cd "$SCRATCH" || exit 1
# This machine's own log is not ours to write in.
mkdir quiet && printf '#!/bin/sh\necho "$*" >>"%s"\n' "$SCRATCH/quiet/log" >quiet/logger && chmod +x quiet/logger
# Whatever cluster this shell came from is not ours to talk to.
for name in $(env | sed -En 's/^((SLURM|SBATCH|SRUN)_[A-Z_]*)=.*/\1/p'); do
    unset "$name"
done
export SLURM_CONF="$SCRATCH/slurm.conf"

cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$SCRATCH/munge.socket
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MailProg=/bin/true
KillWait=2
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
StateSaveLocation=$SCRATCH/state
SlurmctldPidFile=$SCRATCH/slurmctld.pid
SlurmdPidFile=$SCRATCH/%n.pid
SlurmdSpoolDir=$SCRATCH/spool-%n
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=17001 CPUs=1
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=17002 CPUs=1
NodeName=n3 NodeHostname=localhost NodeAddr=127.0.0.1 Port=17003 CPUs=1
PartitionName=all Nodes=ALL Default=YES State=UP
END

nodes_are_idle() { [ "$(sinfo -h -o '%D %t')" = "3 idle" ]; }

daemons=
start_cluster() {
    # With 127.0.0.1 as its only address, the C library resolves no name for Slurm.
    hostname localhost && ip link set lo up && ip address add 127.0.0.2/8 dev lo || exit 1
    mungekey -c -k munge.key || exit 1
    munged -F -f --key-file=munge.key --socket="$SCRATCH/munge.socket" --pid-file=munge.pid \
        --seed-file=munge.seed >munged.log 2>&1 &
    daemons=$!
    eventually test -S munge.socket || exit 1
    slurmctld -D >slurmctld.log 2>&1 &
    daemons="$daemons $!"
    for node in n1 n2 n3; do
        slurmd -D -N "$node" >"slurmd-$node.log" 2>&1 &
        daemons="$daemons $!"
    done
    eventually nodes_are_idle || {
        tail slurmctld.log slurmd-n1.log
        exit 1
    }
}

# shellcheck disable=SC2086 # a list of process ids
clean_up() { [ -z "$daemons" ] || kill -s KILL $daemons; }

# The real program, behind a wrapper through which a node can be broken, stalled or confined.
cat >wrapper <<'END'
#!/bin/sh
[ "$1" = run ] || exec "$BIN/memfathom" "$@"
case $(cat "fault-$SLURMD_NODENAME" 2>/dev/null) in
broken) echo "made-up fault" >&2 && exit 3 ;;
stalled) exec sleep 600 ;;
confined) exec taskset -c "$ONE_CPU" "$BIN/memfathom" "$@" ;;
*) exec "$BIN/memfathom" "$@" ;;
esac
END
chmod +x wrapper
ONE_CPU=$(sed -n 's/^Cpus_allowed_list:.*[^0-9]//p' /proc/self/status)
export MEMFATHOM="$SCRATCH/wrapper" ONE_CPU
echo "latency --variant global --bytes 4K..64K" >plan

submit() {
    job=$(sbatch --parsable --nodes=3 --output="$1.out" "$JOB" "$1" --device host --bench latency --plan plan) || exit 1
}
job_has() { scontrol show job "$job" | grep -qE "$1"; }
await_end() { check "job $job ends" eventually job_has 'JobState=(COMPLETED|FAILED)'; }
without_result() { grep ,no-result "$1/compare/comparison.csv" | cut -d , -f 1; }
two_are_done() { [ -f "$1/logs/n1.done" ] && [ -f "$1/logs/n2.done" ]; }

start_cluster
check_equal "networks" lo "$(ip -o -4 address | cut -d ' ' -f 2 | uniq)"

echo confined >fault-n2
submit "all well"
await_end
check "the job succeeds" job_has ExitCode=0:0
for node in n1 n2 n3; do
    check_equal "hostname" "$node" "$(value_of hostname "all well/nodes/$node/meta.csv")"
    check_equal "rows" 5 "$(column_of bytes "all well/nodes/$node/data/latency.csv" | wc -l)"
done
check_equal "the binding that was given" "$ONE_CPU" "$(value_of binding "all well/nodes/n2/meta.csv")"
check "the job has all of each node's memory" job_has MinMemoryNode=0
check "one comparison" test -s "all well/compare/index.html"
check_contains "all well.out" median
check_contains "all well.out" "did not finish: none"

# The same folder again, now with made-up timings in which one node is slow.
for node in n1:100 n2:101 n3:150; do
    printf '%s\n' bench,device,variant,bytes,status,latency_ns,spread_pct \
        "latency,host,global,4096,ok,${node#*:},1" >"all well/nodes/${node%:*}/data/latency.csv"
done
export TOLERANCE=10
submit "all well"
unset TOLERANCE
await_end
check "the job fails" job_has ExitCode=1:0
check_matches "all well.out" 'tolerance of 10% is exceeded by n3 \(latency'

echo broken >fault-n1
submit broken
await_end
check "the job fails" job_has ExitCode=1:0
check_contains broken.out "did not finish: n1"
check_equal "nodes with no result" n1 "$(without_result broken)"
check_contains broken/logs/n1.log "made-up fault"
check "the others are compared" test -s broken/compare/index.html
rm fault-n1

# The signal that Slurm sends before the time limit.
echo stalled >fault-n3
submit late
check "two nodes finish" eventually two_are_done late
scancel --batch --signal=USR1 "$job"
await_end
check_contains late.out "did not finish: n3"
check_equal "nodes with no result" n3 "$(without_result late)"
check "the others are compared" test -s late/compare/index.html

submit requeued
check "two nodes finish" eventually two_are_done requeued
before=$(fingerprint requeued/nodes/n1)
rm fault-n3
scontrol requeue "$job"
check "the job waits again" eventually job_has JobState=PENDING
# A node refuses a job that starts in the very second in which it was stopped there.
sleep 2
scontrol update JobId="$job" StartTime=now
await_end
check "the job succeeds at its second start" job_has 'Restarts=1 .*ExitCode=0:0'
check_equal "a finished node's run" "$before" "$(fingerprint requeued/nodes/n1)"
check_contains requeued/logs/n1.log "nothing was measured"
check "the third node has its run" test -s requeued/nodes/n3/data/latency.csv
check_contains requeued.out "did not finish: none"
check_equal "nodes with no result" "" "$(without_result requeued)"

# The health check and the Epilog, as Slurm starts them, on stand-in GPUs: n1's are sound, n2 has a
# dead one and n3's hang.
reasons() { sinfo -h -N -R -o '%N %E' | cut -d ' ' -f 1-3 | xargs; }
has_reasons() { [ "$(reasons)" = "$1" ]; }
is_idle() { [ "$(sinfo -h -n "$1" -o %t)" = idle ]; }
DRAINED="n2 memfathom: device.opened: n3 memfathom: device.hung:"
cat >"$CHECK.conf" <<END
PATH=$SCRATCH/quiet:\$PATH
HEALTH_OPTIONS="--expect-devices 2 --timeout 30"
export SLURM_CONF="$SLURM_CONF" STAND_IN_CARD="$STAND_IN_CARD" STAND_IN=cards=2 STAND_IN_FAULT
case \$SLURMD_NODENAME in n2) STAND_IN_FAULT="cudaSetDevice 214 2" ;; n3) STAND_IN_FAULT="cudaSetDevice -1" ;; esac
END
echo "Epilog=$CHECK.sh" >>"$SLURM_CONF"
scontrol reconfigure
check "the nodes are back" eventually nodes_are_idle
check_status 0 srun --nodes=3 true
check "the Epilog drains the two" eventually has_reasons "$DRAINED"
check "and the sound node is free again" eventually is_idle n1

scontrol update NodeName=n2 State=RESUME
scontrol update NodeName=n3 State=DRAIN Reason="new fans"
sed -i "s|^Epilog=.*|HealthCheckProgram=$CHECK.sh\\nHealthCheckInterval=5|" "$SLURM_CONF"
scontrol reconfigure
check "the check of the third has ended" eventually grep -qs "n3 keeps its reason" quiet/log
check "the health check drains the dead one" eventually has_reasons "n2 memfathom: device.opened: n3 new fans"
