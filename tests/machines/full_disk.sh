#!/usr/bin/env bash
# The store's disk fills up during a run, with either kind of journal; later it is read-only, or a run is deleted.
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

# Deleting a run makes room on a disk that has none, and leaves nothing on another.
fill() { ! cat /dev/zero >>disk/filler 2>/dev/null; }
for journal in --audit=1 --network-disk; do
  for way in "after a run" "in format 1" "at a coordinator"; do
    mount -t tmpfs -o size=900k none disk
    at=(--db disk/spar.db)
    if [[ $way == "in format 1" ]]; then
      cp "$root/tests/releases/1.0.0/spar.db" disk/
    else
      "$spar" match match.yaml "${at[@]}" --set match.games=20 --set seed=2 "$journal" >/dev/null 2>kept.log
    fi
    if [[ $way == "after a run" ]]; then
      ! "$spar" match match.yaml "${at[@]}" --set match.games=60000 "$journal" 2>full.log || fail "the disk has room"
    else
      [[ $way == "in format 1" ]] || "$spar" match match.yaml "${at[@]}" --set match.games=500 >/dev/null 2>kept.log
    fi
    kept=$("$spar" export 1 --format csv "${at[@]}")
    if [[ $way == "at a coordinator" ]]; then
      rm -f address
      start serve "$spar" serve --listen 127.0.0.1:0 --address-file address "${at[@]}"
      await test -s address
      at=(--address-file address)
    fi
    fill
    "$spar" status "${at[@]}" >/dev/null 2>status.log || fail "no status on a full disk $way"
    "$spar" delete 2 "${at[@]}" >/dev/null 2>delete.log || fail "no deletion on a full disk $way"
    [[ $("$spar" export 1 --format csv "${at[@]}") == "$kept" ]] || fail "run 1 has changed $way"
    ! "$spar" status 2 "${at[@]}" 2>/dev/null || fail "run 2 is still there $way"
    [[ -z $(find disk -type l) ]] || fail "the log is still on another disk $way"
    [[ $way != "at a coordinator" ]] || { kill "${started[-1]}" && wait "${started[-1]}"; }
    rm disk/filler
    [[ $(sqlite3 disk/spar.db 'PRAGMA integrity_check') == ok ]] || fail "the store is damaged $way"
    umount disk
  done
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
