#!/usr/bin/env bash
# Usage: tests/tablebases.sh FOLDER
# Adjudicates endings whose results are known, with Ronald de Man's three-man Syzygy tables.
set -euo pipefail
tables=$(readlink -f "${1:?usage: $0 FOLDER}")
spar=$(readlink -f "$(dirname "$0")/../build/spar")
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT
cd "$work"

fail() { echo "$*" >&2 && exit 1; }

# The opposition, with either side to move and for either colour; a rook's pawn; a queen that is
# lost; and a capture that leads into the tables.
cat >expected <<'END'
8/4k3/8/4K3/4P3/8/8/8 w - - 0 1,1/2-1/2
8/4k3/8/4K3/4P3/8/8/8 b - - 0 1,1-0
8/8/8/4p3/4k3/8/4K3/8 w - - 0 1,0-1
k7/8/8/PK6/8/8/8/8 w - - 0 1,1/2-1/2
8/8/8/8/8/1k6/1Q6/7K b - - 0 1,1/2-1/2
6k1/8/8/8/8/8/1q5R/K7 w - - 7 9,1-0
END
cut -d, -f1 expected >book.epd
echo '{game: chess, start_from: {book: book.epd}, adjudicate: {tablebases: 3}, selfplay: {games: 6}}' >run.yaml

# The coordinator has no tables, and audits every batch.
"$spar" selfplay run.yaml --cores 0 --audit 100 --address-file address --json >result &
"$spar" worker --cores 1 --address-file address --idle-exit 60 --syzygy "$tables"
wait $!
[[ $(jq .endings.tablebase result) == 6 ]] || fail "not all games ended by tablebase: $(<result)"
"$spar" export latest --format jsonl | jq --raw-output '.position + "," + .result' | sort | diff - <(sort expected)

mkdir damaged && cp --no-preserve=mode "$tables"/* damaged && truncate --size 20 damaged/KNvK.rtbw
"$spar" selfplay run.yaml --fresh --syzygy damaged --json | jq --exit-status .finished

mkdir partial && cp "$tables"/KQvK.* partial
! "$spar" selfplay run.yaml --fresh --syzygy partial 2>log || fail "a run ended without its tables"
grep -q 'lacks a Syzygy table' log || fail "$(<log)"
! "$spar" selfplay run.yaml --set adjudicate.tablebases=4 --syzygy "$tables" 2>log || fail "4 men were taken"
grep -q 'at most 3 men' log || fail "$(<log)"

echo "All endings have their known results."
