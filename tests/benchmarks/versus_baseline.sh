#!/usr/bin/env bash
# Usage: [GAMES=N] tests/benchmarks/versus_baseline.sh LOA_BASELINE.CPP [speed|strength|wins|cluster]...
# Measures the built-in engine beside the yardstick engine, and the cluster beside bare cores.
# The yardstick is built for this very processor; spar is the binary that ships. All four parts take
# about half an hour on two cores, most of it for the games at 50 ms.
set -euo pipefail
source_file=$(readlink -f "${1:?usage: $0 LOA_BASELINE.CPP [speed|strength|wins|cluster]...}")
shift
(($# > 0)) || set -- speed strength wins cluster
for part; do
  [[ $part =~ ^(speed|strength|wins|cluster)$ ]] || { echo "unknown part '$part'" >&2 && exit 2; }
done
root=$(readlink -f "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$root/scripts/build" release spar
cp "$root/build/spar" "$work"
cd "$work"
g++ -std=c++20 -O3 -march=native "$source_file" -o baseline

rounds=5

# Usage: median FILE KEY
median() { jq --raw-output --slurp "map(.$2) | sort | .[length / 2 | floor]" "$1.jsonl"; }

heading() { printf '\n%-38s %12s %12s %7s\n' "$@" ratio; }

# Usage: compare LABEL OURS THEIRS KEY
compare() {
  awk -v label="$1" -v ours="$(median "$2" "$4")" -v theirs="$(median "$3" "$4")" \
    'BEGIN { printf "%-38s %12.0f %12.0f %7.2f\n", label, ours, theirs, ours / theirs }'
}

# Usage: play OPTION...
play() {
  rm -f spar.db*
  ./spar match "$@" --json 2>log || { cat log >&2 && exit 1; }
}

speed() {
  local games=(pillar pillar-dice pillar-dice-6 bashni citadel dual shatranj-dice chess)
  for ((round = 0; round < rounds; ++round)); do
    ./baseline bench >>baseline.jsonl
    SPAR_INSTRUCTION_SET=portable ./spar bench loa --json >>portable.jsonl
    for game in loa "${games[@]}"; do ./spar bench "$game" --json >>"$game.jsonl"; done
  done
  heading "A second, with $(median loa instruction_set)" spar baseline
  for key in leaves nodes games; do
    compare "loa $key" loa baseline "${key}_per_second"
    compare "loa $key, portable" portable baseline "${key}_per_second"
  done
  for game in "${games[@]}"; do compare "$game nodes" "$game" baseline nodes_per_second; done
}

# Both are programs behind UGI, so that they pay the same for the pipe.
strength() {
  cat >strength.yaml <<END
game: loa
seed: 1
players:
  - {name: spar, command: ./spar, args: [engine, loa]}
  - {name: baseline, command: ./baseline, protocol: ugi}
match: {games: ${GAMES:-1000}}
END
  echo
  for time in 5ms 50ms; do
    play strength.yaml --set "limit.movetime=$time" |
      jq --raw-output --arg time "$time" '.matches[0] | "At \($time) a move: " +
        "\(.elo | round) ± \(.elo95 | round) Elo, +\(.wins) =\(.draws) -\(.losses), \(.faults) faults"'
  done
}

# Usage: solved PROGRAM [ARGUMENT...]
solved() {
  local count=0 position moves word move
  coproc engine { "$@"; }
  while read -r position moves; do
    printf 'uginewgame\nposition fen %s\ngo nodes 1000000\n' "${position/_/ }" >&"${engine[1]}"
    while read -r word move _ <&"${engine[0]}" && [[ $word != bestmove ]]; do :; done
    [[ " $moves " != *" ${move//[-x]/} "* ]] || ((++count))
  done < <(jq --raw-output '[(.position | sub(" "; "_")), (.best_moves[] | sub("[-x]"; ""))] |
    join(" ")' "$root/tests/data/loa-forced-wins.jsonl")
  echo quit >&"${engine[1]}"
  wait
  echo "$count"
}

wins() {
  printf '\nThe fastest move at a million nodes, of %s forced wins: spar %s, baseline %s\n' \
    "$(wc -l <"$root/tests/data/loa-forced-wins.jsonl")" "$(solved ./spar engine loa)" \
    "$(solved ./baseline)"
}

# Usage: two_bare OPTION...
# Each process times its games alone, without its start.
two_bare() {
  { ./spar bench loa "$@" --json & ./spar bench loa "$@" --json; } |
    jq --slurp '{games: map(.games_per_second) | add}'
}

# Usage: whole_match GAMES OPTION...
# By the wall clock, from the command's start to its end.
whole_match() {
  local start=$EPOCHREALTIME
  play cluster.yaml --cores 2 --set "match.games=$1" "${@:2}" >/dev/null
  jq --null-input "{games: ($1 / ($EPOCHREALTIME - $start))}"
}

cluster() {
  echo '{game: loa, seed: 1, players: [{name: one}, {name: other}]}' >cluster.yaml
  heading "Games a second on two cores" "spar match" bare
  for trial in "nodes 1000 4000" "depth 1 100000"; do
    read -r kind limit games <<<"$trial"
    for ((round = 0; round < rounds; ++round)); do
      two_bare "--$kind" "$limit" --games $((games / 2)) >>"bare-$kind.jsonl"
      whole_match "$games" --set "limit.$kind=$limit" >>"match-$kind.jsonl"
    done
    compare "$kind $limit" "match-$kind" "bare-$kind" games
  done
}

for part; do "$part"; done
