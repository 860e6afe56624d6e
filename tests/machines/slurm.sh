#!/usr/bin/env bash
# spar launch slurm on a private Slurm of three nodes. Midway, jobs are cancelled and requeued, and
# the coordinator's node is lost. `scripts/setup --cluster` installs Slurm.
# shellcheck source=tests/machines/slurm_cluster.sh
source "$(dirname "$0")/slurm_cluster.sh"

# Usage: count_is NUMBER [SQUEUE OPTION...]
count_is() { [[ $(squeue --noheader --array "${@:2}" | wc -l) == "$1" ]]; }
node_of() { squeue --noheader --jobs="$1" --format=%N; }
worker_on() { squeue --noheader --array --jobs="$array" --nodelist="$1" --format=%i | sed -n 1p; }
log_of() { echo "spar-slurm/worker-$1.log"; }

# Usage: as_owner COMMAND...   Sends it to the launched coordinator.
as_owner() { "$spar" "$@" --address-file spar-slurm/address --token-file spar-slurm/token; }
# Usage: has_workers NUMBER
has_workers() { as_owner status --json | jq --exit-status ".workers | length == $1"; }
# Usage: has_lines NUMBER PATTERN LOG
has_lines() { (($(grep -c "$2" "$3") >= $1)); }

# Usage: has_followed WORKER   It has had an answer from the address that is now in the file.
has_followed() { grep -F "reached the coordinator at $(cat spar-slurm/address)" "$(log_of "$1")"; }

# Usage: pause_after_start NUMBER   A coordinator that starts again also resumes a paused run.
pause_after_start() {
  await has_lines "$1" 'can join' spar-slurm/coordinator.log
  has_lines "$(($1 - 1))" 'resuming run 1' spar-slurm/coordinator.log || fail "the run was not resumed"
  as_owner pause 1 >paused.log || fail "the run could not be paused"
}

# The names of users' folders reach the scripts.
mkdir "it's 100% \$(mine)"
cd "it's 100% \$(mine)"
echo '{game: loa, limit: {nodes: 1500}, players: [{weights: plain}], tune: {games: 2000, check_games: 100}}' >tune.yaml

"$spar" launch slurm tune.yaml --workers 1 -- --partition=none 2>refused.log && fail "a bad partition passed"
grep -q 'invalid partition' refused.log || fail "sbatch's reason is not shown"
"$spar" launch slurm tune.yaml --workers 1 -- --array=1-2 2>refused.log && fail "an array passed"
grep -q 'cannot be given --array' refused.log || fail "the array's refusal is not clear"

# These jobs fill all six CPUs, so every node has a worker, and the coordinator has one beside it.
"$spar" launch slurm tune.yaml --workers 5 --output tuned.yaml --json -- --comment='passed on' >jobs.json
coordinator=$(jq -r .coordinator jobs.json)
array=$(jq -r '.workers[0]' jobs.json)
[[ $(squeue --noheader --format=%k | sort -u) == 'passed on' ]] || fail "sbatch's arguments were lost"
"$spar" launch slurm tune.yaml --workers 1 2>twice.log && fail "a second coordinator was launched"

# The run is kept paused from here on, so that it cannot end too soon.
await has_games spar.db 50
as_owner pause 1 >paused.log
# Played while Slurm is slow, so that check_digest finds it finished.
start calm "$spar" tune tune.yaml --cores 1 --db calm.db
calm=$!
await count_is 6 --states=RUNNING
await has_workers 5
[[ $(squeue --noheader --format=%N | sort -u | xargs) == "${nodes[*]}" ]] || fail "a node has no job"
[[ $(stat -c %a spar-slurm spar-slurm/*token | xargs) == '700 600 600' ]] || fail "the tokens are not private"
[[ ! -e spar.db-shm ]] || fail "the store uses shared memory"
{ scontrol show job && cat spar-slurm/*.{sh,log} && ps -e -o args; } >public.txt
grep -rqFf spar-slurm/token -f spar-slurm/worker-token public.txt "$work/state" && fail "a token is exposed"

scontrol requeue "${array}_1"
await has_lines 2 'playing for' "$(log_of "${array}_1")"
scontrol requeue "$coordinator"
pause_after_start 2
await has_workers 5

lost=$(node_of "$coordinator")
lost_worker=$(worker_on "$lost")
[[ -n $lost_worker ]] || fail "the coordinator is alone on $lost"
grep -q "^$lost:" spar-slurm/address || fail "the address file does not name $lost"

# Each of the other nodes gives up a worker, which leaves room for the jobs of the lost one.
survivors=()
for node in "${nodes[@]}"; do
  [[ $node != "$lost" ]] || continue
  cancelled=$(worker_on "$node")
  scancel "$cancelled"
  await count_is 1 --nodelist="$node"
  grep -q 'stopped after' "$(log_of "$cancelled")" || fail "a cancelled worker did not leave in order"
  survivors+=("$(worker_on "$node")")
done
for survivor in "${survivors[@]}"; do await has_followed "$survivor"; done

lose_node "$lost"
pause_after_start 3
state_is "$lost" 'down*' || fail "Slurm did not notice the loss of $lost"
refuge=$(node_of "$coordinator")
[[ $refuge != "$lost" ]] || fail "the coordinator did not move"
grep -q "^$refuge:" spar-slurm/address || fail "the address file does not name $refuge"
for survivor in "${survivors[@]}"; do await has_followed "$survivor"; done
await has_workers 3
count_is 1 --jobs="$lost_worker" --states=RUNNING || fail "the lost worker did not come back"
count_is 0 --nodelist="$lost" || fail "a job is still on $lost"

as_owner resume 1 >resumed.log
await count_is 0
[[ -s tuned.yaml ]] || fail "there are no weights"
wait "$calm" || fail "the calm run failed"
check_digest spar.db tune tune.yaml

# Workers alone, for a coordinator that is running.
export SPAR_TOKEN=sesame
start serve "$spar" serve --db served.db --listen 0.0.0.0:7727
"$spar" launch slurm --connect head:7727 --workers 2 --cores 2 --dir hands >launched.log
has_cores() { "$spar" status --connect head:7727 --json | jq --exit-status "[.workers[].cores] == $1"; }
await has_cores '[2, 2]'
grep -rq sesame "$work/state" && fail "the token reached Slurm"
"$spar" launch slurm --cancel --dir hands
await count_is 0
await has_cores '[]'
