#!/usr/bin/env bash
# Has a real API server admit configs/kubernetes, then runs the manifests' own commands and probes
# against each other. No kubelet or image is involved. `scripts/setup --cluster` installs the server.
# shellcheck source=tests/machines/harness.sh
source "$(dirname "$0")/harness.sh"

PATH=$root/build/kubernetes/bin:$PATH
openssl genrsa -out accounts.key 2048 2>/dev/null
echo 'admin-token,admin,1,system:masters' >tokens.csv
start etcd etcd --data-dir etcd --listen-client-urls http://127.0.0.1:2379 \
  --advertise-client-urls http://127.0.0.1:2379 --listen-peer-urls http://127.0.0.1:2380
start apiserver kube-apiserver --etcd-servers=http://127.0.0.1:2379 --cert-dir=certificates \
  --bind-address=127.0.0.1 --advertise-address=192.0.2.1 --secure-port=6443 \
  --watch-cache=false --endpoint-reconciler-type=none --service-cluster-ip-range=10.0.0.0/24 --token-auth-file=tokens.csv \
  --service-account-key-file=accounts.key --service-account-signing-key-file=accounts.key \
  --service-account-issuer=https://127.0.0.1
export KUBECONFIG=$work/kubeconfig HOME=$work
k() {
  kubectl --server=https://127.0.0.1:6443 --certificate-authority=certificates/apiserver.crt \
    --token=admin-token --namespace=spar --warnings-as-errors "$@"
}
await k get --raw /readyz

k create namespace spar
k label namespace spar pod-security.kubernetes.io/warn=restricted
k create secret generic spar-tokens --from-literal=owner=sesame --from-literal=worker=barley
k apply --validate=strict --filename "$root/configs/kubernetes"
k scale deployment spar-worker --replicas=50
sed 's/readinessProbe/readynessProbe/' "$root/configs/kubernetes/coordinator.yaml" |
  k apply --dry-run=server --validate=strict --filename - 2>typo.log && fail "a misspelt field passed"

# Usage: run_pod NAME OBJECT   With its volumes as folders here, and its Service on loopback.
run_pod() {
  local pod key args
  pod=$(k get "$2" --output=json | jq .spec.template.spec)
  mkdir -p "$1"/{data,secrets,cache}
  for key in $(jq -r '.volumes[].secret | select(.secretName == "spar-tokens") | .items[].key' <<<"$pod"); do
    k get secret spar-tokens --output=json | jq -r ".data.$key | @base64d" >"$1/secrets/$key"
  done
  mapfile -t args < <(jq -r '.containers[0].args[]' <<<"$pod" |
    sed -E "s,=/(data|secrets)/,=$work/$1/\1/,; s,=spar:,=127.0.0.1:,; s,\\\$\\(CORES\\),1,")
  start "$1" "$spar" "${args[@]}"
}
run_pod coordinator statefulset/spar
run_pod worker deployment/spar-worker
probe=$(k get statefulset/spar --output=json | jq -r '.spec.template.spec.containers[0] |
  .readinessProbe.httpGet as $get | "\(.ports[] | select(.name == $get.port).containerPort)\($get.path)"')
await curl --noproxy '*' --fail --silent "http://127.0.0.1:$probe"
SPAR_TOKEN=sesame timeout 200 "$spar" submit "$root/configs/loa-match.yaml" --set match.games=20 \
  --connect 127.0.0.1:7727 --wait
