# shellcheck shell=bash
# Sourced by slurm.sh. It starts a private Slurm, with the controller here and three nodes of two
# CPUs on a bridge. Each node has its own name, address and processes, and all share the disk.
# shellcheck source=tests/machines/harness.sh
source "$(dirname "$0")/harness.sh"

nodes=(node1 node2 node3)
head=$(hostname -s)
user=$(id -un)
chmod 755 .
mkdir state spool

cat >hosts <<END
127.0.0.1 localhost
192.0.2.1 node1
192.0.2.2 node2
192.0.2.3 node3
192.0.2.100 head $head
END
mount --bind hosts /etc/hosts
ip link add name switch up type bridge
ip address add 192.0.2.100/24 dev switch

export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$head(192.0.2.100)
SlurmUser=$user
SlurmdUser=$user
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool/%n
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/%n.pid
SlurmdTimeout=10
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
AuthInfo=socket=$work/munge.socket,cred_expire=5
NodeName=node[1-3] CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
END

# Runs a command in a PID namespace, which takes every process in it along when it is killed. The
# shell is its init, and reaps the orphans.
contained=(unshare --pid --mount-proc --kill-child bash -c '"$@" & wait' init)
declare -A container_of

is_apart() { [[ $(readlink "/proc/$1/ns/net") != $(readlink /proc/self/ns/net) ]]; }

# Usage: start_node NODE
start_node() {
  start "$1" unshare --net --uts sleep infinity
  local host=$!
  await is_apart "$host"
  local there=(nsenter --target "$host" --net --uts)
  ip link add name "$1" up master switch type veth peer name eth0 netns "$host"
  "${there[@]}" hostname "$1"
  "${there[@]}" ip address add "192.0.2.${1#node}/24" dev eth0
  "${there[@]}" ip link set eth0 up
  "${there[@]}" ip link set lo up
  start "slurmd-$1" "${there[@]}" "${contained[@]}" slurmd -D
  container_of[$1]=$!
}

# Usage: kill_container NAME   Returns when all its processes are gone.
kill_container() {
  local init
  init=$(pgrep --parent "${container_of[$1]}") && kill -KILL "$init"
  wait "${container_of[$1]}" 2>/dev/null || true
  unset "container_of[$1]"
}

# Usage: lose_node NODE   The link goes first, so that nobody sees a connection close.
lose_node() {
  ip link set "$1" down
  kill_container "$1"
}

before_clean_up() {
  local name
  timeout 5 squeue >"$work/squeue.log"
  for name in "${!container_of[@]}"; do kill_container "$name"; done
}

# Usage: state_is NODE STATE   A star after the state means that the node does not answer.
state_is() { [[ $(sinfo --noheader --nodes="$1" --format=%t) == "$2" ]]; }

(umask 077 && head -c 64 /dev/urandom >munge.key)
start munged munged --foreground --force --socket="$work/munge.socket" --key-file="$work/munge.key" \
  --pid-file="$work/munged.pid" --seed-file="$work/munge.seed"
await test -S munge.socket
start slurmctld "${contained[@]}" slurmctld -D
container_of[controller]=$!
for node in "${nodes[@]}"; do start_node "$node"; done
for node in "${nodes[@]}"; do await state_is "$node" idle; done
