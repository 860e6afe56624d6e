# Usage: awk -f own_races.awk [REPORT...]
# Prints the reports of ThreadSanitizer that concern spar, and fails if there are any.
#
# Debian's gRPC is not instrumented, so the locks by which it hands a call from thread to thread are
# invisible, and its inline code seems to race with whatever touched the call before. Such an access
# is known by its stack, in which gRPC comes before any code of spar. A service reaches gRPC's
# threads through the same locks, so their reads seem to race with its construction.

/^WARNING: ThreadSanitizer/ { by_grpc = follows_main = 0 }
/^  Previous write of size [0-9]+ at [0-9a-fx]+ by main thread:/ { follows_main = 1 }
/^  Location is heap block/ { in_allocation = 1 }
in_allocation && follows_main && /^    #[1-3] spar::GrpcServer::GrpcServer\(/ { by_grpc = 1 }
/^  (Previous )?([Aa]tomic )?([Rr]ead|[Ww]rite) of size/ { in_access = 1 }
/^$/ { in_access = in_allocation = 0 }

in_access && /^    #/ {
  if ($0 ~ "/(cli|coordinator|engine|worker)/[a-z0-9_/]+[.](cpp|h):") {
    in_access = 0
  } else if ($2 ~ /^grpc(_core)?::/ || /\/include\/grpc(pp)?\/|\(libg(rpc|pr)/) {
    by_grpc = 1
    in_access = 0
  }
}

!/^(=+|ThreadSanitizer: reported .*)$/ { report = report $0 "\n" }

/^SUMMARY: ThreadSanitizer/ { finish() }

END {
  finish()
  exit failed
}

function finish() {
  if (report != "" && !by_grpc) {
    printf "%s", report
    failed = 1
  }
  report = ""
  by_grpc = 0
}
