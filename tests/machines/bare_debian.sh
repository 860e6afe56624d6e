#!/usr/bin/env bash
# Usage: tests/machines/bare_debian.sh packages | readme
# In a Debian 12 fresh from debootstrap, as a user who is not root: tries what scripts/package made,
# or the README's two commands on a clone of the last commit. It needs root itself.
set -euo pipefail
[[ ${1:-} =~ ^(packages|readme)$ ]] || { echo "usage: $0 packages | readme" >&2 && exit 2; }
if [[ -z ${SPAR_IN_NAMESPACE:-} ]]; then
  SPAR_IN_NAMESPACE=1 exec unshare --mount "$0" "$@"
fi
root=$(readlink -f "$(dirname "$0")/../..")
PATH=$PATH:/usr/sbin:/sbin
debian=$(mktemp -d)
trap 'umount --recursive --lazy "$debian"; rm -rf --one-file-system "$debian"' EXIT
chmod 755 "$debian"
# So that one umount takes all that is mounted below it.
mount --bind "$debian" "$debian"

fail() { echo "FAILED: $*" >&2 && exit 1; }
as() { env -i HOME=/home/user PATH=/usr/local/bin:/usr/bin:/bin:/usr/sbin chroot --userspec="$1" "$debian" bash -ec "cd; $2"; }
as_root() { as root "$1"; }
as_user() { as user "$1"; }
install() { as_root "DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $*" >/dev/null; }

# Usage: check_tune SPAR CONFIG
check_tune() {
  as_user "mkdir -p 'any folder' && cd 'any folder' &&
    $1 tune $2 --fresh --json --set tune.games=400 --set tune.check_games=100 --set limit.nodes=200" |
    jq --exit-status '.check.verdict == "stronger"' || fail "$1 did not tune"
}

debootstrap --variant=minbase bookworm "$debian" >/dev/null
mount -t proc none "$debian/proc"
mount --rbind /dev "$debian/dev"
chroot "$debian" useradd --create-home user

packages() {
  cp "$root"/build/packages/* "$debian/tmp"
  as_user 'tar xf /tmp/spar-*.tar.gz && mv spar-* "moved here" && ln -s "moved here/bin/spar" link'
  check_tune ../link '"../moved here/share/spar/configs/loa-tune.yaml"'
  as_user 'LD_DEBUG=files ./link --version 2>&1' | sed -n '/initialize program: readlink/,$p' >"$debian/tmp/loaded"
  grep -q 'calling init: .*moved here.*/libc.so' "$debian/tmp/loaded" || fail "the tarball uses the system's C library"

  install '/tmp/spar_*.deb' bash-completion
  check_tune spar /usr/share/spar/configs/loa-tune.yaml
  [[ $(as_user 'spar --version') == $("$root/build/spar" --version) ]] || fail "another version was installed"
  # shellcheck disable=SC2016
  [[ $(as_user 'source /usr/share/bash-completion/completions/spar
    COMP_LINE="spar perft --rule a=b lo" COMP_POINT=24; _spar spar; echo "${COMPREPLY[@]}"') == loa ]] ||
    fail "bash does not complete"
}

readme() {
  install git sudo
  echo 'user ALL=(ALL) NOPASSWD: ALL' >"$debian/etc/sudoers.d/user"
  git clone --quiet --bare "$root" "$debian/srv/spar.git"
  as_root 'chown -R user /srv/spar.git'
  as_user 'git clone --quiet file:///srv/spar.git && cd spar
    scripts/run tune configs/loa-tune.yaml
    scripts/test
    sudo cmake --install build
    cd && rm -rf spar'
  check_tune spar /usr/local/share/spar/configs/loa-tune.yaml
}

"$1"
