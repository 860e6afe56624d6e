#!/usr/bin/env bash
# The filter of ThreadSanitizer's reports drops gRPC's own accesses, and nothing else.
set -euo pipefail

filter() { awk -f "$(dirname "$0")/own_races.awk"; }

# Usage: report FRAME FRAME, the second of which is the caller of the first.
report() {
  cat <<END
==================
WARNING: ThreadSanitizer: data race (pid=1)
  Atomic read of size 8 at 0x10 by thread T1:
    #0 std::atomic<grpc::Call*>::load() /usr/include/c++/12/atomic:579 (spar+0x1)
    #1 $1 (spar+0x2)
    #2 $2 (spar+0x3)

  Previous write of size 8 at 0x10 by thread T2:
    #0 spar::Inbox::post() /src/coordinator/service/inbox.cpp:9 (spar+0x4)

  Thread T1 (tid=2, running) created by main thread at:
    #0 grpc_core::Thread::Thread() <null> (libgpr.so.29+0x5)

SUMMARY: ThreadSanitizer: data race
==================
END
}

ours='spar::Inbox::take() /src/coordinator/service/inbox.cpp:20'
theirs='grpc::internal::Handler::Run() /usr/include/grpcpp/impl/handler.h:53'
generated='spar::v1::Batch::Clear() /home/worker/build/generated/spar/v1/coordinator.pb.h:7'

expect_failure() {
  if output=$(filter); then echo "let through: $1" && exit 1; fi
  [[ $(grep --count "$1" <<<"$output") == 1 ]]
}

# Usage: block_of FRAME. It makes a report's previous write the main thread's, to a block of FRAME.
block_of() {
  sed "s/by thread T2/by main thread/; s/^  Thread T1/  Location is heap block:\n    #2 $1\n\n&/"
}

filter </dev/null
[[ -z $(report "$ours" "$theirs" | block_of 'spar::GrpcServer::GrpcServer()' | filter) ]]
report "$ours" "$theirs" | block_of 'spar::Queue::Queue()' | expect_failure 'data race (pid'
[[ -z $(report "$theirs" "$ours" | filter) ]]
[[ -z $(report "$generated" "$theirs" | filter) ]]
report "$ours" "$theirs" | expect_failure 'data race (pid'
report "${ours/\/src/../..}" "$theirs" | expect_failure 'data race (pid'
{ report "$ours" "$theirs" && report "$theirs" "$ours"; } | expect_failure 'data race (pid'
{ report "$theirs" "$ours" && echo 'FATAL: ThreadSanitizer'; } | expect_failure FATAL
