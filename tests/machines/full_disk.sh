#!/usr/bin/env bash
# The store's disk fills up during a run, with either kind of journal; and later it is read-only.
# shellcheck source=tests/machines/harness.sh
source "$(dirname "$0")/harness.sh"

echo '{game: loa, limit: {depth: 1}, players: [{}, {weights: plain}], match: {games: 6000}}' >match.yaml
mkdir disk
before_clean_up() { umount disk view 2>/dev/null; }

for journal in --audit=1 --network-disk; do
  mount -t tmpfs -o size=700k none disk
  match=("$spar" match match.yaml --db disk/spar.db --json --cores 1 "$journal")
  for attempt in first second; do
    status=0
    "${match[@]}" >full.out 2>full.log || status=$?
    ((status == 1)) || fail "the $attempt attempt on a full disk gave status $status"
    grep -q 'the disk is full; what was stored is safe' full.log || fail "the error is not clear"
  done

  mount -o remount,size=20m disk
  "${match[@]}" 2>resumed.log | jq --exit-status '.resumed_games > 0 and .resumed_games < 6000' \
    >/dev/null || fail "the run did not resume"
  check_digest disk/spar.db match match.yaml

  mount -o remount,ro disk
  has_games disk/spar.db 6000 >/dev/null || fail "the store cannot be read where it cannot be written"
  umount disk
done

# Its owner has it writable, and deletes a run while another reads.
"$spar" match match.yaml --db disk/spar.db --set match.games=2 --set seed=2 >/dev/null 2>owner.log
"$spar" match match.yaml --db disk/spar.db >/dev/null 2>owner.log
mkdir view
mount --bind disk view
mount -o remount,bind,ro view
"$spar" export 2 --db view/spar.db --format jsonl 2>reader.log |
  { read -r _ && "$spar" delete 1 --db disk/spar.db && cat; } >/dev/null && fail "the reader went on"
grep -q 'changed the store while it was being read' reader.log || fail "the reader does not say why"
