#!/usr/bin/env bash
# spar launch slurm against a private Slurm, whose jobs are cancelled and requeued midway.
# `scripts/setup --cluster` installs it.
# shellcheck source=tests/machines/harness.sh
source "$(dirname "$0")/harness.sh"

node=$(hostname -s)
user=$(id -un)
chmod 755 .
mkdir state spool
export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$node(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$user
SlurmdUser=$user
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
AuthInfo=socket=$work/munge.socket,cred_expire=5
NodeName=$node NodeAddr=127.0.0.1 CPUs=8
PartitionName=all Nodes=ALL Default=YES State=UP
END
# Slurm resolves no address on a host that has only loopback.
ip link add near type veth peer name far
ip address add 192.0.2.1/24 dev near

(umask 077 && head -c 64 /dev/urandom >munge.key)
start munged munged --foreground --force --socket="$work/munge.socket" --key-file="$work/munge.key" \
  --pid-file="$work/munged.pid" --seed-file="$work/munge.seed"
await test -S munge.socket
start slurmctld slurmctld -D
start slurmd slurmd -D -N "$node"

# Usage: count_is NUMBER [SQUEUE OPTION...]
count_is() { [[ $(squeue --noheader --array "${@:2}" | wc -l) == "$1" ]]; }
before_clean_up() { squeue >squeue.log && scancel --user="$user" && await count_is 0; }
is_idle() { [[ $(sinfo --noheader --format=%t) == idle ]]; }
await is_idle

# Usage: requeue JOB LOG   Waits until it has started again, which cred_expire makes soon.
requeue() {
  local starts
  starts=$(grep -cE 'playing for|can join' "$2")
  scontrol requeue "$1"
  has_started() { (($(grep -cE 'playing for|can join' "$1") > starts)); }
  await has_started "$2"
}

# The names of users' folders reach the scripts.
mkdir "it's 100% \$(mine)"
cd "it's 100% \$(mine)"
echo '{game: loa, limit: {nodes: 1500}, players: [{weights: plain}], tune: {games: 5000, check_games: 100}}' >tune.yaml

"$spar" launch slurm tune.yaml --workers 1 -- --partition=none 2>refused.log && fail "a bad partition passed"
grep -q 'invalid partition' refused.log || fail "sbatch's reason is not shown"
"$spar" launch slurm tune.yaml --workers 1 -- --array=1-2 2>refused.log && fail "an array passed"
grep -q 'cannot be given --array' refused.log || fail "the array's refusal is not clear"

"$spar" launch slurm tune.yaml --workers 3 --listen 127.0.0.1:0 --output tuned.yaml --json \
  -- --comment='passed on' >jobs.json
coordinator=$(jq -r .coordinator jobs.json)
array=$(jq -r '.workers[0]' jobs.json)
[[ $(squeue --noheader --format=%k | sort -u) == 'passed on' ]] || fail "sbatch's arguments were lost"
"$spar" launch slurm tune.yaml --workers 1 2>twice.log && fail "a second coordinator was launched"

await count_is 4 --states=RUNNING
await has_games spar.db 50
[[ $(stat -c %a spar-slurm spar-slurm/*token | xargs) == '700 600 600' ]] || fail "the tokens are not private"
[[ ! -e spar.db-shm ]] || fail "the store uses shared memory"
{ scontrol show job && cat spar-slurm/*.{sh,log} && ps -e -o args; } >public.txt
grep -rqFf spar-slurm/token -f spar-slurm/worker-token public.txt "$work/state" && fail "a token is exposed"

scancel "${array}_1"
requeue "${array}_2" "spar-slurm/worker-${array}_2.log"
first_address=$(cat spar-slurm/address)
requeue "$coordinator" spar-slurm/coordinator.log
[[ $(cat spar-slurm/address) != "$first_address" ]] || echo "The coordinator got the same port again."
grep -q 'resuming run 1' spar-slurm/coordinator.log || fail "the run ended before the requeue"
await count_is 0
grep -q 'stopped after' "spar-slurm/worker-${array}_1.log" || fail "a cancelled worker did not leave in order"
grep -q 'reached the coordinator' "spar-slurm/worker-${array}_3.log" || fail "a worker did not follow the move"
[[ -s tuned.yaml ]] || fail "there are no weights"
check_digest spar.db tune tune.yaml

# Workers alone, for a coordinator that is running.
export SPAR_TOKEN=sesame
start serve "$spar" serve --db served.db --listen 127.0.0.1:7727
"$spar" launch slurm --connect 127.0.0.1:7727 --workers 2 --cores 2 --dir hands >launched.log
has_cores() { "$spar" status --connect 127.0.0.1:7727 --json | jq --exit-status "[.workers[].cores] == $1"; }
await has_cores '[2, 2]'
grep -rq sesame "$work/state" && fail "the token reached Slurm"
"$spar" launch slurm --cancel --dir hands
await count_is 0
await has_cores '[]'
