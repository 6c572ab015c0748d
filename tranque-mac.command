#!/bin/sh
# Double-click this on macOS. It finds a Python, and start.py does the rest.
for name in python3.13 python3.12 python3.11 python3; do
  python=$(command -v "$name") || continue
  # Apple's own is too old, or only offers to install Xcode's tools.
  [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
  if "$python" -c 'from __future__ import annotations' 2>/dev/null; then
    exec "$python" "$(dirname "$0")/start.py" "$@"
  fi
done
echo "Tranque necesita Python. Instálalo desde uno de estos enlaces, y vuelve a abrir este archivo."
echo "Tranque needs Python. Install it from one of these links, and open this file again."
echo
echo "macOS 13+: https://www.python.org/downloads/release/python-3139/"
echo "macOS 12:  https://www.python.org/downloads/release/python-31210/"
exit 1
