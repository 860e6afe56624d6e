#!/bin/sh
# Starts spar with the libraries that came with it. The loader is told of them directly, because
# LD_LIBRARY_PATH would pass on to engines and compilers.
self=$(readlink -f "$0")
private=${self%/*/*}/lib/spar
case $private in
  *[:\;\$]*) echo "error: the loader cannot use a folder with : ; or \$ in its path: $private" >&2 && exit 1 ;;
esac
exec "$private/loader/spar" --library-path "$private" --argv0 "$self" "$private/spar" "$@"
