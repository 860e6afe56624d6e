#!/usr/bin/env bash
# A worker on another host, with the token that spar made, is cut off without a word, and comes back.
# shellcheck source=tests/machines/harness.sh
source "$(dirname "$0")/harness.sh"

echo '{game: loa, limit: {nodes: 200}, players: [{weights: plain}], tune: {games: 3000, check_games: 100}}' >tune.yaml

start host unshare --net sleep 1000
host=$!
is_apart() { [[ $(readlink "/proc/$host/ns/net") != $(readlink /proc/self/ns/net) ]]; }
await is_apart
there=(nsenter --target "$host" --net)
ip link add near type veth peer name far netns "$host"
ip address add 192.0.2.1/24 dev near
ip link set near up
"${there[@]}" ip address add 192.0.2.2/24 dev far
"${there[@]}" ip link set far up

start coordinator "$spar" tune tune.yaml --cores 0 --listen 192.0.2.1:7727
coordinator=$!
await grep -q 'a copy of spar.db.worker-token' coordinator.log
# The same user is the owner here, at any address, and a stranger there.
"$spar" status --connect 192.0.2.1:7727 >owner.log || fail "the owner was refused"
"${there[@]}" "$spar" status --connect 192.0.2.1:7727 2>stranger.log && fail "another host got in"
grep -q 'token is wrong or missing' stranger.log || fail "the refusal does not say why"
start far "${there[@]}" "$spar" worker --connect 192.0.2.1:7727 --cores 1 --token-file spar.db.worker-token
far=$!
await has_games spar.db 1
# Without its address the coordinator's host drops all packets, and answers none.
ip address del 192.0.2.1/24 dev near
await grep -q 'gone silent' coordinator.log
await grep -q 'no coordinator answers' far.log
has_games spar.db 3100 >/dev/null && fail "the run ended before the cut"

ip address add 192.0.2.1/24 dev near
wait "$coordinator" || fail "the coordinator failed"
wait "$far" || fail "the worker failed"
grep -q 'reached the coordinator' far.log || fail "the worker never came back"
check_digest spar.db tune tune.yaml
